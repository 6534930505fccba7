"""Passes that fit a checked program to one scenario. None changes what it does or which dice it rolls."""

from rulewright.optimiser.prune import Pruner
from rulewright.optimiser.specialise import Specialiser
from rulewright.program.code import Block
from rulewright.program.model import Program


def optimised(program: Program, exact: bool = False) -> Block:
    specialiser = Specialiser(program.play, program.state, program.sizes, exact)
    block, effects = specialiser.specialised(), specialiser.effects
    state = {cell for array in specialiser.mutable if not array.local for cell in effects.cells(array)}
    results = effects.reads(*(part for value in program.results.values() for part in value.parts))
    return Pruner(effects, state).pruned(block, results)
