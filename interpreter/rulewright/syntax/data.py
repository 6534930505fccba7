"""Reads YAML as text with places. What a scalar means is left to the field that holds it, so `no`,
`3:1` and `010` are never guessed at."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import yaml

from rulewright import limits
from rulewright.diagnostics import Place, Source, error
from rulewright.syntax.tree import Word

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Mapping(dict[Word, Any]):
    place: Place

    def __getitem__(self, key: str) -> Any:
        return super().__getitem__(key)  # type: ignore[index]

    def get(self, key: str, default: Any = None) -> Any:
        return super().get(key, default)  # type: ignore[call-overload]

    @staticmethod
    def at(place: Place, items: Any = ()) -> Mapping:
        mapping = Mapping(items)
        mapping.place = place
        return mapping


class Sequence(list[Any]):
    place: Place


Data = Mapping | Sequence | Word


def read_yaml(source: Source) -> Data:
    # Word processors put these where a space belongs, and YAML would take them for letters.
    text = source.text.replace("\u00a0", " ")
    try:
        events = yaml.parse(text, Loader=_LOADER)
        return _Reader(source, events).document()
    except yaml.MarkedYAMLError as problem:
        mark = problem.problem_mark or problem.context_mark
        start = min(mark.index if mark else 0, len(text.rstrip()))
        hint = "Check the indentation, and put text that holds `:` or `#` in quotes."
        if "\t" in text[text.rfind("\n", 0, start) + 1 : start + 1]:
            hint = "YAML cannot be indented with tabs. Use spaces."
        raise error(
            "yaml", f"This is not YAML: {problem.problem}.", Place(source, start, start + 1), hint
        ) from None
    except yaml.YAMLError:
        start = next((at for at, each in enumerate(text) if not (each.isprintable() or each in "\n\t")), 0)
        message = f"YAML cannot hold the character U+{ord(text[start]):04X}."
        raise error("yaml", message, Place(source, start, start + 1), "Delete it.") from None


class _Reader:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source = source
        self.events = events
        self.anchors: dict[str, tuple[Data, int]] = {}
        self.values = 0

    def document(self) -> Data:
        found: list[Data] = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                found.append(self.value(event, 0))
        found = [each for each in found if each != ""]
        if len(found) > 1:
            raise error("yaml", "This file holds a second document.", found[1].place, "Remove the `---`.")
        return found[0] if found else Mapping.at(self.source.whole())

    def value(self, event: Any, depth: int) -> Data:
        place = Place(self.source, event.start_mark.index, event.end_mark.index)
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise error("yaml", f"No finished `&{event.anchor}` comes before this alias.", place)
            value, size = self.anchors[event.anchor]
            self.values += size
        elif depth > limits.NESTING:
            raise error("limit", f"This is nested more than {limits.NESTING} deep.", place)
        else:
            self.values += 1
            value = self.fresh(event, place, depth)
            if event.anchor:
                self.anchors[event.anchor] = value, self.values - before
        if self.values > limits.YAML_VALUES:
            raise error("limit", f"This file stands for more than {limits.YAML_VALUES:,} values.", place)
        return value

    def fresh(self, event: Any, place: Place, depth: int) -> Data:
        if isinstance(event, yaml.ScalarEvent):
            text = event.value.strip()
            if len(text) > 1 and text[0] in "\u201c\u2018" and text[-1] in "\u201d\u2019":
                text = text[1:-1]
            found = place.text.find(text)
            if found >= 0:
                place = Place(self.source, place.start + found, place.start + found + len(text))
            return Word.at(text, place, bool(event.style))
        children = self.children(depth)
        if isinstance(event, yaml.SequenceStartEvent):
            sequence = Sequence(children)
            sequence.place = place
            return sequence
        mapping, merged = Mapping.at(place), Mapping()
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Word):
                raise error("yaml", "A key must be a plain name.", key.place)
            if key == "<<" and isinstance(value, Mapping):
                merged.update(value)
            elif key in mapping:
                first = next(each for each in mapping if each == key)
                raise error("duplicate", f"`{key}` is given twice.", key.place, "Keep one.", first.place)
            else:
                mapping[key] = value
        return Mapping.at(place, {**merged, **mapping})

    def children(self, depth: int) -> Iterator[Data]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.value(event, depth + 1)
