"""Spells out a formula as it was worked: each name with its value, each roll with its dice, and each
total with its modifiers."""

from __future__ import annotations

import functools
import re
from typing import Any

from rulewright.api.telling.trace import Fact, Step, as_words
from rulewright.evaluator.tracing import Event
from rulewright.program.model import slug

_EFFECTS = {"times": "x", "at_least": "at least ", "at_most": "at most "}


def spaced(name: str) -> str:
    return name.replace("_", " ")


@functools.lru_cache(maxsize=4_096)
def _as_read(source: str) -> str:
    return spaced(re.sub(r"\s+", " ", re.sub(r"#.*", "", source))).replace(" * ", " x ").replace("*", " x ")


def of_kind(event: Event, *kinds: str) -> list[Event]:
    return [child for child in event.children if child.note.kind in kinds]


def value_of(event: Event) -> Any:
    return (event.values or {}).get("value")


def fact_of(name: str, event: Event) -> Fact:
    return Fact(name, value_of(event), event.serial if event.note.cell is not None else None)


class Sum:
    """Gathers, along with the text, the facts in it, the modifiers that did not apply, and its rolls."""

    def __init__(self, told: set[int]) -> None:
        self.told = told
        self.facts: list[Fact] = []
        self.asides: list[Step] = []
        self.terms = 0
        # Whether anything is done to its terms, and whether it holds a roll or a modifier.
        self.calculates = False
        self.notable = False

    def formula(self, event: Event, name: str, depth: int = 0) -> str:
        place, pieces = event.note.place, []
        position = place.start
        terms, labels = of_kind(event, "term", "branch"), []
        if len(terms) > 1:
            terms.sort(key=lambda term: term.note.place.start)
            labels = [term.note.label for term in terms]
        for term in terms:
            start, end = term.note.place[1:]
            if start < position or end > place.end:
                continue
            if term.note.kind == "branch":
                spelt = self.formula(term.children[0], name, depth)
            elif value_of(term) is not None:
                spelt = self._term(term, name, depth, labels.count(term.note.label) > 1)
                if term.note.place.text.startswith("roll(") and term.note.place != place:
                    spelt = f"({spelt})"
            else:
                continue
            pieces += [_as_read(place.source.text[position:start]), spelt]
            position = end
        pieces.append(_as_read(place.source.text[position : place.end]))
        self.calculates |= bool(pieces[1:] and "".join(pieces[::2]).strip("() "))
        return "".join(pieces)

    def _term(self, term: Event, name: str, depth: int, has_namesake: bool = False) -> str:
        label, written = term.note.label, term.note.place.text
        path = f"{name}.{slug(label)}"
        self.terms += 1
        rolls = [each for each in of_kind(term, "roll", "pool") if each.throw]
        if label == "dice" and rolls:
            counts = Sum(self.told)
            for count in of_kind(term, "term"):
                spelt = counts._term(count, name, depth)
                self.asides += [Step("sum", spelt, count.note.place, detail=not counts.notable)]
            self.asides += counts.asides
            self.told.update([each.serial for each in rolls])
            self.facts += [*counts.facts, fact_of(path, term)]
            self.notable = True
            return " + ".join([str(each.throw) for each in rolls])
        label = written.partition("(")[0] if label == "dice" else label
        source = next((each for each in reversed(of_kind(term, "value")) if each.note.label == label), term)
        details = self._details(source, path, depth)
        if label in ("min", "max", "sum"):
            self._items(term, path)
        self.facts.append(fact_of(path, term))
        if details and written.startswith("roll("):
            return details
        if "(" not in written and (has_namesake or written.count(".") > 1):
            label = " ".join(written.split(".")[-2:])
        return f"{spaced(label)} {as_words(value_of(term))}{f' ({details})' if details else ''}"

    def _items(self, question: Event, path: str) -> None:
        """Gives a line to each value inside `min(... for each ...)` that a modifier changed."""
        for value in of_kind(question, "value"):
            item = Sum(self.told)
            details = item._details(value, f"{path}.{slug(value.note.label)}", 1)
            if item.notable:
                text = f"{spaced(value.note.label)}: {as_words(value_of(value))} ({details})"
                self.asides.append(Step("sum", text, value.note.place, children=item.asides))
                self.notable = True

    def _details(self, value: Event, path: str, depth: int) -> str:
        inner, parts = Sum(self.told), []
        for base in of_kind(value, "base")[-1:]:
            plain = base.note.label == "base" or not of_kind(base, "term", "branch")
            spelt = "" if plain else inner.formula(base, path, depth + 1)
            parts.append(spelt if inner.terms else f"base {as_words(value_of(base))}")
            inner.facts.append(fact_of(f"{path}.base", base))
        for modifier in of_kind(value, "modifier", "unmet"):
            parts += inner._modifier(modifier, path)
        self.facts += inner.facts
        self.asides += inner.asides
        self.notable |= inner.notable
        parts = parts[1:] if parts[:1] == ["base 0"] else parts
        return ", ".join(parts) if inner.notable or (not depth and inner.terms > 1) else ""

    def _modifier(self, modifier: Event, path: str) -> list[str]:
        label, place = modifier.note.label, modifier.note.place
        amount, values = value_of(modifier), modifier.values or {}
        if modifier.note.kind == "unmet":
            reason = " ".join(place.text.split())
            self.asides.append(
                Step("unmet", f"{label} does not apply: it needs `{reason}`", place, detail=True)
            )
        if amount is None:
            return []
        self.facts.append(fact_of(f"{path}.{slug(label)}", modifier))
        label += f" from {as_words(values['item'])}" if "item" in values else ""
        if amount == 0 and values.get("how") == "adds":
            self.asides.append(Step("unmet", f"{label} comes to 0", place, detail=True))
            return []
        self.notable = True
        effect = _EFFECTS.get(values.get("how", ""), "+" if amount >= 0 else "")
        return [f"{label} {effect}{as_words(amount)}"]
