"""The exact odds of a program's results."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rulewright.dice.odds import TAIL
from rulewright.evaluator.columns import array_of
from rulewright.evaluator.grouping import grouped
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.average import Averager
from rulewright.exact.splitter import Splitter
from rulewright.exact.tables import Weights, summed
from rulewright.program.code import Block, Variable
from rulewright.program.model import Program

# For each result, the weight of each of its values, in the numbers of the core language.
Tallies = dict[str, dict[tuple[int, ...], Any]]


class Solution(NamedTuple):
    tallies: Tallies
    left_out: float


def tallied(program: Program, worlds: Worlds, weights: Weights | None) -> Tallies:
    """Without `weights`, counts worlds."""
    tallies = {}
    for name, result in program.results.items():
        parts = [worlds[part] for part in result.parts if isinstance(part, Variable)]
        groups = grouped(parts, worlds.size)
        values = zip(*(array_of(part, worlds.size).take(groups.rows).tolist() for part in parts), strict=True)
        sums = (
            np.bincount(groups.of_row)
            if weights is None
            else summed(groups.of_row, weights, len(groups.rows))
        )
        tallies[name] = dict(zip(values, sums.tolist(), strict=True))
    return tallies


def solve(
    program: Program,
    play: Block,
    fractions: bool,
    seconds: float,
    progress: Callable[[int], None] | None = None,
) -> Solution:
    splitter = Splitter(program.sizes, fractions, seconds, Averager(program.sizes), progress)
    live = splitter.effects.reads(*(part for result in program.results.values() for part in result.parts))
    table = splitter.run(play, splitter.table(program.state, [1]), live)
    return Solution(
        tallied(program, table.worlds, table.chances), splitter.cut_off + TAIL * len(splitter.exploding)
    )
