"""Keeps values in variables, and fits a value to the type that is wanted."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.checker.collection import collection_of, members
from rulewright.checker.context import EXPRESSIONS, Context, Local
from rulewright.diagnostics import Place, RulesError, error
from rulewright.program import code
from rulewright.program.code import NONE, Expr, Variable, op
from rulewright.program.model import DICE, FLAG, FRACTION, NUMBER, Type, Value, address, array_at
from rulewright.syntax.tree import Node

_NONEABLE = ("thing", "set")
_NOT_PLAIN_DICE = ("name", "call", "query", "text", "none")


def mismatch(node: Node, found: Type, wanted: Type | str) -> RulesError:
    text = f"`{node.text}`"
    form = wanted.form if isinstance(wanted, Type) else "number" if wanted == "a number" else ""
    if found.form == "fraction" and form == "number":
        hint = "Say which way to round it: `round_down(...)`, `round_up(...)` or `round_nearest(...)`."
        return error(
            "unrounded", f"{text} can be a fraction, but a whole number belongs here.", node.place, hint
        )
    if found.optional and (found._replace(optional=False) == wanted or not isinstance(wanted, Type)):
        return maybe_none(node)
    hint = {
        ("dice", "number"): f"Roll it first: `roll({node.text})`.",
        ("pool", "number"): "Use its `.total`, `.size`, `.highest` or `.lowest`.",
        ("set", "number"): "Use its `.width` or `.height`.",
        ("number", "flag"): f"Compare it, as in `{node.text} > 0`.",
        ("flag", "number"): f"Write `(1 if {node.text} else 0)`.",
        ("thing", "flag"): f"Write `{node.text} is not none`.",
        (
            "number",
            "pool",
        ): "To keep dice apart, write `pool(3d6)`. To add or take out one, write `showing(face)`.",
        ("pool", "pool"): "Declare the pool with a die that has all of these faces.",
        ("list", "number"): f"Write `count({node.text})`.",
        ("list", "flag"): f"Write `any({node.text})`.",
        ("thing", "number"): f"Name one of its stats, as in `{node.text}.NAME`.",
        ("text", "number"): "Write a number in digits, and a name with no quotes.",
    }.get((found.form, form), "Check the order of the values, and the type that each is declared with.")
    if node.form == "number" and form == "flag":
        hint = "Write `yes` or `no`; or each test in full, as in `total is 1 or total is 2`."
    elif node.form == "text" and form == "flag":
        hint = f'Write each test in full, as in `... is "..." or ... is {node.text}`.'
    elif node.form == "compare" and node.parts[0].form in ("dice", "sized_dice") and form == "number":
        hint = f"In rules this tests the total. To count dice, write `successes({node.parts[0].text}, N)`."
    elif node.form == "name" and str(found) == "a fighter" and form in ("number", "fraction", "dice"):
        hint = f"Name one of its stats. Or, if it is a parameter, write `{node.text}: {form}` there."
    return error("type", f"{text} is {found}, but {wanted} belongs here.", node.place, hint)


def maybe_none(node: Node) -> RulesError:
    hint = f"Guard it, as in `if {node.text} is not none:`."
    return error("maybe-none", f"`{node.text}` can be none here.", node.place, hint)


def fitted(value: Value, want: Type, node: Node) -> Value:
    found = value.type
    if found == want:
        return value
    if (found, want) == (NUMBER, FRACTION):
        return Value(FRACTION, (value.expr, 1))
    if want.optional and found.form == "none":
        return blank(want)
    if want.optional and found._replace(optional=True) == want:
        return value._replace(type=want)
    if (
        found.form in ("pool", "sets")
        and want.form in ("pool", found.form)
        and common_type(found, want) == want
    ):
        return value
    raise mismatch(node, found, want)


def typed(cx: Context, node: Node, want: Type) -> Value:
    if want == DICE and all(part.form not in _NOT_PLAIN_DICE for part in node.walk()):
        return EXPRESSIONS["held_dice"](cx, node, want)
    return fitted(cx.expr(node, want), want, node)


def whole(cx: Context, node: Node) -> Expr:
    return typed(cx, node, NUMBER).expr


def truth(cx: Context, node: Node) -> Expr:
    """A test with an error in it is reported, and the lines under it are still checked."""
    with cx.game.report, cx.setting(in_term=False, restating=frozenset()):
        return typed(cx, node, FLAG).expr
    cx.game.faulty_tests.add(node)
    return Variable("unchecked")


def common_type(first: Type, second: Type) -> Type | None:
    if first == second:
        return first
    if {first, second} == {NUMBER, FRACTION}:
        return FRACTION
    for one, other in ((first, second), (second, first)):
        if one.form in _NONEABLE and (other.form == "none" or other == one._replace(optional=True)):
            return one._replace(optional=True)
    if {first.form, second.form} <= {"pool", "sets"}:
        faces = range(min(first.faces.start, second.faces.start), max(first.faces.stop, second.faces.stop))
        return Type(first.form if first.form == second.form else "pool", faces=faces)
    return None


def blank(type: Type) -> Value:
    return Value(type, {"fraction": (0, 1)}.get(type.form, (NONE if type.optional else 0,) * type.width))


def allocate(cx: Context, type: Type, name: str, place: Place, start: bool = True) -> Value:
    if type.form in ("text", "none"):
        hint = "Give it a type, as in `target: fighter or none = none`."
        if type.form == "text":
            hint = 'Declare the possibilities, as in `kind outcome is one of "hit", "miss"`.'
        raise error("type", f"Plain {type} cannot be kept, since nothing says what kind it is.", place, hint)
    parts = (cx.variable(name, part if start else None, type.elements) for part in blank(type).parts)
    return Value(type, tuple(parts))


def store(cx: Context, target: Value, value: Value, place: Place, fresh: bool = False) -> None:
    """`value` must already fit, and must not read the target after its first part."""
    form = target.type.form
    if form == "list" and target.type.kind:
        if not fresh:
            with cx.each(target.type.elements, place) as index:
                cx.set(array_at(target, index), 0)
        with members(cx, collection_of(value), place) as member:
            cx.set(array_at(target, address(member.item)), 1)
    elif form in ("pool", "sets"):
        faces = target.type.faces
        with cx.each((len(faces),), place) as (index,):
            cx.set(array_at(target, (index,)), showing(value, op("+", index, faces.start)), fresh)
    else:
        for variable, part in zip(target.parts, value.parts, strict=True):
            cx.set(variable, part, fresh)


def refill(cx: Context, target: Value, value: Value, place: Place) -> None:
    """Starts a parameter or a result afresh."""
    if target.type.elements:
        assert isinstance(target.expr, Variable)
        cx.emit(code.Clear(target.expr))
    store(cx, target, value, place, fresh=True)


def copied(cx: Context, value: Value, name: str, place: Place) -> Value:
    copy = allocate(cx, value.type, name, place, start=False)
    refill(cx, copy, value, place)
    return copy


def pinned(cx: Context, value: Value, place: Place) -> Value:
    """The value as it is now, safe from later changes."""
    if value.type.elements:
        return copied(cx, value, "t", place)
    extra = tuple(map(cx.pinned, value.extra)) if isinstance(value.extra, tuple) else value.extra
    return Value(value.type, tuple(map(cx.pinned, value.parts)), extra)


def overwrite(cx: Context, target: Value, value: Value, place: Place) -> None:
    value = pinned(cx, value, place)
    if value.type == FRACTION:
        # In lowest terms, or a fraction that a loop keeps adding to would outgrow 64 bits.
        factor = cx.pinned(op("gcd", *value.parts))
        value = Value(FRACTION, tuple(op("//", part, factor) for part in value.parts))
    store(cx, target, value, place)


def hand_outward(cx: Context, local: Local, place: Place) -> None:
    if local.value and local.hides and local.hides.value:
        with cx.when(op("!=", local.value.expr, NONE)):
            store(cx, local.hides.value, local.value, place)


def showing(pool: Value, face: Expr) -> Expr:
    """How many of a pool's dice show `face`."""
    faces = pool.type.faces
    inside = op("and", op("<=", faces.start, face), op("<", face, faces.stop))
    return op("select", inside, array_at(pool, (op("-", face, faces.start),)), 0)


