"""What a run, exact odds and a simulation give back. Each prints well and has `to_dict()`."""

from __future__ import annotations

import html
import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.api.telling.narration import narrated
from rulewright.api.telling.trace import Step, as_json, as_words, lines_of
from rulewright.diagnostics import printable
from rulewright.evaluator.tracing import Event
from rulewright.program.model import Program

Z_95 = 1.959963984540054
_BAR_WIDTH = 36
_MOST_BARS = 40


class Printable:
    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


@dataclass(repr=False)
class Fight(Printable):
    """One fight, or one roll of a dice expression."""

    results: dict[str, Any]
    events: list[Event]
    seed: int | None = None
    reading: str = ""
    remark: str = ""
    _trace: list[Step] | None = field(default=None, init=False, compare=False)

    @property
    def trace(self) -> list[Step]:
        # Not `cached_property`, whose lock is a twentieth of a roll's time.
        if self._trace is None:
            self._trace = narrated(self.events)
        return self._trace

    def lines(self, verbose: bool = False, facts: bool = False) -> list[tuple[str, str]]:
        """Each line of the explanation, with its kind."""
        lines = list(lines_of(self.trace, verbose or bool(self.reading), facts))
        if self.reading:
            return [*lines, ("note", f"Read as: {self.reading}.")]
        results = ", ".join(f"{name}: {as_words(value)}" for name, value in self.results.items())
        lines += [("", ""), ("result", printable(f"Result: {results}"))] if results else []
        lines += [("note", printable(self.remark))] if self.remark else []
        return lines if self.seed is None else [*lines, ("note", f"Seed: {self.seed}")]

    def __str__(self) -> str:
        return "\n".join([line for _, line in self.lines()])

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"results": {name: as_json(value) for name, value in self.results.items()}}
        found |= {"reading": self.reading} if self.reading else {}
        return found | {"seed": self.seed, "trace": [step.to_dict() for step in self.trace]}


class Outcome(NamedTuple):
    value: Any
    p: float
    fraction: Any = None  # exact, when fractions were asked for
    interval: tuple[float, float] | None = None  # 95%, when simulated


def wilson(share: float, trials: int) -> tuple[float, float]:
    """A 95% interval that stays honest for shares near 0 and 1."""
    spread = Z_95**2 / trials
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return max(0.0, (share + spread / 2 - half) / (1 + spread)), min(
        1.0, (share + spread / 2 + half) / (1 + spread)
    )


def percent(chance: float) -> str:
    return (
        "<0.01%" if 0 < chance < 0.00005 else ">99.99%" if 0.99995 <= chance < 1 - 1e-11 else f"{chance:.2%}"
    )


