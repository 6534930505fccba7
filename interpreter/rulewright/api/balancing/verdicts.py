"""What `try` found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.api.telling.results import Printable, wilson
from rulewright.diagnostics import Place, printable

# A maneuver this far from an even match is worth a word.
_LOPSIDED = 0.05
# Seats this far from even pull every win rate towards a half.
_UNEVEN = 0.15
# With fewer uses a fight than this, an even match says little about each use.
_SELDOM = 0.1
_MEANINGS = {
    "too strong": "is too strong: used whenever possible, it beats everything else in the game",
    "strong": "is strong: it pays to use it whenever possible",
    "fair": "is fair: using it whenever possible leaves the match about even",
    "seldom used": "comes up too seldom to sway the match",
    "unclear": "needs more fights (-n) for a verdict",
    "uneven match": "cannot be judged here: the seat matters more than the maneuver",
    "weak": "is weak as a habit: it loses if used whenever possible",
    "never used": "was never used",
}


class Standing(NamedTuple):
    """How the side that favoured one maneuver fared."""

    name: str
    won: int
    lost: int
    drawn: int
    uses: int

    @property
    def fights(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def win_rate(self) -> float:
        """Of decided fights, so that an even match is 0.5 however many are drawn."""
        return self.won / (self.won + self.lost) if self.won + self.lost else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.win_rate, self.won + self.lost) if self.won + self.lost else (0.0, 1.0)

    @property
    def uses_per_fight(self) -> float:
        return self.uses / max(1, self.fights)

    def to_dict(self) -> dict[str, Any]:
        figures = {
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "uses_per_fight": self.uses_per_fight,
        }
        return {
            "maneuver": self.name,
            **figures,
            "draws": self.drawn / max(1, self.fights),
            "fights": self.fights,
        }

    def __str__(self) -> str:
        return f"{self.win_rate:6.1%}  ({self.interval[0]:.1%} to {self.interval[1]:.1%})"


class Refusal(NamedTuple):
    """A requirement or a cost, and how often it was the one in the way."""

    place: Place
    times: int


@dataclass(repr=False)
class Tried(Printable):
    subject: Standing
    standings: list[Standing]
    tier_counts: dict[str, int]
    refusals: list[Refusal]
    scenario: str
    policies: dict[str, str]
    seed: int
    parent: Standing | None  # of the maneuver that it is `like`
    other_scenarios: list[str]
    first_seat: Standing  # whichever side had the maneuver
    copied: bool = False  # whether the other sides were made copies of the first

    @property
    def is_uneven(self) -> bool:
        (low, high), sides = self.first_seat.interval, len(self.policies)
        return sides == 2 and (low > 0.5 + _UNEVEN or high < 0.5 - _UNEVEN)

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda each: (not each.uses, -each.win_rate))

    @property
    def tiers(self) -> dict[str, float]:
        """The chance of each tier, for each use. The rest of the uses reached none."""
        uses = max(self.subject.uses, sum(self.tier_counts.values()))
        return {name: count / uses for name, count in self.tier_counts.items() if uses}

    def _tier_interval(self, share: float) -> tuple[float, float]:
        return wilson(share, max(1, self.subject.uses))

    @property
    def verdict(self) -> str:
        (low, high), others = (
            self.subject.interval,
            [each for each in self.standings if each is not self.subject and each.uses],
        )
        if not self.subject.uses:
            return "never used"
        if low > 0.5 + _LOPSIDED:
            return "too strong" if all(low > each.interval[1] for each in others) else "strong"
        if high < 0.5 - _LOPSIDED:
            return "weak"
        if high - low > 2 * _LOPSIDED:
            return "unclear"
        if self.is_uneven:
            return "uneven match"
        return "seldom used" if self.subject.uses_per_fight < _SELDOM else "fair"

    def to_dict(self) -> dict[str, Any]:
        tiers = [
            {"name": name, "p": p, "interval": list(self._tier_interval(p))} for name, p in self.tiers.items()
        ]
        unmet = [
            {"requirement": each.place.text, "times": each.times, **each.place.to_dict()}
            for each in self.refusals
        ]
        found = {**self.subject.to_dict(), "verdict": self.verdict, "tiers": tiers, "unmet": unmet}
        setting = {"scenario": self.scenario, "policies": self.policies, "seed": self.seed}
        setting |= {"first_seat_win_rate": self.first_seat.win_rate, "sides_copied": self.copied}
        return found | {"ranking": [each.to_dict() for each in self.ranking]} | setting

    def _why_unused(self) -> list[str]:
        lines = [
            "What stood in its way:" if self.refusals else "The rules never came to the point of offering it."
        ]
        for place, times in self.refusals:
            share = times / sum(each.times for each in self.refusals)
            lines += [f"{place}: {share:.0%} of the time", *place.underlined()]
        others = f", or another --scenario: {', '.join(self.other_scenarios)}" if self.other_scenarios else ""
        return [*lines, f"If it needs other fighters or gear, use --set{others}."]

    def _figures(self) -> list[str]:
        subject, tiers = self.subject, self.tiers
        lines = [f"  wins  {subject}"]
        if self.parent and self.parent.uses:
            lines.append(f"        {self.parent.win_rate:6.1%}  for {self.parent.name}, which it is like")
        lines.append(f"  uses  {subject.uses_per_fight:6.2f}  a fight")
        if tiers and sum(tiers.values()) < 0.9995:
            tiers = tiers | {"none reached": 1 - sum(tiers.values())}
        for name, p in tiers.items():
            low, high = self._tier_interval(p)
            lines.append(
                f"  tier  {p:6.1%}  {name:<{max(map(len, tiers))}}  ({low:.1%} to {high:.1%} of uses)"
            )
        return lines

    def __str__(self) -> str:
        subject, used = self.subject, [each for each in self.ranking if each.uses]
        lines = [f"{subject.name} {_MEANINGS[self.verdict]}.", ""]
        lines += self._figures() if subject.uses else self._why_unused()
        if self.verdict == "weak":
            lines += ["", "If it is meant for the right moment, say when in a policy, and `compare` that."]
        width = max((len(each.name) for each in used), default=0)
        lines += ["", "Ranking, each used whenever it is legal:"]
        for place, each in enumerate(used, 1):
            mark, uses = ">" if each is subject else " ", f"{each.uses_per_fight:5.2f} uses a fight"
            lines.append(f"{mark} {place:2}  {each.name:<{width}} {each!s:<27} {uses}")
        unused = [each.name for each in self.standings if not each.uses]
        lines += [f"Never legal here: {', '.join(unused)}."] if unused else []
        policies = " and ".join(dict.fromkeys(self.policies.values()))
        fights = sum(each.fights for each in self.standings)
        lines += [
            "",
            f"{fights:,} fights of {self.scenario} with seed {self.seed}, seats swapped at random.",
            f"Other choices are {policies}. Wins are of decided fights; brackets are 95% intervals.",
        ]
        seat = self.first_seat
        if self.copied:
            lines.append(f"That scenario is uneven, so both sides were given {seat.name}'s fighters.")
        if self.is_uneven:
            lines.append(
                f"The seats are uneven: {seat.name} wins {seat.win_rate:.0%} of all these fights, "
                "which pulls every figure towards 50%."
            )
        return printable("\n".join(lines))
