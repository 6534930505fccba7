"""Reveals a large pool one face at a time, each only when a rule first compares it with something else.

Two pools of 10d10 can fall in eight billion ways, but few of those differ once the faces already
dealt with are forgotten.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from rulewright.dice.notation import Dice, Test
from rulewright.dice.odds import ending_and_exploding
from rulewright.program import code
from rulewright.program.code import Statement, Variable, op
from rulewright.program.effects import Effects

# A pool with fewer outcomes is quicker dealt whole. A number of dice unknown until play is taken as 8.
_LARGE = 5_000
_USUAL_DICE = 8


class _Pool:
    def __init__(self, roll: code.Roll, weights: dict[int, int]) -> None:
        self.roll = roll
        self.unseen = weights
        self.left = Variable("dice left")


class _Face:
    """A face not yet revealed, with the statements that need nothing but it."""

    def __init__(self, pool: _Pool, face: int, cell: Variable) -> None:
        self.pool, self.face, self.cell = pool, face, cell
        self.waiting: list[Statement] = []
        self.cells = [cell]

    def revealed(self) -> list[Statement]:
        pool = self.pool
        weight = pool.unseen.pop(self.face, 0)
        others = sum(pool.unseen.values())
        if not weight or not others:
            return [code.Set(self.cell, pool.left if weight else 0, True), *self.waiting]
        common = math.gcd(weight, others)
        shows_it = Dice(1, (0,) * (others // common) + (1,) * (weight // common))
        roll = code.Roll(self.cell, shows_it, {"number": pool.left}, pool.roll.place)
        return [roll, code.Set(pool.left, op("-", pool.left, self.cell), True), *self.waiting]


def _is_large(roll: code.Roll) -> bool:
    number = roll.inputs.get("number", roll.dice.number)
    dice = number if isinstance(number, int) else _USUAL_DICE
    return bool(roll.dice.explode) or math.comb(dice + len(set(roll.dice.faces)) - 1, dice) > _LARGE


def face_by_face(statements: Iterable[Statement], effects: Effects) -> Iterator[Statement]:
    hidden: dict[Variable, _Face] = {}

    def reveal(faces: Iterable[_Face]) -> Iterator[Statement]:
        for face in sorted(set(faces), key=lambda face: (face.pool.roll.place[1:], face.face)):
            for cell in face.cells:
                del hidden[cell]
            yield from face.revealed()

    for statement in statements:
        if hidden:
            effect = effects.of(statement)
            sources = {hidden.get(cell) for cell in effect.reads}
            overwritten = [hidden[cell] for cell in effect.writes if cell in hidden]
            simple = type(statement) is code.Set and len(effect.kills) == 1 and not overwritten
            if simple and len(sources) == 1 and (face := sources.pop()):
                face.waiting.append(statement)
                face.cells += effect.kills
                hidden.update(dict.fromkeys(effect.kills, face))
                continue
            yield from reveal([*(hidden[cell] for cell in effect.reads if cell in hidden), *overwritten])
        if type(statement) is code.Roll and statement.target.shape and _is_large(statement):
            dice = statement.dice
            ending, exploding = (_Pool(statement, weights) for weights in ending_and_exploding(dice))
            yield code.Set(ending.left, statement.inputs.get("number", dice.number), True)
            if exploding.unseen:
                counted = dice._replace(success=dice.explode_on or Test(">=", dice.faces[-1]))
                yield code.Roll(exploding.left, counted, statement.inputs, statement.place)
            for face_number, cell in enumerate(effects.cells(statement.target), dice.faces[0]):
                pool = exploding if face_number in exploding.unseen else ending
                hidden[cell] = _Face(pool, face_number, cell)
        else:
            yield statement
    yield from reveal(hidden.values())
