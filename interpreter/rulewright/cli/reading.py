"""`book`."""

from __future__ import annotations

from typing import Any, NamedTuple

import click

import rulewright
from rulewright.cli.terminal import answering, with_homebrew
from rulewright.diagnostics import printable


class _Written(NamedTuple):
    path: str

    def to_dict(self) -> dict[str, Any]:
        return {"path": self.path}

    def __str__(self) -> str:
        return printable(f"Wrote {self.path}.")


@click.command()
@click.argument("ruleset")
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="A .html or .md file to write."
)
@with_homebrew
@answering
def book(ruleset: str, output: str, homebrew: tuple[str, ...]) -> Any:
    """Write the rules as a reference for players."""
    rulewright.book(ruleset, homebrew).save(output)
    return _Written(output)
