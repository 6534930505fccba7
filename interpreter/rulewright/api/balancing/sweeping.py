"""`sweep`: the odds as one or two stats, table cells or options vary."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from rulewright.api.balancing.axes import Axis, axis
from rulewright.api.balancing.defaults import FIGHTS_EACH, SECONDS_EACH, SEED
from rulewright.api.balancing.estimates import Estimator, Figure, figures_of
from rulewright.api.balancing.sweeps import Point, Sweep
from rulewright.api.loading.folders import PathLike
from rulewright.api.playing import scenarios
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.playing.simulation import Progress
from rulewright.diagnostics import UsageError, misuse, suggest
from rulewright.limits import SWEEP_POINTS
from rulewright.program.model import slug


def sweep(
    scenario: Scenario | PathLike,
    vary: Mapping[str, str | Iterable[Any] | None],
    *,
    result: str | None = None,
    fights: int = FIGHTS_EACH,
    seed: int = SEED,
    seconds: float = SECONDS_EACH,
    exact: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """`vary` is like `{"a.hp": range(8, 17)}` or `{"a.hp": "8..16"}`. `result` is the only one to report.
    Without it all are, and evenness is judged by `winner`, or else by the first."""
    base = scenario if isinstance(scenario, Scenario) else scenarios.scenario(scenario)
    axes, results = _axes(base, vary), _results(base, result)
    grid = list(itertools.product(*(each.values for each in axes)))
    estimator = Estimator(fights, seed, seconds, exact, jobs, progress, len(grid))
    points = [Point(values, estimator.odds(_at(base, axes, values))) for values in grid]
    all_odds = [point.odds for point in points]
    figures = [figure for each in results for figure in figures_of(each, all_odds, base.sides)]
    judged = [each for each in figures if each.result == results[0]]
    return Sweep(axes, points, figures, _rivals(base, judged, points))


def _at(base: Scenario, axes: list[Axis], values: Iterable[Any]) -> Scenario:
    changes = {each.path: value for each, value in zip(axes, values, strict=True)}
    return base.changed_by("--vary", changes)


def _axes(base: Scenario, vary: Mapping[str, str | Iterable[Any] | None]) -> list[Axis]:
    if not 1 <= len(vary) <= 2:
        raise misuse(f"A sweep varies one thing or two, not {len(vary)}.", "For example: --vary a.hp=8..16")
    axes = [axis(base.ruleset, name, given) for name, given in vary.items()]
    if len({slug(each.path) for each in axes}) < len(axes):
        raise misuse(f"`{axes[0].name}` is varied twice.", "List all of its values at once, like `8..10,20`.")
    if math.prod(len(each.values) for each in axes) > SWEEP_POINTS:
        raise misuse(
            f"A sweep has at most {SWEEP_POINTS:,} points.", "Take larger steps, like `0..1000:100`."
        )
    # A misspelt name should not wait for the points before it.
    for each in axes:
        for value in each.values:
            if isinstance(value, str):
                _try_out(base, each, value)
    return axes


def _try_out(base: Scenario, varied: Axis, value: str) -> None:
    try:
        _at(base, [varied], [value])
    except UsageError as problem:
        # `1-3` is one value of a table's range, so it cannot also mean three.
        if problem.diagnostics[0].code == "type" and (ends := re.fullmatch(r"(\d+)-(\d+)", value)):
            raise misuse(problem.diagnostics[0].message, f"Did you mean `{ends[1]}..{ends[2]}`?") from None
        raise


def _results(base: Scenario, wanted: str | None) -> list[str]:
    known = sorted(base.program.results, key=lambda name: name != "winner")
    if not known:
        raise misuse(f"`{base.name}` has no results.", "List some under `results:`.")
    if wanted is not None and wanted not in known:
        raise misuse(f"`{base.name}` has no result called `{wanted}`.", suggest(wanted, known, "results"))
    return [wanted] if wanted else known


def _rivals(base: Scenario, figures: list[Figure], points: list[Point]) -> list[Figure]:
    """The chances that an even fight makes equal, or the mean that it makes zero, if any."""
    name = figures[0].result
    if figures[0].is_mean:
        values = [each.value for point in points for each in point.odds[name].outcomes]
        return figures if min(values) < 0 < max(values) else []
    result = base.program.results[name]
    if result.type.form == "flag":
        return [Figure(name, True), Figure(name, False)]
    decided = [each for each in figures if each.outcome not in (None, result.extra)]
    if decided and len(base.sides) > 1 and all(each.outcome in base.sides for each in decided):
        return [Figure(name, side) for side in base.sides]
    return decided if len(decided) == 2 else []
