"""`compare`: what a change moves."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.api.balancing.defaults import FIGHTS_EACH, SECONDS_EACH, SEED
from rulewright.api.balancing.estimates import (
    Estimate,
    Estimator,
    Figure,
    aligned,
    chances_of,
    figures_of,
    method_in_words,
    method_of,
)
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset, homebrew_paths, load
from rulewright.api.playing.scenarios import Scenario, scenarios_at
from rulewright.api.playing.simulation import Progress
from rulewright.api.telling.results import Odds, Printable
from rulewright.diagnostics import RulesError, UsageError, misuse, printable

# Exact odds are sums of floats, so two equal ones can differ by this much.
_ROUNDING = 1e-9


class Difference(NamedTuple):
    figure: Figure
    before: Estimate
    after: Estimate

    @property
    def change(self) -> Estimate:
        """Newcombe's interval, which for two means is the usual one."""
        before, after = self.before, self.after
        change = after.value - before.value
        change = 0.0 if abs(change) < _ROUNDING else change
        return Estimate(
            change,
            change - math.hypot(after.value - after.low, before.high - before.value),
            change + math.hypot(after.high - after.value, before.value - before.low),
        )

    @property
    def beyond_noise(self) -> bool:
        return not self.change.low <= 0 <= self.change.high

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.figure.to_dict(),
            **self.before.to_dict("before"),
            **self.after.to_dict("after"),
            "difference": self.change.value,
            "interval": [self.change.low, self.change.high],
            "beyond_noise": self.beyond_noise,
        }

    def _signed(self, number: float) -> str:
        return f"{number:+.3f}" if self.figure.is_mean else f"{number * 100:+.2f}"

    def cells(self, sampled: bool) -> list[str]:
        change, low, high = map(self._signed, self.change)
        way = "up" if self.change.value > 0 else "down"
        if not sampled:
            return [change, "", way if self.beyond_noise else "no change"]
        return [change, f"({low} to {high})", f"{way}, beyond noise" if self.beyond_noise else "within noise"]


@dataclass
class Compared:
    """One scenario, before and after."""

    name: str
    before: Odds
    after: Odds
    differences: list[Difference]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            **method_of([self.before, self.after]),
            "differences": [each.to_dict() for each in self.differences],
        }

    def __str__(self) -> str:
        sampled = bool(self.before.fights or self.after.fights)
        rows = [[self.name, "before", "after", "difference", "", ""]]
        rows += [
            [
                f"  {each.figure.label}",
                *map(each.figure.shown, (self.before, self.after)),
                *each.cells(sampled),
            ]
            for each in self.differences
        ]
        return "\n".join(aligned(rows, (0, 4, 5)))


@dataclass(repr=False)
class Comparison(Printable):
    scenarios: list[Compared]
    notes: list[str] = field(default_factory=list)

    @property
    def moved(self) -> list[Difference]:
        """The differences that are beyond noise."""
        return [each for scenario in self.scenarios for each in scenario.differences if each.beyond_noise]

    @property
    def _odds(self) -> list[Odds]:
        return [odds for each in self.scenarios for odds in (each.before, each.after)]

    def to_dict(self) -> dict[str, Any]:
        scenarios = [each.to_dict() for each in self.scenarios]
        return {
            **method_of(self._odds),
            "moved": len(self.moved),
            "scenarios": scenarios,
            "notes": self.notes,
        }

    def _verdict(self) -> str:
        differences = [each for scenario in self.scenarios for each in scenario.differences]
        if not any(each.change.value for each in differences):
            return (
                "Nothing moved. Perhaps no policy makes use of the change: `try` has one side use a maneuver."
            )
        if not any(odds.fights for odds in self._odds):
            return f"{len(self.moved)} of {len(differences)} figures moved."
        if not self.moved:
            return "No difference is beyond noise. More fights (-n) would show a smaller one."
        return (
            f"Beyond noise: {len(self.moved)} of {len(differences)} differences. "
            "Chance alone does that to at most one in twenty."
        )

    def __str__(self) -> str:
        method = f"{method_in_words(self._odds)} Chances differ by percentage points."
        ending = "\n".join([self._verdict(), method, *self.notes])
        return printable("\n\n".join([*map(str, self.scenarios), ending]))


