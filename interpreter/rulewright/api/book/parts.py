"""What a rulebook is made of. All of its text is plain: escaping is up to each format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    """A sentence, with a `lead` that stands out before it, and the lines that it governs."""

    text: str
    children: Sequence[Line] = ()
    lead: str = ""
    mark: str = ""  # what homebrew did to it


class Row(NamedTuple):
    cells: list[str]
    mark: str = ""


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[Row]
    note: str = ""


@dataclass
class Card:
    title: str
    mark: str = ""
    description: str = ""
    cost: str = ""
    tags: list[str] = field(default_factory=list)
    figures: list[tuple[str, str]] = field(default_factory=list)
    parts: dict[str, list[Line]] = field(default_factory=dict)
    chances: list[Table] = field(default_factory=list)


class Section(NamedTuple):
    title: str
    lines: Sequence[Line] = ()
    cards: Sequence[Card] = ()
    tables: Sequence[Table] = ()
    appendix: bool = False


class Front(NamedTuple):
    """What the first page says."""

    title: str
    description: str
    credit: str
    homebrew: list[str]
