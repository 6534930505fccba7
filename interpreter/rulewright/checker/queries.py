"""Questions about a collection: how many, whether any, their sum, the best."""

from __future__ import annotations

from rulewright.checker import numbers
from rulewright.checker.collection import Collection, as_list, members
from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, Context, handles
from rulewright.checker.drawing import drawn
from rulewright.checker.guards import proven
from rulewright.checker.sources import collection_at, new_pick, pick_best, picked, source_of
from rulewright.checker.storage import allocate, overwrite, term, truth, whole
from rulewright.diagnostics import Place, error
from rulewright.program.code import Expr, op
from rulewright.program.model import RANGE, Type, Value, array_at, flag, number, plural, stored
from rulewright.syntax.tree import Node

_USAGE = {
    "count": "count(foe in fighters where ...)",
    "any": "any(foe in fighters where ...)",
    "every": "every(foe in fighters where ...)",
    "first": "first(foe in fighters where ...)",
    "best": "best(foe in fighters where ... by lowest foe.hp)",
    "random": "random(card in deck where ... weighted by card.chances)",
    "all": "all(foe is downed for each foe in fighters)",
    "sum": "sum(foe.hp for each foe in fighters)",
    "min": "min(foe.hp for each foe in fighters)",
    "max": "max(foe.hp for each foe in fighters)",
}
_ENDINGS = (("order", "best"), ("weight", "random"))


def counted(cx: Context, collection: Collection, place: Place, copies: bool = True) -> Expr:
    count = cx.variable("count")
    with members(cx, collection, place) as member:
        cx.set(count, op("+", count, member.copies if copies else 1))
    return count


def any_in(cx: Context, collection: Collection, place: Place) -> Expr:
    found = cx.variable("any")
    with members(cx, collection, place):
        cx.set(found, 1)
    return found


@handles(EXPRESSIONS, "query")
def _query(cx: Context, node: Node, _: Type | None) -> Value:
    question, of_each, _source, order = node.parts
    if question not in _USAGE:
        raise cx.game.unknown(question, f"`{question}` cannot be asked of a list.", _USAGE, "questions")
    ends_well = (order.form, question) in _ENDINGS if order else question != "best"
    if bool(of_each) != (" for each " in _USAGE[question]) or not ends_well:
        raise error(
            "arguments",
            f"`{question}` is not asked this way.",
            node.place,
            f"Write it like `{_USAGE[question]}`.",
        )
    return term(cx, node, question, lambda: _answer(cx, node))


def _answer(cx: Context, node: Node) -> Value:
    question, of_each, source, order = node.parts
    collection, name = source_of(cx, source), source.parts[0]
    if question == "count":
        return number(counted(cx, collection, node.place))
    if question == "any":
        return flag(any_in(cx, collection, node.place))
    if question == "every":
        return _every(cx, collection, node)
    if question == "random":
        return drawn(cx, collection, name, order, node)
    if question in ("first", "best"):
        pick = new_pick(cx, collection.type, name, node.place)
        pick_best(cx, pick, collection, name, order, node.place)
        return picked(cx, pick, collection, node.place)
    before, found = cx.placeholder(), cx.variable("found")
    with members(cx, collection, node.place) as member, cx.scope(**{name: member.item}):
        if source.parts[2]:
            cx.present |= proven(cx, source.parts[2], True)
        if question == "all":
            cx.set(found, op("or", found, op("not", truth(cx, of_each))))
            return flag(op("not", found))
        value = numbers.numeric(cx, of_each)
        with cx.back_at(before):
            result = allocate(cx, value.type, question, node.place)
        if question == "sum":
            share = numbers.calculated(cx, "*", value, number(member.copies), node.place)
            value = numbers.calculated(cx, "+", result, share, node.place)
        else:
            pairs = zip(
                numbers.ratio(numbers.extreme(cx, question, result, value, node.place)),
                value.parts,
                strict=False,
            )
            value = Value(value.type, tuple(op("select", found, *pair) for pair in pairs))
        overwrite(cx, result, Value(result.type, numbers.ratio(value)[: result.type.width]), node.place)
        cx.set(found, 1)
    return result


def _every(cx: Context, collection: Collection, node: Node) -> Value:
    if collection.type.kind:
        return as_list(collection)
    if not collection.pool:
        raise error("type", "`every` gathers things, dice or sets, not plain numbers.", node.place)
    kept = allocate(cx, collection.pool.type, "every", node.place)
    with members(cx, collection, node.place) as member:
        dice = array_at(kept, member.at)
        cx.set(dice, op("+", dice, member.copies if collection.copies else member.item.expr))
    return kept


@handles(FUNCTIONS, "count", "any")
def _of_whole_list(cx: Context, node: Node, arguments: list[Node]) -> Value:
    collection = collection_at(cx, *numbers.exactly(node, arguments, "list"))
    return (
        flag(any_in(cx, collection, node.place))
        if node.parts[0] == "any"
        else number(counted(cx, collection, node.place))
    )


@handles(FUNCTIONS, "every", "first", "best", "random", "all", "sum")
def _needs_a_name(cx: Context, node: Node, _: list[Node]) -> Value:
    question = node.parts[0]
    raise error(
        "arguments",
        f"`{question}` is not asked this way.",
        node.place,
        f"Write it like `{_USAGE[question]}`.",
    )


@handles(FUNCTIONS, "look_up")
def _look_up(cx: Context, node: Node, arguments: list[Node]) -> Value:
    table, wanted = numbers.exactly(node, arguments, "table", "number")
    rows = collection_at(cx, table)
    kind = rows.type.kind
    ranges = [field for field in kind.fields.values() if field.type == RANGE] if kind else []
    if kind is None or len(ranges) != 1:
        raise error(
            "type", f"`{table.text}` needs one field of type `range` to be looked up by.", table.place
        )
    key = cx.pinned(whole(cx, wanted))
    pick = new_pick(cx, rows.type, kind.name, node.place)
    with members(cx, rows, node.place) as member:
        low, high = stored(ranges[0], member.item).parts
        with cx.when(op("and", op("<=", low, key), op("<=", key, high))):
            pick.take(cx, member.item, node.place)
    message = f"None of the {plural(kind.name)} covers {{}}."
    cx.check(
        op("not", pick.found), "gap", message, node.place, "Open the end rows, like `10+` or `up to 2`.", key
    )
    return pick.item._replace(type=rows.type)
