"""What `try` found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.api.results import Printable, wilson
from rulewright.diagnostics import Place, printable

# A maneuver this far from an even match is worth a word.
_LOPSIDED = 0.05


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

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda each: -each.win_rate)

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
            [each for each in self.standings if each is not self.subject],
        )
        if not self.subject.uses:
            return "never used"
        if low > 0.5 + _LOPSIDED:
            return "too strong" if all(low > each.interval[1] for each in others) else "strong"
        return "weak" if high < 0.5 - _LOPSIDED else "fair"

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
        return found | {"ranking": [each.to_dict() for each in self.ranking]} | setting

    def _why_unused(self) -> list[str]:
        if not self.refusals:
            return ["Nothing stood in its way, but the rules never came to the point of offering it."]
        lines = ["What stood in its way:"]
        for place, times in self.refusals:
            lines += [
                f"{place}: failed {times / sum(each.times for each in self.refusals):.0%} of its checks",
                *place.underlined(),
            ]
        return lines

    def __str__(self) -> str:
        subject, ranking = self.subject, self.ranking
        meaning = {
            "too strong": "is too strong: used whenever possible, it beats everything else in the game",
            "strong": "is strong: it pays to use it whenever possible",
            "fair": "is fair: using it whenever possible leaves the match about even",
            "weak": "is weak as a habit: it loses if used whenever possible",
            "never used": "was never used",
        }[self.verdict]
        lines = [f"{subject.name} {meaning}.", ""]
        if subject.uses:
            lines += [f"  wins  {subject}", f"  uses  {subject.uses_per_fight:6.2f}  a fight"]
            width = max(map(len, self.tiers), default=0)
            for name, p in self.tiers.items():
                low, high = self._tier_interval(p)
                lines.append(f"  tier  {p:6.1%}  {name:<{width}}  ({low:.1%} to {high:.1%} of uses)")
        else:
            lines += self._why_unused()
        width = max(len(each.name) for each in ranking)
        lines += ["", "Ranking, each used whenever it is legal:"]
        for place, each in enumerate(ranking, 1):
            uses = f"{each.uses_per_fight:5.2f} uses a fight" if each.uses else "never used"
            lines.append(
                f"{'>' if each is subject else ' '} {place:2}  {each.name:<{width}} {each!s:<27} {uses}"
            )
        policies = " and ".join(dict.fromkeys(self.policies.values()))
        fights = sum(each.fights for each in ranking)
        lines += [
            "",
            f"{fights:,} fights of {self.scenario} with seed {self.seed}, seats swapped at random, otherwise {policies}.",
        ]
        return printable("\n".join([*lines, "Wins are of decided fights; brackets are 95% intervals."]))
