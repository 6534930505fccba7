"""Words a syntax error for someone who has never programmed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping

from lark import Token

from rulewright.diagnostics import Place, RulesError, Source, error, suggest
from rulewright.syntax.habits import habit
from rulewright.syntax.tokens import plain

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
_AFTER_COMMA = {"_THEN": "then", "_TIES": "ties", "TIES_TOGETHER": "ties"}
_WORD_AFTER_COMMA = re.compile(r",\s*(\w+)")
_OPENS_A_BLOCK = re.compile(r"\S|\s*(if|else|for|then|repeat|tiers|before|after|choose|up|-?\d+)\b")
_DECLARATIONS = "Each line at the left margin starts with a word such as `kind`, `value`, `action` or `rule`."


def stray_character(place: Place) -> RulesError:
    character = place.text
    if character in '"\u201c\u201d':
        return error("syntax", "This quote is never closed.", place, 'Add a `"` on the same line.')
    name = unicodedata.name(character, "a control character").lower()
    shown = f"`{character}`" if character.isascii() and character.isprintable() else f"U+{ord(character):04X}"
    hint = _CHARACTER_HINTS.get(character, "Delete it, or type it again as plain text.")
    if re.fullmatch(r"\w['\u2019]s", place.source.text[place.start - 1 : place.end + 1]):
        hint = "A stat follows its owner and a dot, as in `fighter.hp`."
    return error("syntax", f"The character {shown} ({name}) has no meaning here.", place, hint)


def refuse_merge_conflict(source: Source) -> None:
    if "<<<<<<<" in source.text and (marker := re.search(r"(?m)^<{7}.*", source.text)):
        hint = "Keep one side of it, and delete the lines of `<<<<<<<`, `=======` and `>>>>>>>`."
        raise error("syntax", "This merge conflict is not resolved.", Place(source, *marker.span()), hint)


def unexpected(
    token: Token, place: Place, read: Place, accepted: set[str], spelling: Mapping[str, str]
) -> RulesError:
    """`read` runs from the start of the declaration to the end of the last token that fitted."""
    text = place.source.text
    before = plain(text[place.start - place.column + 1 : place.start])
    if token and before.isspace() and (problem := _layout_slip(place, read, accepted)):
        return problem
    after = plain(text[place.start :].partition("\n")[0])
    if known := habit(before, after, bool(re.match(r"(replace +)?(kind|record)\b", read.text))):
        return error("syntax", known[0], place, known[1])
    # `, then` and `, ties` are each one token, so a slip in either stops the parser at the comma.
    if token == "," and (word := _WORD_AFTER_COMMA.match(text, place.start)):
        fitting = [each for kind, each in _AFTER_COMMA.items() if kind in accepted]
        if word[1] not in fitting and (hint := suggest(word[1], fitting)):
            return error(
                "syntax", f"`{word[1]}` cannot follow this comma.", Place(place.source, *word.span(1)), hint
            )
    keywords = [word for word in spelling.values() if word.isalpha()]
    first = before.strip()
    if (
        first.isidentifier()
        and first not in keywords
        and not (before == before.lstrip() and after[:1] == ":")
    ):
        opening = place._replace(start=place.start - len(before.lstrip()))
        opening = opening._replace(end=opening.start + len(first))
        if (
            first != "maneuver"
            and (hint := suggest(first, keywords))
            and not _near(token, accepted, spelling)
        ):
            return error("syntax", f"No line starts with `{first}`.", opening, hint)
    if read.start == place.start or (accepted == {"STRING"} and read.text == first and first != "rule"):
        return _no_declaration(place, first, after)
    found = f"`{place.text}`" if token else _DESCRIBED[token.type]
    message = f"Expected {_wanted(accepted, spelling)} here, but found {found}."
    return error("syntax", message, place, _hint(token, accepted, spelling))


def _layout_slip(place: Place, read: Place, accepted: set[str]) -> RulesError | None:
    """For a line whose very first word does not fit."""
    above = read.text.rpartition("\n")[2]
    end_above = read._replace(start=read.end - 1)
    if "_INDENT" in accepted:
        return None
    if "COLON" in accepted and ("_NL" not in accepted or _OPENS_A_BLOCK.match(above)):
        return error("syntax", "A `:` is missing at the end of this line.", end_above, "Add it.")
    if "_NL" in accepted:
        hint = "Line it up with the line above, unless it is meant to continue it."
        return error("syntax", "This line is indented too far.", place, hint)
    return None


def _no_declaration(place: Place, first: str, after: str) -> RulesError:
    if label := first and re.fullmatch(r"(\w[\w' -]*?) *(:.*| like .*)?", after):
        return error("syntax", "A label goes in double quotes.", place, f'Write `{first} "{label[1]}"`.')
    hint = f"{_DECLARATIONS} Indent what belongs under one, and start a comment with `#`."
    return error(
        "syntax", "This line declares nothing.", place._replace(start=place.start - place.column + 1), hint
    )


def _wanted(accepted: set[str], spelling: Mapping[str, str]) -> str:
    if {"NAME", "NUMBER", "LPAR"} <= accepted:
        return "a name, a number or dice"
    if {"PLUS", "STAR"} <= accepted:
        enders = ("COLON", "RPAR", "RSQB", "VS", "ELSE", "TIMES", "_NL")
        accepted = accepted.intersection(enders) or accepted
    if {"_NL", "EQUAL"} <= accepted:
        accepted = accepted - {"COLON"}
    return _either(sorted({_DESCRIBED.get(kind) or f"`{spelling[kind]}`" for kind in accepted}))


def _near(token: Token, accepted: set[str], spelling: Mapping[str, str]) -> str:
    keywords = [word for kind, word in spelling.items() if kind in accepted and word.isalpha()]
    return suggest(token, keywords) if token.isalpha() and len(token) > 2 else ""


def _hint(token: Token, accepted: set[str], spelling: Mapping[str, str]) -> str:
    if token == "=" and "COMPARE" in accepted:
        return "To compare, write `is`. A single `=` gives a name its value."
    if token == "," and "_THEN" in accepted:
        return "Join keys with `, then`, as in `highest width, then highest height`."
    if "_INDENT" in accepted:
        return "Indent the lines that belong under the `:`."
    if token in (")", "]", "}") and "NUMBER" not in accepted:
        return "Each bracket closes one of its own shape. Count them."
    if near := _near(token, accepted, spelling):
        return near
    if "ELSE" in accepted and "_NL" not in accepted:
        return "Say what it is otherwise, as in `2 if ... else 0`."
    if "COLON" in accepted and "_NL" not in accepted:
        return "Is a `:` missing before this?"
    return "Is a sign or a word missing before this?" if token else "Finish the line."


def _either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
