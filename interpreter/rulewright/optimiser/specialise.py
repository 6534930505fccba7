"""Runs a program as far as its scenario decides it, and writes down the rest.

Stats that no rule changes, options and policies fold away. Small procedures are inlined and small
loops unrolled, so that most reads name one cell. Short branches become arithmetic. Notes are dropped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from rulewright import limits
from rulewright.optimiser.knowledge import Atom, Knowledge, key_of
from rulewright.optimiser.survey import Survey
from rulewright.program import code
from rulewright.program.code import NONE, Block, Load, Op, Sizes, State, Variable, resolved
from rulewright.program.effects import Effects

# Each is a weight, in statements.
_INLINED = 250
_UNROLLED = 1_000
_FLATTENED = 14
# Growth stops here, so that the wait before the first fight stays a fraction of a second.
_FUEL = 40_000
# Copies of one procedure, each for its own constant arguments.
_VARIANTS = 8


class Specialiser:
    """With `exact` it unrolls and flattens more, which shows exact odds what each roll really depends on."""

    def __init__(self, play: Block, state: State, sizes: Sizes, exact: bool) -> None:
        self.play = play
        self.state = state
        self.exact = exact
        self.survey = Survey(sizes)
        self.effects = Effects(sizes)
        self.mutable = self.survey.of(play).written
        self.now = Knowledge(self.effects, state, self.mutable)
        self.fuel = _FUEL
        self._variants: dict[Hashable, tuple[code.Procedure, dict[Variable, int]]] = {}
        self._copies: Counter[code.Procedure] = Counter()

    def specialised(self) -> Block:
        for cell, value in self.state.items():
            if cell.array in self.mutable:
                self.now.learn(cell, value)
        self._run(self.play)
        return self.now.block

    def _run(self, block: Block) -> None:
        now = self.now
        self.fuel -= len(block)
        for statement in block:
            if type(statement) is code.Set:
                self._set(statement)
            elif type(statement) is code.Note:
                self._run(statement.body)
            elif type(statement) is code.If:
                self._if(statement)
            elif type(statement) is code.Call:
                self._call(statement.procedure)
            elif type(statement) is code.Each:
                self._each(statement)
            elif type(statement) is code.Switch:
                self._switch(statement)
            elif type(statement) is code.Loop:
                self._loop(statement)
            elif type(statement) is code.Clear:
                for cell in self.effects.cells(statement.array):
                    now.store(cell, 0, True)
            elif type(statement) is code.Check:
                self._check(statement, now.value(statement.failed), tuple(map(now.value, statement.values)))
            elif type(statement) is code.Roll:
                inputs: dict[str, code.Expr] = {
                    name: now.value(each) for name, each in statement.inputs.items()
                }
                now.block.append(
                    code.Roll(statement.target, statement.dice, inputs, statement.place, statement.pick)
                )
                now.forget_arrays([statement.target])
            elif type(statement) is code.Average:
                body: Block = []
                with now.branch(body) as stored:
                    self._run(statement.body)
                    mean = now.value(statement.top), now.value(statement.bottom)
                now.block.append(code.Average(statement.targets, body, *mean, statement.place))
                now.forget_cells({*stored, *statement.targets})
            elif type(statement) is code.Ask:
                now.store(statement.answer, NONE, True)

    def _check(self, check: code.Check, failed: Atom, values: tuple[code.Expr, ...]) -> None:
        if failed != 0:
            self.now.block.append(
                code.Check(failed, check.code, check.message, check.place, check.hint, values)
            )

    def _set(self, statement: code.Set) -> None:
        now, target = self.now, statement.target
        value = now.value(statement.value)
        if isinstance(target, Load):
            target = now.place(target)
        elif target.name is code.ONCE:
            return now.learn(target, value)
        if isinstance(target, Variable):
            now.store(target, value, statement.fresh)
        else:
            now.block.append(code.Set(target, value, statement.fresh))
            now.forget_cells(self.effects.cells(*target))

    def _branch(self, block: Block, given: Atom, equals: int, stored: set[Variable]) -> Block:
        written: Block = []
        if block:
            with self.now.branch(written, given, equals) as cells:
                self._run(block)
            stored |= cells
        return written

    def _if(self, statement: code.If) -> None:
        now = self.now
        test = now.value(statement.test)
        if isinstance(test, int):
            return self._run(statement.then if test else statement.otherwise)
        stored: set[Variable] = set()
        then = self._branch(statement.then, test, 1, stored)
        otherwise = self._branch(statement.otherwise, test, 0, stored)
        if _price(then) + _price(otherwise) <= _FLATTENED * (8 if self.exact else 1):
            self._flatten(then, test)
            self._flatten(otherwise, now.apply("not", test) if otherwise else 0)
        else:
            now.block.append(code.If(test, then, otherwise))
            now.forget_cells(stored)

    def _flatten(self, block: Block, test: Atom) -> None:
        """Does a branch's work in every world, and keeps it where `test` holds."""
        now, own = self.now, set()
        for statement in block:
            if isinstance(statement, code.Check):
                self._check(statement, now.apply("and", test, statement.failed), statement.values)  # type: ignore[arg-type]
                continue
            assert isinstance(statement, code.Set)
            target, value = statement.target, statement.value
            assert isinstance(target, Variable)
            if target in now.definitions:
                now.define(target, key_of(value))
                if isinstance(value, Variable) and now.known(value) is None:
                    now.learn(value, target)
                continue
            assert isinstance(value, int | Variable)
            if statement.fresh or target in own:
                own.add(target)
                now.store(target, value, True)
            else:
                now.store(target, now.apply("select", test, value, now.value(target)), False)

    def _switch(self, statement: code.Switch) -> None:
        value = self.now.value(statement.value)
        if isinstance(value, int):
            return self._run(statement.cases.get(value, []))
        stored: set[Variable] = set()
        cases = {key: self._branch(block, value, key, stored) for key, block in statement.cases.items()}
        self.now.block.append(code.Switch(value, cases))
        self.now.forget_cells(stored)

    def _unrolls(self, body: Block, times: int) -> bool:
        outline = self.survey.of(body)
        most = _UNROLLED * (20 if self.exact and outline.rolls else 3 if self.exact else 1)
        return times <= 1 or outline.weight * times <= min(most, self.fuel)

    def _each(self, statement: code.Each) -> None:
        size = resolved(statement.size, self.effects.sizes)
        # Unrolled passes are not counted, and would slip under the limit on steps.
        if code.certain_passes([statement], self.effects.sizes) > limits.STEPS:
            self.fuel = 0
        if self._unrolls(statement.body, size):
            for position in range(size):
                self.now.store(statement.index, position, True)
                self._run(statement.body)
            return
        self.now.forget_arrays([statement.index, *self.survey.of(statement.body).written])
        self.now.block.append(
            code.Each(statement.index, size, self._branch(statement.body, 0, 0, set()), statement.place)
        )

    def _loop(self, loop: code.Loop) -> None:
        now = self.now
        limit = None if loop.limit is None else now.value(loop.limit)
        if (
            isinstance(limit, int)
            and loop.going == 1
            and not loop.test
            and limit <= 50
            and self._unrolls(loop.body, limit)
        ):
            now.store(loop.counter, 0, False)
            for done in range(limit):
                now.store(loop.counter, done + 1, False)
                self._run(loop.body)
            return
        if limit == 1:
            once: Block = [code.Set(loop.counter, 1, False), *loop.body]
            return self._run([code.Set(loop.counter, 0, False), *loop.test, code.If(loop.going, once, [])])
        now.forget_arrays(
            [loop.counter, *self.survey.of(loop.test).written, *self.survey.of(loop.body).written]
        )
        test: Block = []
        with now.branch(test):
            self._run(loop.test)
            going = now.value(loop.going)
            now.forget_arrays([loop.counter])
            body = self._branch(loop.body, going, 1, set())
        now.block.append(code.Loop(test, going, body, loop.counter, limit, loop.place))

    def _call(self, procedure: code.Procedure) -> None:
        outline, caller = self.survey.of(procedure.body), self.now
        if outline.weight <= min(_INLINED, self.fuel):
            return self._run(procedure.body)
        arguments = {
            cell: caller.known(cell) for each in procedure.parameters for cell in self.effects.cells(each)
        }
        constants = {cell: value for cell, value in arguments.items() if isinstance(value, int)}
        if (procedure, *constants.items()) not in self._variants and (
            self._copies[procedure] >= _VARIANTS or self.fuel < 0
        ):
            constants = {}
        key = procedure, *constants.items()
        if key not in self._variants:
            self._copies[procedure] += 1
            self.now = Knowledge(self.effects, self.state, self.mutable)
            for cell, value in constants.items():
                self.now.store(cell, value, True)
            self._run(procedure.body)
            variant = code.Procedure(procedure.name)
            variant.body, variant.results = self.now.block, procedure.results
            results = {
                cell: self.now.known(cell) for each in procedure.results for cell in self.effects.cells(each)
            }
            self._variants[key] = (
                variant,
                {cell: each for cell, each in results.items() if isinstance(each, int)},
            )
            self.now = caller
        variant, settled = self._variants[key]
        caller.block.append(code.Call(variant))
        caller.forget_arrays(
            [*(each for each in outline.written if not each.local), *procedure.results, *procedure.parameters]
        )
        for cell, value in settled.items():
            caller.learn(cell, value)


def _price(block: Block) -> int:
    """What doing a block in every world would cost. Only plain assignments and checks can be."""
    price = 0
    for statement in block:
        if isinstance(statement, code.Set) and isinstance(statement.target, Variable):
            value = statement.value
            if isinstance(value, Op) and (value.name == "settled" or code.may_overflow(value)):
                return _FUEL
            price += 4 if isinstance(value, Load) else isinstance(value, Op)
        elif not isinstance(statement, code.Check):
            return _FUEL
    return price
