"""Finds tiers that no roll can reach, from the least and the most that each variable can hold.

The bounds ignore the order of statements and know nothing of stats, so they are only ever too wide.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict

from rulewright.checker.game import Game
from rulewright.diagnostics import Place
from rulewright.program import code
from rulewright.program.code import Expr, Op, Variable

Bounds = tuple[float, float]
_ANYTHING = (-math.inf, math.inf)
_TESTS = ("==", "!=", "<", "<=", "and", "or", "not")
_LONGEST_TRAIL = 60


def _of_roll(roll: code.Roll) -> Bounds:
    dice = roll.dice
    if roll.inputs.keys() - {"number", "success"}:
        return _ANYTHING
    low, high = (0, 1) if dice.success else (dice.faces[0], dice.faces[-1])
    if "number" in roll.inputs or dice.explode:
        least = 0 if "number" in roll.inputs else low * len(dice.kept_ranks(dice.number))
        return least if low >= 0 else -math.inf, math.inf
    kept = len(dice.kept_ranks(dice.number))
    return low * kept, high * kept


def _hull(parts: list[Bounds]) -> Bounds:
    return min(low for low, _ in parts), max(high for _, high in parts)


def _of_operation(name: str, operands: list[Bounds]) -> Bounds:
    if name == "select":
        return _hull(operands[1:])
    (a, b), (c, d) = operands[0], operands[-1]
    if name == "*":
        products = [one * other if one and other else 0 for one, other in itertools.product((a, b), (c, d))]
        return min(products), max(products)
    if name == "//" and 0 < c == d:
        return a if math.isinf(a) else a // c, b if math.isinf(b) else b // c
    simple = {
        "+": (a + c, b + d),
        "-": (a - d, b - c),
        "min": (min(a, c), min(b, d)),
        "max": (max(a, c), max(b, d)),
    }
    return simple.get(name, _ANYTHING)


class _Reach:
    def __init__(self, game: Game) -> None:
        self._sources: dict[Variable, list[Expr | code.Roll]] = defaultdict(list)
        procedures = [each.procedure for each in game.compiled.values()]
        # A scenario may call anything with anything, and bring dice of its own.
        self._known = dict.fromkeys(
            [game.dice_total, *(each for one in procedures for each in one.parameters)], _ANYTHING
        )
        for statement in code.statements_in([code.Call(each) for each in procedures]):
            if isinstance(statement, code.Set | code.Roll) and isinstance(statement.target, Variable):
                self._sources[statement.target].append(
                    statement.value if isinstance(statement, code.Set) else statement
                )
            elif isinstance(statement, code.Loop):
                self._known[statement.counter] = _ANYTHING

    def of(self, expr: Expr | code.Roll, depth: int = 0) -> Bounds:
        if isinstance(expr, int):
            # Floats hold whole numbers exactly only so far.
            return (expr, expr) if abs(expr) < 2**40 else _ANYTHING
        if isinstance(expr, code.Roll):
            return _of_roll(expr)
        if depth > _LONGEST_TRAIL or isinstance(expr, code.Load):
            return _ANYTHING
        if isinstance(expr, Op):
            if expr.name in _TESTS:
                return 0, 1
            found = _of_operation(expr.name, [self.of(each, depth + 1) for each in expr.operands])
            return found if all(math.isinf(end) or abs(end) < 2**40 for end in found) else _ANYTHING
        if expr not in self._known:
            # What is worked out from itself, as in a loop, finds this.
            self._known[expr] = _ANYTHING
            if expr.local and self._sources[expr]:
                self._known[expr] = _hull([self.of(each, depth + 1) for each in self._sources[expr]])
        return self._known[expr]


def warn_of_unreachable_tiers(game: Game) -> None:
    if not game.tiers:
        return
    reach = _Reach(game)
    # One tier can be compiled many times, as when `as above` repeats it with other amounts.
    seen: dict[tuple[Place, int, int], list[Bounds]] = defaultdict(list)
    for level, lowest, highest, place in game.tiers:
        seen[place, lowest, highest].append(reach.of(level))
    for (place, lowest, highest), found in seen.items():
        low, high = _hull(found)
        if highest < low or high < lowest:
            why = f"never under {low}" if highest < low else f"never over {high}"
            hint = "Change its numbers, or remove it."
            game.report.warn("unreachable", f"No roll can reach this tier: the figure is {why}.", place, hint)
