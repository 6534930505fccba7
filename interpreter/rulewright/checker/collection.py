"""Things to go through one by one: a kind's members, a list, a pool's dice, its sets, a run of numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from rulewright.checker.context import Context
from rulewright.diagnostics import Place
from rulewright.program import code
from rulewright.program.code import Expr, Load, Size, op
from rulewright.program.model import (
    FLAG,
    NUMBER,
    SET,
    Kind,
    Type,
    Value,
    address,
    array_at,
    flag,
    member_at,
    number,
    thing,
)

Index = tuple[Expr, ...]
Filter = Callable[[Value, Index], Expr]
# A longer run of numbers is looped over rather than laid out in slots.
_MOST_SLOTS = 1_000


class Collection(NamedTuple):
    type: Type  # of its items
    sizes: tuple[Size, ...] | None  # None when only play can tell, and then `length` does
    item: Callable[[Index], Value]
    index_of: Callable[[Value], tuple[Index, Expr]]  # and whether the value can be an item at all
    filters: tuple[Filter, ...] = ()
    copies: Callable[[Index], Expr] | None = None
    length: Expr = 0
    pool: Value | None = None  # that its dice or sets come from

    def where(self, test: Filter) -> Collection:
        return self._replace(filters=(*self.filters, test))


class Member(NamedTuple):
    item: Value
    at: Index
    copies: Expr = 1  # how many like it this stands for


def of_kind(kind: Kind, owner: Value | None = None) -> Collection:
    """All of a kind or, for records, those of one owner."""
    prefix = address(owner) if owner else ()

    def index_of(value: Value) -> tuple[Index, Expr]:
        at = address(value)
        return at[len(prefix) :], op("==", at[0], prefix[0]) if prefix else 1

    everything = Collection(
        thing(kind), kind.shape[len(prefix) :], lambda at: member_at(kind, prefix + at), index_of
    )
    exists = kind.exists
    return everything.where(lambda item, _: Load(exists, address(item))) if exists else everything


def of_numbers(low: Expr, high: Expr) -> Collection:
    length = op("max", 0, op("+", op("-", high, low), 1))

    def index_of(value: Value) -> tuple[Index, Expr]:
        return (op("-", value.expr, low),), op("and", op("<=", low, value.expr), op("<=", value.expr, high))

    sizes = (length,) if isinstance(length, int) and length <= _MOST_SLOTS else None
    return Collection(NUMBER, sizes, lambda at: number(op("+", low, at[0])), index_of, length=length)


YES_OR_NO = Collection(
    FLAG, (2,), lambda at: flag(op("not", at[0])), lambda value: ((op("not", value.expr),), 1)
)


def as_list(collection: Collection) -> Value:
    return Value(Type("list", collection.type.kind), (), collection)


def collection_of(value: Value) -> Collection:
    if isinstance(value.extra, Collection):
        return value.extra
    if value.type.kind:
        return of_kind(value.type.kind).where(lambda item, _: array_at(value, address(item)))
    faces = of_numbers(value.type.faces[0], value.type.faces[-1])
    if value.type.form == "pool":
        dice = faces._replace(copies=lambda at: array_at(value, at), pool=value)
        return dice.where(lambda _, at: op("<", 0, array_at(value, at)))

    def index_of(found: Value) -> tuple[Index, Expr]:
        at, inside = faces.index_of(number(found.parts[1]))
        return at, op("and", inside, op("==", found.expr, array_at(value, at)))

    sets = Collection(
        SET, faces.sizes, lambda at: Value(SET, (array_at(value, at), faces.item(at).expr)), index_of
    )
    return sets._replace(pool=value).where(lambda item, _: op("<=", 2, item.expr))


@contextmanager
def slots(cx: Context, collection: Collection, place: Place) -> Iterator[Member]:
    """Every slot of the collection, whether or not it is filled."""
    if collection.sizes is not None:
        with cx.each(collection.sizes, place) as index:
            yield Member(collection.item(index), index)
        return
    with repeated(cx, collection.length, place) as position:
        yield Member(collection.item((position,)), (position,))


@contextmanager
def repeated(cx: Context, times: Expr, place: Place) -> Iterator[Expr]:
    loop = code.Loop([], 1, [], cx.variable("pass", None), cx.pinned(times), place)
    cx.emit(loop)
    with cx.branch(loop.body):
        yield op("-", loop.counter, 1)


@contextmanager
def members(cx: Context, collection: Collection, place: Place, singly: bool = False) -> Iterator[Member]:
    """Dice that show one face come as one member, unless wanted `singly` or something is rolled for each."""
    with slots(cx, collection, place) as member:
        if collection.copies is None:
            with cx.when(passes(cx, collection, member)):
                yield member
            return
        share, work = cx.variable("copies", None), code.Block()
        with cx.rolls_watched() as watched, cx.branch(work), cx.when(passes(cx, collection, member)):
            yield member._replace(copies=share)
        singly, copies = singly or watched.rolls, collection.copies(member.at)
        cx.set(share, 1 if singly else copies)
        with repeated(cx, copies, place) if singly else nullcontext():
            cx.block.extend(work)


def passes(cx: Context, collection: Collection, member: Member, so_far: Expr = 1) -> Expr:
    for test in collection.filters:
        so_far = both(cx, so_far, lambda test=test: test(member.item, member.at))  # type: ignore[misc]
    return so_far


def contains(cx: Context, collection: Collection, value: Value) -> Expr:
    index, possible = collection.index_of(value)
    if value.type.optional:
        possible = op("and", possible, op("!=", value.expr, code.NONE))
    return passes(cx, collection, Member(value._replace(type=collection.type), index), possible)


def both(cx: Context, first: Expr, second: Callable[[], Expr]) -> Expr:
    """`first and second`, where the second is only worked out if the first holds."""
    if first == 1:
        return second()
    work: code.Block = []
    with cx.branch(work):
        rest = second()
    if not work and not code.may_overflow(rest):
        return op("and", first, rest)
    result = cx.variable("both", first)
    cx.emit(code.If(result, [*work, code.Set(result, rest, False)], []))
    return result


def snapshot(cx: Context, collection: Collection, place: Place) -> Collection:
    """The same items, with the filters tested once, now."""
    if collection.sizes is None or not collection.filters:
        return collection
    return flagged_in(collection, remembered(cx, collection, place))


def remembered(cx: Context, collection: Collection, place: Place) -> code.Variable:
    """An array that flags the filled slots."""
    held = cx.variable("held", 0, collection.sizes or ())
    with slots(cx, collection, place) as member:
        cx.set(Load(held, member.at), passes(cx, collection, member))
    return held


def flagged_in(collection: Collection, held: code.Variable) -> Collection:
    return collection._replace(filters=(lambda _, at: Load(held, at),))
