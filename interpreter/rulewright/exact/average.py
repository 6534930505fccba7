"""`average(...)` in any mode: exact odds of a small piece of the rules, once for each distinct input."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from rulewright import limits
from rulewright.diagnostics import error
from rulewright.dice.odds import OverBudget
from rulewright.evaluator.columns import Column, Number, array_of, column_of
from rulewright.evaluator.grouping import grouped
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.splitter import Splitter
from rulewright.exact.tables import Table
from rulewright.program.code import Average, Sizes, Variable
from rulewright.program.effects import Effects

# Keeps products of two averages inside 64 bits. It also recovers the exact mean of exploding dice.
_FINEST = 10**6


class Averager:
    def __init__(self, sizes: Sizes) -> None:
        self.effects = Effects(sizes)
        self._inputs: dict[Average, list[Variable]] = {}
        self._means: dict[tuple[object, ...], tuple[int, int]] = {}

    def __call__(self, average: Average, worlds: Worlds) -> Sequence[Number]:
        inputs = self._inputs.get(average) or self._inputs.setdefault(
            average, list(self.effects.of(average).reads)
        )
        values = [worlds.settled(worlds[cell]) for cell in inputs]
        if not any(type(each) is Column for each in values):
            return self._mean(average, inputs, values)
        groups = grouped(values, worlds.size)
        wanted = (
            set(groups.of_row[worlds.mask.data != 0].tolist()) if worlds.mask else range(len(groups.rows))
        )
        rows = np.array([array_of(each, worlds.size).take(groups.rows) for each in values]).T.tolist()
        means = np.array(
            [self._mean(average, inputs, row) if at in wanted else (0, 1) for at, row in enumerate(rows)]
        )
        return [column_of(part.take(groups.of_row)) for part in means.T]

    def _mean(self, average: Average, inputs: list[Variable], values: Sequence[Number]) -> tuple[int, int]:
        key = average, *values
        if key not in self._means:
            splitter = Splitter(self.effects.sizes, False, limits.EXACT_SECONDS, self)
            start = Table(dict(zip(inputs, values, strict=True)), np.ones(1))
            try:
                table = splitter.run(average.body, start, self.effects.reads(average.top, average.bottom))
            except OverBudget as problem:
                raise error("limit", f"This cannot be averaged: {problem}.", average.place) from None
            top, bottom = (
                array_of(splitter.machine.getter(each)(table.worlds), len(table))
                for each in (average.top, average.bottom)
            )
            mean = float(table.weights @ (top / bottom))
            self._means[key] = Fraction(mean).limit_denominator(_FINEST).as_integer_ratio()
        return self._means[key]
