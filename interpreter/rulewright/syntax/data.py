"""Reads YAML as text with places. What a scalar means is left to the field that holds it, so `no`,
`3:1` and `010` are never guessed at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rulewright import limits
from rulewright.diagnostics import Place, Report, RulesError, Source, error
from rulewright.syntax.slips import refuse_merge_conflict, stray_character
from rulewright.syntax.tokens import DASHES, SPACES
from rulewright.syntax.tree import Word

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# Programs that write YAML add these. Any other would be dropped, with the text that it was meant to be.
_PLAIN_TAGS = {"!", *(f"tag:yaml.org,2002:{each}" for each in ("str", "int", "float", "bool", "map", "seq"))}
_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}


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
    refuse_merge_conflict(source)
    text = source.text if source.text.isascii() else _retyped(source)
    try:
        events = yaml.parse(text, Loader=_LOADER)
        return _Reader(source, events).document()
    except yaml.MarkedYAMLError as problem:
        raise _reworded(problem, source) from None
    except yaml.YAMLError:
        start = next((at for at, each in enumerate(text) if not (each.isprintable() or each in "\n\t")), 0)
        message = f"YAML cannot hold the character U+{ord(text[start]):04X}."
        raise error("yaml", message, Place(source, start, start + 1), "Delete it.") from None


def _retyped(source: Source) -> str:
    """Undoes what word processors do to spaces and to the dashes of a list, which YAML takes for letters."""
    text = re.sub(f"[{SPACES}]", " ", source.text)
    if unseen := re.search("[\u00ad\u200b\u2060\ufeff]", text):
        raise stray_character(Place(source, *unseen.span()))
    return re.sub(f"(?m)^( *)[{DASHES}](?= )", r"\1-", text)


def _reworded(problem: yaml.MarkedYAMLError, source: Source) -> RulesError:
    def at(mark: Any) -> Place:
        start = min(mark.index if mark else 0, len(source.text.rstrip()))
        return Place(source, start, start + 1)

    place, opening, said = at(problem.problem_mark), at(problem.context_mark), str(problem.problem)
    if "\t" in source.text[place.start - place.column + 1 : place.end]:
        return error("yaml", "YAML cannot be indented with tabs.", place, "Use spaces.")
    if (
        problem.context_mark
        and opening.text in _CLOSERS
        and (_CLOSERS[opening.text] in said or "quoted" in str(problem.context))
    ):
        hint = f"Add the `{_CLOSERS[opening.text]}`" + (
            ", or a `,` between its items." if opening.text in "[{" else "."
        )
        return error("yaml", f"This `{opening.text}` is not closed where it should be.", opening, hint)
    if source.text.startswith("```", place.start):
        return error(
            "yaml", "This line is Markdown, not YAML.", place, "Delete it, and the one like it below."
        )
    if "nesting depth" in said:
        return error("limit", f"This is nested more than {limits.NESTING} deep.", place, "Flatten it.")
    if "mapping values" in said:
        hint = "Line this up with its neighbours, and put text that holds `: ` in quotes."
        return error("yaml", "A `:` cannot start a value here.", place, hint)
    if "expected ':'" in said:
        return error("yaml", "This line has no `: ` in it.", opening, "Write it like `name: value`.")
    hint = "Check the indentation, and put text that starts with a sign in quotes."
    return error("yaml", f"This is not YAML: {said}.", place, hint)


class _Reader:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source = source
        self.events = events
        self.anchors: dict[str, tuple[Data, int]] = {}
        self.values = 0
        self.report = Report()

    def document(self) -> Data:
        found: list[Data] = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                found.append(self.value(event, 0))
        found = [each for each in found if each != ""]
        if len(found) > 1:
            raise error("yaml", "This file holds a second document.", found[1].place, "Remove the `---`.")
        self.report.raise_errors()
        return found[0] if found else Mapping.at(self.source.whole())

    def value(self, event: Any, depth: int) -> Data:
        place = Place(self.source, event.start_mark.index, event.end_mark.index)
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise error(
                    "yaml",
                    f"No finished `&{event.anchor}` comes before this alias.",
                    place,
                    "Put text that starts with `*` in quotes.",
                )
            value, size = self.anchors[event.anchor]
            self.values += size
        elif depth > limits.NESTING:
            raise error("limit", f"This is nested more than {limits.NESTING} deep.", place, "Flatten it.")
        else:
            self.values += 1
            value = self.fresh(event, place, depth)
            if event.anchor:
                self.anchors[event.anchor] = value, self.values - before
        if self.values > limits.YAML_VALUES:
            raise error(
                "limit",
                f"This file stands for more than {limits.YAML_VALUES:,} values.",
                place,
                "Use `like`, rather than aliases of aliases.",
            )
        return value

    def fresh(self, event: Any, place: Place, depth: int) -> Data:
        if event.tag and event.tag not in _PLAIN_TAGS:
            hint = "Remove it, or put text that starts with `!` in quotes."
            raise error("yaml", "A `!` starts a YAML tag, which has no meaning here.", place, hint)
        if isinstance(event, yaml.ScalarEvent):
            text = event.value.strip()
            if "\0" in text:
                raise error("yaml", "YAML cannot hold the character U+0000.", place, "Delete it.")
            if len(text) > 1 and text[0] in "\u201c\u2018" and text[-1] in "\u201d\u2019":
                text = text[1:-1]
            elif not event.style and text.startswith("\u201c") and "\u201d" not in text:
                message = "YAML ends this text early, since curly quotes do not hold it together."
                raise error("yaml", message, place, 'Use straight quotes: `"`.')
            elif not event.style and text.startswith("\u2022 "):
                raise error("yaml", "A bullet does not start an item in YAML.", place, "Write `-`.")
            found = place.text.find(text)
            if found >= 0:
                place = Place(self.source, place.start + found, place.start + found + len(text))
            return Word.at(text, place, bool(event.style))
        children = self.children(depth)
        if isinstance(event, yaml.SequenceStartEvent):
            sequence = Sequence(children)
            sequence.place = place
            return sequence
        mapping, merged, keys = Mapping.at(place), Mapping(), dict[str, Word]()
        for key, value in zip(children, children, strict=True):
            if not isinstance(key, Word):
                raise error("yaml", "A key must be a plain name.", key.place, "Put it in quotes.")
            if key == "<<" and isinstance(value, Mapping):
                merged.update(value)
                continue
            with self.report:
                if key in keys:
                    raise error(
                        "duplicate", f"`{key}` is given twice.", key.place, "Keep one.", keys[key].place
                    )
                if value == "" and (joined := re.fullmatch(r"([^:]+):(\S.*)", key)) and not key.quoted:
                    hint = f"Write `{joined[1]}: {joined[2]}`."
                    raise error("yaml", "A `:` needs a space after it.", key.place, hint)
                mapping[keys.setdefault(key, key)] = value
        return Mapping.at(place, {**merged, **mapping})

    def children(self, depth: int) -> Iterator[Data]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.value(event, depth + 1)
