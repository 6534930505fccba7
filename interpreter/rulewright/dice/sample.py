"""Rolls one handful of dice in many worlds at once."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.dice.notation import Dice
from rulewright.dice.odds import OverBudget, face_weights, totals
from rulewright.dice.throw import throw

_SIXTEEN_BITS = 1 << 16
_DICE_AT_ONCE = 4_000_000


def below(bound: int, worlds: int, random: np.random.Generator) -> NDArray[np.uint16]:
    """Uniform numbers from 0 to `bound - 1`. Several times faster than `Generator.integers`."""
    if bound == 1:
        return np.zeros(worlds, np.uint16)
    bits: NDArray[np.uint16] = random.bit_generator.random_raw((worlds + 3) // 4).view(np.uint16)[:worlds]
    drawn = bits // (_SIXTEEN_BITS // bound)
    if _SIXTEEN_BITS % bound:
        uneven = np.flatnonzero(drawn >= bound)
        if len(uneven):
            drawn[uneven] = random.integers(bound, size=len(uneven))
    return drawn


def sample_totals(dice: Dice, worlds: int, random: np.random.Generator) -> NDArray[Any]:
    if dice == Dice(1, range(1, len(dice.faces) + 1)):
        return below(len(dice.faces), worlds, random).view(np.int16) + 1
    table = _table(dice)
    if table is not None:
        return table.take(below(len(table), worlds, random))
    try:
        low, chances, _ = totals(dice, False)
    except OverBudget:
        return _die_by_die(dice, worlds, random)
    return low + random.choice(len(chances), worlds, p=chances / chances.sum())


def sample_faces(dice: Dice, worlds: int, random: np.random.Generator) -> NDArray[Any]:
    """A row of faces for each die."""
    faces = sample_totals(dice._replace(number=1), dice.number * worlds, random)
    return faces.reshape(dice.number, worlds)


def _die_by_die(dice: Dice, worlds: int, random: np.random.Generator) -> NDArray[Any]:
    """For a roll whose totals are too many to list."""
    one = dice._replace(number=1, keep="")
    if dice == one or (dice.keep and (dice.explode == "!" or dice.success)):
        return np.array([_thrown_total(dice, random) for _ in range(worlds)])
    ranks, step, sums = dice.kept_ranks(dice.number), _DICE_AT_ONCE // dice.number, []
    for start in range(0, worlds, step):
        faces = sample_faces(dice._replace(keep=""), min(step, worlds - start), random)
        kept = np.sort(faces.T)[:, ::-1][:, ranks.start : ranks.stop] if dice.keep else faces.T
        sums.append(kept.sum(1, np.int64))
    return np.concatenate(sums)


def _thrown_total(dice: Dice, random: np.random.Generator) -> int:
    spare: list[int] = []

    def next_face(dice: Dice) -> int:
        if not spare:
            spare.extend(random.integers(len(dice.faces), size=dice.number).tolist())
        return dice.faces[spare.pop()]

    return throw(dice, next_face).total


@functools.lru_cache(maxsize=256)
def _table(dice: Dice) -> NDArray[Any] | None:
    """Totals in proportion to their odds, if sixteen random bits can pick one with few rejections."""
    if dice.explode or sum(face_weights(dice).values()) ** dice.number > _SIXTEEN_BITS // 8:
        return None
    low, weights, _ = totals(dice, True)
    table = np.repeat(np.arange(low, low + len(weights)), weights.astype(np.intp))
    return table.astype(np.min_scalar_type(-max(-low, low + len(weights))))