def compare(
    before: Scenario | PathLike,
    after: Scenario | PathLike | None = None,
    *,
    overrides: Mapping[str, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    policies: Mapping[str, str] | None = None,
    homebrew: PathLike | Iterable[PathLike] | None = None,
    fights: int = FIGHTS_EACH,
    seed: int = SEED,
    seconds: float = SECONDS_EACH,
    exact: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Each of `before` and `after` is a scenario, or a ruleset for all of its scenarios. The changes
    describe the after. Homebrew given alone is compared with its base."""
    notes: list[str] = []
    olds, added = _scenarios(before), homebrew_paths(homebrew)
    news = olds if after is None else _scenarios(after)
    if after is None and not (overrides or options or policies or added):
        olds = _without_homebrew(olds)
    pairs = _paired(olds, news, notes)
    if added:
        rules = news[0].ruleset
        brewed = load(rules.base.path, [*(each.path for each in rules.homebrew), *added])
        pairs = [(old, _under(brewed, new)) for old, new in pairs]
    if overrides or options or policies:
        pairs = _changed(pairs, notes, overrides, options, policies)
    estimator = Estimator(fights, seed, seconds, exact, jobs, progress, 2 * len(pairs))
    return Comparison([_compared(old, new, estimator, notes) for old, new in pairs], notes)


Pairs = list[tuple[Scenario, Scenario]]


def _scenarios(subject: Scenario | PathLike) -> list[Scenario]:
    return [subject] if isinstance(subject, Scenario) else scenarios_at(subject)


def _under(ruleset: Ruleset, scenario: Scenario) -> Scenario:
    return Scenario(ruleset, scenario.spec, scenario.name)


def _without_homebrew(scenarios: list[Scenario]) -> list[Scenario]:
    ruleset = scenarios[0].ruleset
    if not ruleset.homebrew:
        hint = "Add --with, --option, --set or --policy, or name a second folder or scenario."
        raise misuse("There is nothing to compare this with.", hint)
    base, plain = Ruleset(ruleset.base, []), []
    for scenario in scenarios:
        try:
            plain.append(_under(base, scenario))
        except RulesError:
            if len(scenarios) == 1:
                raise
    return plain


def _paired(olds: list[Scenario], news: list[Scenario], notes: list[str]) -> Pairs:
    if len(olds) == len(news) == 1:
        return [(olds[0], news[0])]
    pairs = [(old, new) for old in olds for new in news if old.name == new.name]
    if not pairs:
        raise misuse("These have no scenario of the same name.", "Name one scenario of each.")
    for when, these, others in (("before", olds, news), ("after", news, olds)):
        alone = [each.name for each in these if each.name not in (other.name for other in others)]
        notes += [f"Left out, being only in the {when}: {', '.join(alone)}."] if alone else []
    return pairs


def _changed(pairs: Pairs, notes: list[str], *changes: Mapping[str, Any] | None) -> Pairs:
    """A fighter or a side that a change names may be in only some of the scenarios."""
    changed, refusals = [], []
    for old, new in pairs:
        try:
            changed.append((old, new.changed(*changes)))
        except UsageError as problem:
            refusals.append(problem)
            notes.append(f"Left out {new.name}: {problem.diagnostics[0].message}")
    if not changed:
        # The scenario that knows the fighter has the most to say about the slip.
        raise max(refusals, key=lambda problem: problem.diagnostics[0].place.start)
    return changed


def _compared(old: Scenario, new: Scenario, estimator: Estimator, notes: list[str]) -> Compared:
    name = old.name if old.name == new.name else f"{old.name} to {new.name}"
    results = [each for each in old.program.results if each in new.program.results]
    if not results:
        raise misuse(f"`{name}` has no result both before and after.", "List the same `results:` in each.")
    if alone := sorted(set(old.program.results) ^ set(new.program.results)):
        notes.append(f"Left out of {name}, not being both before and after: {', '.join(alone)}.")
    # That one scenario is out of reach says nothing about the next.
    estimator.out_of_reach = False
    both = before, after = estimator.odds(old), estimator.odds(new)

    def differences(figures: list[Figure]) -> list[Difference]:
        return [Difference(each, each.of(before), each.of(after)) for each in figures]

    found = []
    for result in results:
        found += differences(figures_of(result, both, old.sides))
        # 2d6 and a flat 7 have one mean.
        if found[-1].figure.is_mean and not (before.fights or after.fights or found[-1].beyond_noise):
            spread = differences(sorted(chances_of(result, both)))
            found += [each for each in spread if each.beyond_noise]
    return Compared(name, before, after, found)
