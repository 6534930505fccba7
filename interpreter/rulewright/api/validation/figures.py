"""Whether a figure that a file gives is the one that a fight gave."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from rulewright.api.telling.trace import as_words
from rulewright.program.model import slug
from rulewright.syntax.tokens import plain

_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no", "null": "none", "": "none"}


def _straightened(text: str) -> str:
    return plain(text).replace("\u2019", "'")


def canonical(value: Any) -> Any:
    """So that `Medium blade` is `medium_blade`, `true` is `yes` and `1.5` is `3/2`."""
    if isinstance(value, list):
        return sorted(map(str, map(canonical, value)))
    text = _straightened(as_words(value)).strip()
    if re.fullmatch(r"[-+]?\d{1,18}(\.\d{1,18}|/[1-9]\d{0,18})?", text):
        return Fraction(text)
    return _SYNONYMS.get(text.lower(), slug(text))


def same(expected: Any, found: Any) -> bool:
    if isinstance(found, list) and not isinstance(expected, list):
        if len(found) == 1 and same(expected, found[0]):
            return True
        expected = (
            []
            if canonical(expected) == "none"
            else re.split(r"\s*,\s*" if "," in expected else r"\s+", expected)
        )
    if isinstance(found, str) and " " in found and not re.sub("[-' ]", "", _straightened(found)).isalnum():
        return _straightened(str(expected)).split() == _straightened(found).split()
    # Names ignore hyphens, but `down to -3` is not `down to 3`, nor `1d6-1` `1d6+1`.
    if isinstance(found, str) and "_" not in expected and _signs(str(expected)) != _signs(found):
        return False
    return bool(canonical(expected) == canonical(found))


def _signs(text: str) -> list[str]:
    return re.findall(r"(?:(?<![^\W\d])|(?<=\dd))[-+](?= *\d)", _straightened(text))
