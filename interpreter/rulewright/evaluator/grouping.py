"""Finds the worlds that agree on some columns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.evaluator.columns import Column, Number


class Groups(NamedTuple):
    of_row: NDArray[np.intp]  # each row's group
    rows: NDArray[np.intp]  # one row from each group


def _ranked(keys: NDArray[Any], span: int) -> Groups:
    size = len(keys)
    if span > 6 * size + 4096:
        bits = size.bit_length()
        if span < 1 << (62 - bits):
            # A plain sort is several times faster than an argsort, so each key carries its row.
            ordered = np.left_shift(keys, bits, dtype=np.int64)
            ordered |= np.arange(size)
            ordered.sort()
            order = ordered & ((1 << bits) - 1)
            ordered >>= bits
        else:
            order = np.argsort(keys)
            ordered = keys.take(order)
        starts = np.empty(size, np.bool_)
        starts[0] = True
        np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
        of_row = np.empty(size, np.intp)
        (firsts,) = starts.nonzero()
        of_row[order] = np.arange(len(firsts)).repeat(np.diff(firsts, append=size))
        return Groups(of_row, order.take(firsts))
    keys = keys.astype(np.intp, copy=False)
    seen = np.full(span, -1, np.intp)
    seen[keys] = np.arange(size)
    present = (seen >= 0).nonzero()[0]
    rows = seen.take(present)
    if len(present) == span:
        return Groups(keys, rows)
    seen[present] = np.arange(len(present))
    return Groups(seen.take(keys), rows)


def grouped(values: Iterable[Number], size: int, within: Groups | None = None) -> Groups:
    """Packs the columns into one key, renumbering whenever it would pass 62 bits."""
    keys: NDArray[Any] | None = within.of_row if within and len(within.rows) > 1 else None
    span, packed = (len(within.rows) if within else 1), False
    seen = set()
    for column in values:
        if type(column) is not Column or id(column) in seen:
            continue
        seen.add(id(column))
        column.tighten()
        width, data = column.high - column.low + 1, column.data
        if width == 1:
            continue
        if width > 2**31:
            data, rows = _ranked(data, 2**63)
            width = len(rows)
        elif column.low:
            data = np.subtract(data, column.low, dtype=data.dtype if width < 128 else np.int64)
        if keys is not None and span * width >= 2**62:
            keys, rows = _ranked(keys, span)
            span = len(rows)
        span, packed = span * width, True
        if keys is None:
            keys = data
        else:
            keys = np.multiply(keys, width, dtype=np.int32 if span < 2**31 else np.int64, casting="unsafe")
            np.add(keys, data, out=keys, casting="unsafe")
    if keys is None:
        return Groups(np.zeros(size, np.intp), np.zeros(1, np.intp))
    return within if within and not packed else _ranked(keys, span)
