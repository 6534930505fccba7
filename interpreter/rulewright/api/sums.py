"""Spells out a formula as it was worked: each name with its value, each roll with its dice, and each
total with its modifiers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.api.trace import Fact, Step, as_words
from rulewright.evaluator.tracing import Event
from rulewright.program.model import slug

_EFFECTS = {"times": "x", "at_least": "at least ", "at_most": "at most "}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _as_read(source: str) -> str:
    return spaced(re.sub(r"\s+", " ", re.sub(r"#.*", "", source))).replace("*", "x")


def of_kind(event: Event, *kinds: str) -> list[Event]:
    return [child for child in event.children if child.note.kind in kinds]


def value_of(event: Event) -> Any:
    return (event.values or {}).get("value")


def fact_of(name: str, event: Event) -> Fact:
    return Fact(name, value_of(event), event.serial if event.note.cell is not None else None)


def descendants(event: Event) -> Iterator[Event]:
    for child in event.children:
        yield child
        yield from descendants(child)


class Sum:
    """Gathers, along with the text, the facts in it, the modifiers that did not apply, and its rolls."""

    def __init__(self, told: set[int]) -> None:
        self.told = told
        self.facts: list[Fact] = []
        self.asides: list[Step] = []
        self.terms = 0
        self.notable = False

    def formula(self, event: Event, name: str, depth: int = 0) -> str:
        place, pieces = event.note.place, []
        position = place.start
        for term in sorted(of_kind(event, "term"), key=lambda term: term.note.place.start):
            start, end = term.note.place[1:]
            if value_of(term) is not None and position <= start and end <= place.end:
                pieces += [_as_read(place.source.text[position:start]), self._term(term, name, depth)]
                position = end
        return "".join([*pieces, _as_read(place.source.text[position : place.end])])

    def _term(self, term: Event, name: str, depth: int) -> str:
        label, written = term.note.label, term.note.place.text
        path = f"{name}.{slug(label)}"
        self.terms += not depth
        rolls = [each for each in of_kind(term, "roll", "pool") if each.throw]
        if label == "dice" and rolls:
            for count in of_kind(term, "term"):
                self.asides.append(Step("sum", self._term(count, name, depth + 1), count.note.place))
            self.told.update(each.serial for each in rolls)
            self.facts.append(fact_of(path, term))
            self.notable = True
            return " + ".join(str(each.throw) for each in rolls)
        source = next((each for each in reversed(of_kind(term, "value")) if each.note.label == label), term)
        details = self.details(source, path, depth)
        self.facts.append(fact_of(path, term))
        if written.count(".") > 1 and "(" not in written:
            label = " ".join(written.split(".")[-2:])
        return f"{spaced(label)} {as_words(value_of(term))}{f' ({details})' if details else ''}"

    def details(self, value: Event, path: str, depth: int) -> str:
        inner = Sum(self.told)
        parts, composite = [], False
        for base in of_kind(value, "base")[-1:]:
            plain = base.note.label == "base" or not of_kind(base, "term")
            parts.append(
                f"base {as_words(value_of(base))}" if plain else inner.formula(base, path, depth + 1)
            )
            inner.facts.append(fact_of(f"{path}.base", base))
            composite = (
                not depth and len([each for each in of_kind(base, "term") if value_of(each) is not None]) > 1
            )
        for modifier in of_kind(value, "modifier", "unmet"):
            label, amount, values = modifier.note.label, value_of(modifier), modifier.values or {}
            if modifier.note.kind == "unmet":
                reason = " ".join(modifier.note.place.text.split())
                inner.asides.append(
                    Step(
                        "unmet",
                        f"{label} does not apply: it needs `{reason}`",
                        modifier.note.place,
                        detail=True,
                    )
                )
            elif amount is not None:
                inner.facts.append(fact_of(f"{path}.{slug(label)}", modifier))
                label += f" from {as_words(values['item'])}" if "item" in values else ""
                if amount == 0 and values.get("how") == "adds":
                    inner.asides.append(
                        Step("unmet", f"{label} comes to 0", modifier.note.place, detail=True)
                    )
                else:
                    parts.append(
                        f"{label} {_EFFECTS.get(values.get('how', ''), '+' if amount >= 0 else '')}{as_words(amount)}"
                    )
                    inner.notable = True
        self.facts += inner.facts
        self.asides += inner.asides
        self.notable |= inner.notable
        return ", ".join(parts) if inner.notable or composite else ""
