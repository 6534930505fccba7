"""Turns line breaks into the grammar's block tokens, and forgives word processors."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from lark import Token

SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_LOOKALIKES = {
    **dict.fromkeys(SPACES, " "),
    **dict.fromkeys(DASHES, "-"),
    "\u00d7": "*",
    "\u00f7": "/",
}
_QUOTES = "\u201c\u201d\u201e"
_TYPOGRAPHY = re.compile(rf'"[^"\n]*"|#.*|["{_QUOTES}][^"{_QUOTES}\n]*["{_QUOTES}]|[{"".join(_LOOKALIKES)}]')
_OPENERS = {"(": ")", "[": "]", "{": "}"}


class LayoutError(Exception):
    def __init__(self, message: str, hint: str, start: int, end: int) -> None:
        self.message, self.hint, self.start, self.end = message, hint, start, end


def plain(text: str) -> str:
    """Straightens quotes, dashes and spaces outside labels. Every character keeps its position."""

    def straightened(match: re.Match[str]) -> str:
        found = match[0]
        return _LOOKALIKES.get(found) or (found if found[0] == "#" else f'"{found[1:-1]}"')

    return text if text.isascii() else _TYPOGRAPHY.sub(straightened, text)


def one_line(text: str) -> str:
    """A formula from YAML, without its line breaks and comments. Every character keeps its position."""
    bare = re.sub(r'("[^"\n]*")|#.*', lambda found: found[1] or " " * len(found[0]), plain(text))
    return bare.replace("\n", " ")


def laid_out(tokens: Iterable[Token]) -> Iterator[Token]:
    """Adds _INDENT and _DEDENT, and drops the line breaks that only continue a line."""
    indents = [""]
    brackets: list[Token] = []
    last: Token | None = None
    for token in tokens:
        if token.type != "_NL":
            if token in _OPENERS:
                brackets.append(token)
            elif brackets and token in _OPENERS.values():
                brackets.pop()
            last = token
            yield token
            continue
        if brackets or last is None or last.type == "_NL":
            continue
        indent = token[token.rfind("\n") + 1 :]
        deeper = indent != indents[-1] and indent.startswith(indents[-1])
        if deeper and last != ":":
            continue
        # Empty, so that no statement's place runs over the comments after it.
        last = Token("_NL", "", last.end_pos, 1, 1, 1, 1, last.end_pos)
        yield last
        if deeper:
            indents.append(indent)
            yield last.update("_INDENT")
        elif indent not in indents:
            raise _misaligned(indent, indents, token.end_pos or 0)
        while indents[-1] != indent:
            indents.pop()
            yield last.update("_DEDENT")
    if brackets:
        start = brackets[-1].start_pos or 0
        hint = f"Add the `{_OPENERS[brackets[-1]]}`."
        raise LayoutError(f"This `{brackets[-1]}` is never closed.", hint, start, start + 1)


def _misaligned(indent: str, indents: list[str], end: int) -> LayoutError:
    if len(set(indent + indents[-1])) > 1:
        hint = "Editors draw tabs at different widths. Indent the whole block with spaces."
        return LayoutError("This block is indented with both tabs and spaces.", hint, end - len(indent), end)
    hint = f"Indent it by {' or '.join(str(len(known)) for known in indents[1:] or indents)}."
    return LayoutError("This line lines up with none of the lines above it.", hint, end, end + 1)
