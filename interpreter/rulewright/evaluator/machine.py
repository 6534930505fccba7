"""The evaluator. It turns each statement into a function over a batch of worlds, when first reached."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from rulewright import limits
from rulewright.diagnostics import Place, RulesError, error
from rulewright.dice.notation import Dice, Test, playable
from rulewright.evaluator import columns
from rulewright.evaluator.columns import APPLY, Column, Number, Overflow, both, select
from rulewright.evaluator.worlds import Worlds
from rulewright.program import code
from rulewright.program.code import NONE, Block, Expr, Load, Op, Statement, Variable, resolved
from rulewright.program.effects import Effects
from rulewright.program.model import array_at

Step = Callable[[Worlds], None]
Getter = Callable[[Worlds], Number]

# Narrowing a batch costs about this many column operations for each cell that the branch touches,
# when every world takes it, and this many to find the rows.
_COST_TO_GATHER = 25
_COST_TO_NARROW = 40
# Under this many worlds the interpreter's own overhead is all that counts.
_FEW_WORLDS = 2_000


class Chance(Protocol):
    def roll(self, roll: code.Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        """The total or, for a pool, the count of each face."""


class Observer(Protocol):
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


class Machine:
    def __init__(
        self,
        effects: Effects,
        chance: Chance | None,
        averager: Callable[[code.Average, Worlds], Sequence[Number]],
        observer: Observer | None = None,
    ) -> None:
        self.effects = effects
        self.sizes = effects.sizes
        self.chance = chance
        self.averager = averager
        self.observer = observer
        self.passes = 0
        self._steps: dict[Statement | code.Procedure, Step] = {}

    def step(self, statement: Statement) -> Step:
        key = statement.procedure if type(statement) is code.Call else statement
        step = self._steps.get(key)
        if step is None:
            step = self._steps[key] = _COMPILERS[type(statement)](self, statement)
        return step

    def block(self, block: Block) -> Step:
        steps: list[Step] = []

        def run(worlds: Worlds) -> None:
            if not steps:
                steps.extend(map(self.step, block))
            for step in steps:
                step(worlds)

        return run

    def getter(self, expr: Expr) -> Getter:
        if isinstance(expr, int):
            return lambda _: expr
        if isinstance(expr, Variable):
            return lambda worlds: worlds[expr]
        return self._load(expr) if isinstance(expr, Load) else self._operation(expr)

    def _operation(self, expr: Op) -> Getter:
        getters = [self.getter(each) for each in expr.operands]
        first, last = getters[0], getters[-1]
        if expr.name == "settled":
            return lambda worlds: worlds.settled(first(worlds))
        apply = APPLY[expr.name]
        if expr.name == "not":
            return lambda worlds: apply(first(worlds))
        if expr.name == "select":
            middle = getters[1]

            def choose(worlds: Worlds) -> Number:
                test = first(worlds)
                if type(test) is int:
                    return middle(worlds) if test else last(worlds)
                return select(test, middle(worlds), last(worlds))

            return choose

        def binary(worlds: Worlds) -> Number:
            a, b = first(worlds), last(worlds)
            try:
                return apply(a, b)
            except Overflow:
                return _unless_masked(expr, a, b, worlds)

        return binary

    def _load(self, load: Load) -> Getter:
        array, getters = load.array, [self.getter(each) for each in load.at]
        sizes = [resolved(size, self.sizes) for size in array.shape]
        if not all(sizes):
            return lambda _: 0

        def gather(worlds: Worlds, at: tuple[int, ...], rest: list[Number]) -> Number:
            if not rest:
                return worlds[array.cell(at)]
            index, size = rest[0], sizes[len(at)]
            if isinstance(index, int):
                return gather(worlds, (*at, index if 0 <= index < size else 0), rest[1:])
            span = _span(index, size) or range(1)
            return columns.pick(index, span.start, [gather(worlds, (*at, each), rest[1:]) for each in span])

        if len(getters) > 1:
            return lambda worlds: gather(worlds, (), [getter(worlds) for getter in getters])
        (getter,), cells = getters, [array.cell((each,)) for each in range(sizes[0])]

        def gather_one(worlds: Worlds) -> Number:
            index = getter(worlds)
            if isinstance(index, int):
                return worlds[cells[index if 0 <= index < len(cells) else 0]]
            span = _span(index, len(cells)) or range(1)
            return columns.pick(index, span.start, [worlds[cell] for cell in cells[span.start : span.stop]])

        return gather_one

    def setter(self, target: Variable | Load, fresh: bool) -> Callable[[Worlds, Number], None]:
        if isinstance(target, Variable):

            def put(worlds: Worlds, value: Number) -> None:
                worlds[target] = (
                    value if fresh or worlds.mask is None else select(worlds.mask, value, worlds[target])
                )

            return put
        array, getters = target.array, [self.getter(each) for each in target.at]
        sizes = [resolved(size, self.sizes) for size in array.shape]

        def scatter(worlds: Worlds, value: Number) -> None:
            aims: list[tuple[tuple[int, ...], Number]] = [
                ((), 1 if fresh or worlds.mask is None else worlds.mask)
            ]
            for getter, size in zip(getters, sizes, strict=True):
                index = getter(worlds)
                if isinstance(index, int):
                    aims = [((*at, index), mask) for at, mask in aims if 0 <= index < size]
                else:
                    aims = [
                        ((*at, each), both(mask, index.matches(each)))
                        for at, mask in aims
                        for each in _span(index, size)
                    ]
            for at, mask in aims:
                cell = array.cell(at)
                worlds[cell] = value if mask == 1 else select(mask, value, worlds[cell])

        return scatter

    def _set(self, statement: code.Set) -> Step:
        value, target = self.getter(statement.value), statement.target
        if statement.fresh and isinstance(target, Variable):

            def define(worlds: Worlds) -> None:
                worlds[target] = value(worlds)

            return define
        put = self.setter(target, statement.fresh)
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

    def count_passes(self, passes: int, place: Place) -> None:
        self.passes += passes
        if self.passes > limits.STEPS:
            raise error(
                "limit",
                f"This fight takes more than {limits.STEPS:,} steps.",
                place,
                "Loops inside loops multiply.",
            )

    def _each(self, statement: code.Each) -> Step:
        body, index, size = self.block(statement.body), statement.index, resolved(statement.size, self.sizes)

        def run(worlds: Worlds) -> None:
            self.count_passes(size > 1, statement.place)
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
                self.count_passes(1, loop.place)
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
            results = self.chance.roll(roll, {name: each(worlds) for name, each in inputs.items()}, worlds)
            worlds.update(zip(cells, results, strict=True))

        return run

    def _average(self, statement: code.Average) -> Step:
        return lambda worlds: worlds.update(
            zip(statement.targets, self.averager(statement, worlds), strict=True)
        )

    def _call(self, statement: code.Call) -> Step:
        return self.block(statement.procedure.body)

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
        values = [[self.getter(each) for each in self._numbers_of(value)] for value in note.values.values()]
        overwrite = note.cell and self.setter(note.cell, True)

        def run(worlds: Worlds) -> None:
            replacement = observer.note(note, body, values, worlds)
            if replacement is not None and overwrite:
                overwrite(worlds, replacement)

        return run

    def _numbers_of(self, value: Any) -> Sequence[Expr]:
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


def _span(index: Column, size: int) -> range:
    if index.high - index.low > 3:
        index.tighten()
    return range(max(index.low, 0), min(index.high + 1, size))


def _unless_masked(expr: Op, a: Number, b: Number, worlds: Worlds) -> Number:
    """An overflow only counts in the worlds that are running."""
    try:
        if worlds.mask is None:
            raise Overflow
        return APPLY[expr.name](select(worlds.mask, a, 0), select(worlds.mask, b, 0))
    except Overflow:
        message = f"This comes to more than {limits.LARGEST_NUMBER:,}, the largest number allowed."
        raise error("overflow", message, expr.place) from None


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
