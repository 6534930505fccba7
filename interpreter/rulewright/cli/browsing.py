"""`list` and `show`."""

from __future__ import annotations

from typing import Any

import click

import rulewright
from rulewright.cli.terminal import answering, with_homebrew


@click.command("list")
@click.argument("ruleset", required=False)
@with_homebrew
@answering
def list_(ruleset: str | None, homebrew: tuple[str, ...]) -> Any:
    """List the rulesets, or what one of them holds."""
    return rulewright.listing(ruleset, homebrew)


@click.command()
@click.argument("ruleset")
@click.argument("name", nargs=-1, required=True)
@with_homebrew
@answering
def show(ruleset: str, name: tuple[str, ...], homebrew: tuple[str, ...]) -> Any:
    """Print anything that `list` names. A rule is ready to copy into homebrew, after `replace`."""
    return rulewright.show(ruleset, " ".join(name), homebrew)
