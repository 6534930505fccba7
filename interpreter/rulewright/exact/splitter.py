"""Runs statements over weighted worlds. Those that roll nothing go straight to the evaluator."""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from rulewright.dice.notation import Dice
from rulewright.dice.odds import pools, totals
from rulewright.evaluator.columns import Column, Number, array_of, column_of, dtype_for
from rulewright.evaluator.grouping import Groups, grouped
from rulewright.evaluator.machine import Machine, dice_for
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.chain import Chain
from rulewright.exact.plan import Plan
from rulewright.exact.tables import ORIGIN, OutOfTime, Table, counting, joined, one_in, stacked, taken
from rulewright.program import code
from rulewright.program.code import Block, Sizes, Variable
from rulewright.program.effects import Cells, Effects

# A run of statements with this few distinct inputs is always worth doing apart, and remembering.
_FEW_KEYS = 64


class Splitter:
    def __init__(
        self,
        sizes: Sizes,
        fractions: bool,
        seconds: float,
        averager: Callable[[code.Average, Worlds], Sequence[Number]],
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self.effects = Effects(sizes, scratch=True)
        self.machine = Machine(self.effects, None, averager)
        self.machine.on_long_run = self.check_time
        self.fractions = fractions
        self.seconds = seconds
        self.deadline = time.perf_counter() + seconds
        self.progress = progress
        # The share of an open-ended loop that was cut off, and the rolls that were.
        self.cut_off = 0.0
        self.exploding: set[code.Roll] = set()
        # Kept from one run of a loop to the next, so that its plans are too.
        self.rewritten: dict[code.Loop, code.Loop] = {}
        self.entries: dict[code.Loop, Variable] = {}
        self._plans: dict[Hashable, tuple[Block, Plan]] = {}
        self._remembered: dict[Hashable, Table] = {}

    def table(self, cells: Mapping[Variable, Number], weights: Any, denominator: int = 1) -> Table:
        if not self.fractions:
            return Table(cells, np.asarray(weights, float))
        return Table(cells, np.fromiter(map(int, weights), object, len(weights)), one_in(denominator))

    def check_time(self, more: float = 0.0) -> None:
        if time.perf_counter() + more > self.deadline:
            raise OutOfTime(f"they would take more than {self.seconds:g} seconds")

    def run(self, block: Block, table: Table, live: Cells) -> Table:
        """The worlds that `block` leads to, not yet merged."""
        key = id(block), frozenset(live)
        if key not in self._plans:
            self._plans[key] = block, Plan(block, live, self.effects)
        plan = self._plans[key][1]
        return self._steps(plan, 0, len(plan.statements), table, merged=True)

    def _steps(self, plan: Plan, start: int, stop: int, table: Table, merged: bool) -> Table:
        at = start
        while at < stop:
            if not plan.effects[at].rolls:
                self.machine.passes = 0
                self.machine.step(plan.statements[at])(table.worlds)
                at, merged = at + 1, False
                if len(table) > 50_000:
                    self.check_time()
                    table = self._lightened(plan, at, table)
                continue
            self.check_time()
            if not merged and len(table) > 1:
                table = table.merged(plan.live[at])
            end, keys = self._independent_run(plan, at, stop, table)
            if keys:
                table = self._factored(plan, at, end, table, keys)
            else:
                table, end = self._rolling(plan.statements[at], table, plan.live[at + 1]), at + 1
            at, merged = end, False
        return table

    def _lightened(self, plan: Plan, at: int, table: Table) -> Table:
        """Frees what a large table no longer needs, and merges it before costly work."""
        if at < len(plan.effects) and plan.effects[at].cost > 400 and not plan.effects[at].rolls:
            return table.merged(plan.live[at])
        return Table(table.cells(plan.live[at]), table.weights, table.unit)

    def _independent_run(self, plan: Plan, start: int, stop: int, table: Table) -> tuple[int, Groups | None]:
        """The longest run of statements whose inputs take far fewer values than there are worlds."""
        size, worlds = len(table), table.worlds
        keys, seen = grouped([], size), set[Variable]()
        keyed, is_overwritten = set[Variable](), False
        for at in range(start, stop) if size > 1 else []:
            effect = plan.effects[at]
            # Worlds that began apart may now be alike, and should merge before they multiply.
            if is_overwritten and effect.rolls:
                return at, keys
            # A cell that is only sometimes written carries its old value through.
            inputs = (
                effect.reads
                if effect.writes is effect.kills
                else effect.reads | ((effect.writes - effect.kills) & plan.live[at + 1])
            )
            varying = [cell for cell in inputs if cell not in seen and type(worlds[cell]) is Column]
            if varying:
                finer = grouped([worlds[cell] for cell in varying], size, keys)
                count = len(finer.rows)
                # Worlds of different keys cannot merge inside the run, so many keys do more harm than good.
                if count * 2 > size or (
                    at > start and count > len(keys.rows) and count > _FEW_KEYS and count * 6 > size
                ):
                    return at, keys if at > start else None
                keys = finer
            seen.update(inputs, effect.writes)
            keyed.update(varying)
            is_overwritten |= not keyed.isdisjoint(effect.writes)
        return stop, keys if size > 1 else None

    def _factored(self, plan: Plan, start: int, stop: int, table: Table, keys: Groups) -> Table:
        """Runs the statements once for each distinct input, and joins their outcomes back."""
        written: set[Variable] = set()
        reads: set[Variable] = set()
        for effect in plan.effects[start:stop]:
            reads |= effect.reads
            written |= effect.writes
        live, count = plan.live[stop], len(keys.rows)
        needed = (reads | written) & plan.live[start]
        inputs = taken({cell: value for cell, value in table.worlds.items() if cell in needed}, keys.rows)
        memo = None
        if count <= _FEW_KEYS:
            spelt = (
                (cell, (each.data.itemsize, each.data.tobytes()) if type(each) is Column else each)
                for cell, each in inputs.items()
            )
            memo = plan, start, stop, count, frozenset(spelt)
        outcomes = self._remembered.get(memo)
        if outcomes is None:
            apart = self.table(inputs | {ORIGIN: counting(0, count)}, np.ones(count))
            outcomes = self._steps(plan, start, stop, apart, merged=True).merged(written & live)
            if memo and len(outcomes) < 100_000 and len(self._remembered) < 500:
                self._remembered[memo] = outcomes
        return joined(table, keys, outcomes, written, live)

    def _rolling(self, statement: code.Statement, table: Table, live: Cells) -> Table:
        if isinstance(statement, code.Roll):
            return self._roll(statement, table, live)
        if isinstance(statement, code.Loop):
            return Chain(self, statement, live).run(table)
        if isinstance(statement, code.If):
            selector, cases = statement.test, {1: statement.then, 0: statement.otherwise}
        else:
            assert isinstance(statement, code.Switch)
            selector, cases = statement.value, statement.cases
        parts = self.split(table, selector, self.effects.of(statement).live_before(live))
        return stacked(
            [self.run(cases[key], part, live) if cases.get(key) else part for key, part in parts.items()],
            live,
        )

    def split(self, table: Table, selector: code.Expr, live: Cells) -> dict[int, Table]:
        value = self.machine.getter(selector)(table.worlds)
        if not isinstance(value, Column):
            return {value: table}
        value.tighten()
        if value.low == value.high:
            return {value.low: table}
        keys = (value.low, value.high) if value.high - value.low == 1 else np.unique(value.data).tolist()
        return {key: table.rows((value.data == key).nonzero()[0], live) for key in keys}

    def _roll(self, roll: code.Roll, table: Table, live: Cells) -> Table:
        inputs = {name: self.machine.getter(each)(table.worlds) for name, each in roll.inputs.items()}
        keys, cells = grouped(inputs.values(), len(table)), self.effects.cells(roll.target)
        parts = []
        for origin, row in enumerate(keys.rows):
            dice = dice_for(
                roll, {name: int(array_of(each, len(table))[row]) for name, each in inputs.items()}
            )
            parts.append(self._outcomes(roll, dice, cells))
            parts[-1].worlds[ORIGIN] = origin
        return joined(table, keys, stacked(parts, set(cells)), set(cells), live)

    def _outcomes(self, roll: code.Roll, dice: Dice, cells: list[Variable]) -> Table:
        if roll.target.shape:
            counts, weights, denominator = pools(dice, self.fractions)
            faces = enumerate(cells, dice.faces[0])
            values = {cell: column_of(counts[face]) if face in counts else 0 for face, cell in faces}
            return self.table(values, weights, denominator)
        if dice.explode:
            self.exploding.add(roll)
        low, weights, denominator = totals(dice, self.fractions)
        (possible,) = weights.nonzero()
        first, last = low + int(possible[0]), low + int(possible[-1])
        total = (
            Column((possible + low).astype(dtype_for(first, last)), first, last) if first < last else first
        )
        return self.table({cells[0]: total}, weights.take(possible), denominator)
