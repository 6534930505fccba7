"""Reads stats and table cells out of a state, in words."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from typing import Any

from rulewright.api.telling.trace import as_words
from rulewright.program.model import Field, Names, Value


def cell_in_words(field: Field, at: tuple[int, ...], state: Mapping[Any, Any], names: Names) -> str:
    """Empty for no, none and an empty list. Of one `per` something, those that are not 0."""
    if field.per and len(at) == len(field.owner.shape):
        labels = names.members.get(field.per, field.per.labels)
        cells = [(label, cell_in_words(field, (*at, row), state, names)) for row, label in enumerate(labels)]
        return ", ".join(f"{label} {cell}" for label, cell in cells if cell not in ("", "0"))
    kind = field.type.kind
    if kind and kind.role == "record":
        return ""
    slots = names.members.get(kind, kind.labels) if kind else field.type.faces
    places = [(*at, slot) for slot in range(len(slots))] if field.type.elements else [at]
    numbers = [
        int(state.get(each.cell(place), 0)) for each, place in itertools.product(field.variables, places)
    ]
    value = names.shown(Value(field.type, ()), numbers)
    if isinstance(value, list):
        return ", ".join(map(as_words, value))
    return "" if value is None or value is False else as_words(value)
