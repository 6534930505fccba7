"""What `compare` and `sweep` share: the odds of many like scenarios, boiled down to a few figures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.api.playing.scenarios import Scenario
from rulewright.api.playing.simulation import Progress
from rulewright.api.telling.results import Odds, percent, wilson
from rulewright.api.telling.trace import as_json, as_words
from rulewright.diagnostics import RulesError


class Estimate(NamedTuple):
    """A figure and its 95% interval, which has no width if the figure is exact."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    def to_dict(self, name: str) -> dict[str, Any]:
        return {name: self.value, f"{name}_interval": [self.low, self.high]}


class Figure(NamedTuple):
    """The mean of a result, or the chance of one of its outcomes."""

    result: str
    outcome: Any = None
    is_mean: bool = False

    @property
    def label(self) -> str:
        return f"{self.result}: {'mean' if self.is_mean else as_words(self.outcome)}"

    def of(self, odds: Odds) -> Estimate:
        found = odds[self.result]
        if self.is_mean:
            mean = found.mean or 0.0
            return Estimate(mean, *(found.mean_interval or (mean, mean)))
        p = found[self.outcome]
        return Estimate(p, *(wilson(p, odds.fights) if odds.fights else (p, p)))

    def shown(self, odds: Odds) -> str:
        found = self.of(odds)
        text = f"{round(found.value, 3) + 0:.3f}" if self.is_mean else percent(found.value)
        if odds.fights is None:
            return text
        return (
            f"{text} \u00b1{found.margin:.3f}" if self.is_mean else f"{text} \u00b1{found.margin * 100:.2f}"
        )

    def to_dict(self) -> dict[str, Any]:
        which = {"figure": "mean"} if self.is_mean else {"figure": "p", "value": as_json(self.outcome)}
        return {"result": self.result, **which}


def chances_of(result: str, all_odds: Iterable[Odds], sides: Sequence[str] = ()) -> list[Figure]:
    """One for each outcome that came up anywhere: sides in their own order, then `yes`, then the rest."""
    seen = dict.fromkeys(each.value for odds in all_odds for each in odds[result].outcomes)
    ordered = sorted(
        seen, key=lambda each: sides.index(each) if each in sides else len(sides) + (each is False)
    )
    return [Figure(result, each) for each in ordered]


def figures_of(result: str, all_odds: Sequence[Odds], sides: Sequence[str]) -> list[Figure]:
    if all(odds[result].numeric for odds in all_odds):
        return [Figure(result, is_mean=True)]
    return chances_of(result, all_odds, sides)


@dataclass
class Estimator:
    """Gives exact odds until they once prove out of reach, and from then on simulates."""

    fights: int
    seed: int
    seconds: float
    exact: bool
    jobs: int | None
    progress: Progress | None
    total: int
    done: int = 0
    out_of_reach: bool = False

    def odds(self, scenario: Scenario) -> Odds:
        found = self._exactly(scenario) or scenario.simulate(
            self.fights, self.seed, self.jobs, progress=self._report
        )
        self.done += 1
        self._report()
        return found

    def _exactly(self, scenario: Scenario) -> Odds | None:
        if not self.exact and (self.out_of_reach or not self.seconds):
            return None
        try:
            return scenario.odds(exact=True, seconds=self.seconds, progress=self._report)
        except RulesError as problem:
            # A limit that is not exact odds' own is met again by the simulation.
            if self.exact or any(each.code != "limit" for each in problem.diagnostics):
                raise
        self.out_of_reach = True
        return None

    def _report(self, *_: object) -> None:
        if self.progress:
            self.progress(self.done, self.total)


def method_of(all_odds: Sequence[Odds]) -> dict[str, Any]:
    sampled = next((odds for odds in all_odds if odds.fights), None)
    if sampled is None:
        return {"method": "exact"}
    return {"method": "simulated", "fights": sampled.fights, "seed": sampled.seed}


def method_in_words(all_odds: Sequence[Odds]) -> str:
    sampled = [odds for odds in all_odds if odds.fights]
    if not sampled:
        return "Exact."
    return (
        f"Simulated {sampled[0].fights:,} times each with seed {sampled[0].seed}; \u00b1 is a 95% interval."
        + (" Figures without one are exact." if len(sampled) < len(all_odds) else "")
    )


def aligned(rows: Sequence[Sequence[str]], left: Iterable[int] = (0,)) -> list[str]:
    """Rows as columns, which are set to the right unless `left` lists them."""
    widths, left = [max(map(len, column)) for column in zip(*rows, strict=True)], set(left)
    return [
        "  ".join(
            cell.ljust(widths[at]) if at in left else cell.rjust(widths[at]) for at, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]
