"""Reads and writes a batch of worlds: expressions, stores, and runs of plain assignments."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rulewright import limits
from rulewright.diagnostics import error
from rulewright.evaluator.columns import APPLY, Column, Number, Overflow, both, select
from rulewright.evaluator.worlds import Worlds
from rulewright.program import code
from rulewright.program.code import Expr, Load, Op, Sizes, Statement, Variable, resolved

Step = Callable[[Worlds], None]
Getter = Callable[[Worlds], Number]

_ATOMS = {int, Variable}
_DROP, _COPY, _UNARY, _BINARY, _SELECT, _BLEND, _OTHER = (object() for _ in range(7))


class Access:
    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
        self._grids: dict[Variable, Any] = {}

    def getter(self, expr: Expr) -> Getter:
        if isinstance(expr, int):
            return lambda _: expr
        if isinstance(expr, Variable):
            return operator.itemgetter(expr)
        return self._load(expr) if isinstance(expr, Load) else self._operation(expr)

    def _operation(self, expr: Op) -> Getter:
        getters = [self.getter(each) for each in expr.operands]
        first, last = getters[0], getters[-1]
        if expr.name == "settled":
            return lambda worlds: worlds.settled(first(worlds))
        apply = APPLY[expr.name]
        if expr.name == "not":
            return lambda worlds: apply(first(worlds))
        if expr.name == "select":
            middle = getters[1]

            def choose(worlds: Worlds) -> Number:
                test = first(worlds)
                if type(test) is int:
                    return middle(worlds) if test else last(worlds)
                return select(test, middle(worlds), last(worlds))

            return choose

        def binary(worlds: Worlds) -> Number:
            a, b = first(worlds), last(worlds)
            try:
                return apply(a, b)
            except Overflow:
                return _unless_masked(expr, a, b, worlds)

        return binary

    def _grid(self, array: Variable, at: tuple[int, ...] = ()) -> Any:
        """An array's cells as nested lists."""
        if len(at) == len(array.shape):
            return array.cell(at)
        if at or array not in self._grids:
            grid = [
                self._grid(array, (*at, each)) for each in range(resolved(array.shape[len(at)], self.sizes))
            ]
            return grid if at else self._grids.setdefault(array, grid)
        return self._grids[array]

    def _load(self, load: Load) -> Getter:
        if not all(resolved(size, self.sizes) for size in load.array.shape):
            return lambda _: 0
        grid, getters = self._grid(load.array), [self.getter(each) for each in load.at]
        first = getters[0]
        if len(getters) == 1 and isinstance(name := load.at[0], Variable):
            size = len(grid)

            def gather_by_name(worlds: Worlds) -> Number:
                index = worlds[name]
                return (
                    worlds[grid[index]]
                    if type(index) is int and 0 <= index < size
                    else _gathered(worlds, grid, index, ())
                )

            return gather_by_name
        if len(getters) == 1:
            return lambda worlds: _gathered(worlds, grid, first(worlds), ())
        if len(getters) == 2:
            second = getters[1]
            return lambda worlds: _gathered(worlds, grid, first(worlds), (second(worlds),))

        def gather(worlds: Worlds) -> Number:
            index, *rest = [getter(worlds) for getter in getters]
            return _gathered(worlds, grid, index, rest)

        return gather

    def setter(self, target: Variable | Load, fresh: bool) -> Callable[[Worlds, Number], None]:
        if isinstance(target, Variable):

            def put(worlds: Worlds, value: Number) -> None:
                worlds[target] = value if fresh else select(worlds.mask or 1, value, worlds[target])

            return put
        grid, getters = self._grid(target.array), [self.getter(each) for each in target.at]

        def scatter(worlds: Worlds, value: Number) -> None:
            aims: list[tuple[Any, Any]] = [(grid, 1 if fresh else worlds.mask or 1)]
            for getter in getters:
                index = getter(worlds)
                if isinstance(index, int):
                    aims = [(row[index], mask) for row, mask in aims if 0 <= index < len(row)]
                    continue
                aims = [
                    (row[at], both(mask, index.matches(at)))
                    for row, mask in aims
                    for at in _span(index, len(row))
                ]
                # A cell that no world writes stays a plain number, if it was one.
                aims = [
                    (row, mask)
                    for row, mask in aims
                    if (mask if type(mask) is int else np.count_nonzero(mask.data))
                ]
            for cell, mask in aims:
                worlds[cell] = select(mask, value, worlds[cell])

        return scatter

    def assignments(self, statements: Sequence[Statement]) -> Step:
        """One loop over a run of statements that `is_plain`, which saves three or four calls for each."""
        work: list[tuple[Any, ...]] = []
        for statement in statements:
            if isinstance(statement, code.Drop):
                work.append((_DROP, None, None, dict.fromkeys(statement.cells, 0), None, None))
                continue
            assert isinstance(statement, code.Set)
            value, target = statement.value, statement.target
            if not statement.fresh:
                work.append((_BLEND, target, None, self.getter(value), None, None))
            elif (
                isinstance(value, Op) and value.name in APPLY and _ATOMS.issuperset(map(type, value.operands))
            ):
                third = value.operands[2] if value.name == "select" else value
                form = (_UNARY, _BINARY, _SELECT)[len(value.operands) - 1]
                work.append((form, target, APPLY[value.name], *(*value.operands, None)[:2], third))
            elif isinstance(value, int | Variable):
                work.append((_COPY, target, None, value, None, None))
            else:
                work.append((_OTHER, target, None, self.getter(value), None, None))

        def run(worlds: Worlds) -> None:
            for form, target, apply, a, b, c in work:
                if form is _BINARY:
                    a, b = a if type(a) is int else worlds[a], b if type(b) is int else worlds[b]
                    try:
                        worlds[target] = apply(a, b)
                    except Overflow:
                        worlds[target] = _unless_masked(c, a, b, worlds)
                elif form is _COPY:
                    worlds[target] = a if type(a) is int else worlds[a]
                elif form is _SELECT:
                    worlds[target] = apply(
                        worlds[a], b if type(b) is int else worlds[b], c if type(c) is int else worlds[c]
                    )
                elif form is _DROP:
                    worlds.update(a)
                elif form is _UNARY:
                    worlds[target] = apply(worlds[a])
                elif form is _OTHER or worlds.mask is None:
                    worlds[target] = a(worlds)
                else:
                    worlds[target] = select(worlds.mask, a(worlds), worlds[target])

        return run


