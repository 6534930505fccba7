"""The command line: a thin view over the Python API."""

from __future__ import annotations

import gc
import io
import os
import sys

import click

from rulewright.cli import browsing, designing, hand_play, playing, reading, serving, trying, validating
from rulewright.cli.terminal import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="rulewright")
def commands() -> None:
    """Write tabletop combat rules as data; explain fights, get exact odds and simulate them.

    Start with `rulewright run punkapocalyptic/duel`, or `rulewright list`.
    """


for module in (browsing, designing, hand_play, playing, reading, serving, trying, validating):
    for name, command in vars(module).items():
        if isinstance(command, click.Command) and not name.startswith("_"):
            commands.add_command(command)


def main() -> None:
    # Loading rules makes many objects and little garbage; the default spends a third of start-up looking.
    gc.set_threshold(500_000)
    # A redirected stream on Windows cannot otherwise take a chart's bars.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        commands(prog_name="rulewright")
    except OSError as problem:
        # Such as a full disk behind standard output, which would fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(f"error: {problem}")
