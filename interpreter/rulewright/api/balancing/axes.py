"""Reads what a sweep varies: `a.hp=8..16`, `a.hp=8..16:2`, `red.weapon=Blade,Club`, or an option's name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.telling.trace import as_words
from rulewright.diagnostics import misuse, suggest
from rulewright.program.model import slug

_NUMBER = r"\s*([-+]?[0-9]{1,15}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.|to){_NUMBER}(?:(?::|by|step){_NUMBER})?")
_HOW = "Write a range like `8..16`, one with a step like `8..16:2`, or a list like `8,12,20`."


class Axis(NamedTuple):
    name: str
    values: list[int | float | str]

    @property
    def path(self) -> str:
        """As `--set` would have it."""
        return self.name if "." in self.name else f"option.{self.name}"


def axis(ruleset: Ruleset, name: str, given: str | Iterable[Any] | None) -> Axis:
    """With no values given, an option takes each of its own."""
    options = {slug(each): option for each, option in ruleset.game.options.items()}
    option = options.get(slug(name.removeprefix("option.")))
    if "." not in name and option is None:
        hint = suggest(name, ruleset.game.options) or "Write a stat with its owner, like `a.hp=8..16`."
        raise misuse(f"`{name}` is neither an option nor someone's stat.", hint)
    if not isinstance(given, str | None):
        given = list(islice(given, limits.SWEEP_POINTS + 1))
    if not given and option:
        given = option.values or (["no", "yes"] if not re.search(r"\d", option.default) else None)
    listed = _read(given) if isinstance(given, str) else map(_plain, given or [])
    values = list(islice(listed, limits.SWEEP_POINTS + 1))
    if not values:
        raise misuse(f"`{name}` has no values to take.", _HOW)
    return Axis(name, list(dict.fromkeys(values)))


def _read(text: str) -> Iterator[int | float | str]:
    # A comma inside brackets belongs to a list or to a die.
    for item in filter(None, map(str.strip, re.split(r",(?![^\[{(]*[\]})])", text))):
        if found := _RANGE.fullmatch(item):
            first, last, step = (Fraction(each or 1) for each in found.groups())
            if not step:
                raise misuse(f"`{item}` has a step of 0.", _HOW)
            step = abs(step) if last >= first else -abs(step)
            yield from (_plain(first + at * step) for at in range((last - first) // step + 1))
        elif ".." in item:
            raise misuse(f"`{item}` is not a range of numbers.", _HOW)
        else:
            yield _plain(item)


def _plain(value: Any) -> int | float | str:
    """Numbers are numbers, for JSON and spreadsheets, unless a decimal would not be exact."""
    text = ", ".join(map(as_words, value)) if isinstance(value, list | tuple) else as_words(value)
    if not re.fullmatch(_NUMBER, text):
        return str(text)
    number = Fraction(text)
    if number.denominator == 1:
        return int(number)
    return float(number) if Fraction(repr(float(number))) == number else str(number)
