"""Throws dice one by one, remembering each face for the trace."""

from __future__ import annotations

import functools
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
        kept = set(self.kept)
        shown = (die.history if at in kept else f"({die.history})" for at, die in enumerate(self.thrown))
        return f"{self.dice} [{' '.join(shown)}]"


def throw(dice: Dice, next_face: Callable[[Dice], int]) -> Throw:
    """Each die is finished, with its rerolls and explosions, before the next is thrown."""
    thrown: list[Die] = []
    for _ in range(dice.number):
        if not (dice.reroll or dice.explode):
            thrown.append(_plain_die(next_face(dice)))
            continue
        chain = [_settled(dice, next_face)]
        while dice.explode and dice.explodes(chain[-1].face):
            chain.append(_settled(dice, next_face))
        if dice.explode == "!!":
            chain = [Die(sum(die.face for die in chain), "+".join(die.history for die in chain))]
        thrown += chain
    faces, kept = [die.face for die in thrown], list(range(len(thrown)))
    if dice.keep:
        ranks = dice.kept_ranks(len(thrown))
        kept = sorted(sorted(kept, key=faces.__getitem__, reverse=True)[ranks.start : ranks.stop])
    counted = [faces[at] for at in kept]
    return Throw(dice, sum(map(dice.score, counted) if dice.success else counted), thrown, kept)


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
