"""A batch of worlds: the value of each cell in each, and which of them the running branch concerns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.evaluator.columns import Column, Number, array_of, bounds, column_of, dtype_for
from rulewright.program.code import Variable

Rows = NDArray[np.intp]


class Worlds(dict[Variable, Number]):
    """Maps cells to values. A cell never written is 0.

    A branch that many worlds take runs in all of them under a `mask`, since arithmetic on a whole
    column is twenty times faster than gathering from it. One that few take runs in a narrower batch,
    which gathers each cell from its parent when it first reads it.
    """

    __slots__ = ("active", "gathered", "mask", "parent", "rows", "size")

    def __init__(self, cells: Mapping[Variable, Number], size: int) -> None:
        super().__init__(cells)
        self.size = self.active = size
        self.mask: Column | None = None
        self.parent: Worlds | None = None
        self.rows: Rows | None = None
        self.gathered: dict[Variable, Number] = {}

    def __missing__(self, cell: Variable) -> Number:
        if self.parent is None or self.rows is None:
            return 0
        value = self.parent[cell]
        if type(value) is Column:
            value = self.gathered[cell] = column_of(value.data.take(self.rows))
        self[cell] = value
        return value

    def narrowed(self, mask: Column) -> Worlds:
        rows = np.flatnonzero(mask.data.view(np.bool_) if mask.data.itemsize == 1 else mask.data)
        child = Worlds({}, len(rows))
        child.parent, child.rows = self, rows
        return child

    def rejoin(self, child: Worlds, written: Iterable[Variable]) -> None:
        assert child.rows is not None
        for cell in written:
            new = child.get(cell)
            if new is not None and new != child.gathered.get(cell) and (old := self[cell]) != new:
                self[cell] = scattered(old, self.size, child.rows, new)

    def simplify(self, cells: Iterable[Variable]) -> None:
        """Turns columns that now hold one value, such as emptied records, back into plain numbers."""
        for cell in cells:
            value = self.get(cell)
            if type(value) is Column:
                value.tighten()
                if value.low == value.high:
                    self[cell] = value.low

    def where_active(self, value: Number) -> NDArray[Any]:
        data = array_of(value, self.size)
        return data if self.mask is None else data[self.mask.data.astype(np.bool_)]

    def settled(self, value: Number) -> Number:
        """The value as one number, if all active worlds agree on it."""
        if type(value) is not Column:
            return value
        if self.mask is None:
            return column_of(value.data)
        first = int(value.data[self.mask.data.argmax()])
        return value if np.count_nonzero((value.data != first).view(np.int8) & self.mask.data) else first


def scattered(old: Number, size: int, rows: Rows, new: Number) -> Column:
    (old_low, old_high), (new_low, new_high) = bounds(old), bounds(new)
    low, high = min(old_low, new_low), max(old_high, new_high)
    data = array_of(old, size).astype(dtype_for(low, high))
    data[rows] = new.data if type(new) is Column else new
    return Column(data, low, high)
