"""Operators: arithmetic, comparisons, logic, and choosing between two values."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rulewright.checker import numbers
from rulewright.checker.collection import both, collection_of, contains
from rulewright.checker.context import EXPRESSIONS, Context, handles
from rulewright.checker.guards import assuming, path
from rulewright.checker.names import member_names, member_of, readable, row_named
from rulewright.checker.pools import combined_pools
from rulewright.checker.statements import tested
from rulewright.checker.storage import common_type, fitted, joined, maybe_none, mismatch, pinned, truth, typed
from rulewright.diagnostics import RulesError, error
from rulewright.program import code
from rulewright.program.code import NONE, Expr, op
from rulewright.program.model import (
    DICE,
    FLAG,
    FRACTION,
    NOTHING,
    NUMBER,
    Kind,
    Type,
    Value,
    flag,
    slug,
    stored,
    thing,
)
from rulewright.syntax.tree import Node, Word


@handles(EXPRESSIONS, "paren")
def _paren(cx: Context, node: Node, want: Type | None) -> Value:
    return cx.expr(node.parts[0], want)


@handles(EXPRESSIONS, "flag", "none")
def _constant(cx: Context, node: Node, _: Type | None) -> Value:
    return flag(int(node.parts[0] == "yes")) if node.form == "flag" else Value(NOTHING, (NONE,))


@handles(EXPRESSIONS, "arithmetic")
def _arithmetic(cx: Context, node: Node, _: Type | None) -> Value:
    first, sign, second = node.parts
    left = None
    # A slip on one side does not hide one on the other.
    with cx.game.report:
        left = cx.expr(first, NUMBER)
    if left and left.type.form in ("pool", "sets"):
        return combined_pools(cx, sign, left, second)
    right = cx.expr(second, NUMBER)
    if left is None:
        raise RulesError([])
    return numbers.calculated(
        cx, str(sign), numbers.as_numeric(left, first), numbers.as_numeric(right, second), node.place
    )


@handles(EXPRESSIONS, "and_", "or_")
def _logic(cx: Context, node: Node, _: Type | None) -> Value:
    first, second = node.parts
    needs = node.form == "and_"

    def leaning(test: Node) -> Expr:
        found = truth(cx, test)
        return found if needs else op("not", found)

    def rest() -> Expr:
        with assuming(cx, first, needs):
            return leaning(second)

    result = both(cx, leaning(first), rest)
    return flag(result if needs else op("not", result))


@handles(EXPRESSIONS, "not_")
def _not(cx: Context, node: Node, _: Type | None) -> Value:
    return flag(op("not", truth(cx, node.parts[0])))


@handles(EXPRESSIONS, "compare")
def _compare(cx: Context, node: Node, _: Type | None) -> Value:
    first, sign, second = node.parts
    if sign in ("==", "!="):
        same = _same(cx, cx.expr(first), first, second)
        return flag(same if sign == "==" else op("not", same))
    left, right = cx.all_of([first, second], numbers.numeric)
    return flag(numbers.compared(str(sign), left, right, node.place))


@handles(EXPRESSIONS, "is_")
def _is(cx: Context, node: Node, _: Type | None) -> Value:
    first, negated, second = node.parts
    # A guard does not make asking again a mistake.
    with cx.setting(present=cx.present - {path(first)}):
        left = cx.expr(first)
    word = second.parts[0] if second.form == "name" else None
    traits = member_names(cx, left.type)
    local = cx.names.get(word or "")
    comparable = local and (local.value is None or local.value.type.kind is left.type.kind)
    if word and word in traits and not comparable:
        sure = left._replace(type=left.type._replace(optional=False))
        exists = op("!=", left.expr, NONE) if left.type.optional else 1
        found = both(cx, exists, lambda: fitted(member_of(cx, sure, word, first), FLAG, second).expr)
    elif word and left.type.kind and not local and not _names_something(cx, word, left.type.kind):
        known = [*traits, *cx.names, *left.type.kind.rows]
        hint = f"Declare it with `condition {word}`, or as a flag."
        raise cx.game.unknown(word, f"{str(left.type).capitalize()} cannot be `{word}`.", known, hint=hint)
    else:
        found = _same(cx, left, first, second)
    return flag(op("not", found) if negated else found)


def _names_something(cx: Context, word: str, kind: Kind) -> bool:
    game = cx.game
    in_subject = cx.subject is not None and word in member_names(cx, cx.subject.type)
    return (
        in_subject
        or word in game.values
        or any(slug(word) in each.rows for each in (kind, *game.kinds.values()))
    )


def _same(cx: Context, left: Value, first: Node, second: Node) -> Expr:
    right = typed(cx, second, DICE) if left.type == DICE else cx.expr(second, left.type)
    if left.type.form == "text" and right.type.form == "thing":
        left = cx.expr(first, right.type)
    type = common_type(left.type, right.type)
    if type is None or type.elements or type.form in ("text", "contest"):
        hint = "To look inside it, write `has`." if left.type.elements else "Compare things of one kind."
        raise error(
            "type", f"`{first.text}` is {left.type}, so it is never {right.type}.", second.place, hint
        )
    if type in (NUMBER, FRACTION):
        return numbers.compared("==", left, right, second.place)
    same: Expr = 1
    for pair in zip(left.parts, right.parts, strict=False):
        same = op("and", same, op("==", *pair))
    return same


@handles(EXPRESSIONS, "has")
def _has(cx: Context, node: Node, _: Type | None) -> Value:
    first, verb, second = node.parts
    owner = cx.expr(first)
    if owner.type.form in ("list", "pool", "sets"):
        collection = collection_of(owner)
        item = cx.expr(second, collection.type)
        fitted(item._replace(type=item.type._replace(optional=False)), collection.type, second)
        found = contains(cx, collection, pinned(cx, item, node.place))
    else:
        found = _carries(cx, owner, first, second)
    return flag(found if verb == "has" else op("not", found))


def _carries(cx: Context, owner: Value, first: Node, second: Node) -> Expr:
    """`fighter has shield` looks in whichever of the fighter's fields could hold one."""
    if owner.type.form != "thing" or owner.type.kind is None:
        raise mismatch(first, owner.type._replace(optional=False), "a list, or something with one")
    if owner.type.optional:
        raise maybe_none(first)
    fields = [field for field in owner.type.kind.fields.values() if field.type.kind and not field.per]
    word = (
        second.parts[0]
        if second.form == "text" or (second.form == "name" and second.parts[0] not in cx.names)
        else None
    )
    kinds = [field.type.kind for field in fields if field.type.kind]
    if word and (own := owner.type.kind.fields.get(slug(word))) and own.type == FLAG:
        for kind in (kind for kind in kinds if own.name in kind.rows):
            message = f"`{word}` is both a {kind.name} and something that {owner.type} is."
            raise error("ambiguous", message, word.place, "Write `is`, or name the list before `has`.")
        return member_of(cx, owner, Word.at(own.name, word.place), first).expr
    if word:
        items = [item for kind in kinds if (item := row_named(cx, word, thing(kind)))]
        if not items:
            known = [label for kind in kinds for label in (kind.labels if word.quoted else kind.rows)]
            raise cx.game.unknown(
                word, f"{str(owner.type).capitalize()} can have nothing called `{word}`.", known
            )
    else:
        items = [cx.expr(second)]
        if items[0].type.form != "thing" or items[0].type.kind not in kinds:
            raise error(
                "type",
                f"{str(owner.type).capitalize()} cannot have {items[0].type}.",
                second.place,
                "To compare, write `is`.",
            )
    found: Expr = 0
    for field in fields:
        for item in {each.type.kind: each for each in items if each.type.kind is field.type.kind}.values():
            readable(cx, field, Word.at(field.name, second.place))
            held = stored(field, owner)
            here = (
                contains(cx, collection_of(held), item)
                if field.type.form == "list"
                else op("and", op("==", held.expr, item.expr), op("!=", item.expr, NONE))
            )
            found = op("or", found, here)
    return found


