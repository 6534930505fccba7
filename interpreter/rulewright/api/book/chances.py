"""The exact chance of each tier: as `book:` in ruleset.yaml says, or from the dice that the tiers go by."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from rulewright.api.book.parts import Row, Table
from rulewright.api.book.sentences import tier_name
from rulewright.api.playing.running import Runnable
from rulewright.checker.declarations import Layer
from rulewright.checker.game import Game, Maneuver
from rulewright.checker.rules import check_rules
from rulewright.checker.scenario import lone_formula
from rulewright.checker.tiers import OPEN, flattened, span_of
from rulewright.diagnostics import Place, Report, RulesError, error
from rulewright.program.model import FLAG, NUMBER
from rulewright.syntax.data import Mapping
from rulewright.syntax.parser import parse_statements
from rulewright.syntax.tree import Node, Word

Chances = dict[int, float]
_SIZES = range(2, 11)
_MOST_ROWS = 12


def _percent(chance: float) -> str:
    if chance == 0:
        return "\u2013"
    return "<0.1" if chance < 0.0005 else ">99.9" if 0.9995 <= chance < 1 - 1e-11 else f"{100 * chance:.1f}"


def _between(chances: Chances, low: int, high: int) -> float:
    return math.fsum(p for value, p in chances.items() if low <= value <= high)


def _words_in(nodes: Iterable[Node]) -> set[str]:
    return {part for root in nodes for node in root.walk() for part in node.parts if isinstance(part, Word)}


def _naming(name: str, value: Node) -> Node:
    target = Node("name", [Word.at(name, value.place)], value.place)
    sides = [Node("targets", [target], value.place), Node("exprs", [value], value.place)]
    return Node("assign", sides, value.place)


def _constant(value: int, place: Place, form: str = "number") -> Node:
    if form == "flag":
        return Node("flag", [Word.at("yes" if value else "no", place)], place)
    size = Node("number", [Word.at(str(abs(value)), place)], place)
    return Node("sign", [Word.at("-", place), size], place) if value < 0 else size


class TierChances:
    def __init__(self, game: Game, entries: list[Mapping]) -> None:
        self.game = game
        self.entries = entries
        self._known: dict[Any, Chances] = {}

    def tables(self, rules: list[Node], maneuver: Maneuver | None = None) -> list[Table]:
        """One for each `tiers` in these rules whose chances can be told."""
        found = []
        for node in (each for root in rules for each in root.walk() if each.form == "tiers"):
            measure, *tiers = node.parts
            entry = self._entry(measure, rules)
            columns = self._by_size(entry, maneuver) if entry else self._rolled(measure, rules)
            if not columns or _is_tampered_with(node, entry, rules):
                continue
            least = int(entry.get("least", -OPEN)) if entry else -OPEN
            spans = [(max(least, low), high) for low, high, _ in (span_of(each.parts[0]) for each in tiers)]
            rows = {
                tier_name(tier): [_between(each, *span) for each in columns.values()]
                for tier, span in zip(tiers, spans, strict=True)
            }
            missed = [
                math.fsum(p for value, p in each.items() if not any(a <= value <= b for a, b in spans))
                for each in columns.values()
            ]
            found.append(_table("", entry, columns, ({"No tier": missed} if any(missed) else {}) | rows))
        return found

    def overviews(self) -> list[Table]:
        """For each entry with a title, the chance of reaching each figure."""
        found = []
        for entry in (each for each in self.entries if "title" in each):
            columns = self._by_size(entry, None)
            figures = sorted({value for each in columns.values() for value in each})[1:]
            rows = {f"{low}+": [_between(each, low, OPEN) for each in columns.values()] for low in figures}
            likely = [item for item in rows.items() if max(item[1]) >= 0.0005]
            found.append(_table(entry["title"], entry, columns, dict(likely[:_MOST_ROWS])))
        return found

    def _entry(self, measure: Node, rules: list[Node]) -> Mapping | None:
        for entry in self.entries:
            if " ".join(entry["tiers_by"].split()) == measure.text and (
                "mentions" not in entry or entry["mentions"] in _words_in(rules)
            ):
                return entry
        return None

    def _by_size(self, entry: Mapping, maneuver: Maneuver | None) -> dict[str, Chances]:
        place = entry["formula"].place
        *steps, last = flattened(parse_statements(place).parts)
        if last.form != "bare":
            raise error("syntax", "This should end in a formula.", last.place)
        given = self._fields(_words_in([*steps, last]), maneuver, place)
        columns = {}
        for size in map(int, entry.get("sizes", _SIZES)):
            names = {**given, "size": _constant(size, place)}
            key = place, *(repr(each) for each in names.values())
            if key not in self._known:
                named = [_naming(*each) for each in names.items()]
                self._known[key] = self._odds([*named, *steps], last.parts[0])
            columns[str(size)] = self._known[key]
        return columns

    def _fields(self, wanted: set[str], maneuver: Maneuver | None, place: Place) -> dict[str, Node]:
        """The maneuver's own numbers and tags. Anything else that has tiers goes by their defaults."""
        found = {}
        for name, field in self.game.kinds["maneuver"].fields.items():
            if name in wanted and field.type in (NUMBER, FLAG) and not field.per:
                value = self.game.state[field.variables[0].cell((maneuver.row,))] if maneuver else 0
                found[name] = (not maneuver and field.default) or _constant(value, place, field.type.form)
        return found

    def _rolled(self, measure: Node, rules: list[Node]) -> dict[str, Chances]:
        """Tiers that go by dice and nothing else need no entry."""
        changes = [
            node
            for root in rules
            for node in root.walk()
            if node.form in ("assign", "adjust") and measure.text in _words_in(node.parts[:1])
        ]
        if measure.form == "name" and len(changes) == 1 and changes[0].form == "assign":
            values = changes[0].parts[1].parts
            measure = values[0] if len(values) == 1 else measure
        if any(each.form == "call" and each.parts[0] in self.game.values for each in measure.walk()):
            return {}
        try:
            return {measure.text: self._odds([], measure)}
        except RulesError:
            # It depends on the state of the fight, so no one figure would be true.
            return {}

    def _odds(self, steps: list[Node], formula: Node) -> Chances:
        place, report = formula.place, Report()
        name = Word.at("tier_figure", place)
        block = Node("block", [*steps, Node("return_", [formula], place)], place)
        game = check_rules(
            [Layer([Node("value", [name, None, block], place)], [])], [], self.game.die, report
        )
        report.raise_errors()
        program = lone_formula(game, Node("call", [name, None], place))
        if program.results["total"].type != NUMBER:
            raise error("type", "Tiers go by a whole number, and this is not one.", formula.place)
        return {
            each.value: each.p for each in Runnable(program).odds(exact=True, seconds=60)["total"].outcomes
        }


def _is_tampered_with(tiers: Node, entry: Mapping | None, rules: list[Node]) -> bool:
    """Whether the rules change what an entry's formula goes by, or test a roll on the way to its tiers."""
    figure, lines = _words_in(tiers.parts[:1]), [node for root in rules for node in root.walk()]
    if entry is None:
        tests = [
            each.parts[0] for each in lines if each.form == "if_" and each.place.start < tiers.place.start
        ]
        return tiers.parts[0].form == "name" and not figure.isdisjoint(_words_in(tests))
    inputs = figure | _words_in([parse_statements(entry["formula"].place)])
    own = set(tiers.walk())
    changed = [each.parts[0] for each in lines if each.form in ("assign", "adjust") and each not in own]
    targets = (node for each in changed for node in (each.parts if each.form == "targets" else [each]))
    return any(node.text.rpartition(".")[2] in inputs for node in targets)


def _table(title: str, entry: Mapping | None, columns: Iterable[str], rows: dict[str, list[float]]) -> Table:
    heading = f"% by {entry.get('size_is', 'dice')}" if entry else "% on"
    cells = [Row([name, *map(_percent, chances)]) for name, chances in rows.items()]
    return Table(str(title), [heading, *columns], cells, str(entry.get("note", "")) if entry else "")