@dataclass(repr=False)
class Distribution(Printable):
    """The odds of one result. `odds["winner"]["mel"]` is a probability."""

    outcomes: list[Outcome]
    numeric: bool
    fights: int | None = None
    cut_short: bool = False  # of an endless tail, so that no fraction is its mean

    def __getitem__(self, value: Any) -> float:
        return sum((outcome.p for outcome in self.outcomes if outcome.value == value), 0.0)

    @property
    def mean(self) -> float | None:
        return math.fsum(outcome.value * outcome.p for outcome in self.outcomes) if self.numeric else None

    @property
    def mean_interval(self) -> tuple[float, float] | None:
        mean = self.mean
        if mean is None or self.fights is None or self.fights < 2:
            return None
        variance = sum((outcome.value - mean) ** 2 * outcome.p for outcome in self.outcomes)
        half = Z_95 * math.sqrt(variance / (self.fights - 1))
        return mean - half, mean + half

    @property
    def mean_fraction(self) -> Any:
        exact = self.numeric and not self.cut_short and self.outcomes[0].fraction is not None
        return sum(outcome.fraction * outcome.value for outcome in self.outcomes) if exact else None

    def to_dict(self) -> dict[str, Any]:
        outcomes = []
        for value, p, fraction, interval in self.outcomes:
            outcomes.append({"value": as_json(value), "p": p})
            outcomes[-1] |= {} if fraction is None else {"fraction": str(fraction)}
            outcomes[-1] |= {"interval": list(interval)} if interval else {}
        interval, exact = self.mean_interval, self.mean_fraction
        means = {
            "mean": self.mean,
            "mean_interval": interval and list(interval),
            "mean_fraction": None if exact is None else str(exact),
        }
        return {**{key: value for key, value in means.items() if value is not None}, "outcomes": outcomes}

    def _bars(self) -> list[tuple[str, Outcome]]:
        """Long runs of numbers are gathered, thin tails first, so that a chart fits a screen."""
        outcomes = self.outcomes
        if not self.numeric or len(outcomes) <= 12 or outcomes[0].fraction is not None:
            return [(as_words(outcome.value), outcome) for outcome in outcomes]
        peak = max(outcome.p for outcome in outcomes)
        thick = [at for at, outcome in enumerate(outcomes) if outcome.p >= peak / 300]
        first, stop = thick[0], thick[-1] + 1
        step = math.ceil((stop - first) / _MOST_BARS)
        groups = [
            outcomes[:first],
            *(outcomes[at : min(at + step, stop)] for at in range(first, stop, step)),
            outcomes[stop:],
        ]
        bars = []
        for group in filter(None, groups):
            p, ends = (
                sum(outcome.p for outcome in group),
                dict.fromkeys(as_words(group[at].value) for at in (0, -1)),
            )
            bars.append(
                (" to ".join(ends), Outcome(None, p, None, wilson(p, self.fights) if self.fights else None))
            )
        return bars

    def __str__(self) -> str:
        bars = self._bars()
        width, peak = max(len(label) for label, _ in bars), max(outcome.p for _, outcome in bars)
        lines = []
        for label, (_, p, fraction, interval) in bars:
            eighths = round(p / (peak if self.numeric else 1) * _BAR_WIDTH * 8)
            bar = (
                "\u2588" * (eighths // 8) + " \u258f\u258e\u258d\u258c\u258b\u258a\u2589"[eighths % 8].strip()
            )
            exact = "" if fraction is None else f"  {fraction}"
            bounds = f"  ({percent(interval[0])} to {percent(interval[1])})" if interval else ""
            label = label.rjust(width) if self.numeric else label.ljust(width)
            lines.append(f"  {label}  {percent(p):>7}  {bar:<{_BAR_WIDTH}}{bounds}{exact}".rstrip())
        return printable("\n".join(lines))

    def summary(self) -> str:
        if self.mean is None:
            return ""
        interval, exact = self.mean_interval, self.mean_fraction
        bounds = f" ({interval[0]:.5g} to {interval[1]:.5g})" if interval else ""
        fraction = "" if exact is None or len(str(exact)) > 60 else f" = {exact}"
        return f": mean {round(self.mean, 9) + 0:.6g}{bounds}{fraction}"


@dataclass(repr=False)
class Odds(Printable):
    """Exact odds or, with `fights`, simulated ones."""

    results: dict[str, Distribution]
    fights: int | None = None
    seed: int | None = None
    left_out: float = 0.0
    policies: dict[str, str] = field(default_factory=dict)
    reading: str = ""
    # Why exact odds were asked for and not given.
    fallback: str = ""

    @property
    def method(self) -> str:
        return "exact" if self.fights is None else "simulated"

    def __getitem__(self, result: str) -> Distribution:
        return self.results[result]

    def to_dict(self) -> dict[str, Any]:
        extras = {
            name: getattr(self, name) for name in ("fights", "left_out", "policies", "reading", "fallback")
        }
        found = {
            "method": self.method,
            "results": {name: each.to_dict() for name, each in self.results.items()},
        }
        return (
            found
            | {name: value for name, value in extras.items() if value}
            | ({"seed": self.seed} if self.fights else {})
        )

    def __str__(self) -> str:
        notes = [f"Read as: {self.reading}."] if self.reading else []
        notes += [f"Exact odds are out of reach: {self.fallback}."] if self.fallback else []
        if self.fights:
            times = "once" if self.fights == 1 else f"{self.fights:,} times"
            notes.append(f"Simulated {times} with seed {self.seed}; brackets are 95% intervals.")
        else:
            notes.append(
                f"Exact, but for an endless tail of probability about {self.left_out:.1g}."
                if self.left_out
                else "Exact."
            )
        notes += (
            [f"Policies: {', '.join(f'{side} {name}' for side, name in self.policies.items())}."]
            if self.policies
            else []
        )
        charts = [f"{name}{each.summary()}\n{each}\n" for name, each in self.results.items()]
        return printable("\n".join([*charts, *notes]))


def distributions(
    program: Program,
    tallies: dict[str, dict[tuple[int, ...], Any]],
    fights: int | None = None,
    cut_short: bool = False,
) -> dict[str, Distribution]:
    """Numbers go in order, and rows as their table lists them. The rest go from the likeliest down."""
    found = {}
    for name, result in program.results.items():
        weights: dict[Any, Any] = {}
        for numbers, weight in tallies[name].items():
            value = numbers[0] if result.type.form == "number" else program.names.shown(result, numbers)
            weights[value] = weights.get(value, 0) + weight
        numeric = result.type.form in ("number", "fraction")
        rows = result.type.kind.labels if result.type.kind and result.type.kind.role == "table" else []
        listed = {label: position for position, label in enumerate(rows)}
        values = (
            sorted(weights)
            if numeric
            else sorted(weights, key=lambda each: (listed.get(each, len(rows)), -weights[each], str(each)))
        )
        if fights:
            outcomes = [
                Outcome(each, weights[each] / fights, None, wilson(weights[each] / fights, fights))
                for each in values
            ]
        else:
            outcomes = [
                Outcome(
                    each,
                    min(1.0, float(weights[each])),
                    None if type(weights[each]) is float else weights[each],
                )
                for each in values
                if weights[each]
            ]
        found[name] = Distribution(outcomes, numeric, fights, cut_short)
    return found
