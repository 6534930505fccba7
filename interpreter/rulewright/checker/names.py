"""What a name means: a local, a stat, a value, a table or one of its rows."""

from __future__ import annotations

import re

from rulewright.checker.collection import as_list, of_kind
from rulewright.checker.conditions import holds
from rulewright.checker.contests import CONTEST_MEMBERS, contest_member, natural_roll
from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, Context, handles
from rulewright.checker.game import Routine
from rulewright.checker.guards import narrowed, path
from rulewright.checker.modifiers import compiled_value, stat_routine
from rulewright.checker.numbers import exactly
from rulewright.checker.pools import POOL_MEMBERS, pool_member
from rulewright.checker.routines import argument_nodes, bound_arguments, called
from rulewright.checker.storage import fitted, maybe_none, pinned, showing, term, typed, whole
from rulewright.diagnostics import Place, RulesError, error
from rulewright.program.code import op
from rulewright.program.model import (
    Field,
    Kind,
    Type,
    Value,
    address,
    flag,
    member_at,
    number,
    plural,
    slug,
    stored,
    text,
    thing,
)
from rulewright.syntax.tree import Node, Word

_PARTS = {"set": ("width", "height"), "range": ("lowest", "highest")}


def row_named(cx: Context, label: Word, want: Type | None) -> Value | None:
    name = slug(label)
    if want and want.kind and want.form == "thing":
        kinds = [want.kind] if name in want.kind.rows else []
    else:
        kinds = [kind for kind in cx.game.kinds.values() if name in kind.rows]
    if len(kinds) > 1:
        hint = f"Say which, as in `{plural(kinds[0].name)}[{label.place.text}]`."
        raise error(
            "ambiguous",
            f"Both a {kinds[0].name} and a {kinds[1].name} are called `{label}`.",
            label.place,
            hint,
        )
    return member_at(kinds[0], (kinds[0].rows[name],)) if kinds else None


def no_such_row(cx: Context, label: Word, kind: Kind) -> RulesError:
    known = kind.labels if label.quoted else kind.rows
    return cx.game.unknown(label, f"No {kind.name} is called `{label}`.", known, plural(kind.name))


@handles(EXPRESSIONS, "text")
def _text(cx: Context, node: Node, want: Type | None) -> Value:
    label = node.parts[0]
    row = row_named(cx, label, want)
    if row is None and want and want.kind and want.form == "thing":
        raise no_such_row(cx, label, want.kind)
    return row or text(str(label))


@handles(EXPRESSIONS, "name")
def _name(cx: Context, node: Node, want: Type | None) -> Value:
    word = node.parts[0]
    return narrowed(cx, node, term(cx, node, word, lambda: _meaning(cx, node, want)))


def _meaning(cx: Context, node: Node, want: Type | None) -> Value:
    word, game = node.parts[0], cx.game
    if word in cx.names:
        local = cx.names[word]
        game.used.update(local.places)
        if local.value is None:
            raise RulesError([])
        return local.value
    if cx.subject and word in member_names(cx, cx.subject.type):
        return member_of(cx, cx.subject, word, node)
    if word in game.kinds and game.kinds[word].role == "single":
        return member_at(game.kinds[word], ())
    if want and want.form == "thing" and (row := row_named(cx, word, want)):
        return row
    if word in game.values:
        return value_called(cx, game.values[word], word, [])
    if word in game.plurals:
        return as_list(of_kind(game.plurals[word]))
    if row := row_named(cx, word, None):
        return row
    known = [*cx.names, *game.values, *game.plurals, "fight", "option", "yes", "no", "none"]
    known += member_names(cx, cx.subject.type) if cx.subject else []
    for kind in [want.kind] if want and want.kind else game.kinds.values():
        known += kind.rows
    owners = [
        name for name, local in cx.names.items() if local.value and word in member_names(cx, local.value.type)
    ]
    owners += [name for name in ("fight", "option") if word in game.kinds[name].fields]
    if owners:
        raise game.unknown(word, f"Whose `{word}` is this?", [], hint=f"Write `{owners[0]}.{word}`.")
    hint = {"true": "Write `yes`.", "false": "Write `no`."}.get(word.lower(), "")
    if not hint and any(place.text == word and _is_just_above(place, word.place) for place in game.given):
        hint = "A name lasts to the end of its block. Give it a value before the block, or in every branch."
    if not hint and cx.compiled.procedure.name == "legal":
        later = (node for each in game.maneuvers for line in each.body for node in line.walk())
        if any(node.form == "targets" and node.text == word for node in later):
            hint = "Requirements are tested before a maneuver's effects give any names. Declare a `value`."
    in_reach = f"The names in reach are: {', '.join(cx.names)}." if cx.names else ""
    raise game.unknown(
        word, f"Nothing here is called `{word}`.", [] if hint else known, hint=hint or in_reach
    )


