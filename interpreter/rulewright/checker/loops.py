"""`for each` and `repeat`."""

from __future__ import annotations

from rulewright.checker.assignments import define, target_of
from rulewright.checker.collection import (
    Collection,
    both,
    members,
    repeated,
    slots,
)
from rulewright.checker.context import STATEMENTS, Context, handles
from rulewright.checker.guards import proven
from rulewright.checker.sources import Ties, new_pick, pick_best, source_of
from rulewright.checker.statements import tested
from rulewright.checker.storage import copied, fitted, pinned, store, whole
from rulewright.diagnostics import error
from rulewright.program import code
from rulewright.program.code import Load, Variable, op
from rulewright.program.model import NUMBER, Value, address, number
from rulewright.syntax.tree import Node


def _can_exit(block: Node) -> bool:
    return any(node.form in ("stop", "cancel", "return_") for node in block.walk())


def _visit(cx: Context, source: Node, item: Value, statements: list[Node], body: Node) -> None:
    name, _, test = source.parts
    with (
        cx.when(op("not", cx.done) if _can_exit(body) else 1),
        cx.scope(**{name: pinned(cx, item, source.place)}),
    ):
        cx.present |= proven(cx, test, True) if test else frozenset()
        cx.statements(statements)


@handles(STATEMENTS, "for_each")
def _for_each(cx: Context, node: Node) -> None:
    source, order, together, body = node.parts
    collection = source_of(cx, source, changing=True)
    if source.parts[2] and _can_exit(body):
        done = cx.done
        collection = collection._replace(filters=(lambda *_: op("not", done), *collection.filters))
    if order or together:
        _in_order(cx, node, collection)
        return
    with members(cx, collection, node.place, singly=True) as member:
        _visit(cx, source, member.item, body.parts, body)


def _in_order(cx: Context, node: Node, collection: Collection) -> None:
    """Each pass reads the filter and the keys afresh, and takes the best item not yet visited."""
    source, order, together, body = node.parts
    if order is None:
        raise error(
            "misplaced", "Nothing can tie without an order.", together.place, "Add `in order of ...`."
        )
    if collection.sizes is None or collection.copies:
        hint = "Use `nth_highest` to go through dice in order."
        raise error(
            "type", "Only things, sets and fixed runs of numbers can be put in order.", source.place, hint
        )
    name = source.parts[0]
    visited, more = cx.variable("visited", 0, collection.sizes), cx.variable("more", 1)
    waiting = collection._replace(filters=(lambda _, at: op("not", Load(visited, at)), *collection.filters))
    with cx.each(collection.sizes, node.place), cx.when(more):
        pick = new_pick(cx, collection.type, name, node.place)
        ties = together and Ties(cx.variable("tie", 0, collection.sizes), cx.variable(), cx.variable())
        message = "These dice would be rolled afresh after every visit."
        hint = "Roll first, into a stat such as `fighter.initiative`, and go in order of that."
        with cx.never_rolling(message, source.place._replace(end=order.place.end), hint):
            pick_best(cx, pick, waiting, name, order, node.place, ties)
        cx.set(more, pick.found)
        with cx.when(pick.found):
            if ties:
                with slots(cx, collection, node.place) as (_, at, _):
                    cx.set(
                        Load(visited, at),
                        op("or", Load(visited, at), op("<=", ties.first, Load(ties.numbers, at))),
                    )
                _together(cx, node, collection, pick.item._replace(type=collection.type), ties)
                return
            item = Value(collection.type, tuple(cx.pinned(op("settled", part)) for part in pick.item.parts))
            cx.set(Load(visited, collection.index_of(item)[0]), 1)
            _visit(cx, source, item, body.parts, body)


def _together(cx: Context, node: Node, collection: Collection, first: Value, ties: Ties) -> None:
    """Every tied item goes through one step of the body before any starts the next."""
    source, _, _, body = node.parts
    steps = [[each for each in body.parts if each.form != "then_each"]]
    steps += [each.parts[0].parts for each in body.parts if each.form == "then_each"]
    for early in body.parts[: len(steps[0])]:
        if early.form == "then_each":
            STATEMENTS["then_each"](cx, early)
    for step in steps:
        # A step runs once for each rank in the group, not once for each slot: most groups hold one
        # item, and so all worlds share the first pass.
        with repeated(cx, op("+", op("-", ties.last, ties.first), 1), node.place) as rank:
            item = copied(cx, first, source.parts[0], node.place)
            with (
                cx.when(op("<", 0, rank)),
                slots(cx, collection, node.place) as slot,
                cx.when(op("==", Load(ties.numbers, slot.at), op("+", ties.first, rank))),
            ):
                store(cx, item, slot.item, node.place)
            exists = item.type.kind and item.type.kind.exists
            # A record that was removed earlier in the group is gone for good.
            with cx.when(Load(exists, address(item)) if exists else 1):
                _visit(cx, source, item, step, body)


@handles(STATEMENTS, "repeat")
def _repeat(cx: Context, node: Node) -> None:
    up_to, times, counting, sense, test, body = node.parts
    if times is None and test is None:
        hint = "Write `repeat 3 times`, `repeat until ...` or `repeat while ...`."
        raise error("endless", "Nothing says when this stops.", node.place, hint)
    if times and test and not up_to:
        raise error(
            "syntax", "This may stop sooner.", times.place, f"Write `repeat up to {times.text} times ...`."
        )
    counter = Variable("pass")
    if counting:
        if counting.form == "name" and counting.text not in cx.names:
            define(cx, counting.parts[0], number(0), counting)
        target = fitted(target_of(cx, counting).value, NUMBER, counting).expr
        if not isinstance(target, Variable):
            raise error("type", "Count in a stat of the fight, or in a name of your own.", counting.place)
        if any(
            each.form in ("assign", "adjust") and each.parts[0].text == counting.text for each in body.walk()
        ):
            raise error(
                "read-only", f"The loop keeps `{counting.text}`, so nothing in it may.", counting.place
            )
        counter = target
    loop = code.Loop([], 1, [], counter, cx.pinned(whole(cx, times)) if times else None, node.place)
    cx.emit(loop)
    with cx.branch(loop.test):
        loop.going = op("not", cx.done) if _can_exit(body) else 1
        if test:
            loop.going = both(
                cx, loop.going, lambda: tested(cx, test) if sense == "while" else op("not", tested(cx, test))
            )
    with cx.branch(loop.body), cx.scope():
        cx.present |= proven(cx, test, sense == "while") if test else frozenset()
        cx.statements(body.parts)
