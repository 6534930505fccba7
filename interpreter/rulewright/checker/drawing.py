"""`random(card in deck)`: one item of a collection, by the roll of a die with a face for each chance."""

from __future__ import annotations

from rulewright.checker.collection import Collection, Member, members, snapshot
from rulewright.checker.context import Context
from rulewright.checker.rolls import may_roll
from rulewright.checker.sources import new_pick, picked
from rulewright.checker.storage import whole
from rulewright.dice.notation import Dice
from rulewright.program import code
from rulewright.program.code import Expr, op
from rulewright.program.model import Value
from rulewright.syntax.tree import Node


def drawn(cx: Context, collection: Collection, name: str, weight: Node | None, node: Node) -> Value:
    place = node.place
    may_roll(cx, node)

    def chances(member: Member) -> Expr:
        if weight is None:
            return member.copies
        with cx.scope(**{name: member.item}), cx.setting(explaining=False, naming=""):
            return cx.pinned(op("*", member.copies, op("max", 0, whole(cx, weight.parts[0])), place=place))

    with cx.never_rolling("What is drawn from cannot itself roll dice.", place, "Roll on the line before."):
        held, total = snapshot(cx, collection, place), cx.variable("chances")
        with members(cx, held, place) as member:
            cx.set(total, op("+", total, chances(member), place=place))
    pick = new_pick(cx, collection.type, name, place)
    with cx.when(op("<", 0, total)):
        ahead = cx.variable("ahead", None)
        cx.emit(code.Roll(ahead, Dice(1, range(1, 3)), {"sides": total}, place))
        with members(cx, held, place) as member, cx.when(op("not", pick.found)):
            cx.set(ahead, op("-", ahead, chances(member)))
            with cx.when(op("<=", ahead, 0)):
                pick.take(cx, member.item, place)
    value = picked(cx, pick, collection, place)
    if weight and not value.type.optional and value.type.kind:
        cx.check(
            op("not", pick.found), "empty", "Every weight here is 0.", weight.place, "Test their sum first."
        )
    return value
