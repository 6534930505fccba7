"""Making and removing records."""

from __future__ import annotations

from rulewright.checker.cells import may_be_empty
from rulewright.checker.collection import collection_of, members, of_kind, slots
from rulewright.checker.context import EXPRESSIONS, STATEMENTS, Context, Local, handles
from rulewright.checker.game import Parameter
from rulewright.checker.routines import argument_nodes, bound_arguments
from rulewright.checker.sources import new_pick
from rulewright.checker.storage import blank, mismatch, pinned, store, typed
from rulewright.diagnostics import Place, error
from rulewright.program.code import Load, op
from rulewright.program.model import (
    Field,
    Kind,
    Type,
    Value,
    address,
    array_at,
    member_at,
    plural,
    stored,
    thing,
)
from rulewright.syntax.tree import Node, Word


@handles(EXPRESSIONS, "new")
def _new(cx: Context, node: Node, _: Type | None) -> Value:
    name, arguments = node.parts
    kind = cx.game.kind(name)
    if kind.exists is None:
        raise error(
            "type",
            f"Only a record can be made in play, and `{name}` is not one.",
            name.place,
            "Declare it with `record`.",
        )
    cx.changes_state(node)
    fields = [
        field
        for field in kind.fields.values()
        if not field.per and not field.type.elements and " " not in field.name
    ]
    owned = [Parameter(Word.at("owner", kind.place), thing(kind.owner))] if kind.owner else []
    parameters = [
        Parameter(Word.at(field.name, field.place), field.type, _default(field)) for field in fields
    ]
    values = bound_arguments(cx, name, owned + parameters, argument_nodes(arguments))
    pick = new_pick(cx, thing(kind), name, node.place)
    with slots(cx, of_kind(kind, values[0] if owned else None), node.place) as slot:
        exists = Load(kind.exists, address(slot.item))
        with cx.when(op("not", op("or", pick.found, exists))):
            pick.take(cx, slot.item, node.place)
            cx.set(exists, 1)
            for field, value in zip(fields, values[len(owned) :], strict=True):
                store(cx, stored(field, slot.item), value, node.place)
            names = {
                str(each.name): Local(value) for each, value in zip(owned + parameters, values, strict=True)
            }
            for field in (each for each in kind.fields.values() if each.per or each.type.elements):
                with cx.setting(names=names, subject=None):
                    _start(cx, field, slot.item, node.place)
    message = f"There is no room for more than {kind.capacity} {plural(name)}."
    cx.check(
        op("not", pick.found), "limit", message, node.place, "Remove some, or raise the record's `up to`."
    )
    return pick.item._replace(type=thing(kind))


def _start(cx: Context, field: Field, record: Value, place: Place) -> None:
    """Fills a list, a pool or a `per` field, which `new` takes no value for."""
    with cx.each(field.per.shape if field.per else (), place) as at:
        target = stored(field, record, member_at(field.per, at) if field.per else None)
        if field.default is None and not may_be_empty(field):
            raise error(
                "missing", f"`{field.name}` has nothing to start at.", field.place, "Give it a default."
            )
        if not isinstance(field.default, Node) or field.default.form == "none":
            if not field.type.elements:
                store(cx, target, blank(field.type), place)
        elif field.type.form == "list" and field.type.kind and field.default.form == "text":
            cx.set(array_at(target, address(typed(cx, field.default, thing(field.type.kind)))), 1)
        else:
            store(cx, target, typed(cx, field.default, field.type), place)


def _default(field: Field) -> Node | None:
    if isinstance(field.default, Node) or not (field.type.optional or field.type.form == "flag"):
        return field.default  # type: ignore[no-any-return]
    return Node("none" if field.type.optional else "flag", [Word.at("no", field.place)], field.place)


@handles(STATEMENTS, "discard")
def _discard(cx: Context, node: Node) -> None:
    value = cx.expr(node.parts[0])
    kind = value.type.kind
    if kind is None or kind.exists is None or value.type.optional:
        raise mismatch(node.parts[0], value.type, "a record, or a list of records")
    cx.changes_state(node)
    if value.type.form == "thing":
        _erase(cx, kind, pinned(cx, value, node.place), node.place)
        return
    with members(cx, collection_of(pinned(cx, value, node.place)), node.place) as member:
        _erase(cx, kind, member.item, node.place)


def _erase(cx: Context, kind: Kind, record: Value, place: Place) -> None:
    """An empty slot is all zeros, so that worlds which differ only in what it once held can merge."""
    assert kind.exists
    at = address(record)
    for variable in (kind.exists, *(each for field in kind.fields.values() for each in field.variables)):
        with cx.each(variable.shape[len(at) :], place) as rest:
            cx.set(Load(variable, at + rest), 0)
