"""The core language. Every value is a whole number, and expressions cannot fail or roll.

The checker spells out modifiers, contests, tiers, hooks and choices in these few statements, so
the evaluator and its passes need know nothing else.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rulewright import limits
from rulewright.diagnostics import NOWHERE, Place
from rulewright.dice.notation import Dice

if TYPE_CHECKING:
    from rulewright.program.model import Value

NONE = -1
# The name of a variable that is set once, and read only further on in the block that sets it.
ONCE = "once"


class Extent:
    """A number of slots that is only known with the scenario, such as how many fighters there are."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


Size: TypeAlias = int | Extent
Sizes: TypeAlias = dict[Extent, int]


def resolved(size: Size, sizes: Sizes) -> int:
    return size if isinstance(size, int) else sizes[size]


class Variable:
    """One number, or with a `shape` an array of them. Each element, a cell, is a Variable too."""

    __slots__ = ("_cells", "array", "local", "name", "shape")

    def __init__(self, name: str, shape: tuple[Size, ...] = (), local: bool = True) -> None:
        self.name = name
        self.shape = shape
        self.local = local
        self.array = self
        self._cells: dict[tuple[int, ...], Variable] = {}

    def cell(self, index: tuple[int, ...]) -> Variable:
        if not index:
            return self
        cell = self._cells.get(index)
        if cell is None:
            cell = self._cells[index] = Variable(f"{self.name}{list(index)}", (), self.local)
            cell.array = self
        return cell

    def known_cells(self) -> list[tuple[tuple[int, ...], Variable]]:
        return list(self._cells.items()) if self.shape else [((), self)]

    def __repr__(self) -> str:
        return self.name


class Load(NamedTuple):
    """An element of an array. An index out of range reads some other element, harmlessly."""

    array: Variable
    at: tuple[Expr, ...]


class Op(NamedTuple):
    name: str
    operands: tuple[Expr, ...]
    place: Place = NOWHERE


Expr: TypeAlias = int | Variable | Load | Op
State: TypeAlias = dict[Variable, int]

# What each operation means. Truth is 0 or 1; dividing by zero gives 0, and is checked beforehand.
OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: a // b if b else 0,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    "==": lambda a, b: int(a == b),
    "!=": lambda a, b: int(a != b),
    "and": operator.and_,
    "or": operator.or_,
    "not": lambda a: 1 - a,
    # A hint that the worlds running here often agree on the value, and that it pays to look.
    "settled": lambda a: a,
    "select": lambda test, a, b: a if test else b,
}
_NEUTRAL = {"+": 0, "*": 1, "and": 1, "or": 0}
_ABSORBING = {"*": 0, "and": 0, "or": 1}


def op(name: str, *operands: Expr, place: Place = NOWHERE) -> Expr:
    return folded_op(name, operands, place)


def folded_op(name: str, operands: tuple[Expr, ...], place: Place) -> Expr:
    """An operation, worked out now as far as its constant operands allow."""
    first, last = operands[0], operands[-1]
    if name == "select":
        if type(first) is int or operands[1] == last:
            return operands[1] if first else last
        if operands[1] == 1 and last == 0:
            return first
    elif type(first) is int and type(last) is int:
        value = OPERATIONS[name](*operands)
        if abs(value) <= limits.LARGEST_NUMBER:
            return value
    elif type(first) is int or type(last) is int:
        constant, other = (first, last) if type(first) is int else (last, first)
        if _NEUTRAL.get(name) == constant or (name, last) in (("-", 0), ("//", 1)):
            return other
        if _ABSORBING.get(name) == constant:
            return constant
    elif first is last and name in ("-", "<", "<=", "==", "!="):
        return OPERATIONS[name](0, 0)
    return Op(name, operands, place)


def may_overflow(expr: Expr) -> bool:
    """Whether it could pass the largest number from ordinary ones, and so must not be worked out on spec."""
    if type(expr) is not Op:
        return False
    return (
        expr.name == "*"
        and expr.place is not NOWHERE
        and all(type(each) is not int or abs(each) > 1_000 for each in expr.operands)
    ) or any(map(may_overflow, expr.operands))


def element(array: Variable, at: tuple[Expr, ...]) -> Variable | Load:
    return Load(array, at) if array.shape else array


class Set:
    """`fresh` promises that no world outside the current branch will read the target."""

    __slots__ = ("fresh", "target", "value")

    def __init__(self, target: Variable | Load, value: Expr, fresh: bool) -> None:
        self.target, self.value, self.fresh = target, value, fresh


class Clear:
    """Starts a local array afresh, as zeros."""

    __slots__ = ("array",)

    def __init__(self, array: Variable) -> None:
        self.array = array


class If:
    __slots__ = ("otherwise", "test", "then")

    def __init__(self, test: Expr, then: Block, otherwise: Block) -> None:
        self.test, self.then, self.otherwise = test, then, otherwise


class Switch:
    __slots__ = ("cases", "value")

    def __init__(self, value: Expr, cases: dict[int, Block]) -> None:
        self.value, self.cases = value, cases


class Each:
    """Runs `body` with `index` at 0, 1, 2 and so on, alike in every world."""

    __slots__ = ("body", "index", "place", "size")

    def __init__(self, index: Variable, size: Size, body: Block, place: Place) -> None:
        self.index, self.size, self.body, self.place = index, size, body, place


