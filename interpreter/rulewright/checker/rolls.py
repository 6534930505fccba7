"""Dice in rules: rolled for a total, held as a value, or averaged."""

from __future__ import annotations

import re
from typing import Any

from rulewright import limits
from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, Context, handles
from rulewright.checker.game import Compiled
from rulewright.checker.numbers import exactly, fraction, numeric, ratio
from rulewright.checker.storage import allocate, store, term, typed, whole
from rulewright.diagnostics import Place, RulesError, error
from rulewright.dice.notation import Dice, playable, read_dice
from rulewright.program import code
from rulewright.program.code import Expr, op
from rulewright.program.model import DICE, NUMBER, Type, Value, number
from rulewright.syntax.tree import Node

# The fields of `Dice` that test a face.
_TESTS = ("reroll", "explode_on")


def may_roll(cx: Context, node: Node) -> None:
    if cx.role == "policy":
        hint = "Use `average(...)` to weigh a roll, or `at random` to pick."
        raise error("misplaced", "A policy cannot roll dice.", node.place, hint)
    cx.compiled.rolls = True


def holds_dice(formula: Node) -> bool:
    """Whether dice to roll are written in it, as against in some value that it names."""
    dice = {
        node
        for node in formula.walk()
        if node.form in ("dice", "sized_dice") or (node.form == "call" and node.parts[0] in ("roll", "d"))
    }
    averages = (
        [node for node in formula.walk() if node.form == "call" and node.parts[0] == "average"]
        if dice
        else []
    )
    return bool(dice.difference(*(each.walk() for each in averages)))


def dice_at(cx: Context, node: Node) -> tuple[Dice, dict[str, Expr]]:
    """The dice of a `3d6` or `(n)d6` node, and what about them is only known in play."""
    while node.form == "paren":
        node = node.parts[0]
    if node.form == "call" and node.parts[0] == "d" and node.parts[1]:
        node = Node("sized_dice", [None, node.parts[0], node.parts[1].parts[0].parts[1]], node.place)
    if node.form not in ("dice", "sized_dice"):
        hint = "Write them like `5d10` or `(size)d10`; or for mixed dice, `pool(1d8) + pool(2d6)`."
        if cx.expr(node).type == DICE:
            hint = (
                "A `dice` stat only gives a total. Keep how many dice as a number, for `pool((n)d6)`; "
                f"or to add the total as one die, write `pool(0d12) + showing(roll({node.text}))`."
            )
        raise error("type", "Dice belong here.", node.place, hint)
    may_roll(cx, node)
    how_many, word, *last = node.parts
    if how_many and word[0].isdigit():
        raise error("dice", "These dice are counted twice.", node.place, "Write `(n)d6`, or `2d6`.")
    formulas, stand_in = {"number": how_many} if how_many else {}, ""
    if last and re.fullmatch(r"\d*[dD]", word):
        formulas["sides"], stand_in = last[0], "6"
    elif last and re.search(r"(k[hl]?|d[hl])$", word.lower()):
        formulas["keep"] = last[0]
    elif last and (test := re.search(r"(ro|rr|x)([<>=]*)$", word.lower())):
        formulas["explode_on" if test[1] == "x" else "reroll"] = last[0]
        # No face passes this, so the dice are sound whatever they are.
        stand_in = f"{'' if test[2] else '='}{'-' * ('<' in test[2])}{limits.LARGEST_NUMBER}"
    elif last:
        hint = "Brackets give the dice, sides, dice kept or a face: `(n)d(sides)`, `5d10kh(n)`, `d6ro<(n)`."
        raise error("dice", "These dice take no number here.", last[0].place, hint)
    dice, inputs = read_dice(word + stand_in, word.place, cx.game.die), {}
    with cx.setting(explaining=True, restating=frozenset()):
        for name, formula in formulas.items():
            given = whole(cx, formula)
            inputs[name] = cx.pinned(given if name in _TESTS else op("max", 0, given))
    return dice, inputs


