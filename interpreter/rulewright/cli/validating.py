"""`check` and `test`."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any, NamedTuple

import click

import rulewright
from rulewright.cli.terminal import Command, answering, with_homebrew
from rulewright.diagnostics import misuse


class _Formatted(NamedTuple):
    text: str
    ok: bool

    def __str__(self) -> str:
        return self.text


def _write(path: Path, text: str) -> None:
    from rulewright.api.loading import files

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise misuse(f"The folder `{path.parent}` cannot be made: {problem.strerror}.") from None
    files.write(path, text + "\n")


def _reporting(command: Command) -> Command:
    """As `answering`, with a choice of formats and of where the report goes."""

    @answering
    @functools.wraps(command)
    def formatted(format: str, output: Path | None, **arguments: Any) -> Any:
        from rulewright.api.validation.reports import report

        # Writing replaces the file, which a device or a pipe must not be.
        if output and output.exists() and not output.is_file():
            raise misuse(f"`{output}` is not an ordinary file.", "Leave `--output` out to print the report.")
        if output and output.suffix.lower() in (".rules", ".yaml", ".yml"):
            raise misuse(f"`{output}` is named like a file of rules.", "End it in `.txt`, `.json` or `.xml`.")
        outcome = command(**arguments)
        if output:
            _write(output, report(outcome, format))
        return outcome if output or format == "json" else _Formatted(report(outcome, format), outcome.ok)

    @click.option(
        "--format", type=click.Choice(["text", "json", "junit", "github"]), help="The report's format."
    )
    @click.option(
        "--output",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Write the report to a file, and print it as text or --json.",
    )
    @functools.wraps(formatted)
    def chosen(as_json: bool, format: str | None, output: Path | None, **arguments: Any) -> None:
        if as_json and format not in (None, "json"):
            raise click.UsageError(f"--json and --format {format} cannot both be had.")
        as_json = as_json or (format == "json" and not output)
        formatted(
            as_json=as_json, format=format or ("json" if as_json else "text"), output=output, **arguments
        )

    return chosen


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@with_homebrew
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@_reporting
def check(paths: tuple[str, ...], homebrew: tuple[str, ...], strict: bool) -> Any:
    """Validate rules, scenarios and examples without playing."""
    return rulewright.check(*paths, homebrew=homebrew, strict=strict)


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@with_homebrew
@click.option("--coverage", is_flag=True, help="List what no example reaches.")
@click.option("--no-save", is_flag=True, help="Do not save a fight that breaks an invariant.")
@click.option("--strict", is_flag=True, help="Fail on warnings, and on rules with no examples.")
@_reporting
def test(
    paths: tuple[str, ...], homebrew: tuple[str, ...], coverage: bool, no_save: bool, strict: bool
) -> Any:
    """Run examples, balance expectations and invariants."""
    return rulewright.test(*paths, homebrew=homebrew, coverage=coverage, save=not no_save, strict=strict)
