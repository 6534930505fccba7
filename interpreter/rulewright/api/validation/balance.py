"""Balance expectations: the ranges that a scenario's odds must stay in."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Z_95, Distribution, Odds, percent, wilson
from rulewright.api.validation.figures import canonical, same
from rulewright.checker.scenario import cast_of
from rulewright.diagnostics import NOWHERE, Diagnostic, Report, RulesError, error, suggest
from rulewright.dice.odds import OverBudget
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Word

FIGHTS = 20_000
# With fewer, the interval is so wide that almost any rules would pass.
FEWEST_FIGHTS = 1_000
# In standard errors. Rules that are in range fail for under one seed in 15,000.
TOLERANCE = 4
_WIDEST_TOLERANCE = 10
# A count, not a time, so that every machine picks the same method.
EXACT_STATES = 4_000
# Exact odds are summed in floating point.
_ROUNDING = 1e-9

_FIGURE = r"[-+]?(?:\d{1,18}/[1-9]\d{0,17}|\d{1,18}(?:\.\d{1,18})?)(?: ?%)?"
_SPANS = (
    rf"(?P<low>{_FIGURE})(?: to | ?- ?)(?P<high>{_FIGURE})",
    rf"(?:up to|at most) (?P<high>{_FIGURE})",
    rf"at least (?P<low>{_FIGURE})",
    rf"(?P<low>{_FIGURE})\+",
    rf"(?P<only>{_FIGURE})",
)


class Span(NamedTuple):
    low: Fraction | float
    high: Fraction | float


class Expectation(NamedTuple):
    result: Word
    outcome: Word
    # For a numeric result, the values that `outcome` stands for. None for its mean.
    values: Span | None
    written: Word
    allowed: Span

    @property
    def of_mean(self) -> bool:
        return self.outcome == "mean"


def _ends(word: Word, hint: str) -> dict[str, str]:
    text = " ".join(re.sub("[\u2013\u2212]", "-", word.lower()).split())
    for pattern in _SPANS:
        if found := re.fullmatch(pattern, text):
            return found.groupdict()
    raise error("balance", f"`{word}` is not a range.", word.place, hint)


def _number(figure: str) -> Fraction:
    return Fraction(figure.rstrip(" %")) / (100 if figure.endswith("%") else 1)


def _span(word: Word, ends: dict[str, str]) -> Span:
    low, high = (ends.get(end) or ends.get("only") for end in ("low", "high"))
    if low and high and high.endswith("%") and not low.endswith("%"):
        low += "%"
    span = Span(_number(low) if low else -math.inf, _number(high) if high else math.inf)
    if span.low > span.high:
        raise error("balance", "This runs backwards.", word.place, "Put the lower number first.")
    return span


def _allowed(word: Word, of_mean: bool) -> Span:
    shapes = ("3 to 6", "at least 3", "up to 6") if of_mean else ("45% to 55%", "at least 45%", "up to 5%")
    hint = "Write it like `{}`, `{}` or `{}`.".format(*shapes)
    ends = _ends(word, hint)
    span = _span(word, ends)
    if not of_mean and any(math.isfinite(end) and not 0 <= end <= 1 for end in span):
        raise error("balance", "A chance is from 0% to 100%.", word.place, hint)
    only = ends.get("only")
    if only is None or "/" in only or (not of_mean and span.low in (0, 1)):
        return span
    # One figure stands for all that would be rounded to it.
    half = _number(re.sub(r"\d(?=\D*$)", "1", re.sub(r"\d", "0", only.lstrip("+-")))) / 2
    return Span(span.low - half, span.high + half)


def _outcome_values(scenario: Scenario, result: Word, outcome: Word) -> Span | None:
    """Refuses an outcome that cannot occur, since a misspelt one would pass for a rare one."""
    value = scenario.program.results[result]
    if value.type.form in ("number", "fraction"):
        hint = "Write `mean`, or the values whose chance is meant: `3`, `3 to 5`, `up to 2` or `10+`."
        return None if outcome == "mean" else _span(outcome, _ends(outcome, hint))
    kind = value.type.kind
    known = ["yes", "no"]
    if kind and kind.role != "record":
        known = [*scenario.program.names.members.get(kind, kind.labels)]
        known += [value.extra if isinstance(value.extra, str) else "none"] if value.type.optional else []
    elif value.type.form == "set":
        if not re.fullmatch(r"\d+x-?\d+|none", outcome):
            raise error("balance", f"`{outcome}` is not a set.", outcome.place, "Write it like `2x7`.")
        return None
    elif value.type.form != "flag" and outcome != "mean":
        return None
    if canonical(outcome) not in map(canonical, known):
        message = f"`{result}` is never `{outcome}`."
        likeness = scenario.ruleset.game.declarations.lone_likeness(outcome, cast_of(scenario.spec))
        raise error("unknown-name", message, outcome.place, suggest(outcome, known, "outcomes"), likeness)
    return None


class Balance:
    """One example's expectations, checked against a scenario that works out the results they name."""

    def __init__(self, scenario: Scenario, example: Mapping) -> None:
        self.scenario = scenario
        self.method: Word | None = example.get("method")
        self.seed = int(example.get("seed", 0))
        self.fights = int(example.get("fights", FIGHTS))
        self.sampled = self.method == "simulated" or (self.method is None and "fights" in example)
        self.tolerance = int(example.get("tolerance", TOLERANCE))
        self.expectations: list[Expectation] = []
        report = Report()
        for key in (key for key in example if key in ("dice", "choices")):
            message = f"`{key}` is for one fight, and `balance` is about all of them."
            report.add(Diagnostic("balance", message, key.place, "Give each an example of its own."))
        if self.sampled and self.fights < FEWEST_FIGHTS:
            message = f"Balance cannot be judged from fewer than {FEWEST_FIGHTS:,} fights."
            report.add(Diagnostic("balance", message, example["fights"].place))
        if self.tolerance > _WIDEST_TOLERANCE:
            message = f"A tolerance of more than {_WIDEST_TOLERANCE} would let almost anything pass."
            hint = "It is in standard errors, not in points. To allow more, widen the range."
            report.add(Diagnostic("balance", message, example["tolerance"].place, hint))
        for result, outcomes in example["balance"].items():
            for outcome, written in outcomes.items():
                with report:
                    values = _outcome_values(scenario, result, outcome)
                    allowed = _allowed(written, outcome == "mean")
                    self.expectations.append(Expectation(result, outcome, values, written, allowed))
        report.raise_errors()

    def measured(self) -> list[Measured]:
        odds = self._odds()
        return [
            Measured(each, *self._figure(each, odds[each.result]), self._how(odds))
            for each in self.expectations
        ]

    def _odds(self) -> Odds:
        def count(states: int, _: int | None) -> None:
            if states > EXACT_STATES and self.method is None:
                raise OverBudget("it has too many states")

        if not self.sampled:
            try:
                return self.scenario.odds(exact=True, seconds=math.inf, progress=count)
            except RulesError as problem:
                first = problem.diagnostics[0]
                if first.code != "limit" or first.place is not NOWHERE:
                    raise
                if self.method:
                    raise error("limit", first.message, self.method.place, first.hint) from None
        return self.scenario.simulate(self.fights, self.seed)

    def _figure(
        self, expectation: Expectation, found: Distribution
    ) -> tuple[float, tuple[float, float] | None]:
        widening = self.tolerance / Z_95
        if expectation.of_mean:
            mean, bounds = found.mean or 0.0, found.mean_interval
            half = bounds and (bounds[1] - mean) * widening
            return mean, None if half is None else (mean - half, mean + half)
        values, outcome = expectation.values, expectation.outcome
        share = min(
            1.0,
            math.fsum(
                each.p
                for each in found.outcomes
                if (values.low <= each.value <= values.high if values else same(outcome, each.value))
            ),
        )
        if not found.fights:
            return share, None
        if not widening:
            return share, (share, share)
        # A wider interval is the 95% one of fewer fights.
        return share, wilson(share, max(1, round(found.fights / widening**2)))

    def _how(self, odds: Odds) -> str:
        if not odds.fights:
            return "exact"
        return f"{odds.fights:,} fights, seed {self.seed}, within {self.tolerance} standard errors"