def rolled(cx: Context, type: Type, dice: Dice, inputs: dict[str, Expr], place: Place) -> Value:
    """A total or a pool. Where only play can tell which face is tested, each face has a roll of its own."""
    tested = next(filter(inputs.__contains__, _TESTS), None)
    if tested is None:
        target = cx.variable("rolled", None, type.elements)
        cx.emit(code.Roll(target, dice, inputs, place))
        return Value(type, (target,))
    low, high = dice.faces[0] - 1, dice.faces[-1] + 1
    if high - low - 1 > limits.POOL_FACES:
        message = f"A face in brackets needs dice that span at most {limits.POOL_FACES} faces."
        raise error("limit", message, place, "Write the face as a number.")
    result = allocate(cx, type, "rolled", place)
    switch = code.Switch(op("min", high, op("max", low, inputs.pop(tested))), {})
    cx.emit(switch)
    for face in range(low, high + 1):
        test: Any = getattr(dice, tested)._replace(number=face)
        with cx.branch(switch.cases.setdefault(face, [])):
            try:
                settled = playable(dice._replace(**{tested: test}), place)
            except RulesError as problem:
                [endless] = problem.diagnostics
                cx.check(1, endless.code, endless.message, place, endless.hint)
            else:
                store(cx, result, rolled(cx, type, settled, inputs, place), place)
    return result


@handles(FUNCTIONS, "d")
def _die_of(cx: Context, node: Node, arguments: list[Node]) -> Value:
    sized = Node("sized_dice", [None, node.parts[0], *exactly(node, arguments, "sides")], node.place)
    return rolled(cx, NUMBER, *dice_at(cx, sized), node.place)


@handles(EXPRESSIONS, "dice", "sized_dice")
def _dice(cx: Context, node: Node, _: Type | None) -> Value:
    return term(cx, node, "dice", lambda: rolled(cx, NUMBER, *dice_at(cx, node), node.place))


@handles(EXPRESSIONS, "dice_group")
def _group(cx: Context, node: Node, _: Type | None) -> Value:
    listed, keep = node.parts
    if not re.fullmatch(r"(k[hl]?|d[hl])\d*", keep.lower()):
        raise error(
            "dice", f"`{keep}` does not say which to keep.", keep.place, "Write it like `kh1` or `dl1`."
        )
    if len(listed.parts) > 30:
        raise error("limit", "A group holds at most 30 rolls.", node.place)
    totals = [cx.pinned(whole(cx, part)) for part in listed.parts]
    for unsorted in range(len(totals) - 1, 0, -1):
        for at in range(unsorted):
            pair = totals[at : at + 2]
            totals[at : at + 2] = cx.pinned(op("max", *pair)), cx.pinned(op("min", *pair))
    total: Expr = 0
    for rank in read_dice(f"d6{keep}", keep.place, None).kept_ranks(len(totals)):
        total = op("+", total, totals[rank], place=node.place)
    return number(total)


@handles(EXPRESSIONS, "held_dice")
def _held(outer: Context, node: Node, _: Type | None) -> Value:
    """Dice such as `2d-1` as a value, to be rolled later."""
    game, spelling = outer.game, node.text.replace(" ", "")
    if spelling not in game.dice:
        cx = Context(game, Compiled(spelling), "value")
        with cx.note("base", "", node.place) as note, cx.setting(explaining=True):
            cx.set(game.dice_total, whole(cx, node))
            note.values["value"] = number(game.dice_total)
        game.dice_cases[game.dice.setdefault(spelling, len(game.dice))] = cx.block
    return Value(DICE, (game.dice[spelling],))


@handles(FUNCTIONS, "roll")
def _roll(cx: Context, node: Node, arguments: list[Node]) -> Value:
    which = typed(cx, exactly(node, arguments, "dice")[0], DICE)
    may_roll(cx, node)
    cx.set(cx.game.dice_total, 0, fresh=True)
    cx.emit(code.Switch(which.expr, cx.game.dice_cases))
    return number(cx.pinned(cx.game.dice_total))


@handles(FUNCTIONS, "average")
def _average(cx: Context, node: Node, arguments: list[Node]) -> Value:
    body: code.Block = []
    rolls = cx.compiled.rolls
    with cx.branch(body), cx.setting(role="value"):
        top, bottom = ratio(numeric(cx, *exactly(node, arguments, "roll")))
    cx.compiled.rolls = rolls
    mean = cx.variable("mean", None), cx.variable("mean", None)
    cx.emit(code.Average(mean, body, top, bottom, node.place))
    return fraction(cx, *mean)
