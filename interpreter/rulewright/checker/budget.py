"""Refuses rules that would outgrow the stack, the memory or anyone's patience, before they are played."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulewright import limits
from rulewright.diagnostics import Place, Report, RulesError, error
from rulewright.program import code
from rulewright.program.code import Block, Sizes, resolved
from rulewright.program.model import Kind

# The most stack frames that the checker, or any pass over a program, takes for one level of depth.
_FRAMES_PER_LEVEL = 25
_FLATTEN = "Give some of its parts names of their own, and let fewer actions and values call one another."


class Exhausted(Exception):
    """Not a RulesError, since the checker carries on after those."""

    def __init__(self, message: str, place: Place, hint: str = _FLATTEN) -> None:
        self.problem = error("limit", message, place, hint)


class Budget:
    """The checker's own: how deep it stands, through all calls, and how much it has read."""

    def __init__(self) -> None:
        self.depth = 0
        self.spent = 0

    def enter(self, place: Place) -> None:
        self.depth += 1
        self.spent += 1
        if self.depth > limits.DEPTH:
            raise _too_deep(place)
        if self.spent > limits.PHRASES:
            message = f"Written out in full, these rules come to more than {limits.PHRASES:,} phrases."
            raise Exhausted(message, place, "`as above`, and questions inside questions, multiply them.")

    @contextmanager
    def watched(self, report: Report) -> Iterator[None]:
        """Ends the checking, with every error so far, if a limit is passed."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), limits.DEPTH * _FRAMES_PER_LEVEL))
        self.depth = self.spent = 0
        try:
            yield
        except Exhausted as exhausted:
            report.add(exhausted.problem.diagnostics[0])
            raise RulesError(report.diagnostics) from None


def _too_deep(place: Place) -> Exhausted:
    return Exhausted(f"With all that it calls, this is nested more than {limits.DEPTH} deep.", place)


class Bulk(NamedTuple):
    """Of some code with all that it calls: how deep it nests, its longest chain of calls, and how many
    calls one pass through it can make."""

    depth: int = 0
    chain: int = 0
    calls: int = 0


def measured(block: Block, known: dict[code.Procedure, Bulk], place: Place) -> Bulk:
    """`known` holds every procedure that the block calls."""

    def of_expr(expr: object, depth: int) -> int:
        if depth > limits.DEPTH:
            raise _too_deep(place)
        inner = expr.operands if isinstance(expr, code.Op) else expr.at if isinstance(expr, code.Load) else ()
        return max([of_expr(each, depth + 1) for each in inner]) if inner else depth

    def of_block(block: Block, depth: int) -> Bulk:
        deepest, chain, calls = of_expr(0, depth), 0, 0
        for statement in block:
            if type(statement) is code.Set:
                deepest = max(deepest, of_expr(statement.value, depth))
                continue
            if isinstance(statement, code.Call):
                callee = known[statement.procedure]
                inner = [Bulk(depth + 1 + callee.depth, callee.chain + 1, callee.calls + 1)]
            else:
                blocks = [statement.options] if isinstance(statement, code.Ask) else code.blocks_in(statement)
                inner = [of_block(each, depth + 1) for each in blocks if each]
                deepest = max(deepest, of_expr(getattr(statement, "test", 0), depth))
            if inner:
                most = Bulk(*map(max, zip(*inner, strict=True)))
                deepest, chain, calls = max(deepest, most.depth), max(chain, most.chain), calls + most.calls
        return Bulk(deepest, chain, calls)

    bulk = of_block(block, 0)
    if bulk.chain >= limits.CALL_DEPTH:
        raise too_many_calls(place)
    if bulk.depth > limits.DEPTH:
        raise _too_deep(place)
    if bulk.calls > limits.CALLS:
        message = f"One pass through this can call actions and values more than {limits.CALLS:,} times."
        raise Exhausted(message, place, "Name a value once with `=`, rather than calling it twice.")
    return bulk


def too_many_calls(place: Place) -> Exhausted:
    return Exhausted(f"Actions and values call each other more than {limits.CALL_DEPTH} deep.", place)


def limit_cells(kinds: Iterable[Kind], sizes: Sizes) -> None:
    """Stats multiply: one for each limb, in each record, of each fighter."""
    counts = {
        field: sum(math.prod(resolved(size, sizes) for size in each.shape) for each in field.variables)
        for kind in kinds
        for field in kind.fields.values()
    }
    if sum(counts.values()) > limits.CELLS:
        largest = max(counts, key=counts.__getitem__)
        share = f"`{largest.name}` alone takes {counts[largest]:,}"
        message = f"A fight holds at most {limits.CELLS:,} numbers, and {share}."
        raise Exhausted(message, largest.place, "Use fewer fighters, rows or records.")
