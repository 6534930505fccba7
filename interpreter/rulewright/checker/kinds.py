"""Declares the kinds of thing that a game has, their fields, its options and its conditions."""

from __future__ import annotations

import re

from rulewright import limits
from rulewright.checker.declarations import BUILT_IN_KINDS, NOT_ROWS
from rulewright.checker.game import Condition, Game, Option, Parameter
from rulewright.checker.pools import pool_type
from rulewright.diagnostics import NOWHERE, Diagnostic, error, suggest
from rulewright.dice.notation import read_dice
from rulewright.program.code import Variable
from rulewright.program.model import (
    DICE,
    FLAG,
    FRACTION,
    NUMBER,
    RANGE,
    SET,
    Field,
    Kind,
    Type,
    plural,
    slug,
    thing,
)
from rulewright.syntax.tokens import plain
from rulewright.syntax.tree import Node, Word

_PLAIN_TYPES = {
    "number": NUMBER,
    "fraction": FRACTION,
    "flag": FLAG,
    "dice": DICE,
    "range": RANGE,
    "set": SET,
}
_OTHER_SPELLINGS = {
    **dict.fromkeys(("int", "integer"), "number"),
    **dict.fromkeys(("float", "decimal"), "fraction"),
    **dict.fromkeys(("bool", "boolean"), "flag"),
}
_ROLES = {"fighter": "cast", "side": "cast", "fight": "single", "maneuver": "table", "option": "single"}
# YAML rows and scenarios use these keys for themselves.
_TAKEN = ("like", "description", "copies", "owner", "fighters")


def type_of(game: Game, node: Node) -> Type:
    name = node.parts[0]
    if node.form == "pool_type":
        faces = read_dice(name, name.place, game.die).faces
        return pool_type(range(faces[0], faces[-1] + 1), node.place)
    if node.form == "list_type":
        kind = game.plurals.get(name) or game.kind(name)
        if kind.role == "single":
            raise error(
                "type",
                f"There is only one {name}, so there can be no list of them.",
                node.place,
                "Name another kind.",
            )
        return Type("list", kind)
    if name not in _PLAIN_TYPES and name not in game.kinds:
        if name in _OTHER_SPELLINGS:
            raise game.unknown(
                name, f"No type is called `{name}`.", [], hint=f"Write `{_OTHER_SPELLINGS[name]}`."
            )
        raise game.unknown(
            name, f"No type or kind is called `{name}`.", [*_PLAIN_TYPES, *game.kinds], "types"
        )
    type = _PLAIN_TYPES.get(name) or thing(game.kinds[name])
    if node.form == "optional_type" and type.form not in ("thing", "set"):
        raise error(
            "type",
            f"{str(type).capitalize()} cannot be none.",
            node.place,
            "Give it a default, such as `= 0`.",
        )
    return type._replace(optional=node.form == "optional_type")


def parameters_of(game: Game, node: Node | None, body: Node | None = None) -> list[Parameter]:
    """A parameter with no type is of the kind that it is named after, or else a fighter."""
    found: dict[str, Parameter] = {}
    for parameter in filter(None, node.parts if node else []):
        name, written, default = parameter.parts
        if name in found:
            raise error("duplicate", f"Two parameters are called `{name}`.", name.place, "Rename one.")
        type = type_of(game, written) if written else thing(game.kinds.get(name, game.kinds["fighter"]))
        if not written and name not in game.kinds and _is_a_number(game, name, default, body):
            message = f"`{name}` is used as a number, but a parameter with no type is a fighter."
            game.report.add(Diagnostic("type", message, name.place, f"Write `{name}: number`."))
            type = NUMBER
        elif not written and name not in game.kinds and body:
            _warn_if_meant_for_a_kind(game, name, body)
        found[name] = Parameter(name, type, default)
    return list(found.values())


def _warn_if_meant_for_a_kind(game: Game, name: Word, body: Node) -> None:
    """`value width(moev)` takes a fighter, and the errors that follow are all on other lines."""
    used = {node.parts[0] for node in body.walk() if node.form == "name"}
    if name not in used and (hint := suggest(name, used & set(game.kinds))):
        game.report.warn("unused", f"`{name}` is a fighter that nothing here uses.", name.place, hint)


def _is_a_number(game: Game, name: str, default: Node | None, body: Node | None) -> bool:
    """It is in a sum or a comparison, and never has a stat read or another meaning given."""
    in_sum = bool(default and default.form == "number")
    for node in body.walk() if body else []:
        if node.form == "source" and node.parts[0] == name:
            return False
        if any(type(part) is Node and part.form == "name" and part.parts[0] == name for part in node.parts):
            if node.form == "member":
                return False
            in_sum |= node.form in ("arithmetic", "sign", "pierced", "stopped")
            in_sum |= node.form == "compare" and node.parts[1] not in ("==", "!=")
            in_sum |= node.form == "adjust" and node.parts[0].text != name and _adds_to_a_number(game, node)
    return in_sum


def _adds_to_a_number(game: Game, adjust: Node) -> bool:
    """A fighter can be added to a list."""
    stat = adjust.parts[0].text.rpartition(".")[2]
    types = {kind.fields[stat].type for kind in game.kinds.values() if stat in kind.fields}
    return bool(types) and types <= {NUMBER, FRACTION}


