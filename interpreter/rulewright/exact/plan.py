"""Lays a block out as one line of statements, in the order that keeps the fewest worlds apart."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.exact.faces import face_by_face
from rulewright.exact.tables import OutOfTime
from rulewright.program import code
from rulewright.program.code import Block, Statement, Variable, resolved
from rulewright.program.effects import Cells, Effects

_LONGEST = 200_000
# What is live is kept for each statement.
_MOST_LIVE = 20_000_000


class Plan:
    """Each statement comes right after the last roll that it depends on, so every roll is reduced to
    what matters about it before the next one multiplies it. `live[i]` is what is needed before step i.
    """

    def __init__(self, block: Block, live_after: Cells, effects: Effects) -> None:
        read_at: dict[Variable, int] = {}
        written_at: dict[Variable, int] = {}
        levels: list[list[Statement]] = [[]]
        width = len(live_after) + len(effects.of_block(block).reads)
        for count, statement in enumerate(face_by_face(_flattened(block, effects), effects), 1):
            if count > _LONGEST or count * width > _MOST_LIVE:
                raise OutOfTime("one round has too many steps and stats")
            effect = effects.of(statement)
            if effect.rolls:
                levels.append([])
                level = len(levels) - 1
            else:
                after = [written_at.get(cell, 0) for cell in (*effect.reads, *effect.writes)]
                level = max([0, *after, *(read_at.get(cell, 0) for cell in effect.writes)])
            levels[level].append(statement)
            written_at.update(dict.fromkeys(effect.writes, level))
            for cell in effect.reads:
                read_at[cell] = max(level, read_at.get(cell, 0))
        self.statements: list[Statement] = []
        self.live = [frozenset(live_after)]
        for statement in reversed([each for level in levels for each in level]):
            effect = effects.of(statement)
            if effect.checks or not self.live[-1].isdisjoint(effect.writes):
                self.statements.append(statement)
                self.live.append((self.live[-1] - effect.kills) | effect.reads)
        self.statements.reverse()
        self.live.reverse()
        self.effects = [effects.of(statement) for statement in self.statements]


def _flattened(block: Block, effects: Effects) -> Iterator[Statement]:
    for statement in block:
        if isinstance(statement, code.Note):
            yield from _flattened(statement.body, effects)
        elif isinstance(statement, code.Call) and effects.of(statement).rolls:
            yield from _flattened(statement.procedure.body, effects)
        elif isinstance(statement, code.Each) and effects.of(statement).rolls:
            for position in range(resolved(statement.size, effects.sizes)):
                yield code.Set(statement.index, position, True)
                yield from _flattened(statement.body, effects)
        elif not isinstance(statement, code.Drop):
            yield statement
