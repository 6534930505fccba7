"""Sorts a maneuver's lines into its parts, over those of the maneuver that it is `like`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TypeVar

from rulewright.checker.declarations import Declaration
from rulewright.checker.game import Game, Maneuver, Parameter
from rulewright.checker.homes import is_told_of
from rulewright.checker.kinds import description_of, parameters_of
from rulewright.checker.tables import inherited
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import NOWHERE, error
from rulewright.program.model import FLAG, plural, slug, thing
from rulewright.syntax.tree import Node, Word

_Part = TypeVar("_Part")


def declare_maneuvers(game: Game) -> None:
    fighter = thing(game.kinds["fighter"])
    game.signature = [Parameter(Word.at(name, NOWHERE), fighter) for name in ("actor", "target")]
    for declaration in game.declarations.of("every"):
        with game.report:
            signature = parameters_of(game, declaration.node.parts[0])
            if not signature or signature[0].type not in (fighter, thing(game.kinds["side"])):
                message = "A maneuver's first parameter is the fighter or the side that uses it."
                raise error("type", message, declaration.node.place, "Start with `actor`.")
            game.signature = signature

    def build(declaration: Declaration, parent: Maneuver | None) -> Maneuver:
        maneuver = Maneuver(declaration.name)
        maneuver.row = game.kinds["maneuver"].rows[slug(declaration.name)]
        if parent:
            maneuver.cells, maneuver.costs = dict(parent.cells), dict(parent.costs)
            maneuver.requirements, maneuver.parts = dict(parent.requirements), dict(parent.parts)
            maneuver.body, maneuver.like = parent.body, parent.label
        for node in (declaration.node, *declaration.changes):
            with game.report:
                if node.form == "table_row":
                    raise error(
                        "misplaced", "Maneuvers are written in a .rules file.", node.place, "Move it there."
                    )
                _restate(game, maneuver, node.parts[3])
        return maneuver

    game.maneuvers = list(inherited(game, "maneuver", build).values())


def _restate(game: Game, maneuver: Maneuver, block: Node | None) -> None:
    maneuver.description = description_of(block) or maneuver.description
    fields = game.kinds["maneuver"].fields
    body: list[Node] = []
    requirements: dict[tuple[Hashable, int], Node] = {}
    own: dict[tuple[Hashable, int], tuple[str, Node]] = {}
    given: dict[tuple[str, str], Node] = {}
    for statement in sorted(flattened(block.parts) if block else [], key=lambda each: each.form != "without"):
        parts, line = statement.parts, statement.place.start
        with game.report:
            if statement.form == "without":
                for label in parts[0].parts:
                    _drop(game, maneuver, label)
            elif statement.form == "tags":
                for tag in parts[0].parts:
                    if slug(tag) not in fields or fields[slug(tag)].type != FLAG:
                        hint = f"Declare it under `kind maneuver:`, as `{slug(tag)}: flag`."
                        tags = [name for name, field in fields.items() if field.type == FLAG]
                        raise game.unknown(tag, f"No tag is called `{tag}`.", tags, hint=hint)
                    maneuver.cells[Word.at(slug(tag), tag.place)] = Word.at("yes", tag.place)
            elif statement.form == "requires":
                requirements[slug(parts[0]) if parts[0] else statement, line] = statement
            elif statement.form == "costs":
                _once(given, purse := _purse_named(game, parts[0].parts[1]), statement)
                maneuver.costs[purse] = parts[0]
            elif statement.form == "pool_modifier":
                own[statement, line] = maneuver.label, _to_the_pool(game, statement)
            elif statement.form == "modifier":
                role = parts[2] in [each.name for each in game.signature[1:]] and parts[2]
                key = (slug(parts[0]), parts[1], role) if parts[0] else statement
                own[key, line] = parts[0] or maneuver.label, statement
            elif statement.form == "hook":
                own[(*parts[:3], parts[3] and parts[3].text), line] = maneuver.label, statement
            elif statement.form == "assign" and parts[0].text in fields:
                _once(given, parts[0].text, statement)
                maneuver.cells[parts[0].parts[0].parts[0]] = parts[1]
            elif statement.form != "bare" or parts[0].form != "text":
                body.append(statement)
    maneuver.body = body or maneuver.body
    maneuver.requirements = _over(maneuver.requirements, requirements)
    maneuver.parts = _over(maneuver.parts, own)


def _over(
    inherited: dict[tuple[Hashable, int], _Part], own: dict[tuple[Hashable, int], _Part]
) -> dict[tuple[Hashable, int], _Part]:
    """Lines of one block all count, and take the place of inherited ones with their key."""
    merged: dict[tuple[Hashable, int], _Part] = {}
    for (key, line), part in inherited.items():
        merged |= {place: each for place, each in own.items() if place[0] == key} or {(key, line): part}
    return merged | own


def _once(given: dict[tuple[str, str], Node], name: str, statement: Node) -> None:
    if (first := given.setdefault((statement.form, name), statement)) is not statement:
        raise error("duplicate", f"`{name}` is given twice.", statement.place, "Keep one.", first.place)


def _purse_named(game: Game, name: str) -> str:
    """`1 point` and `2 points` are one cost."""
    stats = {*game.kinds["fighter"].fields, *game.kinds["side"].fields}
    return plural(name) if name not in stats and plural(name) in stats else str(name)


def _to_the_pool(game: Game, short: Node) -> Node:
    """`modifier +1d` needs no `to`, if just one pool is told of a maneuver."""
    kind, (sign, amount, condition) = game.kinds["maneuver"], short.parts
    pools = [
        each.name
        for each in game.values.values()
        if each.form == "pool" and is_told_of(each.parameters, kind)
    ]
    if len(pools) != 1:
        example = [*pools, *game.values, "attack"][0]
        hint = f"Say what it changes, as in `modifier to {example}: {sign}{amount.text}`."
        raise error("misplaced", "This modifier could be to more than one thing.", short.place, hint)
    signed = Node("sign", [sign, amount], sign.place._replace(end=amount.place.end))
    effect = Node("adds", [signed], signed.place)
    return Node(
        "modifier", [None, Word.at(pools[0], short.place), None, effect, None, condition, None], short.place
    )


def _drop(game: Game, maneuver: Maneuver, label: Word) -> None:
    """Drops an inherited tag, cost, or labelled requirement or modifier."""
    name = slug(label)
    labelled = {key: each for key, (each, node) in maneuver.parts.items() if node.form == "modifier"}
    known = [*labelled.values(), *maneuver.cells, *maneuver.costs]
    known += [each.parts[0] for each in maneuver.requirements.values() if each.parts[0]]
    if name not in map(slug, known) and _purse_named(game, name) not in maneuver.costs:
        raise game.unknown(
            label, f"`{maneuver.label}` inherits nothing called `{label}`.", known, "inherited parts"
        )
    maneuver.parts = {
        key: part for key, part in maneuver.parts.items() if slug(labelled.get(key, "")) != name
    }
    maneuver.cells.pop(Word.at(name, label.place), None)
    maneuver.costs.pop(_purse_named(game, name), None)
    maneuver.requirements = {key: each for key, each in maneuver.requirements.items() if key[0] != name}
