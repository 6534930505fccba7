"""`run`, `roll`, `odds` and `simulate`."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING, Any

import click

import rulewright
from rulewright import limits
from rulewright.cli.terminal import (
    answering,
    finite,
    progress_line,
    with_changes,
    with_fights,
    with_jobs,
    with_seed,
)
from rulewright.diagnostics import misuse

if TYPE_CHECKING:
    from rulewright.api.playing.running import Runnable
    from rulewright.api.telling.results import Fight

_STYLES: dict[str, dict[str, Any]] = {
    "action": {"bold": True},
    "maneuver": {"bold": True, "fg": "cyan"},
    "result": {"bold": True},
    "condition": {"fg": "red"},
    "change": {"fg": "yellow"},
    **{kind: {"fg": "magenta"} for kind in ("rule", "tier")},
    **{kind: {"dim": True} for kind in ("unmet", "note", "facts")},
}
# So that `-1d6` is read as dice and not as a flag.
_TAKES_DICE = {"ignore_unknown_options": True}
_with_dice = click.option(
    "--dice",
    metavar='"3 7 9"',
    help="Supply every die, in the order of the trace. =12 is a whole roll's total.",
)
_with_ruleset = click.option(
    "--ruleset", metavar="NAME", help="Lends its die to a dice expression such as 3d."
)


class _Told:
    def __init__(self, fight: Fight, verbose: bool = False, facts: bool = False) -> None:
        self.to_dict = fight.to_dict
        self.lines = fight.lines(verbose, facts)

    def __str__(self) -> str:
        return "\n".join(click.style(line, **_STYLES.get(kind, {})) for kind, line in self.lines)


def _subject(words: tuple[str, ...], ruleset: str | None, changes: dict[str, Any]) -> Runnable:
    from rulewright.api.loading.files import bundled
    from rulewright.api.playing.expressions import expression

    text = _joined(words)
    named = os.path.exists(text) or bundled(text.partition("/")[0]) or os.path.isdir(text.rpartition("/")[0])
    looks_like_dice = re.search(
        r"(?<![\w/.])(\d*d(\d|%|f\b|\[)|\d+d\b)|/\d*d\d|^[\d(+-][\d\s()+*/.-]*$", text, re.IGNORECASE
    )
    if named or not looks_like_dice:
        return rulewright.scenario(text, **changes)
    if any(changes.values()):
        raise misuse(
            "A dice expression has no stats, options, policies or homebrew to change.", "Name a scenario."
        )
    return expression(text, ruleset)


def _joined(words: tuple[str, ...]) -> str:
    for word in words:
        if re.match(r"--|-[a-ce-z][0-9]*$", word):
            raise click.NoSuchOption(
                word,
                possibilities=[
                    flag
                    for each in click.get_current_context().command.params
                    for flag in each.opts
                    if flag[:4] == word[:4]
                ],
            )
    return " ".join(words)


@click.command()
@click.argument("scenario")
@with_seed
@_with_dice
@click.option("--save", type=click.Path(dir_okay=False), help="Write the fight as an example.")
@click.option(
    "--find",
    metavar="NAME",
    help="Search for a fight with this maneuver, rule or tier in it, such as Trip/Master.",
)
@click.option("-v", "--verbose", is_flag=True, help="Add every step, and the modifiers that did not apply.")
@click.option("--facts", is_flag=True, help="Add the figures that an example can expect.")
@with_changes
@answering
def run(
    scenario: str,
    seed: int | None,
    dice: str | None,
    save: str | None,
    find: str | None,
    verbose: bool,
    facts: bool,
    **changes: Any,
) -> Any:
    """Play one fight, with every number explained."""
    if find and scenario.endswith(".rules"):
        from rulewright.api.balancing.mirrors import mirror_match

        scenario += f"/{mirror_match(rulewright.ruleset(scenario)).name}"
    loaded = rulewright.scenario(scenario, **changes)
    if find and dice:
        raise misuse("`--find` picks the dice, so it cannot go with `--dice`.")
    fight = loaded.find(find, seed) if find else loaded.run(seed, dice)
    if save is not None:
        from rulewright.api.playing import saving

        saving.save(loaded, fight, save)
        click.echo(f"Saved. `rulewright test {save}` replays it.", err=True)
    return _Told(fight, verbose, facts)


@click.command(context_settings=_TAKES_DICE)
@click.argument("expression", nargs=-1, required=True, metavar="DICE")
@with_seed
@_with_dice
@_with_ruleset
@answering
def roll(expression: tuple[str, ...], seed: int | None, dice: str | None, ruleset: str | None) -> Any:
    """Roll a dice expression, such as 4d6kh3."""
    return _Told(rulewright.roll(_joined(expression), seed, dice, ruleset))


@click.command(context_settings=_TAKES_DICE)
@click.argument("subject", nargs=-1, required=True, metavar="SCENARIO|DICE")
@click.option("--fractions", is_flag=True, help="Give exact fractions too.")
@click.option("--exact", is_flag=True, help="Past the budget, refuse instead of simulating.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    callback=finite,
    metavar="S",
    default=limits.EXACT_SECONDS,
    show_default=True,
    help="The budget.",
)
@with_seed
@with_jobs
@_with_ruleset
@with_changes
@answering
def odds(
    subject: tuple[str, ...],
    fractions: bool,
    exact: bool,
    seconds: float,
    seed: int | None,
    jobs: int | None,
    ruleset: str | None,
    **changes: Any,
) -> Any:
    """Work out exact odds. Past the budget, simulate and say so."""
    with progress_line() as progress:
        return _subject(subject, ruleset, changes).odds(fractions, exact, seconds, seed, jobs, progress)


@click.command(context_settings=_TAKES_DICE)
@click.argument("subject", nargs=-1, required=True, metavar="SCENARIO|DICE")
@with_fights(100_000, "How many fights.")
@with_seed
@with_jobs
@_with_ruleset
@with_changes
@answering
def simulate(
    subject: tuple[str, ...],
    fights: int,
    seed: int | None,
    jobs: int | None,
    ruleset: str | None,
    **changes: Any,
) -> Any:
    """Play many fights, and give odds with 95% intervals."""
    with progress_line() as progress:
        return _subject(subject, ruleset, changes).simulate(fights, seed, jobs, progress=progress)
