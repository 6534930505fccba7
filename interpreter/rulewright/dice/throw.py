"""Throws dice one by one, remembering each face for the trace."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

from rulewright.dice.notation import Dice


class Die(NamedTuple):
    face: int
    history: str  # how it came to that face: "4", "1>5" after a reroll, "6+2" after exploding


class Throw(NamedTuple):
    dice: Dice
    total: int
    thrown: list[Die]  # empty when the total was given without its dice
    kept: list[int]  # positions in `thrown`

    @property
    def kept_faces(self) -> list[int]:
        return [self.thrown[position].face for position in self.kept]

    @property
    def supplied(self) -> list[str]:
        """What a replay must supply to throw this again."""
        if not self.thrown and self.dice.number:
            return [f"={self.total}"]
        return [face for die in self.thrown for face in re.split("[>+]", die.history)]

    def __str__(self) -> str:
        if not self.thrown and self.dice.number:
            return f"{self.dice} [total {self.total}]"
        shown = [f"({die.history})" for die in self.thrown]
        for at in self.kept:
            shown[at] = self.thrown[at].history
        return f"{_written(self.dice)} [{' '.join(shown)}]"


_written = functools.lru_cache(maxsize=256)(Dice.__str__)


def throw(dice: Dice, next_face: Callable[[Dice], int]) -> Throw:
    """Each die is finished, with its rerolls and explosions, before the next is thrown."""
    if dice.reroll or dice.explode:
        thrown = [die for _ in range(dice.number) for die in _finished(dice, next_face)]
        faces = [die.face for die in thrown]
    else:
        faces = list(map(next_face, itertools.repeat(dice, dice.number)))
        thrown = list(map(_plain_die, faces))
    kept = list(range(len(thrown)))
    if dice.keep:
        ranks = dice.kept_ranks(len(thrown))
        kept = sorted(sorted(kept, key=faces.__getitem__, reverse=True)[ranks.start : ranks.stop])
    counted = map(faces.__getitem__, kept)
    return Throw(dice, sum(map(dice.score, counted) if dice.success else counted), thrown, kept)


def _finished(dice: Dice, next_face: Callable[[Dice], int]) -> list[Die]:
    chain = [_settled(dice, next_face)]
    while dice.explode and dice.explodes(chain[-1].face):
        chain.append(_settled(dice, next_face))
    if dice.explode == "!!":
        return [Die(sum(die.face for die in chain), "+".join(die.history for die in chain))]
    return chain


@functools.lru_cache(maxsize=1_024)
def _plain_die(face: int) -> Die:
    return Die(face, str(face))


def _settled(dice: Dice, next_face: Callable[[Dice], int]) -> Die:
    face = next_face(dice)
    history = str(face)
    while dice.reroll and dice.reroll.passes(face):
        face = next_face(dice)
        history += f">{face}"
        if not dice.reroll_always:
            break
    return Die(face, history)
