"""Weighted worlds, and how they are merged, split and joined. Weights are floats or exact fractions."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright import limits
from rulewright.dice.odds import OverBudget
from rulewright.evaluator.columns import Column, Number, array_of, bounds, dtype_for
from rulewright.evaluator.grouping import Groups, grouped
from rulewright.evaluator.worlds import Rows, Worlds
from rulewright.program.code import Variable

# Which starting row a world came from. Worlds of different origins never merge.
ORIGIN = Variable("origin")
Weights = NDArray[Any]


class OutOfTime(OverBudget):
    """Unlike a step that is too large, this cannot be helped by working in smaller batches."""


class Table:
    """Exact weights count in one `unit`, since reducing each fraction would take most of the time."""

    __slots__ = ("unit", "weights", "worlds")

    def __init__(self, cells: Mapping[Variable, Number], weights: Weights, unit: Any = 1) -> None:
        self.worlds = Worlds(cells, len(weights))
        self.weights = weights
        self.unit = unit

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def chances(self) -> Weights:
        return self.weights if type(self.unit) is int else self.weights * self.unit

    def cells(self, live: Set[Variable]) -> dict[Variable, Number]:
        return {cell: value for cell, value in self.worlds.items() if cell in live or cell is ORIGIN}

    def rows(self, rows: Rows, live: Set[Variable]) -> Table:
        return Table(taken(self.cells(live), rows), self.weights.take(rows), self.unit)

    def merged(self, live: Set[Variable]) -> Table:
        """Sorted by origin."""
        cells = self.cells(live)
        if len(self) == 1:
            return Table(taken(cells, np.zeros(1, np.intp)), self.weights, self.unit)
        groups = grouped([cells.get(ORIGIN, 0), *cells.values()], len(self))
        weights = summed(groups.of_row, self.weights, len(groups.rows))
        return Table(taken(cells, groups.rows), weights, self.unit)


def taken(cells: Mapping[Variable, Number], rows: Rows) -> dict[Variable, Number]:
    if len(rows) == 1:
        return {
            cell: value.data.item(rows[0]) if type(value) is Column else value
            for cell, value in cells.items()
        }
    copies = {id(value): value for value in cells.values() if type(value) is Column}
    gathered = {key: each.low if each.low == each.high else each.take(rows) for key, each in copies.items()}
    return {cell: gathered[id(value)] if type(value) is Column else value for cell, value in cells.items()}


def summed(groups: NDArray[Any], weights: Weights, size: int) -> Weights:
    if weights.dtype != object:
        return np.bincount(groups, weights, size)
    sums = np.zeros(size, object)
    np.add.at(sums, groups, weights)
    return sums


def counting(start: int, stop: int) -> Number:
    return (
        Column(np.arange(start, stop, dtype=dtype_for(start, stop)), start, stop - 1)
        if stop > start + 1
        else start
    )


def runs(starts: Rows, lengths: Rows) -> Rows:
    """The positions `start, start + 1, ...` of each run, end to end."""
    ends = lengths.cumsum()
    positions: Rows = np.repeat(starts - ends + lengths, lengths)
    positions += np.arange(len(positions))
    return positions


def stacked(tables: Sequence[Table], live: Set[Variable]) -> Table:
    if len(tables) == 1:
        return tables[0]
    cells: dict[Variable, Number] = {}
    for cell in {cell: None for table in tables for cell in table.cells(live)}:
        values = [table.worlds[cell] for table in tables]
        low, high = min(bounds(each)[0] for each in values), max(bounds(each)[1] for each in values)
        if low == high:
            cells[cell] = low
        else:
            parts = [array_of(value, len(table)) for value, table in zip(values, tables, strict=True)]
            cells[cell] = Column(
                np.concatenate(parts, dtype=dtype_for(low, high), casting="unsafe"), low, high
            )
    if all(type(table.unit) is int for table in tables):
        return Table(cells, np.concatenate([table.weights for table in tables]))
    common = math.lcm(*(int(table.unit.denominator) for table in tables))
    scaled = (_times(table.weights, int(table.unit * common)) for table in tables)
    return Table(cells, np.concatenate(list(scaled)), one_in(common))


def _times(weights: Weights, factor: int) -> Weights:
    return weights if factor == 1 else weights * factor


def one_in(denominator: int) -> Any:
    from gmpy2 import mpq

    return mpq(1, denominator)


def check_size(rows: int, values: Iterable[Number], weights: Weights) -> None:
    """Called before the rows are made."""
    width = sum(each.data.itemsize for each in values if type(each) is Column) + (
        120 if weights.dtype == object else 24
    )
    if rows > limits.EXACT_WORLDS or rows * width > limits.EXACT_BYTES:
        raise OverBudget(f"one step has {rows:,} cases")


def joined(table: Table, keys: Groups, outcomes: Table, written: Set[Variable], live: Set[Variable]) -> Table:
    """Splits each row by the `outcomes`, sorted by origin, whose origin is its group among `keys`."""
    kept = {cell: value for cell, value in table.cells(live).items() if cell not in written}
    added = {cell: value for cell, value in outcomes.worlds.items() if cell in written and cell in live}
    unit = table.unit * outcomes.unit
    if len(keys.rows) == 1:
        size = len(outcomes)
        check_size(len(table) * size, [*kept.values(), *added.values()], table.weights)
        cells = _spread(kept, lambda data: data.repeat(size)) | _spread(
            added, lambda data: _tiled(data, len(table))
        )
        return Table(cells, np.multiply.outer(table.weights, outcomes.weights).ravel(), unit)
    origins = array_of(outcomes.worlds[ORIGIN], len(outcomes))
    counts = np.bincount(origins, minlength=len(keys.rows))
    lengths = counts.take(keys.of_row)
    size = int(lengths.sum())
    if size > 20_000 and table.weights.dtype != object:
        rest, ends = grouped(kept.values(), len(table)), grouped(added.values(), len(outcomes))
        r, k, e = len(rest.rows), len(keys.rows), len(ends.rows)
        # When the key is not needed afterwards, splitting and then merging is a product of matrices.
        if r * e < size and max(r * k, k * e) < min(size, limits.EXACT_WORLDS) and r * k * e < 200 * size:
            check_size(r * e, [*kept.values(), *added.values()], table.weights)
            before = summed(rest.of_row * k + keys.of_row, table.weights, r * k).reshape(r, k)
            chances = summed(origins.astype(np.intp) * e + ends.of_row, outcomes.weights, k * e).reshape(k, e)
            product = before @ chances
            left, right = product.nonzero()
            return Table(
                taken(kept, rest.rows.take(left)) | taken(added, ends.rows.take(right)), product[left, right]
            )
    check_size(size, [*kept.values(), *added.values()], table.weights)
    right = runs((counts.cumsum() - counts).take(keys.of_row), lengths)
    cells = _spread(kept, lambda data: data.repeat(lengths)) | taken(added, right)
    return Table(cells, table.weights.repeat(lengths) * outcomes.weights.take(right), unit)


def _tiled(data: NDArray[Any], times: int) -> NDArray[Any]:
    return data if times == 1 else data[None].repeat(times, 0).ravel()


def _spread(cells: dict[Variable, Number], spread: Any) -> dict[Variable, Number]:
    copies = {id(each): each for each in cells.values() if type(each) is Column}
    made = {key: Column(spread(each.data), each.low, each.high) for key, each in copies.items()}
    return {cell: made[id(value)] if type(value) is Column else value for cell, value in cells.items()}