class Measured(NamedTuple):
    """A simulated figure fails only if the whole of its `interval` is out of range."""

    expectation: Expectation
    figure: float
    interval: tuple[float, float] | None
    how: str

    @property
    def ok(self) -> bool:
        low, high = self.interval or (self.figure, self.figure)
        allowed = self.expectation.allowed
        return high >= allowed.low - _ROUNDING and low <= allowed.high + _ROUNDING

    def failure(self) -> Diagnostic:
        result, outcome, _, written, _ = expectation = self.expectation

        def shown(figure: float) -> str:
            return f"{figure:.5g}" if expectation.of_mean else percent(figure)

        what = (
            f"The mean of `{result}`" if expectation.of_mean else f"The chance that `{result}` is {outcome}"
        )
        bounds = " ({} to {})".format(*map(shown, self.interval)) if self.interval else ""
        message = f"{what} is {shown(self.figure)}{bounds}, not {written}."
        return Diagnostic("balance", message, written.place, f"Method: {self.how}.")

    def to_dict(self) -> dict[str, Any]:
        result, outcome, _, written, _ = self.expectation
        return {
            "result": result,
            "outcome": outcome,
            "expected": written,
            "found": self.figure,
            "method": "simulated" if self.interval else "exact",
            **({"interval": list(self.interval)} if self.interval else {}),
            "ok": self.ok,
            **written.place.to_dict(),
        }
