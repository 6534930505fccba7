"""Arithmetic on one number per world.

A value that all worlds share is a plain int. Any other is a Column, which carries bounds on its
numbers. The bounds pick the narrowest integers that cannot wrap, and settle many comparisons with no
work. Columns are never changed in place, so cells share them freely.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulewright import limits
from rulewright.program.code import OPERATIONS

_I8, _I16, _I32, _I64 = (np.dtype(each) for each in (np.int8, np.int16, np.int32, np.int64))
# Past this many candidates, one gather beats a comparison and a blend for each.
_MOST_BLENDED = 5
_REMEMBERED_PICKS = 100


class Overflow(Exception):
    pass


class Column:
    __slots__ = ("_exact", "_index", "_matches", "_picks", "data", "high", "low")

    def __init__(self, data: NDArray[Any], low: int, high: int) -> None:
        self.data = data
        self.low = low
        self.high = high
        self._exact = False
        self._index: NDArray[np.intp] | None = None
        self._matches: dict[int, Number] | None = None
        self._picks: dict[tuple[Number, ...], Number] | None = None

    def tighten(self) -> None:
        """Bounds only widen through arithmetic, so look at the numbers before paying for wider ones."""
        if not self._exact:
            self.low, self.high = _extremes(self.data)
            self._exact = True

    def index(self) -> NDArray[np.intp]:
        if self._index is None:
            self._index = self.data.astype(np.intp)
        return self._index

    def matches(self, number: int) -> Number:
        if self._matches is None:
            self._matches = {}
        if number not in self._matches:
            self._matches[number] = equal(self, number)
        return self._matches[number]

    def picks(self, first: int, candidates: Sequence[Number]) -> Number:
        """Remembered, since rule after rule asks about the same fighter."""
        if self._picks is None or len(self._picks) > _REMEMBERED_PICKS:
            self._picks = {}
        key = first, *candidates
        found = self._picks.get(key)
        if found is None:
            found = self._picks[key] = pick(self, first, candidates)
        return found

    def take(self, rows: NDArray[np.intp]) -> Column:
        return Column(self.data.take(rows), self.low, self.high)


Number: TypeAlias = int | Column


def dtype_for(low: int, high: int) -> np.dtype[Any]:
    if low >= -128 and high <= 127:
        return _I8
    if low >= -32768 and high <= 32767:
        return _I16
    return _I32 if low >= -(2**31) and high < 2**31 else _I64


def _extremes(data: NDArray[Any]) -> tuple[int, int]:
    """Twice as fast as `min` and `max`, whose overhead is most of the work."""
    return int(data.item(data.argmin())), int(data.item(data.argmax()))


def column_of(data: NDArray[Any]) -> Number:
    low, high = _extremes(data)
    if low == high:
        return low
    column = Column(data.astype(dtype_for(low, high), copy=False), low, high)
    column._exact = True
    return column


def array_of(number: Number, worlds: int) -> NDArray[Any]:
    return number.data if isinstance(number, Column) else np.full(worlds, number, dtype_for(number, number))


def bounds(number: Number) -> tuple[int, int]:
    return (number.low, number.high) if isinstance(number, Column) else (number, number)


def _as(number: Number, dtype: np.dtype[Any]) -> Any:
    if type(number) is Column:
        return number.data if number.data.dtype is dtype else number.data.astype(dtype)
    return number


def _widening(
    function: Any, name: str, span: Callable[[int, int, int, int], tuple[int, int]]
) -> Callable[[Any, Any], Number]:
    scalar = OPERATIONS[name]
    neutral = 1 if name == "*" else 0

    def apply(a: Any, b: Any, tight: bool = False) -> Number:
        if type(b) is int:
            if type(a) is int:
                result = scalar(a, b)
                if -limits.LARGEST_NUMBER <= result <= limits.LARGEST_NUMBER:
                    return result
                raise Overflow
            if b == neutral:
                return a  # type: ignore[no-any-return]
            x, y, a_low, a_high, b_low, b_high, size = a.data, b, a.low, a.high, b, b, a.data.itemsize
        elif type(a) is int:
            if a == neutral and name != "-":
                return b  # type: ignore[no-any-return]
            x, y, a_low, a_high, b_low, b_high, size = a, b.data, a, a, b.low, b.high, b.data.itemsize
        else:
            x, y, a_low, a_high, b_low, b_high = a.data, b.data, a.low, a.high, b.low, b.high
            size = x.itemsize if x.itemsize == y.itemsize else 0
        low, high = span(a_low, a_high, b_low, b_high)
        if low == high and abs(low) <= limits.LARGEST_NUMBER:
            return low
        if (
            size == 1
            and low >= -128
            and high <= 127
            and a_low >= -128
            and a_high <= 127
            and b_low >= -128
            and b_high <= 127
        ):
            return Column(function(x, y), low, high)
        dtype = dtype_for(min(low, a_low, b_low), max(high, a_high, b_high))
        if not tight and (dtype.itemsize > size or dtype is _I64):
            for each in (a, b):
                if type(each) is Column:
                    each.tighten()
            return apply(a, b, True)
        if max(-low, high) > limits.LARGEST_NUMBER:
            exact = function(*(each.data.astype(object) if type(each) is Column else each for each in (a, b)))
            if max(-exact.min(), exact.max()) > limits.LARGEST_NUMBER:
                raise Overflow
            return column_of(exact)
        return Column(function(_as(a, dtype), _as(b, dtype)), low, high)

    return apply


def _product_span(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    if a >= 0 and c >= 0:
        return a * c, b * d
    corners = (a * c, a * d, b * c, b * d)
    return min(corners), max(corners)


add = _widening(np.add, "+", lambda a, b, c, d: (a + c, b + d))
subtract = _widening(np.subtract, "-", lambda a, b, c, d: (a - d, b - c))
multiply = _widening(np.multiply, "*", _product_span)


def _narrowed(data: NDArray[Any], low: int, high: int) -> Number:
    if low == high:
        return low
    return Column(data if data.itemsize == 1 else data.astype(dtype_for(low, high), copy=False), low, high)


def floor_divide(a: Any, b: Any) -> Number:
    if type(b) is int:
        if type(a) is int or b == 0:
            return a // b if b else 0
        low, high = sorted((a.low // b, a.high // b))
        return (
            a
            if b == 1
            else _narrowed(_as(a, dtype_for(min(a.low, b, low), max(a.high, b, high))) // b, low, high)
        )
    b.tighten()
    if b.low == b.high:
        return floor_divide(a, b.low)
    low, high = bounds(a)
    zero = equal(b, 0)
    divisor = add(b, zero)
    # Integer division by a column is not vectorised. Floats are, and are exact for numbers this small.
    if max(-low, high, -b.low, b.high) < 2**22:
        quotient = np.floor(
            np.divide(_as(a, np.dtype(np.float32)), _as(divisor, np.dtype(np.float32)), dtype=np.float32)
        )
    else:
        quotient = np.floor_divide(_as(a, _I64), _as(divisor, _I64))
    return select(zero, 0, column_of(quotient)) if np.ndim(quotient) else select(zero, 0, int(quotient))


def _extreme(function: Any, pick: Callable[[int, int], int]) -> Callable[[Any, Any], Number]:
    def apply(a: Any, b: Any) -> Number:
        if type(a) is int:
            if type(b) is int:
                return pick(a, b)
            a, b = b, a
        b_low, b_high = (b, b) if type(b) is int else (b.low, b.high)
        if a.high <= b_low or b_high <= a.low:
            return a if (a.high <= b_low) == (pick is min) else b  # type: ignore[no-any-return]
        if type(b) is int:
            # Against a plain number, NumPy takes a path that is ten times slower.
            other = np.empty_like(a.data)
            other.fill(b)
        else:
            other = b.data
        return _narrowed(function(a.data, other), pick(a.low, b_low), pick(a.high, b_high))

    return apply


def _truth(data: NDArray[np.bool_]) -> Column:
    return Column(data.view(_I8), 0, 1)


def less(a: Any, b: Any) -> Number:
    if type(a) is int:
        if type(b) is int:
            return 1 if a < b else 0
        return (
            1
            if a < b.low
            else 0
            if a >= b.high
            else b
            if a == 0 == b.low and b.high == 1 and b.data.itemsize == 1
            else _truth(a < b.data)
        )
    if type(b) is int:
        return 1 if a.high < b else 0 if a.low >= b else _truth(a.data < b)
    return 1 if a.high < b.low else 0 if a.low >= b.high else _truth(a.data < b.data)


def at_most(a: Any, b: Any) -> Number:
    if type(a) is int:
        return less(a - 1, b)
    if type(b) is int:
        return less(a, b + 1)
    return 1 if a.high <= b.low else 0 if a.low > b.high else _truth(a.data <= b.data)


def _sameness(function: Any, same: int) -> Callable[[Any, Any], Number]:
    def apply(a: Any, b: Any) -> Number:
        if type(a) is int:
            if type(b) is int:
                return same if a == b else 1 - same
            a, b = b, a
        if type(b) is int:
            return _truth(function(a.data, b)) if a.low <= b <= a.high else 1 - same
        if a is b:
            return same
        return _truth(function(a.data, b.data)) if a.low <= b.high and b.low <= a.high else 1 - same

    return apply


equal = _sameness(np.equal, 1)


def both(a: Any, b: Any) -> Number:
    if type(a) is int:
        return b if a else 0
    if type(b) is int:
        return a if b else 0
    return Column(a.data & b.data, 0, 1)


def either(a: Any, b: Any) -> Number:
    if type(a) is int:
        return 1 if a else b
    if type(b) is int:
        return 1 if b else a
    return Column(a.data | b.data, 0, 1)


def negation(a: Any) -> Number:
    return 1 - a if type(a) is int else Column(a.data ^ 1, 0, 1)


def select(test: Any, a: Any, b: Any) -> Number:
    """By arithmetic, which is forty times faster than `np.where`. Wrapping on the way cancels out."""
    if type(test) is int:
        return a if test else b  # type: ignore[no-any-return]
    if a is b:
        return a  # type: ignore[no-any-return]
    x: Any
    y: Any
    x, a_low, a_high = (a, a, a) if type(a) is int else (a.data, a.low, a.high)
    y, b_low, b_high = (b, b, b) if type(b) is int else (b.data, b.low, b.high)
    low, high = (a_low if a_low < b_low else b_low), (a_high if a_high > b_high else b_high)
    if low == high:
        return low
    dtype = _I8 if low >= -128 and high <= 127 else dtype_for(low, high)
    mask = test.data
    if mask.dtype is not dtype:
        mask = mask.astype(dtype)
    if type(a) is not int and x.dtype is not dtype:
        x = x.astype(dtype)
    if type(b) is not int and y.dtype is not dtype:
        y = y.astype(dtype)
    if type(b) is int:
        if b == 0:
            return Column(mask if type(a) is int and a == 1 else x * mask, low, high)
    elif type(a) is int and a == 1 and b_low >= 0 and b_high <= 1:
        return Column(y | mask, low, high)
    blend = x ^ y
    blend *= mask
    blend ^= y
    return Column(blend, low, high)


def _gcd(a: Any, b: Any) -> Number:
    if type(a) is int and type(b) is int:
        return OPERATIONS["gcd"](a, b)
    return column_of(np.gcd(_as(a, _I64), _as(b, _I64)))


def pick(index: Column, first: int, candidates: Sequence[Number]) -> Number:
    """`candidates[index - first]` in each world, or any candidate where that is out of range."""
    if len(candidates) == 2:
        return select(index.matches(first + 1), candidates[1], candidates[0])
    distinct = set(candidates)
    if len(distinct) == 1:
        return candidates[0]
    constants = [each for each in candidates if type(each) is int]
    columns = [each for each in distinct if isinstance(each, Column)]
    low = min([*constants, *(each.low for each in columns)])
    high = max([*constants, *(each.high for each in columns)])
    dtype, common = dtype_for(low, high), max(set(constants), key=constants.count, default=0)
    if not columns and len(constants) - constants.count(common) > _MOST_BLENDED:
        table = np.array([low] * first + constants, dtype)
        return Column(table.take(index.index(), mode="clip"), low, high)
    # Exactly one mask is set in each world, so the masked candidates combine with no blending.
    common = 0 if columns else common
    result: Any = None
    for position, candidate in enumerate(candidates, first):
        if candidate != common and (mask := index.matches(position)) != 0:
            term = _as(mask, dtype) * (_as(candidate, dtype) if columns else _as(candidate, dtype) ^ common)
            if result is None:
                result = term
            else:
                result |= term
    if not np.ndim(result):
        return int(result or 0) ^ common
    return Column(result ^ common if common else result, min(low, common), max(high, common))


APPLY: dict[str, Callable[..., Number]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "//": floor_divide,
    "min": _extreme(np.minimum, min),
    "max": _extreme(np.maximum, max),
    "gcd": _gcd,
    "<": less,
    "<=": at_most,
    "==": equal,
    "!=": _sameness(np.not_equal, 0),
    "and": both,
    "or": either,
    "not": negation,
    "select": select,
}
