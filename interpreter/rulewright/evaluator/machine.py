"""The evaluator. It turns each statement into a function over a batch of worlds, when first reached."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

from rulewright import limits
from rulewright.diagnostics import Place, RulesError, error
from rulewright.dice.notation import Dice, Test, playable
from rulewright.evaluator import columns
from rulewright.evaluator.access import Access, Getter, Step, is_plain
from rulewright.evaluator.columns import Column, Number, both
from rulewright.evaluator.worlds import Worlds
from rulewright.program import code
from rulewright.program.code import NONE, Block, Expr, Statement, Variable, resolved
from rulewright.program.effects import Effects
from rulewright.program.model import array_at, stored

# Narrowing a batch costs about this many column operations for each cell that the branch touches,
# when every world takes it, and this many to find the rows.
_COST_TO_GATHER = 25
_COST_TO_NARROW = 40
# Under this many worlds the interpreter's own overhead is all that counts.
_FEW_WORLDS = 2_000
# A pass of a `repeat` does far more than a look at one item of a list.
_STEPS_A_PASS = 10
_LONG_RUN = 20_000


class Chance(Protocol):
    def roll(self, roll: code.Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        """The total or, for a pool, the count of each face."""


class Observer(Protocol):
    thorough: bool  # whether it wants the notes of silent calls too

    def note(self, note: code.Note, body: Step, values: list[list[Getter]], worlds: Worlds) -> int | None:
        """Runs `body`, and may give a number to overwrite the note's cell with."""

    def ask(self, ask: code.Ask, chooser: int, list_options: Callable[[], None]) -> int: ...


def dice_for(roll: code.Roll, inputs: dict[str, int]) -> Dice:
    dice = roll.dice
    if not inputs:
        return dice
    dice = dice._replace(
        number=inputs.get("number", dice.number), keep_number=inputs.get("keep", dice.keep_number)
    )
    if "sides" in inputs:
        dice = dice._replace(faces=range(1, inputs["sides"] + 1))
    if "success" in inputs:
        dice = dice._replace(success=Test(">=", inputs["success"]))
    return dice if roll.pick else playable(dice, roll.place)


def endless(place: Place, passes: int) -> RulesError:
    hint = "Check that its test can come true, or write `repeat up to 100 times ...`."
    return error("endless", f"This is still repeating after {passes:,} passes.", place, hint)


