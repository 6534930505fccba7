"""What a test proves about things that may be none."""

from __future__ import annotations

from typing import Any

from rulewright.checker.context import Context
from rulewright.program.code import NONE, op
from rulewright.program.model import Value
from rulewright.syntax.tree import Node

_EVERYTHING = "*"


def path(node: Node) -> str:
    return node.text.replace(" ", "")


def proven(cx: Context, test: Node, holds: bool) -> frozenset[str]:
    if test in cx.game.faulty_tests:
        return frozenset([_EVERYTHING])
    if test.form in ("paren", "not_"):
        return proven(cx, test.parts[0], holds == (test.form == "paren"))
    if test.form in ("and_", "or_"):
        first, second = (proven(cx, part, holds) for part in test.parts)
        return first | second if holds == (test.form == "and_") else first & second
    if test.form == "is_":
        left, negated, right = test.parts
        same = holds != bool(negated)
        known = cx.names.get(right.parts[0]) if right.form == "name" else None
        if right.form == "none":
            return frozenset([] if same else [path(left)])
        if (
            same
            and right.form in ("name", "text")
            and not (known and known.value and known.value.type.optional)
        ):
            return frozenset([path(left)])
    return frozenset()


def assuming(cx: Context, test: Node, holds: bool) -> Any:
    return cx.setting(present=cx.present | proven(cx, test, holds))


def forget(cx: Context, name: str) -> None:
    cx.present = frozenset(known for known in cx.present if known.partition(".")[0] != name)


def narrowed(cx: Context, node: Node, value: Value) -> Value:
    if not value.type.optional or value.type.form == "contest":
        return value
    written = path(node)
    owner, _, member = written.rpartition(".")
    # A contest with a winner has a loser.
    if not {written, _EVERYTHING} & cx.present and not (
        member in ("winner", "loser") and {f"{owner}.winner", f"{owner}.loser"} & cx.present
    ):
        return value
    # The guard may be stale: a loop or an action can have changed the value since.
    message = f"`{node.text}` has become none since it was tested.".replace("{", "{{").replace("}", "}}")
    cx.check(op("==", value.expr, NONE), "maybe-none", message, node.place, "Test it again here.")
    return value._replace(type=value.type._replace(optional=False))
