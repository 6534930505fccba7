"""Blocks, branches and the ways to leave them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from rulewright.checker.context import STATEMENTS, Context, Local, handles
from rulewright.checker.guards import assuming
from rulewright.checker.rolls import holds_dice
from rulewright.checker.routines import always_exits
from rulewright.checker.storage import joined, noted, pinned, truth, whole
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import Place, error
from rulewright.program import code
from rulewright.program.code import Expr, op
from rulewright.program.model import Type, Value, flag
from rulewright.syntax.parser import parse_expression
from rulewright.syntax.tree import Node

_HOMES = {
    "as_above": "directly under a tier",
    "then_each": "last in a `for each` whose ties go together",
    "may": "at the top of a `rule`",
    "priority": "at the top of a `rule`",
    "modifier": "at the left margin, or directly inside a maneuver or a condition",
    "hook": 'directly inside a maneuver or a condition. At the left margin, write `rule "Name" after ...`',
    **dict.fromkeys(("tags", "requires", "costs", "without", "pool_modifier"), "directly inside a maneuver"),
}
_IN_A_RULE = {"costs": "who pays, as in `defender may pay {}`", "requires": "`when {}` before its `:`"}


@handles(STATEMENTS, *_HOMES)
def _misplaced(cx: Context, node: Node) -> None:
    hint = f"It goes {_HOMES[node.form]}."
    if cx.role in ("before", "after") and node.form in _IN_A_RULE:
        hint = f"In a rule, write {_IN_A_RULE[node.form].format(node.parts[-1].text)}."
    raise error("misplaced", "This line does not belong here.", node.place, hint)


@handles(STATEMENTS, "block")
def _block(cx: Context, node: Node) -> None:
    with ExitStack() as rest:
        for statement in flattened(node.parts):
            exits, finished = cx.exits, False
            cx.game.budget.enter(statement.place)
            with cx.game.report:
                STATEMENTS[statement.form](cx, statement)
                finished = True
            cx.game.budget.depth -= 1
            if not finished:
                _doubt(cx, statement)
            if cx.exits != exits:
                rest.enter_context(cx.when(op("not", cx.done)))


def _doubt(cx: Context, statement: Node) -> None:
    """After an error, the names that the line gives draw no more, and its block is still checked."""
    named = [target.text for target in statement.parts[0].parts] if statement.form == "assign" else []
    named += [statement.parts[0]] if statement.form == "declare" else []
    named += [part.parts[0] for part in statement.parts if isinstance(part, Node) and part.form == "source"]
    doubted = {name: Local(None) for name in named if name not in cx.names}
    if statement.form in ("for_each", "repeat"):
        with cx.setting(names=cx.names | doubted):
            cx.statements([each for each in statement.parts[-1].parts if each.form != "then_each"])
    else:
        cx.names.update(doubted)


def tested(cx: Context, test: Node) -> Expr:
    """A test that rolls dice gets a line in the trace."""
    if not holds_dice(test):
        return truth(cx, test)
    with cx.note("test", "test", test.place) as note, cx.setting(explaining=True):
        return noted(cx, note, flag(truth(cx, test))).expr


@contextmanager
def only_when(cx: Context, condition: Node | None, label: str) -> Iterator[None]:
    """Tests each side of an `and` alone, so that the trace can say which one failed."""
    if condition is None:
        yield
    elif condition.form == "and_":
        with only_when(cx, condition.parts[0], label), only_when(cx, condition.parts[1], label):
            yield
    else:
        with unless_unmet(cx, tested(cx, condition), label, condition.place), assuming(cx, condition, True):
            yield


def unless_unmet(cx: Context, met: Expr, label: str, place: Place) -> Any:
    test = code.If(met, [], [code.Note("unmet", str(label), place)])
    cx.emit(test)
    return cx.branch(test.then)


@handles(STATEMENTS, "if_")
def _if(cx: Context, node: Node) -> None:
    test, then, otherwise = node.parts
    statement = code.If(tested(cx, test), [], [])
    before = cx.placeholder()
    cx.emit(statement)
    bodies = (
        then.parts,
        [] if otherwise is None else [otherwise] if otherwise.form == "if_" else otherwise.parts,
    )
    endings = []
    for holds, block, body in zip((True, False), (statement.then, statement.otherwise), bodies, strict=True):
        with cx.branch(block), cx.scope(), assuming(cx, test, holds):
            cx.statements(body)
            if not always_exits(body):
                endings.append((block, cx.names, cx.present))
    if not endings:
        return
    cx.present = frozenset.intersection(*(present for _, _, present in endings))
    # A name that every continuing branch gives a value is known afterwards.
    for name in [
        name
        for name in endings[0][1]
        if name not in cx.names and all(name in names for _, names, _ in endings)
    ]:
        found = [(block, names[name]) for block, names, _ in endings]
        cx.names[name] = Local(None)
        values = [
            (block, local.value, Node("name", [local.name], local.name.place))
            for block, local in found
            if local.value and local.name
        ]
        if len(values) == len(found):
            cx.names[name] = Local(joined(cx, before, values, name), True, found[0][1].name)
            cx.names[name].places = [place for _, local in found for place in local.places]


@handles(STATEMENTS, "stop", "cancel", "return_")
def _exit(cx: Context, node: Node) -> None:
    cx.exits += 1
    if node.form == "return_":
        if cx.role not in ("value", "action"):
            raise error("misplaced", "There is nothing to return to here.", node.place, "Write `stop`.")
        with (
            cx.note("working", cx.compiled.procedure.name, node.parts[0].place) as note,
            cx.setting(explaining=True),
        ):
            value = noted(
                cx,
                note,
                pinned(cx, cx.expr(node.parts[0], cx.returns[0][1].type if cx.returns else None), node.place),
            )
        cx.returns.append((cx.placeholder(), value, node.parts[0]))
    elif node.form == "cancel":
        if cx.cancelled is None:
            hint = "To leave an action early, write `stop`."
            raise error(
                "misplaced", "Only a rule that runs `before` something can cancel it.", node.place, hint
            )
        cx.set(cx.cancelled, 1)
        cx.tell("say", "It is cancelled.", node.place)
    cx.set(cx.done, 1)


@handles(STATEMENTS, "say")
def _say(cx: Context, node: Node) -> None:
    """Each `{...}` is worked out and shown. `{n times X}` shows the mark X n times."""
    words = node.parts[0]
    note = code.Note("say", str(words), node.place)
    for gap in re.finditer(r"\{([^{}]*?)(?: times ([^{}]+))?(\}|(?=\{)|$)", words):
        start = words.place.start + 1 + gap.start(1)
        if not gap[3]:
            opening = Place(words.place.source, start - 1, start)
            raise error("syntax", "This `{` is never closed.", opening, "Add the `}`.")
        expression = parse_expression(Place(words.place.source, start, start + len(gap[1])))
        with (
            cx.never_rolling(
                "Saying something cannot roll dice.", expression.place, "Roll on the line before."
            ),
            cx.game.report,
            cx.setting(block=note.body, role="value"),
        ):
            if gap[2]:
                note.values[gap[0]] = Value(Type("marks"), (whole(cx, expression),), gap[2])
            else:
                note.values[gap[0]] = pinned(cx, cx.expr(expression), node.place)
    cx.emit(note)