def joined(
    cx: Context, before: code.Block, endings: list[tuple[code.Block, Value, Node]], name: str
) -> Value:
    """One variable for a value that each of several branches works out in its own way."""
    type = endings[0][1].type
    for _, value, node in endings:
        wider = common_type(type, value.type)
        if wider is None:
            raise mismatch(node, value.type, type)
        type = wider
    with cx.back_at(before):
        target = allocate(cx, type, name, endings[0][2].place)
    for block, value, node in endings:
        with cx.branch(block):
            store(cx, target, fitted(value, type, node), node.place)
    return target


def term(cx: Context, node: Node, label: str, work: Callable[[], Value]) -> Value:
    """One ingredient of a sum that the trace spells out."""
    if not cx.explaining:
        return work()
    with cx.note("term", label, node.place) as note, cx.setting(explaining=False, in_term=True, naming=""):
        value = work()
        if value.type in (NUMBER, FRACTION) or value.type.form in ("pool", "sets"):
            return noted(cx, note, value)
    return value


def noted(cx: Context, note: code.Note, value: Value, name: str = "value") -> Value:
    """Has `note` report the value, in a cell of its own that a replay may overwrite."""
    if value.type.width == 1 and not value.type.elements and value.parts:
        note.cell = cx.variable(code.ONCE, value.expr)
        value = Value(value.type, (note.cell,))
    note.values[name] = value
    return value
