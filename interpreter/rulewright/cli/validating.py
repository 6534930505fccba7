"""`check` and `test`."""

from __future__ import annotations

from typing import Any

import click

import rulewright
from rulewright.cli.terminal import answering, with_homebrew


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@with_homebrew
@answering
def check(paths: tuple[str, ...], homebrew: tuple[str, ...]) -> Any:
    """Validate rules, scenarios and examples without playing."""
    return rulewright.check(*paths, homebrew=homebrew)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@with_homebrew
@answering
def test(paths: tuple[str, ...], homebrew: tuple[str, ...]) -> Any:
    """Replay examples and compare their figures."""
    return rulewright.test(*paths, homebrew=homebrew)
