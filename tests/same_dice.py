"""Plays a batch in which each fight draws from its own stream, so that any row can be played again alone.

Fight `n` draws from `stream(n)`: every die and every random pick is `int(uniform() * sides)`. A traced
`scenario.run(seed=n)` and the oracles draw in the same way.
"""

import random

import numpy as np
from rulewright.api.playing.scenarios import Scenario
from rulewright.diagnostics import Source
from rulewright.dice.throw import throw
from rulewright.evaluator.columns import array_of, column_of
from rulewright.evaluator.machine import dice_for
from rulewright.syntax.tree import Word


def stream(fight):
    return random.Random(fight).random


class StreamPerFight:
    def __init__(self, fights):
        self.streams = [stream(fight) for fight in range(fights)]

    def roll(self, roll, inputs, worlds):
        rows = worlds.where_active(column_of(np.arange(worlds.size)))
        fights, batch = rows, worlds
        while batch.parent is not None:
            fights, batch = batch.rows[fights], batch.parent
        given = {name: array_of(value, worlds.size) for name, value in inputs.items()}
        faces = range(roll.dice.faces[0], roll.dice.faces[-1] + 1)
        results = np.zeros((len(faces) if roll.target.shape else 1, worlds.size), np.int64)
        for row, fight in zip(rows.tolist(), fights.tolist(), strict=True):
            dice = dice_for(roll, {name: int(values[row]) for name, values in given.items()})
            thrown = throw(dice, lambda die, u=self.streams[fight]: die.faces[int(u() * len(die.faces))])
            kept = thrown.kept_faces
            results[:, row] = [kept.count(face) for face in faces] if roll.target.shape else thrown.total
        return [column_of(result) for result in results]


def asking(scenario, *formulas):
    """The scenario with these results or formulas, such as `mel.position`, as its results."""
    questions = {formula: Word.at(formula, Source("question", formula).whole()) for formula in formulas}
    return Scenario(scenario.ruleset, scenario.spec, scenario.name, questions)


def batch_results(scenario, fights):
    """The results of each fight of one batch, as `scenario.run(seed=n).results` gives them."""
    worlds, program = scenario.batch(fights, StreamPerFight(fights)), scenario.program
    columns = {
        name: zip(*(array_of(worlds[part], fights).tolist() for part in result.parts), strict=True)
        for name, result in program.results.items()
    }
    return [
        {name: program.names.shown(program.results[name], next(column)) for name, column in columns.items()}
        for _ in range(fights)
    ]
