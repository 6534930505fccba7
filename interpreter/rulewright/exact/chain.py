"""A loop as a Markov chain over what is live between passes. Each state is played out once."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from rulewright import limits
from rulewright.diagnostics import RulesError
from rulewright.dice.odds import OverBudget
from rulewright.evaluator.columns import Column, Number, array_of, column_of, select
from rulewright.evaluator.grouping import grouped
from rulewright.evaluator.machine import Machine, endless
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.census import states_at_least
from rulewright.exact.flow import Edges, NoWayOut, visits
from rulewright.exact.tables import ORIGIN, OutOfTime, Table, Weights, counting, stacked, summed, taken
from rulewright.program import code
from rulewright.program.code import Block, Variable, op
from rulewright.program.effects import Cells, Effects

# States played out together, at first. It shrinks whenever a step proves too large.
_BATCH = 4_096
# An open-ended loop this deep is checked for whether the rest is negligible. Fractions wait longer,
# so that a long but finite fight stays exact.
_DEEP = {False: 256, True: 1_024}
_MOST_EDGES = 25_000_000
# A counted loop with passes this costly is sampled first. Times its states, a second buys at most this much.
_COSTLY = 3_000
_WORK_A_SECOND = 3e9
_GOING = Variable("going")


class Runner(Protocol):
    effects: Effects
    machine: Machine
    fractions: bool
    seconds: float
    cut_off: float
    rewritten: dict[code.Loop, code.Loop]
    entries: dict[code.Loop, Variable]
    progress: Callable[[int], None] | None

    def run(self, block: Block, table: Table, live: Cells) -> Table: ...
    def split(self, table: Table, selector: code.Expr, live: Cells) -> dict[int, Table]: ...
    def table(self, cells: Mapping[Variable, Number], weights: Any) -> Table: ...
    def check_time(self, more: float = 0.0) -> None: ...


def _counting_by_hand(loop: code.Loop) -> code.Loop:
    """The same loop with its count as ordinary state, for when its passes are not all alike."""
    going = Variable("going")
    within = 1 if loop.limit is None else op("<", loop.counter, loop.limit)
    test: Block = [
        code.Set(going, 0, True),
        code.If(within, [*loop.test, code.Set(going, loop.going, False)], []),
    ]
    body = [code.Set(loop.counter, op("+", loop.counter, 1), False), *loop.body]
    return code.Loop(test, going, body, Variable("unused"), None, loop.place)


class Chain:
    def __init__(self, runner: Runner, loop: code.Loop, live: Cells) -> None:
        self.runner = runner
        self.loop = loop
        self.live = live
        # The caller's origin, while ORIGIN numbers the states.
        self.entry = runner.entries.setdefault(loop, Variable("entry"))
        self.numbers: dict[bytes, int] = {}
        self.states: list[NDArray[np.int64]] = []
        self.edges: list[Edges] = []
        self.edge_count = 0
        self.exits: list[Table] = []

    def run(self, table: Table) -> Table:
        runner, loop = self.runner, self.loop
        limit = None if loop.limit is None else runner.machine.getter(loop.limit)(table.worlds)
        limit = column_of(limit.data) if isinstance(limit, Column) else limit
        if isinstance(limit, Column) or loop.counter in runner.effects.of_pass(loop).reads:
            table.worlds[loop.counter] = 0
            loop, limit = runner.rewritten.setdefault(loop, _counting_by_hand(loop)), None
            self.loop = loop
        turn = runner.effects.of_pass(loop)
        counted = loop.counter in self.live
        self.after = (set(self.live) | {self.entry}) - {loop.counter}
        self.between = self.after | turn.reads
        table.worlds[self.entry] = table.worlds[ORIGIN]
        self.moving = [
            cell for cell in self.between if cell in turn.writes or type(table.worlds[cell]) is Column
        ]
        self.moving = self.moving or [self.entry]
        self.steady = {cell: table.worlds[cell] for cell in self.between.difference(self.moving)}
        if turn.cost > _COSTLY and not loop.counter.local:
            states = states_at_least(runner.machine, loop, table, self.moving, limit)
            if states * turn.cost > runner.seconds * _WORK_A_SECOND:
                raise OutOfTime(f"its {float(f'{states:.1g}'):,.0f} or more states would take too long")
        test = runner.effects.of_block(loop.test)
        # A plain test is applied on arrival, so that all the ways to be dead can be one state.
        self.tests_early = not (test.rolls or test.checks) and test.writes.isdisjoint(self.between)
        self.tests_early &= any(cell not in self.after for cell in self.moving)
        self.moving += [_GOING] if self.tests_early else []
        start, chances = self._numbered(table), table.chances
        try:
            self._explore(start, chances, limit)
            mass = summed(start, chances, len(self.numbers))
            result = self._at_once(mass) if limit is None and not counted else self._pass_by_pass(mass, limit)
        except NoWayOut:
            raise endless(loop.place, limits.PASSES) from None
        result.worlds[ORIGIN] = result.worlds.pop(self.entry, 0)
        return result

    def _numbered(self, table: Table) -> NDArray[np.intp]:
        """Each row's state, numbering those that are new."""
        values = [table.worlds[cell] for cell in self.moving]
        groups = grouped(values, len(table))
        cells = taken(dict(zip(self.moving, values, strict=True)), groups.rows)
        if self.tests_early:
            worlds = Worlds(self.steady | cells, len(groups.rows))
            self.runner.machine.passes = 0
            for statement in self.loop.test:
                self.runner.machine.step(statement)(worlds)
            going = cells[_GOING] = self.runner.machine.getter(self.loop.going)(worlds)
            cells |= {cell: select(going, each, 0) for cell, each in cells.items() if cell not in self.after}
        distinct = np.empty((len(groups.rows), len(values)), np.int64)
        for position, value in enumerate(cells.values()):
            distinct[:, position] = value.data if isinstance(value, Column) else value
        numbers, known = self.numbers, len(self.numbers)
        keys = distinct.view(f"V{8 * len(values)}").ravel().tolist()
        found = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
        if len(numbers) > known:
            rows = np.empty(len(numbers), np.intp)
            rows[found] = np.arange(len(found))
            self.states.append(distinct.take(rows[known:], 0))
        if len(numbers) > limits.EXACT_STATES or len(numbers) * len(values) * 20 > limits.EXACT_BYTES:
            raise OutOfTime(f"the fight can be in more than {len(numbers):,} states")
        return found.take(groups.of_row)

    def _cells_of(self, states: NDArray[np.int64]) -> dict[Variable, Number]:
        return self.steady | {cell: column_of(states[:, at]) for at, cell in enumerate(self.moving)}

    def _explore(self, start: NDArray[np.intp], weights: Weights, limit: int | None) -> None:
        runner, began = self.runner, time.perf_counter()
        done = depth = layers = 0
        batch, deep = _BATCH, _DEEP[runner.fractions]
        while done < len(self.numbers) and (limit is None or depth < limit):
            if limit is None and depth == deep:
                if self._rest_is_negligible(start, weights, done):
                    break
                deep *= 2
            if depth > limits.PASSES:
                raise NoWayOut
            layer, layers, depth = np.concatenate(self.states[layers:]), len(self.states), depth + 1
            while len(layer):
                try:
                    self._play_out(layer[:batch], done)
                except RulesError:
                    # An overflow far out in an endless tail is no fault of the rules.
                    if limit is None and depth > 20 and self._rest_is_negligible(start, weights, done):
                        self.explored = done
                        return
                    raise
                except OverBudget as problem:
                    if isinstance(problem, OutOfTime) or min(batch, len(layer)) == 1:
                        raise
                    batch = (min(batch, len(layer)) + 3) // 4
                    continue
                done, layer = done + len(layer[:batch]), layer[batch:]
                batch = min(_BATCH, batch + batch // 4 + 1)
                if runner.progress:
                    runner.progress(len(self.numbers))
                # Give up early: once batches are full, the states still waiting will cost as much each.
                waiting = len(self.numbers) - done if limit is None or depth < limit else len(layer)
                runner.check_time((time.perf_counter() - began) / max(done, batch) * waiting / 2)
        self.explored = done

    def _rest_is_negligible(self, start: NDArray[np.intp], weights: Weights, explored: int) -> bool:
        mass = summed(start, weights, len(self.numbers))
        share = float(self._visits(mass, explored)[explored:].sum() / mass.sum())
        if share < limits.NEGLIGIBLE / 10:
            self.runner.cut_off += max(share, sys.float_info.min)
        return share < limits.NEGLIGIBLE / 10

    def _play_out(self, states: NDArray[np.int64], first: int) -> None:
        runner, loop = self.runner, self.loop
        table = runner.table(self._cells_of(states), np.ones(len(states)))
        table.worlds[ORIGIN] = counting(first, first + len(states))
        tested = runner.effects.of_block(loop.body).live_before(self.between) | self.after
        going = _GOING if self.tests_early else loop.going
        table = runner.run(loop.test, table, tested | runner.effects.reads(going))
        parts = runner.split(table, going, tested)
        if 1 in parts:
            moved = runner.run(loop.body, parts[1], self.between)
            if len(moved) > 500_000 and len(moved) > 2_000 * len(states):
                moved = moved.merged(self.between)
            sources = array_of(moved.worlds[ORIGIN], len(moved)).astype(np.int32)
            self.edges.append(Edges(sources, self._numbered(moved), moved.chances))
            self.edge_count += len(moved) * (8 if runner.fractions else 1)
            if self.edge_count > _MOST_EDGES:
                raise OutOfTime("the fight has too many ways from state to state")
        if 0 in parts:
            self.exits.append(parts[0])

    def _all_edges(self) -> Edges:
        if not self.edges:
            return Edges(np.zeros(0, np.intp), np.zeros(0, np.intp), self.runner.table({}, []).chances)
        self.edges = [Edges(*map(np.concatenate, zip(*self.edges, strict=True)))]
        return self.edges[0]

    def _visits(self, mass: Weights, explored: int) -> Weights:
        leaves = np.zeros(len(mass), np.bool_)
        leaves[explored:] = True
        for table in self.exits:
            leaves[array_of(table.worlds[ORIGIN], len(table))] = True
        return visits(mass, self._all_edges(), leaves, self.runner.check_time)

    def _at_once(self, mass: Weights) -> Table:
        seen = self._visits(mass, self.explored)
        exits = stacked(self.exits, self.after)
        exits.weights = exits.weights * seen.take(array_of(exits.worlds[ORIGIN], len(exits)))
        return exits

    def _pass_by_pass(self, mass: Weights, limit: int | None) -> Table:
        """Moves the probability along one pass at a time, since the number of passes matters."""
        if not self.exits and limit is None:
            raise NoWayOut
        edges, parts, whole = self._all_edges().combined(), [], mass.sum()
        if self.exits:
            exits = stacked(self.exits, self.after)
            cells = {cell: value for cell, value in exits.worlds.items() if cell in self.after}
            ends = grouped(cells.values(), len(exits))
            leaving = Edges(
                array_of(exits.worlds[ORIGIN], len(exits)).astype(np.intp), ends.of_row, exits.chances
            )
        left: list[Weights] = []
        while (limit is None or len(left) < limit) and mass.any():
            if limit is None and mass.sum() < limits.NEGLIGIBLE / 10 * whole:
                self.runner.cut_off += float(mass.sum() / whole)
                break
            if len(left) > limits.PASSES:
                raise NoWayOut
            self.runner.check_time()
            left.append(leaving.carry(mass, len(ends.rows)) if self.exits else mass[:0])
            mass = edges.carry(mass, len(mass))
        if left and (reached := np.array(left).nonzero())[0].size:
            counts = {self.loop.counter: column_of(reached[0])}
            parts.append(Table(taken(cells, ends.rows.take(reached[1])) | counts, np.array(left)[reached]))
        if limit is not None and mass.any():
            (unfinished,) = mass.nonzero()
            parts.append(Table(self._cells_of(np.concatenate(self.states)[unfinished]), mass[unfinished]))
            parts[-1].worlds[self.loop.counter] = max(limit, 0)
        return stacked(parts, {*self.after, self.loop.counter})
