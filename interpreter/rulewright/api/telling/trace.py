"""The trace of one fight, as a tree of steps in a referee's words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.diagnostics import Place, printable


class Fact(NamedTuple):
    """A figure that an example can expect, such as `clash.mel` = 14."""

    name: str
    value: Any
    serial: int | None = None  # of the event that a replay can overwrite it in


@dataclass(slots=True)
class Step:
    """A `detail` is only shown when asked for. Its children are shown all the same, unless they are too."""

    kind: str
    text: str
    place: Place
    facts: list[Fact] = field(default_factory=list)
    children: list[Step] = field(default_factory=list)
    detail: bool = False

    def walk(self) -> Iterator[Step]:
        yield self
        for child in self.children:
            yield from child.walk()

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"kind": self.kind, "text": self.text, **self.place.to_dict()}
        found["facts"] = {fact.name: as_json(fact.value) for fact in self.facts}
        return found | {"detail": self.detail, "children": [child.to_dict() for child in self.children]}

    def all_facts(self) -> Iterator[tuple[Step, Fact]]:
        """In the order they came about: a contest's outcome follows its rolls."""
        if self.kind != "contest":
            yield from ((self, fact) for fact in self.facts)
        for child in self.children:
            yield from child.all_facts()
        if self.kind == "contest":
            yield from ((self, fact) for fact in self.facts)


def as_json(value: Any) -> Any:
    return float(value) if isinstance(value, Fraction) else value


def as_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return f"{float(value):g}" if 1000 % value.denominator == 0 and abs(value) < 1000 else str(value)
    if isinstance(value, list):
        are_dice = all(str(each)[0] in "-0123456789" for each in value)
        return f"[{(' ' if are_dice else ', ').join(map(as_words, value))}]"
    return "none" if value is None else str(value)


def lines_of(
    steps: list[Step], verbose: bool = False, facts: bool = False, depth: int = 0
) -> Iterator[tuple[str, str]]:
    """Each line with the kind of its step. With `facts`, the names that an example can expect."""
    for step in steps:
        visible = verbose or not step.detail
        if visible:
            yield step.kind, printable("  " * depth + step.text)
        if facts and step.facts:
            yield (
                "facts",
                printable(
                    "  " * depth
                    + "  # "
                    + ", ".join(f"{each.name}: {as_words(each.value)}" for each in step.facts)
                ),
            )
        if step.children:
            yield from lines_of(step.children, verbose, facts, depth + visible)
