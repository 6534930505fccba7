"""The syntax tree. A node's `form` is its rule in grammar/rules.lark, and `parts` follow that rule."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulewright.diagnostics import Place, Source


class Word(str):
    """A name, number, label (without its quotes) or keyword, and where it was written."""

    place: Place
    quoted: bool

    @staticmethod
    def at(text: str, place: Place, quoted: bool = False) -> Word:
        word = Word(text)
        word.place, word.quoted = place, quoted
        return word

    @property
    def formula(self) -> Place:
        """Its place, in a text that holds it as it is meant, with YAML's escapes and folded lines undone."""
        source, start, end = self.place
        if self.place.text.split() == self.split():
            return self.place
        return Place(
            Source(source.name, source.text[:start] + self + source.text[end:]), start, start + len(self)
        )


class Node:
    __slots__ = ("form", "parts", "place")

    def __init__(self, form: str, parts: list[Any], place: Place) -> None:
        self.form = form
        self.parts = parts
        self.place = place

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += [part for part in reversed(node.parts) if type(part) is Node]

    @property
    def text(self) -> str:
        """The node as written, on one line."""
        return " ".join(self.place.text.split())

    def __repr__(self) -> str:
        return f"{self.form}{self.parts}"
