"""Parses rules one declaration at a time, so that one slip does not hide the next."""

from __future__ import annotations

import contextlib
import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any

import platformdirs
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from rulewright import limits, resources
from rulewright.diagnostics import Diagnostic, Place, Report, RulesError, Source, error
from rulewright.syntax import slips
from rulewright.syntax.tokens import LayoutError, laid_out, one_line, plain
from rulewright.syntax.tree import Node, Word

STARTS = ["declaration", "lone_expr", "lone_line"]
_DECLARATION_START = re.compile(r"^[^\s#)\]}]", re.MULTILINE)
_DECLARATION = re.compile(r'\w+ +("|\w+ *[(:=])')
_LINE_AND_BLOCK = re.compile(r"([ \t]+)\S.+(\n\s*?^\1([ \t]|else\b|#).*)*", re.MULTILINE)
_AFTER_A_NAME = {"=", "+=", "-=", ".", "["}
_LONGEST_RETRIED = 5_000


@functools.cache
def _lark() -> Lark:
    # Building the tables takes ten times as long as loading them. The cache is a pickle, so it
    # must live where only this user can write.
    cache: str | bool = False
    with contextlib.suppress(OSError):
        cache = str(platformdirs.user_cache_path("rulewright", ensure_exists=True) / "grammar")
    grammar = resources.GRAMMAR.read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=STARTS, propagate_positions=True, cache=cache)


@functools.cache
def _spellings() -> dict[str, str]:
    return {each.name: each.pattern.value for each in _lark().terminals if each.pattern.type == "str"}


def parse_file(source: Source, report: Report) -> list[Node]:
    """A declaration that does not parse is reported, and stands in the list as a `broken` node."""
    declarations, slips_found = _parsed(source)
    for diagnostic in slips_found:
        report.add(diagnostic)
    return list(declarations)


@functools.lru_cache(maxsize=128)
def _parsed(source: Source) -> tuple[list[Node], list[Diagnostic]]:
    """Remembered, since a base is read again under each homebrew and after each edit."""
    report = Report()
    with report:
        slips.refuse_merge_conflict(source)
        return _declarations(source, report), report.diagnostics
    return [Node("broken", [], source.whole())], report.diagnostics


def _declarations(source: Source, report: Report) -> list[Node]:
    text = plain(source.text)
    starts = [0, *(match.start() for match in _DECLARATION_START.finditer(text)), len(text)]
    declarations, broken, adrift = [], 0, False
    for start, end in itertools.pairwise(starts):
        piece = text[start:end]
        if start == 0 and not re.sub(r"#.*", "", piece).strip():
            continue
        place = Place(source, start, end)
        try:
            declarations.append(_parse(piece, place, "declaration"))
            adrift = False
        except RulesError as problem:
            # A block that was left at the margin is one slip, however many lines it has.
            if not adrift or _DECLARATION.match(piece):
                adrift = piece.partition("#")[0].rstrip().endswith(":")
                for diagnostic in _slips_in(piece, place, problem.diagnostics[0]):
                    report.add(diagnostic)
            declarations.append(Node("broken", [], place))
            broken += 1
            if broken == limits.SYNTAX_ERRORS:
                return [*declarations, Node("broken", [], Place(source, end, len(text)))]
    return declarations


def _slips_in(text: str, place: Place, slip: Diagnostic) -> Iterator[Diagnostic]:
    """The first slip, and those found by blanking each faulty line, with its block, and parsing again."""
    for _ in range(limits.SYNTAX_ERRORS if len(text) < _LONGEST_RETRIED else 1):
        yield slip
        start = text.rfind("\n", 0, slip.place.start - place.start) + 1
        faulty = _LINE_AND_BLOCK.match(text, start)
        if faulty is None or any(
            text.count(one, 0, start) != text.count(other, 0, start) for one, other in ("()", "[]")
        ):
            return
        text = text[:start] + f'{faulty[1]}""'.ljust(len(faulty[0])) + text[faulty.end() :]
        try:
            _parse(text, place, "declaration")
            return
        except RulesError as problem:
            slip = problem.diagnostics[0]
        if slip.place.start <= place.start + faulty.end():
            return


def parse_expression(place: Place, counting: bool = False) -> Node:
    """With `counting`, `8d6>=5` counts dice, as dice rollers read it."""
    node: Node = _parse(one_line(place.text), place, "lone_expr", counting).parts[0]
    return node


def parse_statements(place: Place) -> Node:
    return Node("block", _parse(one_line(place.text), place, "lone_line").parts, place)


def _parse(text: str, place: Place, start: str, counting: bool = False) -> Node:
    def at(begin: int | None, end: int | None) -> Place:
        return Place(place.source, place.start + (begin or 0), place.start + (end or 0))

    parser: Any = _lark().parse_interactive(text + "\n", start)
    token = ending = Token("$END", "", 0, 1, 1, 1, 1, 0)
    read = 0
    try:
        # Not `Lark.lex`, which builds its scanner again on every call.
        tokens = list(laid_out(parser.lexer_thread.lex(None)))
        line_start = True
        for token, following in itertools.pairwise([*(_counted(tokens) if counting else tokens), ending]):
            keyword = token.type in _spellings() and token.isalpha()
            if keyword and (
                token.type not in parser.choices() or (line_start and following in _AFTER_A_NAME)
            ):
                token = token.update("NAME")
            line_start = not token
            parser.feed_token(token)
            read = token.end_pos or read
        token = token.update("$END", "")
        tree = parser.feed_token(token)
    except UnexpectedCharacters as problem:
        position = problem.pos_in_stream or 0
        raise slips.stray_character(at(position, position + 1)) from None
    except LayoutError as problem:
        raise error("syntax", problem.message, at(problem.start, problem.end), problem.hint) from None
    except UnexpectedToken:
        raise slips.unexpected(
            token, at(token.start_pos, token.end_pos), at(0, read), parser.accepts(), _spellings()
        ) from None

    def converted(part: Any, depth: int) -> Any:
        if isinstance(part, Token):
            quoted = part.type == "STRING"
            return Word.at(part[1:-1] if quoted else str(part), at(part.start_pos, part.end_pos), quoted)
        if not isinstance(part, Tree):
            return None
        where = place if part.meta.empty else at(part.meta.start_pos, part.meta.end_pos)
        if depth > limits.NESTING:
            message = f"This is nested or chained more than {limits.NESTING} deep."
            raise error("limit", message, where, "Give some of its parts names of their own.")
        return Node(str(part.data), [converted(child, depth + 1) for child in part.children], where)

    node: Node = converted(tree, 0)
    return node


def _counted(tokens: list[Token]) -> Iterator[Token]:
    position = 0
    while position < len(tokens):
        token, *test = tokens[position : position + 3]
        if token.type == "DICE" and [each.type for each in test] == ["COMPARE", "NUMBER"]:
            token = token.update(value=f"{token}cs{test[0]}{test[1]}")
            token.end_pos = test[1].end_pos
            position += 2
        position += 1
        yield token