def declare_kinds(game: Game) -> None:
    declarations = game.declarations.of("kind")
    for name, role in _ROLES.items():
        game.kinds[name] = Kind(name, role, NOWHERE)
    for name, node, _, _ in declarations:
        with game.report:
            if name in (*_PLAIN_TYPES, *NOT_ROWS) or (
                name in _ROLES and (node.form != "kind" or name not in BUILT_IN_KINDS)
            ):
                raise error(
                    "reserved", f"`{name}` already means something.", name.place, "Pick another name."
                )
            game.kinds.setdefault(
                name, Kind(str(name), "record" if node.form == "record" else "table", name.place)
            )
    game.plurals = {plural(name): kind for name, kind in game.kinds.items() if kind.role != "single"}
    declarations = [each for each in declarations if each.name in game.kinds and each.name != "option"]
    for name, node, _, _ in declarations:
        with game.report:
            if node.form == "record" and name not in _ROLES:
                _shape_record(game, game.kinds[name], node)
            for label in node.parts[1].parts if node.form == "enumeration" else []:
                if slug(label) in game.kinds[name].rows:
                    raise error("duplicate", f"`{label}` is listed twice.", label.place, "Keep one.")
                game.kinds[name].add_row(label)
    fighter, side = game.kinds["fighter"], game.kinds["side"]
    _add_field(Field("side", thing(side), fighter, NOWHERE)).fixed = True
    _add_field(Field("policy", thing(Kind("policy", "table", NOWHERE)), side, NOWHERE)).fixed = True
    for name, node, changes, _ in declarations:
        for each in (node, *changes):
            for part in each.parts:
                if isinstance(part, Node) and part.form == "field" and len(part.parts) > 1:
                    with game.report:
                        _declare_field(game, game.kinds[name], part)
                    if part.parts[1] not in game.kinds[name].fields:
                        game.declarations.doubtful.add(slug(part.parts[1]))


def _shape_record(game: Game, kind: Kind, node: Node) -> None:
    _, capacity, owner = node.parts[:3]
    kind.capacity = 1
    try:
        if not (capacity.isdecimal() and len(capacity) < 9 and 0 < int(capacity) <= limits.RECORDS):
            raise error(
                "limit",
                f"A record comes in numbers from 1 to {limits.RECORDS}.",
                capacity.place,
                "Change its `up to`.",
            )
        kind.capacity = int(capacity)
        if owner and game.kind(owner).role != "cast":
            raise error(
                "type",
                "Records belong to a fighter or a side.",
                owner.place,
                "Write `per fighter` or `per side`.",
            )
        kind.owner = owner and game.kind(owner)
    finally:
        kind.exists = Variable(f"{kind.name} exists", kind.shape, local=False)


def _add_field(field: Field) -> Field:
    first = field.owner.fields.setdefault(field.name, field)
    if first is not field:
        message = f"{str(thing(field.owner)).capitalize()} already has `{field.name}`."
        raise error(
            "duplicate", message, field.place, "Rename one.", first.place if first.place != NOWHERE else None
        )
    return field


def _declare_field(game: Game, kind: Kind, node: Node) -> None:
    marks, name, written, per, default, _ = node.parts
    if name in _TAKEN:
        raise error("reserved", f"`{name}` already means something.", name.place, "Pick another name.")
    field = Field(str(name), type_of(game, written), kind, name.place, per and game.kind(per))
    if field.per and field.per.role not in ("table", "cast"):
        raise error("type", "`per` takes a table's kind, fighter or side.", per.place)
    ranges_over = (field.per, field.type.kind if field.type.form == "list" else None)
    if kind.role == "table" and any(each and each.role == "cast" for each in ranges_over):
        hint = f"Make it a stat of theirs instead, `per {kind.name}`."
        raise error("type", "A table is filled in before there are any fighters or sides.", name.place, hint)
    field.default = default
    field.quiet, field.secret = (word in (marks.parts if marks else []) for word in ("quiet", "secret"))
    _add_field(field)


def declare_conditions(game: Game) -> None:
    for name, node, _, _ in game.declarations.of("condition"):
        with game.report:
            owner = game.kind(node.parts[1]) if node.parts[1] else game.kinds["fighter"]
            if owner.role == "table":
                raise error(
                    "type",
                    f"The rows of a table never change, so no {owner.name} can be {name}.",
                    node.parts[1].place,
                )
            game.conditions[name] = Condition(_add_field(Field(str(name), FLAG, owner, name.place)), {})
        if name not in game.conditions:
            game.declarations.doubtful.add(slug(name))


def declare_option(game: Game, option: Option) -> None:
    name, type = slug(option.name), NUMBER if re.fullmatch(r"[-+]?\d+", plain(option.default)) else FLAG
    if option.values:
        type = thing(Kind(f"setting of {name}", "table", option.name.place))
        for value in option.values:
            assert type.kind
            type.kind.add_row(value)
    field = _add_field(Field(name, type, game.kinds["option"], option.name.place))
    field.fixed, field.default = True, option.default
    game.options[name] = option


def description_of(block: Node | None) -> str:
    """The text that stands alone at the top of a block."""
    lines = []
    for statement in block.parts if block and block.form == "block" else []:
        if statement.form != "bare" or statement.parts[0].form != "text":
            break
        lines.append(statement.parts[0].parts[0])
    return " ".join(lines)
