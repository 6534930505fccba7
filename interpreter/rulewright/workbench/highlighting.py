"""Sorts the text of rules into keywords, dice, labels and the like, by the grammar's own terminals."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator

from lark import Lark

from rulewright import resources
from rulewright.syntax.parser import STARTS
from rulewright.syntax.tokens import plain

_STYLES = {"DICE": "dice", "NUMBER": "number", "STRING": "label", "NAME": "name"}
# A keyword's spelling is a plain name where it is given a value, or has a member read.
_USED_AS_NAME = re.compile(r" *([-+]?=(?!=)|[.\[])")


@functools.cache
def _lexicon() -> tuple[re.Pattern[str], dict[str, str], set[str]]:
    """One pattern for all that is coloured, the style of each of its groups, and the keywords."""
    grammar = Lark(resources.GRAMMAR.read_text(encoding="utf-8"), parser=None, lexer="basic", start=STARTS)
    patterns, styles, keywords = [], {}, set()
    for terminal in sorted(grammar.terminals, key=lambda each: -each.priority):
        written = terminal.pattern.value
        if terminal.pattern.type == "str":
            keywords.add(written)
            continue
        phrase = "keyword" if terminal.priority else ""
        if style := _STYLES.get(terminal.name, "comment" if written.startswith("#") else phrase):
            patterns.append(f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})")
            styles[terminal.name] = style
    return re.compile("|".join(patterns)), styles, keywords


def spans(text: str) -> Iterator[tuple[int, int, str]]:
    pattern, styles, keywords = _lexicon()
    text = plain(text)
    for match in pattern.finditer(text):
        (start, end), style = match.span(), styles[str(match.lastgroup)]
        if style == "name":
            before = text[start - 1] if start else "\n"
            is_name = before == "." or _USED_AS_NAME.match(text, end)
            if not ((match[0] in keywords and not is_name) or before == "\n"):
                continue
            style = "keyword"
        yield start, end, style
