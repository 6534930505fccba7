"""What every command shares: common flags, output, progress, and errors with their exit status."""

from __future__ import annotations

import functools
import json
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from rulewright import limits
from rulewright.diagnostics import RulesError, UsageError, misuse

Command = Callable[..., Any]
# Quicker work is over before a progress line could be read.
_PATIENCE = 0.5


def _pairs(_: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise click.BadParameter(f"{each!r} should look like {option.metavar}.")
    return {name.strip(): value for name, _, value in (each.partition("=") for each in given)}


def with_fights(default: int, meaning: str, least: int = 1) -> Callable[[Command], Command]:
    def count(written: str | int) -> int:
        """As people write one: `100000`, `100,000` or `1e5`."""
        text = re.sub(r"[,_](?=[0-9]{3}(?![0-9]))", "", str(written))
        number = float(text) if re.fullmatch(r"[0-9]+(\.[0-9]+)?([eE][0-9]+)?", text) else 0.0
        if number % 1 or not least <= number <= limits.FIGHTS:
            raise click.BadParameter(f"{written!r} is not a whole number from {least} to {limits.FIGHTS:,}.")
        return int(number)

    return click.option(
        "-n", "fights", type=count, metavar="N", default=default, show_default=True, help=meaning
    )


def finite(_: click.Context, __: click.Parameter, seconds: float) -> float:
    """No range refuses `nan`, and no clock ever passes it."""
    if math.isnan(seconds):
        raise click.BadParameter("Give a number of seconds, such as 10.")
    return seconds


class Commands(click.Group):
    """Under `--json`, wrong usage that click finds is answered in JSON like any other."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["rulewright.json"] = "--json" in args
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as problem:
            if ctx.meta["rulewright.json"]:
                _print_diagnostics(misuse(problem.format_message()))
            raise


def _print_diagnostics(problem: RulesError) -> None:
    click.echo(json.dumps({"diagnostics": [each.to_dict() for each in problem.diagnostics]}, indent=2))


with_homebrew = click.option(
    "--with", "homebrew", multiple=True, metavar="HOMEBREW", help="Add a homebrew file or folder."
)
with_seed = click.option("--seed", type=int, help="Makes the result repeatable.")
with_jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes to use. By default all, once that would help.",
)


def with_changes(command: Command) -> Command:
    """The flags that change a scenario. They arrive under the names that `rulewright.scenario` takes."""
    for flag, name, shape, meaning in (
        ("--policy", "policies", "SIDE=NAME", "Who makes a side's choices."),
        ("--option", "options", "NAME=VALUE", "Set one of the ruleset's options."),
        ("--set", "overrides", "WHO.STAT=VALUE", "Change a base stat or a table's cell."),
    ):
        command = click.option(flag, name, multiple=True, metavar=shape, callback=_pairs, help=meaning)(
            command
        )
    return with_homebrew(command)


def answering(command: Command) -> Command:
    """Prints what the command returns, as text or JSON, and exits 1 if that is not `ok`."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
    @functools.wraps(command)
    def answer(as_json: bool, **arguments: Any) -> None:
        try:
            result = command(**arguments)
        except RulesError as problem:
            if as_json:
                _print_diagnostics(problem)
            # A fight that ran past a limit would take far longer to tell than it took to play.
            elif problem.diagnostics[0].code != "limit":
                so_far = getattr(problem, "fight", None)
                if so_far and so_far.trace and not so_far.reading:
                    click.echo("\n".join(line for _, line in so_far.lines()[-60:]))
            click.echo(problem, err=True)
            sys.exit(2 if isinstance(problem, UsageError) else 1)
        click.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))
        if not getattr(result, "ok", True):
            sys.exit(1)

    return answer


@contextmanager
def progress_line() -> Iterator[Callable[[int, int | None], None]]:
    """On standard error, and only for a person at a terminal."""
    due, drawn = time.monotonic() + _PATIENCE, False

    def show(done: int, total: int | None) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due and sys.stderr.isatty():
            due, drawn = time.monotonic() + 0.1, True
            filled = 30 * done // total if total else 0
            text = (
                f"[{'#' * filled:-<30}] {done:,} of {total:,}"
                if total
                else f"Working out exact odds: {done:,} states"
            )
            click.echo(f"\r{text}\x1b[K", nl=False, err=True)

    try:
        yield show
    finally:
        if drawn:
            click.echo("\r\x1b[K", nl=False, err=True)
