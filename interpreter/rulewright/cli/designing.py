"""`compare`, `sweep` and `new`."""

from __future__ import annotations

from typing import Any, NamedTuple

import click

import rulewright
from rulewright.api.balancing import defaults
from rulewright.cli.terminal import (
    Command,
    answering,
    finite,
    progress_line,
    with_changes,
    with_fights,
    with_jobs,
)
from rulewright.diagnostics import misuse


def _with_effort(command: Command) -> Command:
    for option in (
        with_jobs,
        click.option("--seed", default=defaults.SEED, show_default=True, help="For what is simulated."),
        click.option("--exact", is_flag=True, help="Past the budget, refuse instead of simulating."),
        click.option(
            "--seconds",
            type=click.FloatRange(0),
            default=defaults.SECONDS_EACH,
            show_default=True,
            metavar="S",
            callback=finite,
            help="The budget for each set of exact odds. 0 always simulates.",
        ),
        with_fights(defaults.FIGHTS_EACH, "How many fights in each simulation.", least=2),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("before")
@click.argument("after", required=False)
@with_changes
@_with_effort
@answering
def compare(before: str, after: str | None, **how: Any) -> Any:
    """Show what a change moves.

    BEFORE and AFTER are each a scenario, or a ruleset for all of its scenarios. --with, --set, --option and
    --policy describe the after. Homebrew given alone is compared with its base.

    \b
      rulewright compare punkapocalyptic/duel --set mel.combat=8
      rulewright compare punkapocalyptic --option supporters=best
      rulewright compare old-folder new-folder
    """
    with progress_line() as progress:
        return rulewright.compare(before, after, progress=progress, **how)


class _Text(NamedTuple):
    text: str

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@click.command()
@click.argument("scenario")
@click.option(
    "--vary",
    multiple=True,
    metavar="WHAT=VALUES",
    help="A stat, table cell or option over a range (8..16), in steps (8..16:2) or a list (8,12).",
)
@click.option("--result", metavar="NAME", help="Report this result alone, and judge evenness by it.")
@click.option("--chart", is_flag=True, help="Draw bars, or a heat map for two.")
@click.option("--csv", is_flag=True, help="Print CSV, and nothing else.")
@with_changes
@_with_effort
@answering
def sweep(scenario: str, vary: tuple[str, ...], chart: bool, csv: bool, **how: Any) -> Any:
    """Vary one or two things, and mark where the fight is closest to even.

    \b
      rulewright sweep gallery/margin-duel --vary a.hp=8..16
      rulewright sweep gallery/risk --vary attacker.armies=2..10:2 --vary defender.armies=2,5,8 --chart
    """
    if chart + csv + click.get_current_context().params["as_json"] > 1:
        raise misuse("A sweep is printed in one form.", "Give only one of --chart, --csv and --json.")
    varied = {name.strip(): values for name, _, values in (each.partition("=") for each in vary)}
    if len(varied) < len(vary):
        raise misuse("The same thing is varied twice.", "List all of its values at once, like `8..10,20`.")
    changes = {name: how.pop(name) for name in ("overrides", "options", "policies", "homebrew")}
    with progress_line() as progress:
        swept = rulewright.sweep(rulewright.scenario(scenario, **changes), varied, progress=progress, **how)
    return _Text(swept.chart()) if chart else _Text(swept.to_csv()) if csv else swept


@click.group()
def new() -> None:
    """Start a maneuver, a homebrew folder or a ruleset. Nothing is overwritten."""


_with_base = click.option(
    "--for", "ruleset", metavar="RULESET", help="The game that it adds to. By default, the current folder."
)
_with_place = click.option("--to", metavar="PATH", help="Where to write. By default, named after NAME.")


@new.command("maneuver")
@click.argument("name")
@_with_base
@click.option("--like", metavar="NAME", help="The maneuver or tactic to start from.")
@_with_place
@answering
def _maneuver(**arguments: Any) -> Any:
    """One file of homebrew that holds a maneuver, or a tactic."""
    return rulewright.new_maneuver(**arguments)


@new.command("homebrew")
@click.argument("name")
@_with_base
@_with_place
@answering
def _homebrew(**arguments: Any) -> Any:
    """A folder of house rules, with an example."""
    return rulewright.new_homebrew(**arguments)


@new.command("ruleset")
@click.argument("name")
@click.option("--from", "source", metavar="RULESET", help="Copy this one, such as gallery/risk.")
@_with_place
@answering
def _ruleset(**arguments: Any) -> Any:
    """A whole game, with a scenario and an example."""
    return rulewright.new_ruleset(**arguments)
