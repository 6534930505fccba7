"""Dice kept apart: pools, their parts and sets, and counts of successes."""

from __future__ import annotations

from rulewright import limits
from rulewright.checker.context import FUNCTIONS, Context, handles
from rulewright.checker.numbers import exactly
from rulewright.checker.rolls import dice_at, rolled
from rulewright.checker.storage import allocate, common_type, mismatch, showing, whole
from rulewright.diagnostics import Place, error
from rulewright.dice.notation import Test
from rulewright.program.code import Expr, op
from rulewright.program.model import NUMBER, Type, Value, array_at, number
from rulewright.syntax.tree import Node

POOL_MEMBERS = ("size", "total", "highest", "lowest")


def pool_type(faces: range, place: Place) -> Type:
    if len(faces) > limits.POOL_FACES:
        message = f"The dice of a pool span at most {limits.POOL_FACES} faces."
        raise error("limit", message, place, "Use a smaller die, or roll each one on its own.")
    return Type("pool", faces=faces)


@handles(FUNCTIONS, "pool")
def _pool(cx: Context, node: Node, arguments: list[Node]) -> Value:
    dice, inputs = dice_at(cx, *exactly(node, arguments, "dice"))
    if dice.explode == "!!" or dice.success:
        hint = "Use `!`, which adds a new die, or roll for a total."
        raise error(
            "dice", "A pool holds plain faces, so its dice cannot add up or be counted.", node.place, hint
        )
    if "sides" in inputs:
        hint = "Add such dice one at a time: `pool(0d12) + showing(d(sides))`."
        raise error("dice", "The dice of a pool need a fixed number of sides.", node.place, hint)
    keeping = inputs.pop("keep", dice.keep_number)
    type = pool_type(range(dice.faces[0], dice.faces[-1] + 1), node.place)
    pool = rolled(cx, type, dice._replace(keep=""), inputs, node.place)
    if dice.keep:
        how_many = keeping
        if dice.keep[0] == "d":
            how_many = op("-", pool_member(cx, pool, "size", node.place).expr, how_many)
        return _kept(cx, pool, how_many, dice.keep in ("kh", "dl"), node.place)
    return pool


def _a_pool(cx: Context, node: Node) -> Value:
    value = cx.expr(node)
    if value.type.form not in ("pool", "sets"):
        raise mismatch(node, value.type, Type("pool"))
    return value


def pool_member(cx: Context, pool: Value, name: str, place: Place) -> Value:
    """With no dice, the highest and the lowest are 0."""
    result, faces = cx.variable(name), pool.type.faces
    with cx.each((len(faces),), place) as (step,):
        at = op("-", len(faces) - 1, step) if name == "lowest" else step
        count, face = array_at(pool, (at,)), op("+", at, faces.start)
        if name in ("size", "total"):
            cx.set(result, op("+", result, op("*", count, face if name == "total" else 1)))
        else:
            cx.set(result, op("select", op("<", 0, count), face, result))
    return number(result)


def _kept(cx: Context, pool: Value, how_many: Expr, highest: bool, place: Place) -> Value:
    kept = allocate(cx, pool.type._replace(form="pool"), "kept", place)
    wanted, size = cx.variable("wanted", op("max", 0, how_many)), len(pool.type.faces)
    with cx.each((size,), place) as (step,):
        at = (op("-", size - 1, step) if highest else step,)
        cx.set(array_at(kept, at), op("min", array_at(pool, at), wanted))
        cx.set(wanted, op("-", wanted, array_at(kept, at)))
    return kept


@handles(FUNCTIONS, "keep_highest", "keep_lowest")
def _keep(cx: Context, node: Node, arguments: list[Node]) -> Value:
    pool, how_many = exactly(node, arguments, "pool", "how_many")
    return _kept(cx, _a_pool(cx, pool), whole(cx, how_many), node.parts[0] == "keep_highest", node.place)


@handles(FUNCTIONS, "nth_highest")
def _nth_highest(cx: Context, node: Node, arguments: list[Node]) -> Value:
    given, position = exactly(node, arguments, "pool", "n")
    pool = _a_pool(cx, given)
    ahead, result = cx.variable("ahead", whole(cx, position)), cx.variable("nth")
    with cx.each(pool.type.elements, node.place) as (step,):
        face = op("-", pool.type.faces[-1], step)
        after = cx.pinned(op("-", ahead, showing(pool, face)))
        cx.set(result, op("select", op("and", op("<", 0, ahead), op("<=", after, 0)), face, result))
        cx.set(ahead, after)
    return number(result)


@handles(FUNCTIONS, "sets")
def _sets(cx: Context, node: Node, arguments: list[Node]) -> Value:
    pool = _a_pool(cx, *exactly(node, arguments, "pool"))
    sets = allocate(cx, pool.type._replace(form="sets"), "sets", node.place)
    with cx.each(pool.type.elements, node.place) as at:
        cx.set(array_at(sets, at), op("*", array_at(pool, at), op("<=", 2, array_at(pool, at))))
    return sets


@handles(FUNCTIONS, "showing")
def _misplaced_showing(cx: Context, node: Node, _: list[Node]) -> Value:
    hint = "Write it like `dice + showing(10)` or `dice - showing(face, 2)`."
    raise error("misplaced", "`showing` only adds dice to a pool, or takes them from it.", node.place, hint)


def combined_pools(cx: Context, sign: str, pool: Value, other: Node) -> Value:
    """Pools add up, and one taken from another cancels die for die."""
    if sign not in ("+", "-"):
        raise error(
            "type", "Pools can only be added and taken away.", other.place, "Did you mean its `.total`?"
        )
    type, faces = pool.type._replace(form="pool"), pool.type.faces
    if other.form == "call" and other.parts[0] == "showing" and other.parts[1]:
        given = [argument.parts[1] for argument in other.parts[1].parts]
        face = cx.pinned(whole(cx, exactly(other, given, "face", "how_many")[0] if given[1:] else given[0]))
        copies = cx.pinned(op("max", 0, whole(cx, given[1]))) if given[1:] else 1
        outside = op(
            "and", op("<", 0, copies), op("or", op("<", face, faces.start), op("<=", faces.stop, face))
        )
        cx.check(outside, "dice", "The dice of this pool have no face {}.", other.place, "", face)

        def change(at: Expr) -> Expr:
            return op("*", op("==", at, face), copies)
    else:
        second = _a_pool(cx, other)
        type = pool_type((common_type(type, second.type) or type).faces, other.place)

        def change(at: Expr) -> Expr:
            return showing(second, at)

    result = allocate(cx, type, "pool", other.place)
    with cx.each(type.elements, other.place) as (index,):
        at = op("+", index, type.faces.start)
        cx.set(array_at(result, (index,)), op("max", 0, op(sign, showing(pool, at), change(at))))
    return result


@handles(FUNCTIONS, "successes")
def _successes(cx: Context, node: Node, arguments: list[Node]) -> Value:
    given, target = exactly(node, arguments, "dice", "target")
    if given.form not in ("dice", "sized_dice"):
        pool, needed, count = _a_pool(cx, given), cx.pinned(whole(cx, target)), cx.variable("successes")
        with cx.each(pool.type.elements, node.place) as (at,):
            reaches = op("<=", needed, op("+", at, pool.type.faces.start))
            cx.set(count, op("+", count, op("*", array_at(pool, (at,)), reaches)))
        return number(count)
    dice, inputs = dice_at(cx, given)
    inputs["success"] = cx.pinned(whole(cx, target))
    return rolled(cx, NUMBER, dice._replace(success=Test(">=", 0)), inputs, node.place)
