"""Arithmetic. A fraction is a pair of whole numbers, the second positive, so nothing is approximate."""

from __future__ import annotations

from fractions import Fraction

from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, Context, handles
from rulewright.checker.storage import mismatch, pinned
from rulewright.diagnostics import Place, error
from rulewright.dice.notation import whole_number
from rulewright.program.code import Expr, op
from rulewright.program.model import FRACTION, NUMBER, Type, Value, number
from rulewright.syntax.tree import Node

_MIRRORED = {">": "<", ">=": "<="}


def numeric(cx: Context, node: Node) -> Value:
    return as_numeric(cx.expr(node, NUMBER), node)


def as_numeric(value: Value, node: Node) -> Value:
    if value.type not in (NUMBER, FRACTION):
        raise mismatch(node, value.type._replace(optional=False), "a number")
    return value


def ratio(value: Value) -> tuple[Expr, Expr]:
    return value.expr, value.parts[1] if value.type == FRACTION else 1


def fraction(cx: Context, top: Expr, bottom: Expr) -> Value:
    if isinstance(top, int) and isinstance(bottom, int) and bottom:
        top, bottom = Fraction(top, bottom).as_integer_ratio()
    return number(top) if bottom == 1 else Value(FRACTION, (cx.pinned(top), cx.pinned(bottom)))


def calculated(cx: Context, sign: str, left: Value, right: Value, place: Place) -> Value:
    (a, b), (c, d) = ratio(left), ratio(right)

    def times(first: Expr, second: Expr) -> Expr:
        return op("*", first, second, place=place)

    if sign in "+-":
        if b == d:
            return fraction(cx, op(sign, a, c, place=place), b)
        return fraction(cx, op(sign, times(a, d), times(c, b), place=place), times(b, d))
    if sign == "*":
        return fraction(cx, times(a, c), times(b, d))
    c = cx.pinned(c)
    if c == 0:
        raise error("division-by-zero", "This divides by zero.", place, "Divide by something else.")
    cx.check(op("==", c, 0), "division-by-zero", "This divides by zero.", place, "Test the divisor first.")
    if sign == "//":
        return number(op("//", times(a, d), times(b, c)))
    direction = op("select", op("<", c, 0), -1, 1)
    return fraction(cx, times(times(a, d), direction), times(times(b, c), direction))


def compared(sign: str, left: Value, right: Value, place: Place) -> Expr:
    (a, b), (c, d) = ratio(left), ratio(right)
    first, second = op("*", a, d, place=place), op("*", c, b, place=place)
    return op(_MIRRORED[sign], second, first) if sign in _MIRRORED else op(sign, first, second)


def extreme(cx: Context, which: str, left: Value, right: Value, place: Place) -> Value:
    if left.type == right.type == NUMBER:
        return number(op(which, left.expr, right.expr))
    left, right = pinned(cx, left, place), pinned(cx, right, place)
    take_left = cx.pinned(compared("<" if which == "min" else ">", left, right, place))
    return fraction(
        cx, *(op("select", take_left, *pair) for pair in zip(ratio(left), ratio(right), strict=True))
    )


def negated(value: Value) -> Value:
    return Value(value.type, (op("-", 0, value.expr), *value.parts[1:]))


def exactly(node: Node, arguments: list[Node], *names: str) -> list[Node]:
    """The arguments of a built-in function, which has no optional or named ones."""
    if len(arguments) != len(names):
        usage = f"{node.parts[0]}({', '.join(names)})"
        raise error(
            "arguments",
            f"`{node.parts[0]}` takes {len(names)} value{'s' * (len(names) != 1)}, not {len(arguments)}.",
            node.place,
            f"Write `{usage}`.",
        )
    return arguments


@handles(EXPRESSIONS, "number")
def _literal(cx: Context, node: Node, _: Type | None) -> Value:
    units, _point, decimals = node.parts[0].partition(".")
    return fraction(
        cx, whole_number(units + decimals, node.place), whole_number("1" + "0" * len(decimals), node.place)
    )


@handles(EXPRESSIONS, "sign")
def _sign(cx: Context, node: Node, _: Type | None) -> Value:
    sign, operand = node.parts
    value = numeric(cx, operand)
    return negated(value) if sign == "-" else value


@handles(EXPRESSIONS, "pierced", "stopped")
def _penetration(cx: Context, node: Node, _: Type | None) -> Value:
    """Armour `pierced by` a weapon, or damage `stopped by` armour: what is left, never under zero."""
    whole, lost = cx.all_of(node.parts, numeric)
    return extreme(cx, "max", calculated(cx, "-", whole, lost, node.place), number(0), node.place)


@handles(FUNCTIONS, "min", "max")
def _extreme(cx: Context, node: Node, arguments: list[Node]) -> Value:
    if len(arguments) < 2:
        exactly(node, arguments, "a", "b")
    result, *others = cx.all_of(arguments, numeric)
    for other in others:
        result = extreme(cx, str(node.parts[0]), result, other, node.place)
    return result


@handles(FUNCTIONS, "clamp")
def _clamp(cx: Context, node: Node, arguments: list[Node]) -> Value:
    value, low, high = cx.all_of(exactly(node, arguments, "number", "lowest", "highest"), numeric)
    return extreme(cx, "min", extreme(cx, "max", value, low, node.place), high, node.place)


@handles(FUNCTIONS, "abs")
def _absolute(cx: Context, node: Node, arguments: list[Node]) -> Value:
    value = pinned(cx, numeric(cx, *exactly(node, arguments, "number")), node.place)
    return Value(value.type, (op("max", value.expr, negated(value).expr), *value.parts[1:]))


@handles(FUNCTIONS, "remainder")
def _remainder(cx: Context, node: Node, arguments: list[Node]) -> Value:
    given = exactly(node, arguments, "number", "divisor")
    value, divisor = (pinned(cx, numeric(cx, each), node.place) for each in given)
    multiple = calculated(cx, "*", calculated(cx, "//", value, divisor, node.place), divisor, node.place)
    return calculated(cx, "-", value, multiple, node.place)


@handles(FUNCTIONS, "round_down", "round_up", "round_nearest")
def _rounded(cx: Context, node: Node, arguments: list[Node]) -> Value:
    value = numeric(cx, *exactly(node, arguments, "number"))
    if node.parts[0] == "round_nearest":
        value = calculated(cx, "+", value, Value(FRACTION, (1, 2)), node.place)
    top, bottom = ratio(value)
    if node.parts[0] == "round_up":
        top = op("+", top, op("-", bottom, 1), place=node.place)
    return number(op("//", top, bottom))