class Machine(Access):
    def __init__(
        self,
        effects: Effects,
        chance: Chance | None,
        averager: Callable[[code.Average, Worlds], Sequence[Number]],
        observer: Observer | None = None,
    ) -> None:
        super().__init__(effects.sizes)
        self.effects = effects
        self.chance = chance
        self.averager = averager
        self.observer = observer
        self.passes = 0
        # Called every so many steps, to let the caller give up before the limit is reached.
        self.on_long_run: Callable[[], object] = lambda: None
        # Rules compare each fighter with each other, so a large cast earns more steps.
        self._most_steps = limits.STEPS * max(1, max(self.sizes.values(), default=0) ** 2 // 100)
        self._steps: dict[object, Step] = {}
        self._unobserved = observer and Machine(effects, chance, averager)

    def step(self, statement: Statement) -> Step:
        key = (statement.procedure, statement.silent) if type(statement) is code.Call else statement
        step = self._steps.get(key)
        if step is None:
            step = self._steps[key] = _COMPILERS[type(statement)](self, statement)
        return step

    def block(self, block: Block) -> Step:
        steps: list[Step] = []

        def run(worlds: Worlds) -> None:
            if block and not steps:
                for plain, group in itertools.groupby(self._opened(block), is_plain):
                    statements = list(group)
                    steps.extend([self.assignments(statements)] if plain else map(self.step, statements))
            for step in steps:
                step(worlds)

        return run

    def _opened(self, block: Block) -> Iterator[Statement]:
        """Without the wrappers that do nothing here."""
        for statement in block:
            if type(statement) is code.If and type(statement.test) is int:
                yield from self._opened(statement.then if statement.test else statement.otherwise)
            elif type(statement) is code.Note and self.observer is None:
                yield from self._opened(statement.body)
            else:
                yield statement

    def _set(self, statement: code.Set) -> Step:
        value, put = self.getter(statement.value), self.setter(statement.target, statement.fresh)
        return lambda worlds: put(worlds, value(worlds))

    def _clear(self, statement: code.Clear | code.Drop) -> Step:
        cells = statement.cells if isinstance(statement, code.Drop) else self.effects.cells(statement.array)
        zeros = dict.fromkeys(cells, 0)
        return lambda worlds: worlds.update(zeros)

    def _branch(self, block: Block) -> Callable[[Worlds, Column, int], None]:
        """Runs `block` in the `active` worlds of `mask`, in whichever way costs less."""
        run = self.block(block)
        plan: list[Any] = []

        def branch(worlds: Worlds, mask: Column, active: int) -> None:
            if active == worlds.active:
                return run(worlds)
            if not plan:
                effect = self.effects.of_block(block)
                plan.extend(
                    (effect.cost, _COST_TO_GATHER * (len(effect.reads) + len(effect.writes)), effect.writes)
                )
            cost, touched, writes = plan
            if (
                worlds.size > _FEW_WORLDS
                and cost * (worlds.size - active)
                > touched * active + (_COST_TO_NARROW + len(writes)) * worlds.size
            ):
                child = worlds.narrowed(mask)
                run(child)
                return worlds.rejoin(child, writes)
            outer = worlds.mask, worlds.active
            worlds.mask, worlds.active = mask, active
            run(worlds)
            worlds.mask, worlds.active = outer

        return branch

    def _if(self, statement: code.If) -> Step:
        test = self.getter(statement.test)
        then, otherwise = self.block(statement.then), self.block(statement.otherwise)
        some, others = self._branch(statement.then), self._branch(statement.otherwise)

        def run(worlds: Worlds) -> None:
            taken = test(worlds)
            if not isinstance(taken, Column):
                return then(worlds) if taken else otherwise(worlds)
            outer, total = worlds.mask, worlds.active
            mask = taken if outer is None else Column(taken.data & outer.data, 0, 1)
            active = int(np.count_nonzero(mask.data))
            if active and statement.then:
                some(worlds, mask, active)
            if active < total and statement.otherwise:
                others(worlds, Column(mask.data ^ (1 if outer is None else outer.data), 0, 1), total - active)

        return run

    def _switch(self, statement: code.Switch) -> Step:
        selector = self.getter(statement.value)
        cases = {
            key: (self.block(block), self._branch(block))
            for key, block in sorted(statement.cases.items())
            if block
        }

        def run(worlds: Worlds) -> None:
            value = selector(worlds)
            if not isinstance(value, Column):
                if value in cases:
                    cases[value][0](worlds)
                return
            keys = np.unique(worlds.where_active(value)).tolist() if len(cases) > 30 else cases
            left = worlds.active
            for key in keys:
                if left and key in cases and value.low <= key <= value.high:
                    mask = both(value.matches(key), worlds.mask or 1)
                    assert isinstance(mask, Column)
                    if active := int(np.count_nonzero(mask.data)):
                        cases[key][1](worlds, mask, active)
                        left -= active

        return run

    def count_passes(self, passes: int, place: Place, to_come: int = 0) -> None:
        self.passes += passes
        if self.passes % _LONG_RUN < passes:
            self.on_long_run()
        if self.passes + to_come > self._most_steps:
            raise error(
                "limit",
                f"This fight takes more than {self._most_steps:,} steps.",
                place,
                "Loops inside loops multiply.",
            )

    def _each(self, statement: code.Each) -> Step:
        body, index, size = self.block(statement.body), statement.index, resolved(statement.size, self.sizes)
        inside = size * code.certain_passes(statement.body, self.sizes)

        def run(worlds: Worlds) -> None:
            self.count_passes(size, statement.place, inside)
            for position in range(size):
                worlds[index] = position
                body(worlds)

        return run

    def _loop(self, loop: code.Loop) -> Step:
        test, going, body = self.block(loop.test), self.getter(loop.going), self.block(loop.body)
        limit = self.getter(limits.LARGEST_NUMBER if loop.limit is None else loop.limit)
        most, tally, counter = Variable("most"), Variable("tally"), loop.counter
        put_counter = self.setter(counter, False)

        def keeps(worlds: Worlds, value: Number) -> bool:
            """Narrows the mask to the worlds where `value` holds, and says if any is left."""
            if not isinstance(value, Column):
                return bool(value)
            mask = both(value, worlds.mask or 1)
            assert isinstance(mask, Column)
            active = int(np.count_nonzero(mask.data))
            if active < worlds.active:
                worlds.mask, worlds.active = mask, active
            return active > 0

        def passes(worlds: Worlds, first: int) -> None:
            for done in itertools.count(first):
                if not keeps(worlds, columns.less(done, worlds[most])):
                    return
                worlds[counter] = done
                test(worlds)
                if not keeps(worlds, going(worlds)):
                    return
                if done == limits.PASSES:
                    raise endless(loop.place, done)
                self.count_passes(_STEPS_A_PASS, loop.place)
                worlds[tally] = columns.add(worlds[tally], worlds.mask or 1)
                if worlds.mask and worlds.size > _FEW_WORLDS and worlds.active * 2 < worlds.size:
                    effect = self.effects.of(loop)
                    if effect.cost > 4 * _COST_TO_GATHER * len(effect.writes) // 5:
                        child = worlds.narrowed(worlds.mask)
                        child[counter] = done + 1
                        body(child)
                        passes(child, done + 1)
                        return worlds.rejoin(child, {tally, *effect.writes} - {counter})
                worlds[counter] = done + 1
                if worlds.size > 1 and (effect := self.effects.of(loop)).cost > 10 * len(effect.writes):
                    worlds.simplify(effect.writes)
                body(worlds)

        def run(worlds: Worlds) -> None:
            outer, before = (worlds.mask, worlds.active), worlds[counter]
            worlds[most], worlds[tally] = limit(worlds), 0
            passes(worlds, 0)
            worlds.mask, worlds.active = outer
            worlds[counter] = before
            put_counter(worlds, worlds[tally])

        return run

    def _roll(self, roll: code.Roll) -> Step:
        inputs = {name: self.getter(each) for name, each in roll.inputs.items()}
        cells = self.effects.cells(roll.target)

        def run(worlds: Worlds) -> None:
            assert self.chance
            given = {name: each(worlds) for name, each in inputs.items()} if inputs else {}
            for position, result in enumerate(self.chance.roll(roll, given, worlds)):
                worlds[cells[position]] = result

        return run

    def _average(self, statement: code.Average) -> Step:
        return lambda worlds: worlds.update(
            zip(statement.targets, self.averager(statement, worlds), strict=True)
        )

    def _call(self, statement: code.Call) -> Step:
        run, observer, unobserved = self.block(statement.procedure.body), self.observer, self._unobserved
        if not (statement.silent and observer and unobserved):
            return run
        quickly = unobserved.step(statement)

        def call(worlds: Worlds) -> None:
            unobserved.passes = self.passes
            (run if observer.thorough else quickly)(worlds)
            self.passes = max(self.passes, unobserved.passes)

        return call

    def _check(self, check: code.Check) -> Step:
        test, values = self.getter(check.failed), [self.getter(each) for each in check.values]

        def run(worlds: Worlds) -> None:
            failed = both(test(worlds), worlds.mask or 1)
            if failed != 0 and (not isinstance(failed, Column) or np.count_nonzero(failed.data)):
                row = failed.data.argmax() if isinstance(failed, Column) else 0
                shown = [columns.array_of(value(worlds), worlds.size)[row] for value in values]
                raise error(check.code, check.message.format(*shown), check.place, check.hint)

        return run

    def _note(self, note: code.Note) -> Step:
        body, observer = self.block(note.body), self.observer
        if observer is None:
            return body
        values = [
            [self.getter(each) for each in self._numbers_of(value, note)] for value in note.values.values()
        ]
        overwrite = note.cell and self.setter(note.cell, True)

        def run(worlds: Worlds) -> None:
            replacement = observer.note(note, body, values, worlds)
            if replacement is not None and overwrite:
                overwrite(worlds, replacement)

        return run

    def _numbers_of(self, value: Any, note: code.Note) -> Sequence[Expr]:
        # An option keeps its slot's name, which no other shares.
        if value.type.form == "thing" and value.type.kind.title and note.kind not in ("choice", "option"):
            return [value.expr, stored(value.type.kind.title, value).expr]
        if not value.type.elements:
            return value.parts  # type: ignore[no-any-return]
        spans = (range(resolved(size, self.sizes)) for size in value.type.elements)
        return [array_at(value, at) for at in itertools.product(*spans)]

    def _ask(self, ask: code.Ask) -> Step:
        chooser, options, observer = self.getter(ask.chooser.expr), self.block(ask.options), self.observer

        def run(worlds: Worlds) -> None:
            who = chooser(worlds)
            asked = observer and isinstance(who, int)
            worlds[ask.answer] = observer.ask(ask, who, lambda: options(worlds)) if asked else NONE  # type: ignore

        return run


_COMPILERS: dict[type, Callable[[Machine, Any], Step]] = {
    code.Set: Machine._set,
    code.Clear: Machine._clear,
    code.Drop: Machine._clear,
    code.If: Machine._if,
    code.Switch: Machine._switch,
    code.Each: Machine._each,
    code.Loop: Machine._loop,
    code.Roll: Machine._roll,
    code.Average: Machine._average,
    code.Call: Machine._call,
    code.Check: Machine._check,
    code.Note: Machine._note,
    code.Ask: Machine._ask,
}
