"""Simulation's dice: a roll draws one result for each world."""

from __future__ import annotations

from collections import Counter

import numpy as np

from rulewright.dice.notation import Dice
from rulewright.dice.odds import ending_and_exploding
from rulewright.dice.sample import sample_faces, sample_totals
from rulewright.evaluator.columns import Column, Number, array_of, bounds, column_of, dtype_for, select
from rulewright.evaluator.grouping import grouped
from rulewright.evaluator.machine import dice_for
from rulewright.evaluator.worlds import Worlds
from rulewright.program.code import Roll


class Sampler:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random

    def roll(self, roll: Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        # Worlds outside the branch hold anything, even a number of dice past the limit.
        inputs = {name: worlds.settled(each) for name, each in inputs.items()}
        inputs |= {
            name: select(worlds.mask or 1, each, 0) for name, each in inputs.items() if type(each) is Column
        }
        if roll.target.shape:
            return self._pool(roll, inputs.get("number", roll.dice.number), worlds.size)
        fixed = {name: each for name, each in inputs.items() if isinstance(each, int)}
        if len(fixed) == len(inputs):
            return [column_of(sample_totals(dice_for(roll, fixed), worlds.size, self.random))]
        if roll.pick:
            sides = array_of(inputs["sides"], worlds.size)
            return [column_of((self.random.random(worlds.size) * sides).astype(np.int32) + 1)]
        groups = grouped(inputs.values(), worlds.size)
        totals = np.zeros(worlds.size, np.int64)
        for group, row in enumerate(groups.rows):
            rows = np.flatnonzero(groups.of_row == group)
            if worlds.mask and not worlds.mask.data.take(rows).any():
                continue
            dice = dice_for(
                roll, {name: int(array_of(each, worlds.size)[row]) for name, each in inputs.items()}
            )
            totals[rows] = sample_totals(dice, len(rows), self.random)
        return [column_of(totals)]

    def _pool(self, roll: Roll, number: Number, size: int) -> list[Number]:
        if isinstance(number, Column):
            number.tighten()
        dice = dice_for(roll, {"number": bounds(number)[1]})
        faces = range(dice.faces[0], dice.faces[-1] + 1)
        if not dice.explode:
            return self._counts(dice, number, faces, size)
        ending, exploding = ending_and_exploding(dice)
        counts = self._counts(Dice(dice.number, tuple(Counter(ending).elements())), number, faces, size)
        if exploding:
            ends, weights = sum(ending.values()), np.array(list(exploding.values()))
            thrown = array_of(number, size)
            extra = self.random.negative_binomial(thrown.clip(1), ends / (ends + weights.sum())) * (
                thrown > 0
            )
            shares = self.random.multinomial(extra, weights / weights.sum()).T
            for face, share in zip(exploding, shares, strict=True):
                counts[face - faces.start] = column_of(share)
        return counts

    def _counts(self, dice: Dice, number: Number, faces: range, size: int) -> list[Number]:
        most = dice.number
        # Faces are counted from 1, so that a die which a world does not roll can show 0.
        thrown = (sample_faces(dice, size, self.random) - (faces.start - 1)).astype(np.int8)
        if isinstance(number, Column):
            thrown *= (np.arange(most, dtype=number.data.dtype)[:, None] < number.data).view(np.int8)
        kind = dtype_for(0, most)
        return [
            Column(np.add.reduce((thrown == face).view(np.int8), 0, kind), 0, most) if most else 0
            for face in range(1, len(faces) + 1)
        ]
