"""`book`: the checked rules, as a reference for players."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.api.book.contents import sections_of
from rulewright.api.book.document import Book
from rulewright.api.book.parts import Front
from rulewright.api.loading import rulesets
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset


def book(ruleset: Ruleset | PathLike, homebrew: PathLike | Iterable[PathLike] | None = None) -> Book:
    """A ruleset's rulebook, with any homebrew marked."""
    rules = ruleset if isinstance(ruleset, Ruleset) else rulesets.ruleset(ruleset, homebrew)
    about = [str(rules.manifest.get(key, "")) for key in ("description", "credit")]
    added = [each.path.resolve().stem for each in rules.homebrew]
    return Book(Front(rules.title, about[0], about[1], added), sections_of(rules))