@contextmanager
def _as_only(cx: Context, whole: Node, taken: Node) -> Iterator[None]:
    """Has the trace show just the branch that was taken."""
    with ExitStack() as inside:
        if cx.explaining:
            inside.enter_context(cx.note("branch", "", whole.place))
            inside.enter_context(cx.note("base", "", taken.place))
        yield


@handles(EXPRESSIONS, "conditional")
def _conditional(cx: Context, node: Node, want: Type | None) -> Value:
    first, test, second = node.parts
    with cx.setting(explaining=False):
        branches = code.If(tested(cx, test), [], [])
    before = cx.placeholder()
    cx.emit(branches)
    with cx.branch(branches.then), assuming(cx, test, True), _as_only(cx, node, first):
        one = typed(cx, first, DICE) if want == DICE else cx.expr(first, want)
    with cx.branch(branches.otherwise), assuming(cx, test, False), _as_only(cx, node, second):
        other = typed(cx, second, DICE) if one.type == DICE else cx.expr(second, want or one.type)
    if (
        not (branches.then or branches.otherwise or any(map(code.may_overflow, one.parts + other.parts)))
        and one.type == other.type
        and one.type.width == 1
        and not one.type.elements
    ):
        return Value(one.type, (op("select", branches.test, one.expr, other.expr),))
    return joined(cx, before, [(branches.then, one, first), (branches.otherwise, other, second)], "either")


@handles(EXPRESSIONS, "otherwise")
def _otherwise(cx: Context, node: Node, want: Type | None) -> Value:
    first, second = node.parts
    value = pinned(cx, cx.expr(first, want), first.place)
    if value.type.form not in ("thing", "set"):
        hint = "Test with `any` first, or use `max` or `min`, which give 0 for nothing."
        raise error("type", f"`{first.text}` is {value.type}, which is never none.", first.place, hint)
    before, branches = cx.placeholder(), code.If(op("!=", value.expr, NONE), [], [])
    cx.emit(branches)
    with cx.branch(branches.otherwise):
        other = cx.expr(second, value.type)
    sure = value._replace(type=value.type._replace(optional=False))
    return joined(cx, before, [(branches.then, sure, first), (branches.otherwise, other, second)], "either")
