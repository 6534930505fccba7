"""Checks the names under `book:` in ruleset.yaml, without making the book."""

from __future__ import annotations

import re

from rulewright.checker.declarations import Layer
from rulewright.checker.game import Game
from rulewright.checker.rules import check_rules
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import Place, Report, Source, error, suggest
from rulewright.program.model import FLAG, NUMBER, slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.parser import parse_statements
from rulewright.syntax.tree import Node, Word

GAP = re.compile(r"\{(\w+)\}")


def check_book_entry(game: Game, book: Mapping, report: Report) -> None:
    for name, phrase in book.get("phrases", {}).items():
        with report:
            check_phrase(game, name, phrase)
    for entry in book.get("chances", []):
        with report:
            _check_subject(game, entry)
        with report:
            _check_formula(game, entry["formula"].place)


def check_phrase(game: Game, name: Word, phrase: Word) -> None:
    routines = game.values | game.actions
    stats = [stat for kind in game.kinds.values() for stat in kind.fields]
    if name not in routines:
        if name not in stats:
            message = f"No action, value or stat is called `{name}`."
            raise game.unknown(name, message, [*routines, *stats])
        return
    known = [each.name for each in routines[name].parameters]
    for gap in GAP.finditer(phrase):
        if gap[1] not in known:
            hint = suggest(gap[1], known, "parameters") or "Remove the gap."
            raise error("unknown-name", f"`{name}` has no parameter `{gap[1]}`.", phrase.place, hint)


def _check_subject(game: Game, entry: Mapping) -> None:
    declarations, written = game.declarations, entry["tiers_by"]
    measures = [
        node.parts[0].text
        for category in declarations.categories
        for each in declarations.of(category)
        for root in (each.node, *each.changes)
        for node in root.walk()
        if node.form == "tiers"
    ]
    # An entry with a title is printed whether or not any tiers use it.
    if " ".join(written.split()) not in measures and ("title" not in entry or suggest(written, measures)):
        raise game.unknown(written, f"No tiers go by `{written}`.", measures, "figures that they go by")
    if "mentions" in entry and slug(name := entry["mentions"]) not in declarations.spellings:
        raise game.unknown(name, f"No rule mentions `{name}`.", declarations.spellings)


def _check_formula(game: Game, place: Place) -> None:
    *steps, last = flattened(parse_statements(place).parts)
    if last.form != "bare":
        raise error("syntax", "This should end in a formula.", last.place, "Add the figure after a `;`.")
    stand_ins = [
        f"{name} = {'no' if field.type == FLAG else 1}"
        for name, field in game.kinds["maneuver"].fields.items()
        if field.type in (NUMBER, FLAG) and not field.per and name in place.text
    ]
    given = flattened(parse_statements(Source("", "; ".join([*stand_ins, "size = 2"])).whole()).parts)
    block = Node("block", [*given, *steps, Node("return_", [last.parts[0]], place)], place)
    value, report = Node("value", [Word.at("tier_figure", place), None, block], place), Report()
    check_rules([Layer([value], [])], [], game.die, report)
    report.raise_errors()
