"""Stats that start from other stats, and the order in which they are worked out."""

from __future__ import annotations

import graphlib
from collections import defaultdict

from rulewright.checker.context import Context
from rulewright.checker.game import Compiled, Game
from rulewright.checker.storage import typed
from rulewright.diagnostics import error
from rulewright.program.code import Variable
from rulewright.program.effects import Effects
from rulewright.program.model import Field, member_at


def read_by_default(game: Game, field: Field) -> set[Variable]:
    """Checks the default, and gives all that it reads, through values and modifiers too."""
    cx = Context(game, Compiled(field.name), "value")
    cx.subject = member_at(field.owner, (0,) * len(field.owner.shape))
    with cx.never_rolling(
        "A stat cannot start from a roll.", field.default.place, "Roll for it in an action."
    ):
        value = typed(cx, field.default, field.type)
    effects = Effects(defaultdict(lambda: 1))
    return {cell.array for cell in effects.of_block(cx.block).live_before(effects.reads(*value.parts))}


def in_working_order(reads: dict[Field, set[Variable]]) -> list[Field]:
    needs = {
        field: [other for other in reads if not read.isdisjoint(other.variables)]
        for field, read in reads.items()
    }
    try:
        return list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as problem:
        circle = problem.args[1][::-1]
        message = f"This goes round in a circle: {' starts from '.join(f'`{each.name}`' for each in circle)}."
        hint = "Start one of them at a number, or read it with `base(...)` if a modifier closes the circle."
        raise error("cycle", message, circle[0].place, hint) from None