def _is_just_above(earlier: Place, later: Place) -> bool:
    """In the same declaration."""
    between = later.source.text[earlier.end : later.start]
    return earlier.source is later.source and bool(between) and not re.search(r"\n\w", between)


def value_called(
    cx: Context, routine: Routine, name: Word, arguments: list[Node], *given: Value, share: str = "total"
) -> Value:
    values = bound_arguments(cx, name, routine.parameters, arguments, given)
    result = called(cx, compiled_value(cx.game, routine, name.place, share), values, name.place)
    assert result
    return result


def _takes_first(routine: Routine, type: Type) -> bool:
    first = routine.parameters[0].type if routine.parameters else None
    return first is not None and first.kind is type.kind and first._replace(optional=type.optional) == type


def _owned(cx: Context, kind: Kind) -> dict[str, Kind]:
    owned = {name: each for name, each in cx.game.plurals.items() if each.owner is kind}
    return owned | ({"fighters": cx.game.kinds["fighter"]} if kind.name == "side" else {})


def member_names(cx: Context, type: Type) -> list[str]:
    names = [name for name, routine in cx.game.values.items() if _takes_first(routine, type)]
    if type.form == "thing" and type.kind:
        fields = [name for name in type.kind.fields if " " not in name]
        return [*fields, *_owned(cx, type.kind), *names, *(["owner"] if type.kind.owner else [])]
    built_in = {"contest": CONTEST_MEMBERS, "pool": POOL_MEMBERS, "sets": POOL_MEMBERS, **_PARTS}
    return [*built_in.get(type.form, ()), *names]


@handles(EXPRESSIONS, "member")
def _member(cx: Context, node: Node, _: Type | None) -> Value:
    owner, name = node.parts
    share = "base" if cx.restating and path(node) in cx.restating else "total"
    return narrowed(cx, node, term(cx, node, name, lambda: member_of(cx, cx.expr(owner), name, owner, share)))


def member_of(cx: Context, owner: Value, name: Word, written: Node, share: str = "total") -> Value:
    type, kind = owner.type, owner.type.kind if owner.type.form == "thing" else None
    if type.form == "contest" and name in CONTEST_MEMBERS:
        return natural_roll(cx, owner, name) if name.endswith("_dice") else contest_member(owner, name)
    if type.form == "contest" and name in ("margin", "difference"):
        raise cx.game.unknown(name, f"A contest has no `{name}`.", [], hint="Write `won_by`.")
    if type.optional and type.form != "contest":
        raise maybe_none(written)
    if kind and name in kind.fields:
        return _field(cx, owner, kind.fields[name], name, share)
    if kind and kind.owner and name == "owner":
        return member_at(kind.owner, address(owner)[:1])
    if kind and (owned := _owned(cx, kind).get(name)):
        owner = pinned(cx, owner, name.place)
        if owned.owner:
            return as_list(of_kind(owned, owner))
        return as_list(
            of_kind(owned).where(
                lambda item, _: op("==", stored(owned.fields["side"], item).expr, owner.expr)
            )
        )
    if type.form in ("pool", "sets") and name in POOL_MEMBERS:
        return pool_member(cx, owner, name, name.place)
    if name in _PARTS.get(type.form, ()):
        return number(owner.parts[_PARTS[type.form].index(name)])
    if name in cx.game.values and _takes_first(cx.game.values[name], type):
        return value_called(cx, cx.game.values[name], name, [], owner, share=share)
    what = "The options have" if kind and kind.name == "option" else f"{str(type).capitalize()} has"
    raise cx.game.unknown(name, f"{what} no `{name}`.", member_names(cx, type), "choices")


