"""Guesses from a small sample how many states a loop has, so that hopeless exact odds stop at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np

from rulewright.evaluator.columns import array_of
from rulewright.evaluator.machine import Machine
from rulewright.evaluator.sampling import Sampler
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.tables import Table, taken
from rulewright.program import code
from rulewright.program.code import Variable

_SAMPLED = 2_000
_PASSES = 4


def states_at_least(
    machine: Machine, loop: code.Loop, start: Table, cells: Sequence[Variable], passes: int | None
) -> int:
    """Chao's estimate: the more states are seen only once, the more there must be that were not seen."""
    random = np.random.default_rng(0)
    chances = start.chances.astype(float)
    worlds = Worlds(
        taken(start.worlds, random.choice(len(start), _SAMPLED, p=chances / chances.sum())), _SAMPLED
    )
    sampling = Machine(machine.effects, Sampler(random), machine.averager)
    test, going, body = sampling.block(loop.test), sampling.getter(loop.going), sampling.block(loop.body)
    seen: Counter[bytes] = Counter()
    for done in range(min(_PASSES, _PASSES if passes is None else passes - 1) + 1):
        test(worlds)
        rows = np.flatnonzero(array_of(going(worlds), worlds.size))
        if not len(rows):
            break
        worlds = Worlds(taken(worlds, rows), len(rows))
        states = np.array([array_of(worlds[cell], len(rows)) for cell in cells], np.int64).T
        seen.update(state.tobytes() for state in states)
        if done < _PASSES:
            body(worlds)
    frequencies = Counter(seen.values())
    return len(seen) + frequencies[1] * (frequencies[1] - 1) // (2 * frequencies[2] + 2)
