"""`foe in fighters where ...`: what a loop, a question or a choice ranges over, and picking from it."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.checker import numbers
from rulewright.checker.collection import (
    YES_OR_NO,
    Collection,
    Index,
    collection_of,
    members,
    of_kind,
    of_numbers,
)
from rulewright.checker.context import Context
from rulewright.checker.storage import allocate, copied, mismatch, pinned, store, truth, whole
from rulewright.diagnostics import Place
from rulewright.program.code import Expr, Load, Variable, op
from rulewright.program.model import FLAG, Type, Value, number
from rulewright.syntax.tree import Node


def collection_at(cx: Context, node: Node, *, changing: bool = False) -> Collection:
    """With `changing`, dice and the answer to a question are kept as they are now, for a loop."""
    if node.form == "yes_or_no":
        return YES_OR_NO
    if node.form == "numbers":
        return of_numbers(*(cx.pinned(whole(cx, end)) for end in node.parts))
    value = cx.expr(node)
    if value.type.form not in ("list", "pool", "sets"):
        raise mismatch(node, value.type._replace(optional=False), "a list, a pool or a run like `1 to 6`")
    while node.form == "paren":
        node = node.parts[0]
    if changing and (value.type.form != "list" or node.form in ("query", "call")):
        value = copied(cx, value, "items", node.place)
    return collection_of(value)


def source_of(cx: Context, source: Node, changing: bool = False) -> Collection:
    name, listed, test = source.parts
    with cx.setting(explaining=False, naming=""):
        if listed:
            return filtered(cx, collection_at(cx, listed, changing=changing), name, test)
    kind = cx.game.kinds.get(name)
    if kind is None or kind.role == "single":
        hint = f"Say where they come from, as in `{name} in fighters`."
        raise cx.game.unknown(name, f"`{name}` is not a kind.", cx.game.kinds, hint=hint)
    return filtered(cx, of_kind(kind), name, test)


def filtered(cx: Context, collection: Collection, name: str, test: Node | None) -> Collection:
    if test is None:
        return collection
    # The test runs wherever the collection is used, but means what it meant here.
    here = {"names": cx.names.copy(), "present": cx.present, "subject": cx.subject, "role": cx.role}

    def passes(item: Value, _: Index) -> Expr:
        with cx.setting(**here, explaining=False, naming=""), cx.scope(**{name: item}):
            return truth(cx, test)

    return collection.where(passes)


class Pick(NamedTuple):
    """One item, once it is `found`."""

    item: Value
    found: Variable

    def take(self, cx: Context, item: Value, place: Place) -> None:
        store(cx, self.item, item, place)
        cx.set(self.found, 1)


def new_pick(cx: Context, type: Type, name: str, place: Place) -> Pick:
    return Pick(
        allocate(cx, type._replace(optional=type.form in ("thing", "set")), name, place), cx.variable("found")
    )


def picked(cx: Context, pick: Pick, collection: Collection, place: Place) -> Value:
    """Things and sets are none when there is nothing to pick. A number has no way to be."""
    kind = collection.type.kind
    if kind and not collection.filters and (kind.labels or kind.role == "cast"):
        return pick.item._replace(type=collection.type)
    if not pick.item.type.optional:
        cx.check(
            op("not", pick.found),
            "empty",
            "There is nothing to pick from here.",
            place,
            "Test with `any` first.",
        )
    return pick.item


def _keys_of(cx: Context, order: Node, name: str, item: Value) -> list[Value]:
    """The keys of `order` for one item, turned so that higher is always better."""
    keys = []
    with cx.scope(**{name: item}), cx.setting(explaining=False, naming=""):
        for key in order.parts:
            direction, expression = key.parts
            value = cx.expr(expression)
            value = number(value.expr) if value.type == FLAG else numbers.as_numeric(value, expression)
            keys.append(pinned(cx, value if direction == "highest" else numbers.negated(value), key.place))
    return keys


class Ties(NamedTuple):
    """Each item that matches or beats the best so far gets a number. Those from `first` to `last` tie."""

    numbers: Variable
    first: Variable
    last: Variable


def pick_best(
    cx: Context,
    pick: Pick,
    collection: Collection,
    name: str,
    order: Node | None,
    place: Place,
    ties: Ties | None = None,
) -> None:
    """Picks by `order`, the first listed winning ties."""
    before = cx.placeholder()
    with members(cx, collection, place) as member:
        keys = _keys_of(cx, order, name, member.item) if order else []
        with cx.back_at(before):
            best = [allocate(cx, key.type, "best", place) for key in keys]
        better: Expr = 0
        tied: Expr = 1
        for key, record in zip(keys[::-1], best[::-1], strict=True):
            level = numbers.compared("==", key, record, place)
            better = op("or", numbers.compared(">", key, record, place), op("and", level, better))
            tied = op("and", level, tied)
        better = op("or", op("not", pick.found), better)
        if ties:
            with cx.when(op("or", better, tied)):
                cx.set(ties.last, op("+", ties.last, 1))
                cx.set(Load(ties.numbers, member.at), ties.last)
        with cx.when(better):
            if ties:
                cx.set(ties.first, ties.last)
            pick.take(cx, member.item, place)
            for record, key in zip(best, keys, strict=True):
                store(cx, record, key, place)


def pick_nth(cx: Context, pick: Pick, collection: Collection, position: Expr, place: Place) -> None:
    ahead = cx.variable("ahead", position)
    with members(cx, collection, place) as member:
        with cx.when(op("==", ahead, 0)):
            pick.take(cx, member.item, place)
        cx.set(ahead, op("-", ahead, 1))
