"""Which cells a statement reads and writes. Pruning, narrowing and merging worlds all rest on this."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from rulewright.program import code
from rulewright.program.code import Block, Expr, Load, Op, Sizes, Statement, Variable, resolved

Cells = Set[Variable]
NO_CELLS: Cells = frozenset()


class Effect(NamedTuple):
    reads: Cells  # whose value on entry can matter
    writes: Cells
    kills: Cells  # written whatever happens
    rolls: bool = False
    checks: bool = False  # can stop the run
    cost: int = 1  # operations, roughly

    def live_before(self, live_after: Cells) -> Cells:
        return (live_after - self.kills) | self.reads


class Effects:
    """Works out effects for one size of scenario, remembering them.

    Cells that a block uses up by itself are left out of its writes, unless `scratch` asks for them.
    """

    def __init__(self, sizes: Sizes, scratch: bool = False) -> None:
        self.sizes = sizes
        self.scratch = scratch
        self._cells: dict[tuple[object, ...], list[Variable]] = {}
        self._known: dict[Statement | code.Procedure, Effect] = {}

    def cells(self, array: Variable, at: tuple[Expr, ...] = ()) -> list[Variable]:
        """The cells that `array[at]` might be."""
        key = array, *[each if type(each) is int else None for each in at]
        if key in self._cells:
            return self._cells[key]
        spans: list[Iterable[int]] = [range(resolved(size, self.sizes)) for size in array.shape]
        for axis, index in enumerate(at):
            if type(index) is int:
                spans[axis] = (index,)
        return self._cells.setdefault(key, [array.cell(index) for index in itertools.product(*spans)])

    def reads(self, *expressions: Expr | None) -> set[Variable]:
        found: set[Variable] = set()
        waiting = list(expressions)
        while waiting:
            expression = waiting.pop()
            if type(expression) is Variable:
                found.add(expression)
            elif type(expression) is Op:
                waiting += expression.operands
            elif type(expression) is Load:
                found.update(self.cells(*expression))
                waiting += expression.at
        return found

    def of(self, statement: Statement) -> Effect:
        key = statement.procedure if type(statement) is code.Call else statement
        effect = self._known.get(key)
        if effect is None:
            effect = self._known[key] = self._work_out(statement)
        return effect

    def of_block(self, block: Block) -> Effect:
        effect = in_sequence(self._in_runs(block))
        if self.scratch:
            return effect
        dropped = {cell for statement in block if type(statement) is code.Drop for cell in statement.cells}
        return effect._replace(writes=effect.writes - dropped, kills=effect.kills - dropped)

    def _in_runs(self, block: Block) -> Iterator[Effect]:
        """One effect for each run of plain assignments, which are most of a program."""
        reads, writes, cost = set[Variable](), set[Variable](), 0
        for statement in block:
            if type(statement) is code.Set and type(statement.target) is Variable:
                inputs = self.reads(statement.value)
                reads |= inputs - writes
                writes.add(statement.target)
                cost += len(inputs) or 1
            elif type(statement) is not code.Drop:
                yield from (Effect(reads, writes, writes, cost=cost), self.of(statement))
                reads, writes, cost = set(), set(), 0
        yield Effect(reads, writes, writes, cost=cost)

    def _work_out(self, statement: Statement) -> Effect:
        match statement:
            case code.Set(target=Variable() as target):
                reads, writes = self.reads(statement.value), {target}
                return Effect(reads, writes, writes, cost=len(reads) or 1)
            case code.Set(target=Load() as target):
                writes = set(self.cells(*target))
                sure = all(type(index) is int for index in target.at)
                reads = self.reads(statement.value, *target.at)
                return Effect(reads, writes, writes if sure else NO_CELLS, cost=3 * len(writes))
            case code.Clear():
                writes = set(self.cells(statement.array))
                return Effect(NO_CELLS, writes, writes)
            case code.Roll():
                writes = set(self.cells(statement.target))
                reads = self.reads(*statement.inputs.values())
                return Effect(reads, writes, writes, rolls=True, cost=30 * len(writes))
            case code.Check():
                return Effect(
                    self.reads(statement.failed, *statement.values), NO_CELLS, NO_CELLS, checks=True
                )
            case code.If():
                return self._one_of(statement.test, [statement.then, statement.otherwise])
            case code.Switch():
                return self._one_of(statement.value, [*statement.cases.values(), []])
            case code.Each():
                body, size = self.of_block(statement.body), resolved(statement.size, self.sizes)
                index = {statement.index}
                kills = body.kills | index if size else NO_CELLS
                return Effect(body.reads - index, body.writes | index, kills, *body[3:5], body.cost * size)
            case code.Loop():
                counter, turn = {statement.counter}, self.of_pass(statement)
                reads = set(turn.reads - counter) | self.reads(statement.limit)
                return Effect(reads, turn.writes | counter, counter, turn.rolls, True, turn.cost * 4)
            case code.Average():
                body, writes = self.of_block(statement.body), set(statement.targets)
                return Effect(
                    body.live_before(self.reads(statement.top, statement.bottom)), writes, writes, cost=50
                )
            case code.Call():
                body = self.of_block(statement.procedure.body)
                if self.scratch:
                    return body
                results = set(statement.procedure.results)
                writes = {cell for cell in body.writes if not cell.local or cell.array in results}
                return body._replace(writes=writes, kills=body.kills & writes)
            case code.Drop():
                return Effect(NO_CELLS, NO_CELLS, NO_CELLS, cost=0)
            case code.Note():
                return self.of_block(statement.body)
        assert isinstance(statement, code.Ask)
        return Effect(NO_CELLS, {statement.answer}, {statement.answer})

    def of_pass(self, loop: code.Loop) -> Effect:
        going = Effect(self.reads(loop.going), NO_CELLS, NO_CELLS)
        return in_sequence([self.of_block(loop.test), going, self.of_block(loop.body)])

    def _one_of(self, selector: Expr, blocks: list[Block]) -> Effect:
        branches = [self.of_block(block) for block in blocks]
        return Effect(
            self.reads(selector).union(*(branch.reads for branch in branches)),
            set().union(*(branch.writes for branch in branches)),
            set(branches[-1].kills).intersection(*(branch.kills for branch in branches)),
            any(branch.rolls for branch in branches),
            any(branch.checks for branch in branches),
            2 + sum(branch.cost for branch in branches),
        )


def in_sequence(effects: Iterable[Effect]) -> Effect:
    reads: set[Variable] = set()
    writes: set[Variable] = set()
    kills: set[Variable] = set()
    rolls = checks = False
    cost = 0
    for effect in effects:
        reads |= effect.reads - kills
        writes |= effect.writes
        kills |= effect.kills
        rolls, checks, cost = rolls or effect.rolls, checks or effect.checks, cost + effect.cost
    return Effect(reads, writes, kills, rolls, checks, cost)
