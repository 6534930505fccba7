"""Where the checker stands in one routine: the names in reach, and the block that it is writing.

Checking and compiling are one pass. Each form of the grammar has a handler, registered here by the
module for its topic, which checks a node and writes its core code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar

from rulewright.checker.game import Compiled, Game
from rulewright.diagnostics import NOWHERE, Place, RulesError, error
from rulewright.program import code
from rulewright.program.code import Block, Expr, Load, Size, Statement, Variable
from rulewright.program.model import Type, Value
from rulewright.syntax.tree import Node, Word

_Handler = TypeVar("_Handler", bound=Callable[..., Any])

EXPRESSIONS: dict[str, Callable[[Context, Node, Type | None], Value]] = {}
STATEMENTS: dict[str, Callable[[Context, Node], None]] = {}
FUNCTIONS: dict[str, Callable[[Context, Node, list[Node]], Value]] = {}


def handles(table: dict[str, Any], *forms: str) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        table.update(dict.fromkeys(forms, handler))
        return handler

    return register


class Local:
    """A name in reach. Its value is None if its definition had an error."""

    def __init__(self, value: Value | None, assignable: bool = False, name: Word | None = None) -> None:
        self.value = value
        self.assignable = assignable
        self.name = name
        # A name that this one hides only because it can be none, and which still takes its other values.
        self.hides: Local | None = None
        # Where it was given: once in each branch, for a name that an `if` gives.
        self.places = [name.place] if name else []


class _Setting:
    """Changes some attributes for the length of a `with`. A class, since a generator takes twice as long."""

    __slots__ = ("attributes", "changes", "gives")

    def __init__(self, attributes: dict[str, Any], changes: dict[str, Any], gives: Any = None) -> None:
        self.attributes, self.changes, self.gives = attributes, changes, gives

    def __enter__(self) -> Any:
        attributes, changes = self.attributes, self.changes
        for name, value in changes.items():
            changes[name], attributes[name] = attributes[name], value
        return self.gives

    def __exit__(self, *_: object) -> None:
        self.attributes.update(self.changes)


class Context:
    def __init__(self, game: Game, compiled: Compiled, role: str) -> None:
        self.game = game
        self.compiled = compiled
        # action, maneuver, value, before, after or policy: what may be done here.
        self.role = role
        self.block: Block = compiled.procedure.body
        self.names: dict[str, Local] = {}
        # Paths such as `move.target` that a guard has shown not to be none.
        self.present: frozenset[str] = frozenset()
        # Whose stats a bare name means, as in a contest.
        self.subject: Value | None = None
        self.explaining = False
        self.in_term = False
        self.naming = ""
        # Stats, such as `victim.hp`, that are being set, and so are read without their modifiers.
        self.restating: frozenset[str] = frozenset()
        # The hooks that led here, and so cannot fire again.
        self.chain: frozenset[Node] = frozenset()
        self.done = Variable("done")
        self.cancelled: Variable | None = None
        self.exits = 0
        self.returns: list[tuple[Block, Value, Node]] = []
        self._depth = 0
        # A variable that is set as deep in branches as it was made need not be kept for other worlds.
        self._depths: dict[Variable, int] = {}
        self._placeholders: dict[int, int] = {}

    def expr(self, node: Node, want: Type | None = None) -> Value:
        """`want` only helps to read names of rows and dice; it is not enforced."""
        budget = self.game.budget
        try:
            budget.enter(node.place)
            return EXPRESSIONS[node.form](self, node, want)
        finally:
            budget.depth -= 1

    def all_of(self, nodes: list[Node], read: Callable[[Context, Node], Value]) -> list[Value]:
        """A slip in one does not hide a slip in the next."""
        values = []
        for node in nodes:
            with self.game.report:
                values.append(read(self, node))
        if len(values) < len(nodes):
            raise RulesError([])
        return values

    def statements(self, nodes: list[Node]) -> None:
        STATEMENTS["block"](self, Node("block", nodes, NOWHERE))

    def setting(self, **changes: Any) -> _Setting:
        return _Setting(vars(self), changes)

    def scope(self, **bound: Value | None) -> Any:
        names = self.names | {name: Local(value) for name, value in bound.items()}
        present = frozenset(path for path in self.present if path.partition(".")[0] not in bound)
        return self.setting(names=names, present=present)

    def emit(self, statement: Statement) -> None:
        self.block.append(statement)

    def variable(self, name: str = "t", start: Expr | None = 0, shape: tuple[Size, ...] = ()) -> Variable:
        variable = Variable(name, shape)
        self._depths[variable] = self._depth
        if start is not None:
            self.emit(code.Clear(variable) if shape else code.Set(variable, start, True))
        return variable

    def pinned(self, expr: Expr) -> Expr:
        """The value as it is now, worked out once."""
        return expr if isinstance(expr, int) else self.variable(code.ONCE, expr)

    def set(self, target: Expr, value: Expr, fresh: bool = False) -> None:
        assert isinstance(target, Variable | Load)
        variable = target.array
        self.emit(code.Set(target, value, fresh or self._depths.get(variable) == self._depth))

    def branch(self, block: Block) -> Any:
        """Writes into a block that only some worlds will run."""
        return self.setting(block=block, _depth=self._depth + 1)

    def when(self, test: Expr) -> Any:
        if test == 1:
            return self.setting()
        statement = code.If(test, [], [])
        self.emit(statement)
        return self.branch(statement.then)

    def placeholder(self) -> Block:
        """A spot to fill in later, once more is known."""
        statement = code.If(1, [], [])
        self.emit(statement)
        self._placeholders[id(statement.then)] = self._depth
        return statement.then

    def back_at(self, placeholder: Block) -> Any:
        return self.setting(block=placeholder, _depth=self._placeholders[id(placeholder)])

    @contextmanager
    def each(self, sizes: tuple[Size, ...], place: Place) -> Iterator[tuple[Expr, ...]]:
        index, block = [], self.block
        for size in sizes:
            loop = code.Each(Variable("i"), size, [], place)
            block.append(loop)
            index.append(loop.index)
            block = loop.body
        with self.setting(block=block):
            yield tuple(index)

    def note(self, kind: str, label: str, place: Place, **values: Value) -> AbstractContextManager[code.Note]:
        note = self.tell(kind, label, place, **values)
        return _Setting(vars(self), {"block": note.body}, note)

    def tell(self, kind: str, label: str, place: Place, **values: Value) -> code.Note:
        note = code.Note(kind, str(label), place)
        note.values = values
        self.emit(note)
        return note

    def check(
        self, failed: Expr, fault: str, message: str, place: Place, hint: str = "", *values: Expr
    ) -> None:
        if failed != 0:
            self.emit(code.Check(failed, fault, message, place, hint, values))

    @contextmanager
    def rolls_watched(self) -> Iterator[SimpleNamespace]:
        """Afterwards, `rolls` says whether what was written inside can roll dice."""
        earlier, self.compiled.rolls, watched = self.compiled.rolls, False, SimpleNamespace()
        try:
            yield watched
        finally:
            watched.rolls = self.compiled.rolls
            self.compiled.rolls |= earlier

    @contextmanager
    def never_rolling(self, message: str, place: Place, hint: str) -> Iterator[None]:
        """For what is worked out more than once, or only for a trace."""
        with self.rolls_watched() as watched:
            yield
        if watched.rolls:
            raise error("misplaced", message, place, hint)

    def changes_state(self, node: Node) -> None:
        if self.role in ("value", "policy"):
            hint = "Move it into an `action`."
            raise error(
                "misplaced", f"A {self.role} only works things out; it cannot do this.", node.place, hint
            )
