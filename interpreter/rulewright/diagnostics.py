"""Places in users' files, and the one type that reports anything wrong with them."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright import limits

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WIDEST_EXCERPT = 160
_MOST_COMPARED = 1_500


def printable(text: str) -> str:
    """Users' text with the characters that would command a terminal made harmless."""
    return _CONTROL.sub("\ufffd", text)


class Source:
    """The text of one file, or of one piece of a command line."""

    __slots__ = ("name", "text")

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    def whole(self) -> Place:
        return Place(self, 0, len(self.text))


class Place(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def to_dict(self) -> dict[str, Any]:
        return {"file": self.source.name, "line": self.line, "column": self.column}

    def underlined(self) -> list[str]:
        offset = self.column - 1
        skipped = max(0, offset - _WIDEST_EXCERPT // 2)
        line = self.source.text[self.start - offset + skipped :][:_WIDEST_EXCERPT].split("\n")[0].rstrip()
        lead = len(line[: offset - skipped].expandtabs(4))
        width = max(1, min(self.end - self.start, len(line) - offset + skipped))
        number = str(self.line)
        return [f" {number} | {line.expandtabs(4)}", f" {' ' * len(number)} | {' ' * lead}{'^' * width}"]


NOWHERE = Source("", "").whole()


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    place: Place
    hint: str = ""
    severity: str = "error"
    see_also: Place | None = None

    def to_dict(self) -> dict[str, Any]:
        found = {"severity": self.severity, "code": self.code, **self.place.to_dict()}
        found["message"] = self.message
        if self.hint:
            found["hint"] = self.hint
        if self.see_also:
            found["see_also"] = self.see_also.to_dict()
        return found

    def __str__(self) -> str:
        name = self.place.source.name
        where = f"{self.place}: " if self.place.source.text else f"{name}: " if name else ""
        lines = [f"{where}{self.severity}: {self.message} [{self.code}]"]
        if self.place.source.text:
            lines += self.place.underlined()
        if self.see_also:
            lines += [f" See also {self.see_also}", *self.see_also.underlined()]
        if self.hint:
            lines.append(f" {self.hint}")
        return printable("\n".join(lines))


class RulesError(Exception):
    """Something is wrong with the rules, or a limit was hit. `diagnostics` says what and where."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class UsageError(RulesError):
    """The rules are fine, but what was asked of them is not: an unknown scenario, stat or option."""


def error(code: str, message: str, place: Place, hint: str = "", see_also: Place | None = None) -> RulesError:
    return RulesError([Diagnostic(code, message, place, hint, see_also=see_also)])


def misuse(message: str, hint: str = "") -> UsageError:
    return UsageError([Diagnostic("usage", message, NOWHERE, hint)])


class Report:
    """Collects diagnostics. `with report:` records a RulesError and carries on after the block."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, int, str], Diagnostic] = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    def add(self, diagnostic: Diagnostic) -> None:
        # One piece of text can be compiled many times, as when maneuvers inherit it.
        place = diagnostic.place
        key = diagnostic.code, place.source.name, place.start, place.text
        tally = place.source.name, diagnostic.severity
        if other := diagnostic.see_also:
            # Two homebrews that clash are each checked with the other.
            mirror = self._found.get((diagnostic.code, other.source.name, other.start, other.text))
            if mirror and str(mirror.see_also) == str(place) and diagnostic.code in ("conflict", "duplicate"):
                return
        if key not in self._found and self._counts[tally] < limits.DIAGNOSTICS:
            self._found[key] = diagnostic
            self._counts[tally] += 1

    def is_full(self, place: Place, severity: str = "error") -> bool:
        """Whether one more in this file would be left out."""
        return self._counts[place.source.name, severity] >= limits.DIAGNOSTICS

    def warn(self, code: str, message: str, place: Place, hint: str = "") -> None:
        self.add(Diagnostic(code, message, place, hint, "warning"))

    def __enter__(self) -> None:
        return None

    def __exit__(self, _: object, problem: BaseException | None, __: object) -> bool:
        if not isinstance(problem, RulesError):
            return False
        for diagnostic in problem.diagnostics:
            self.add(diagnostic)
        return True

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values(), key=lambda found: (found.place.source.name, found.place.start))

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def raise_errors(self) -> None:
        if self.failed:
            raise RulesError(self.diagnostics)


def nearest(wrong: str, known: Iterable[str]) -> str | None:
    import difflib

    # One wrong letter in three is a third of the word. Comparing takes the square of the length.
    near = difflib.get_close_matches(
        wrong[:100], itertools.islice(known, _MOST_COMPARED), n=1, cutoff=0.66 if len(wrong) == 3 else 0.7
    )
    return near[0] if near else None


def suggest(wrong: str, known: Iterable[str], noun: str = "") -> str:
    """A hint that names the nearest of `known`, or lists them if none is near and `noun` is given."""
    by_spelling = {name.casefold(): name for name in known}
    if near := nearest(wrong.casefold(), by_spelling):
        return f"Did you mean `{by_spelling[near]}`?"
    if noun and by_spelling:
        names = list(by_spelling.values())
        return f"The {noun} are: {', '.join(names[:25])}{', ...' if len(names) > 25 else '.'}"
    return ""
