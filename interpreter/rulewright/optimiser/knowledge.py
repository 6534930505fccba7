"""What is known at one point of a program: the value of each cell, and what has been worked out already.

Every operation gets a temporary of its own that is set once, so a repeat of it costs nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rulewright.diagnostics import NOWHERE, Place
from rulewright.program import code
from rulewright.program.code import Block, Expr, Load, Op, State, Variable, folded_op, resolved
from rulewright.program.effects import Effects

Atom = int | Variable
_COMMUTATIVE = {"+", "*", "min", "max", "==", "!=", "and", "or"}
_OPPOSITES = {"<": "<=", "<=": "<", "==": "!=", "!=": "=="}
_ABSENT = object()


class Knowledge:
    def __init__(self, effects: Effects, state: State, mutable: set[Variable]) -> None:
        self.effects = effects
        self.state = state
        self.mutable = mutable
        self.block: Block = []
        self.definitions: dict[Variable, Expr] = {}
        # Cells started afresh in this block, which worlds outside it cannot be using.
        self.fresh: set[Variable] = set()
        self._stored: set[Variable] = set()
        self._cells: dict[Variable, tuple[Atom, int]] = {}
        self._worked_out: dict[Hashable, Variable] = {}
        self._facts: dict[Variable, int] = {}
        self._undo: list[tuple[dict[Any, Any], Any, Any]] = []
        # An array's epoch moves when any cell of it may have changed; its stamp, whenever one has.
        self._epochs = defaultdict[Variable, int](int)
        self._stamps = defaultdict[Variable, int](int)

    def _record(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        self._undo.append((table, key, table.get(key, _ABSENT)))
        table[key] = value

    @contextmanager
    def branch(self, block: Block, given: Atom = 0, equals: int = 0) -> Iterator[set[Variable]]:
        """What is learnt inside is unlearnt afterwards. Yields the cells that it stores to."""
        outer, mark = (self.block, self.fresh, self._stored), len(self._undo)
        self.block, self.fresh, self._stored = block, set(), set()
        if isinstance(given, Variable):
            self._record(self._facts, given, equals)
        yield self._stored
        while len(self._undo) > mark:
            table, key, before = self._undo.pop()
            if before is _ABSENT:
                del table[key]
            else:
                table[key] = before
        self.block, self.fresh, self._stored = outer

    def forget_arrays(self, arrays: Iterable[Variable]) -> None:
        for array in arrays:
            self._epochs[array] += 1
            self._stamps[array] += 1

    def forget_cells(self, cells: Iterable[Variable]) -> None:
        for cell in cells:
            self._record(self._cells, cell, (0, -1))
            self._stored.add(cell)
            self._stamps[cell.array] += 1

    def learn(self, cell: Variable, atom: Atom) -> None:
        self._record(self._cells, cell, (atom, self._epochs[cell.array]))

    def known(self, cell: Variable) -> Atom | None:
        if not cell.local and cell.array not in self.mutable:
            return self.state.get(cell, 0)
        atom, epoch = self._cells.get(cell, (0, -1))
        if epoch != self._epochs[cell.array]:
            return None
        return atom if type(atom) is int else self._facts.get(atom, atom)  # type: ignore[arg-type]

    def store(self, cell: Variable, atom: Atom, fresh: bool) -> None:
        if not fresh and not cell.local and self.known(cell) == atom:
            return
        if fresh:
            self.fresh.add(cell)
        self.block.append(code.Set(cell, atom, cell in self.fresh))
        self._stored.add(cell)
        self._stamps[cell.array] += 1
        self.learn(cell, atom)

    def temporary(self, expr: Expr, key: Hashable = None) -> Variable:
        temporary = Variable("")
        self.definitions[temporary] = expr
        self.define(temporary, key)
        return temporary

    def define(self, temporary: Variable, key: Hashable) -> None:
        self.block.append(code.Set(temporary, self.definitions[temporary], True))
        if key is not None:
            self._record(self._worked_out, key, temporary)

    def value(self, expr: Expr) -> Atom:
        if type(expr) is int:
            return expr
        if type(expr) is Variable:
            atom = self.known(expr)
            return self._first_read(expr) if atom is None else atom
        if type(expr) is Op:
            return self._operation(expr)
        assert isinstance(expr, Load)
        place = self.place(expr)
        if isinstance(place, Variable):
            return self.value(place)
        candidates = {self.known(cell) for cell in self.effects.cells(*place)} or {0}
        if len(candidates) == 1 and (only := candidates.pop()) is not None:
            return only
        return self._once(place, (place, self._stamps[place.array]))

    def place(self, load: Load) -> Variable | Load:
        array, indices = load
        at: tuple[Any, ...] = ()
        is_settled = True
        for index, size in zip(indices, array.shape, strict=True):
            atom = self.value(index)
            if type(atom) is not int:
                is_settled = False
            elif not 0 <= atom < resolved(size, self.effects.sizes):
                atom = 0
            at += (atom,)
        return array.cell(at) if is_settled else Load(array, at)

    def _first_read(self, cell: Variable) -> Atom:
        assert cell.name is not code.ONCE
        atom = self.temporary(cell)
        self.learn(cell, atom)
        return atom

    def _once(self, expr: Expr, key: Hashable) -> Atom:
        temporary = self._worked_out.get(key)
        return self.temporary(expr, key) if temporary is None else self._facts.get(temporary, temporary)

    def _operation(self, expr: Op) -> Atom:
        name, operands, place = expr
        first = self.value(operands[0])
        if len(operands) == 2:
            return self._applied(name, (first, self.value(operands[1])), place)
        if name == "select" and type(first) is int:
            return self.value(operands[1 if first else 2])
        return self._applied(name, (first, *map(self.value, operands[1:])), place)

    def apply(self, name: str, *atoms: Atom, place: Place = NOWHERE) -> Atom:
        return self._applied(name, atoms, place)

    def _applied(self, name: str, atoms: tuple[Atom, ...], place: Place) -> Atom:
        folded = folded_op(name, atoms, place)
        if type(folded) is not Op:
            return folded  # type: ignore[return-value]
        simpler = self._simplified(name, atoms)
        if simpler is not None:
            return simpler
        # Whether worlds agree depends on which of them are running.
        return self.temporary(folded) if name == "settled" else self._once(folded, key_of(folded))

    def _made_by(self, atom: Expr, name: str) -> Any:
        definition = self.definitions.get(atom) if type(atom) is Variable else None
        return definition.operands if type(definition) is Op and definition.name == name else None

    def _simplified(self, name: str, atoms: tuple[Atom, ...]) -> Atom | None:
        first, last = atoms[0], atoms[-1]
        if name == "not":
            if inner := self._made_by(first, "not"):
                return inner[0]  # type: ignore[no-any-return]
            for comparison, opposite in _OPPOSITES.items():
                if inner := self._made_by(first, comparison):
                    return self.apply(opposite, inner[1], inner[0])
        elif name == "select":
            if last is first:
                return self.apply("and", first, atoms[1]) if self._is_truth(atoms[1]) else None
            if inner := self._made_by(first, "not"):
                return self.apply("select", inner[0], last, atoms[1])
            if (inner := self._made_by(atoms[1], "+")) and inner[0] is last:
                added: Any = atoms[1]
                step = self.apply("select", first, inner[1], 0)
                return self.apply("+", last, step, place=getattr(self.definitions[added], "place", NOWHERE))
        elif name in ("and", "or", "min", "max") and first is last:
            return first
        elif name in ("//", "-") and (inner := self._made_by(first, "+")):
            # A record's slot is `owner * capacity + number`, and is often taken apart again.
            if name == "-" and inner[0] is last:
                return inner[1]  # type: ignore[no-any-return]
            product = self._made_by(inner[0], "*")
            if (
                name == "//"
                and product
                and type(last) is int is type(inner[1])
                and product[1] == last > inner[1] >= 0
            ):
                return product[0]  # type: ignore[no-any-return]
        elif name == "//" and (inner := self._made_by(first, "*")) and type(last) is int and inner[1] == last:
            return inner[0]  # type: ignore[no-any-return]
        return None

    def _is_truth(self, atom: Atom) -> bool:
        return atom in (0, 1) or any(self._made_by(atom, name) for name in (*_OPPOSITES, "and", "or", "not"))


def key_of(expr: Expr) -> Hashable:
    if type(expr) is not Op or expr.name == "settled":
        return None
    return expr.name, frozenset(expr.operands) if expr.name in _COMMUTATIVE else expr.operands