class Loop:
    """From `counter` = 0 until it reaches `limit`: run `test`, leave unless `going`, count, run `body`."""

    __slots__ = ("body", "counter", "going", "limit", "place", "test")

    def __init__(
        self, test: Block, going: Expr, body: Block, counter: Variable, limit: Expr | None, place: Place
    ) -> None:
        self.test, self.going, self.body = test, going, body
        self.counter, self.limit, self.place = counter, limit, place


class Roll:
    """Puts the total in `target` or, if that is an array, the number of dice on each face.

    `inputs` replace the `number`, `sides`, `keep` or `success` of `dice` with values known only in play.
    A `pick` is a policy's random choice, and takes none of the dice that a replay supplies.
    """

    __slots__ = ("dice", "inputs", "pick", "place", "target")

    def __init__(
        self, target: Variable, dice: Dice, inputs: dict[str, Expr], place: Place, pick: bool = False
    ) -> None:
        self.target, self.dice, self.inputs, self.place, self.pick = target, dice, inputs, place, pick


class Average:
    """The exact mean of `top / bottom` after `body`, which rolls dice and changes nothing else."""

    __slots__ = ("body", "bottom", "place", "targets", "top")

    def __init__(
        self, targets: tuple[Variable, Variable], body: Block, top: Expr, bottom: Expr, place: Place
    ) -> None:
        self.targets, self.body, self.top, self.bottom, self.place = targets, body, top, bottom, place


class Procedure:
    """Nothing recurses, so parameters and results are plain variables that the caller sets and reads."""

    __slots__ = ("body", "name", "parameters", "results")

    def __init__(self, name: str) -> None:
        self.name = name
        self.body: Block = []
        self.parameters: list[Variable] = []
        self.results: list[Variable] = []


class Call:
    """A trace has nothing to tell of a `silent` call, such as one that a test or a policy makes."""

    __slots__ = ("procedure", "silent")

    def __init__(self, procedure: Procedure, silent: bool = False) -> None:
        self.procedure, self.silent = procedure, silent


class Drop:
    """Frees cells that nothing will read again, so that memory in use stays in the processor's cache."""

    __slots__ = ("cells",)

    def __init__(self, cells: tuple[Variable, ...]) -> None:
        self.cells = cells


class Check:
    """Stops the run if `failed` in any world. `message` takes the `values` in its `{}`."""

    __slots__ = ("code", "failed", "hint", "message", "place", "values")

    def __init__(
        self,
        failed: Expr,
        code: str,
        message: str,
        place: Place,
        hint: str = "",
        values: tuple[Expr, ...] = (),
    ) -> None:
        self.failed, self.code, self.message = failed, code, message
        self.place, self.hint, self.values = place, hint, values


class Note:
    """Runs `body`, then tells a tracer `values`. What `body` notes is nested inside.

    A replay may overwrite `cell`, to carry on from a printed figure.
    """

    __slots__ = ("body", "cell", "kind", "label", "place", "quiet", "values")

    def __init__(self, kind: str, label: str, place: Place) -> None:
        self.kind, self.label, self.place = kind, label, place
        self.body: Block = []
        self.values: dict[str, Value] = {}
        self.cell: Variable | Load | None = None
        self.quiet = False


class Ask:
    """Lets a script or a person answer a choice before any policy does.

    If one wants to, `options` notes each legal option, and `answer` becomes the position of the one
    taken. Otherwise `answer` is NONE.
    """

    __slots__ = ("answer", "chooser", "name", "options", "place")

    def __init__(self, name: str, chooser: Value, options: Block, answer: Variable, place: Place) -> None:
        self.name, self.chooser, self.options, self.answer, self.place = name, chooser, options, answer, place


Statement: TypeAlias = (
    Set | Clear | If | Switch | Each | Loop | Roll | Average | Call | Drop | Check | Note | Ask
)
Block: TypeAlias = list[Statement]


def blocks_in(statement: Statement) -> list[Block]:
    """The blocks that run when nothing is being traced."""
    if isinstance(statement, If):
        return [statement.then, statement.otherwise]
    if isinstance(statement, Each | Note | Average):
        return [statement.body]
    if isinstance(statement, Switch):
        return list(statement.cases.values())
    if isinstance(statement, Loop):
        return [statement.test, statement.body]
    return [statement.procedure.body] if isinstance(statement, Call) else []


def certain_passes(block: Block, sizes: Sizes) -> int:
    """Of the loops that stand in `block` under no test."""
    passes = 0
    for statement in block:
        if type(statement) is Each:
            passes += resolved(statement.size, sizes) * (1 + certain_passes(statement.body, sizes))
        elif type(statement) is Note:
            passes += certain_passes(statement.body, sizes)
    return passes


def statements_in(block: Block) -> Iterator[Statement]:
    """Every statement that `block` can reach, each once."""
    waiting, seen = [block], {id(block)}
    while waiting:
        for statement in waiting.pop():
            yield statement
            if type(statement) is not Set:
                for inner in blocks_in(statement):
                    if id(inner) not in seen:
                        seen.add(id(inner))
                        waiting.append(inner)
