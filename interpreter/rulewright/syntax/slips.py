"""Words a syntax error for someone who has never programmed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from lark import Token

from rulewright.diagnostics import Place, RulesError, error, suggest

_DESCRIBED = {
    "_NL": "the end of the line",
    "_INDENT": "an indented line",
    "_DEDENT": "the end of the block",
    "$END": "the end of the declaration",
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a name in double quotes",
    "DICE": "dice",
    "COMPARE": "a comparison",
    "AT_RANDOM": "`at random`",
    "EXTENDS": "`extends`",
    "HAS_NO": "`has no`",
    "_IN_ORDER_OF": "`in order of`",
    "_THEN": "`, then`",
    "_TIES": "`, ties`",
    "TIES_TOGETHER": "`, ties together`",
}
_CHARACTER_HINTS = {
    '"': 'A label needs a closing `"` on the same line.',
    "'": 'Put labels in double quotes, like "Leg Sweep".',
    "\u2018": 'Put labels in double quotes, like "Leg Sweep".',
    "\u2019": 'Put labels in double quotes, like "Leg Sweep".',
    "\u2264": "Write `<=`.",
    "\u2265": "Write `>=`.",
    "\u2260": "Write `is not`.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`. To explode dice, put `!` right after them, as in `3d6!`.",
    "%": "Write `remainder(a, b)`, or a fraction such as `0.5`.",
}
_WORD_HINTS = {
    "elif": "Write `else if`.",
    "while": "Write `repeat while ...:`.",
    "let": "Write `name = ...`, with no `let`.",
    "def": "Write `action` for something that happens, or `value` for something worked out.",
}


def stray_character(place: Place) -> RulesError:
    character = place.text
    name = unicodedata.name(character, "a control character").lower()
    shown = f"`{character}`" if character.isascii() and character.isprintable() else f"U+{ord(character):04X}"
    hint = _CHARACTER_HINTS.get(character, "Delete it, or type it again as plain text.")
    return error("syntax", f"The character {shown} ({name}) has no meaning here.", place, hint)


def unexpected(token: Token, place: Place, accepted: set[str], spelling: Mapping[str, str]) -> RulesError:
    found = f"`{place.text}`" if token else _DESCRIBED[token.type]
    text = place.source.text
    line = text[place.start - place.column + 1 : place.start]
    if {"NAME", "NUMBER", "LPAR"} <= accepted:
        wanted = "a name, a number or dice"
    elif {"PLUS", "STAR"} <= accepted:
        enders = [
            kind for kind in ("COLON", "RPAR", "RSQB", "VS", "ELSE", "TIMES", "_NL") if kind in accepted
        ]
        wanted = _either([_DESCRIBED.get(kind) or f"`{spelling[kind]}`" for kind in enders]) or "more"
    else:
        wanted = _either(sorted({_DESCRIBED.get(kind) or f"`{spelling[kind]}`" for kind in accepted}))
    keywords = [word for kind, word in spelling.items() if kind in accepted and word.isalpha()]
    opening = re.match(r"\s*(\w*)", line)
    first = opening[1] if opening else ""
    if first in _WORD_HINTS:
        hint = _WORD_HINTS[first]
    elif token == "=" and "COMPARE" in accepted:
        hint = "To compare, write `is`. A single `=` gives a name its value."
    elif token == "," and "_THEN" in accepted:
        hint = "Join keys with `, then`, as in `highest width, then highest height`."
    elif line.isspace() and "_NL" in accepted:
        hint = "A line that is indented further continues the one above. Is a `:` missing up there?"
    elif "_INDENT" in accepted:
        hint = "Indent the lines that belong under the `:`."
    else:
        hint = suggest(token, keywords) if token.isalpha() and len(token) > 3 else ""
        if not hint and first and first not in spelling.values() and first == line.strip():
            hint = suggest(first, [word for word in spelling.values() if word.isalpha()])
    return error("syntax", f"Expected {wanted} here, but found {found}.", place, hint)


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