def readable(cx: Context, field: Field, name: Word) -> None:
    if field.secret and cx.role == "policy":
        raise error(
            "misplaced",
            f"`{field.name}` is secret, so no policy may read it.",
            name.place,
            "Choose by something else.",
        )
    cx.compiled.secret = field if field.secret else cx.compiled.secret
    cx.game.read.add(field)


def _field(cx: Context, owner: Value, field: Field, name: Word, share: str) -> Value:
    readable(cx, field, name)
    if field.per:
        hint = f"Say which, as in `{name}[{field.per.name}]`."
        raise error("type", f"There is a `{name}` for each {field.per.name}.", name.place, hint)
    condition = cx.game.conditions.get(name)
    if condition and condition.field is field:
        return flag(holds(condition, owner))
    routine = stat_routine(cx.game, field)
    if routine and share != "base":
        return value_called(cx, routine, name, [], owner, share=share)
    # A loop may go through a list, and meanwhile change whose it would be.
    owner = pinned(cx, owner, name.place) if field.type.elements else owner
    return stored(field, owner) if share in ("total", "base") else number(0)


def indexed_field(cx: Context, node: Node) -> tuple[Field, Value, Value] | None:
    """The field, owner and index of `victim.shock[torso]`, if the node is like that."""
    subject, index = node.parts
    if subject.form != "member":
        return None
    owner_node, name = subject.parts
    if not any(name in kind.fields and kind.fields[name].per for kind in cx.game.kinds.values()):
        return None
    owner = cx.expr(owner_node)
    field = owner.type.kind.fields.get(name) if owner.type.kind and owner.type.form == "thing" else None
    if field is None or field.per is None:
        return None
    return field, fitted(owner, thing(field.owner), owner_node), typed(cx, index, thing(field.per))


@handles(EXPRESSIONS, "index")
def _index(cx: Context, node: Node, _: Type | None) -> Value:
    subject, index = node.parts

    def work() -> Value:
        if found := indexed_field(cx, node):
            readable(cx, found[0], subject.parts[1])
            return stored(*found)
        value = cx.expr(subject)
        if value.type.form in ("pool", "sets"):
            return number(showing(value, cx.pinned(whole(cx, index))))
        if subject.form == "name" and value.type.kind is cx.game.plurals.get(subject.parts[0], False):
            assert value.type.kind
            return typed(cx, index, thing(value.type.kind))
        raise error(
            "type", f"`{subject.text}` is {value.type}, which has no parts to pick with `[ ]`.", node.place
        )

    return narrowed(cx, node, term(cx, node, subject.text.rpartition(".")[2], work))


@handles(FUNCTIONS, "base", "bonuses", "penalties")
def _share(cx: Context, node: Node, arguments: list[Node]) -> Value:
    (inner,), share = exactly(node, arguments, "stat"), str(node.parts[0])
    name = inner.parts[0] if inner.form in ("name", "call") else None
    if inner.form == "member":
        return member_of(cx, cx.expr(inner.parts[0]), inner.parts[1], inner.parts[0], share)
    if inner.form == "name" and name and cx.subject and name in member_names(cx, cx.subject.type):
        return member_of(cx, cx.subject, name, inner, share)
    if name and name in cx.game.values:
        given = argument_nodes(inner.parts[1]) if inner.form == "call" else []
        return value_called(cx, cx.game.values[name], name, given, share=share)
    cx.expr(inner)
    hint = f"Write it like `{share}(fighter.combat)` or `{share}(some_value(fighter))`."
    raise error("type", f"`{share}` looks inside a stat or a value.", inner.place, hint)