def is_plain(statement: Statement) -> bool:
    return type(statement) is code.Drop or (
        type(statement) is code.Set and type(statement.target) is Variable
    )


def _span(index: Column, size: int) -> range:
    if index.high - index.low > 1:
        index.tighten()
    return range(max(index.low, 0), min(index.high + 1, size))


def _gathered(worlds: Worlds, grid: list[Any], index: Number, rest: Sequence[Number]) -> Number:
    if isinstance(index, int):
        found = grid[index if 0 <= index < len(grid) else 0]
        return _gathered(worlds, found, rest[0], rest[1:]) if rest else worlds[found]
    span = _span(index, len(grid)) or range(1)
    rows = grid[span.start : span.stop]
    if rest:
        inner, later = rest[0], rest[1:]
        if later or type(inner) is not int or not 0 <= inner < len(rows[0]):
            return index.picks(span.start, [_gathered(worlds, row, inner, later) for row in rows])
        rows = [row[inner] for row in rows]
    return index.picks(span.start, [worlds[cell] for cell in rows])


def _unless_masked(expr: Op, a: Number, b: Number, worlds: Worlds) -> Number:
    """An overflow only counts in the worlds that are running."""
    try:
        if worlds.mask is None:
            raise Overflow
        return APPLY[expr.name](select(worlds.mask, a, 0), select(worlds.mask, b, 0))
    except Overflow:
        message = f"This comes to more than {limits.LARGEST_NUMBER:,}, the largest number allowed."
        raise error("overflow", message, expr.place) from None
