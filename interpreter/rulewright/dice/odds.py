"""The exact odds of one handful of dice.

A distribution is a polynomial whose exponents are totals. The same arithmetic serves floats
(weights are probabilities) and fractions (weights are whole numbers over one denominator).
"""

from __future__ import annotations

import functools
import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright import limits
from rulewright.dice.notation import Dice

# Multiplications that one distribution may take: a second or two of work.
_WORK = {False: 4e9, True: 4e7}
# Past this, the binomial coefficients of keeping dice overflow a float.
_MOST_RANKED_DICE = 500
_FEW_TERMS = 8
# Far enough under NEGLIGIBLE that a few dozen exploding rolls together stay under it.
TAIL = limits.NEGLIGIBLE / 100


class OverBudget(Exception):
    """Exact odds would take too long or too much memory. The message says which."""


def _product(one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    """Of polynomials. Whole coefficients are packed side by side, so that one long multiplication does it."""
    if one.dtype != object or min(len(one), len(other)) < _FEW_TERMS:
        return np.convolve(one, other)
    from gmpy2 import pack, unpack

    bits = one.sum().bit_length() + other.sum().bit_length() + 1
    terms = unpack(pack(one.tolist(), bits) * pack(other.tolist(), bits), bits)
    product = np.zeros(len(one) + len(other) - 1, object)
    product[: len(terms)] = [int(each) for each in terms]
    return product


class Spread(NamedTuple):
    """`weights[i] / denominator` is the chance of the total `low + i`."""

    low: int
    weights: NDArray[Any]
    denominator: int = 1

    def times(self, other: Spread) -> Spread:
        if len(self.weights) * len(other.weights) > _WORK[self.weights.dtype == object] / 4:
            raise OverBudget("a roll has too many outcomes")
        weights = _product(self.weights, other.weights)
        return Spread(self.low + other.low, weights, self.denominator * other.denominator)

    def plus(self, other: Spread) -> Spread:
        low = min(self.low, other.low)
        size = max(self.low + len(self.weights), other.low + len(other.weights)) - low
        denominator = math.lcm(self.denominator, other.denominator)
        weights = np.zeros(size, self.weights.dtype)
        for part in (self, other):
            scale = denominator // part.denominator
            scaled = part.weights if scale == 1 else part.weights * scale
            weights[part.low - low : part.low - low + len(scaled)] += scaled
        return Spread(low, weights, denominator)


class _Die(NamedTuple):
    """One die after its rerolls: the weight of each face, over one denominator."""

    weights: dict[int, Any]
    denominator: int
    exact: bool

    def term(self, total: int, weight: Any, denominator: int = 1) -> Spread:
        return Spread(total, np.array([weight], object if self.exact else float), denominator)


def face_weights(dice: Dice) -> dict[int, int]:
    """Whole-number weights of the faces that one die can settle on after rerolling."""
    counts = Counter(dice.faces)
    if not dice.reroll:
        return dict(counts)
    standing = {face: 0 if dice.reroll.passes(face) else count for face, count in counts.items()}
    if dice.reroll_always:
        return {face: count for face, count in standing.items() if count}
    rerolled = len(dice.faces) - sum(standing.values())
    return {face: standing[face] * len(dice.faces) + rerolled * count for face, count in counts.items()}


@functools.lru_cache(maxsize=1024)
def totals(dice: Dice, exact: bool) -> Spread:
    """The odds of each total. Exploding dice stop where the chance of going on is under TAIL, so the
    odds of reaching any lesser total are still exact."""
    weights = face_weights(dice)
    whole = sum(weights.values())
    die = _Die(weights, whole, True) if exact else _Die({f: w / whole for f, w in weights.items()}, 1, False)
    top = dice.faces[-1]
    if dice.explode_on and dice.number and (exploding := [face for face in weights if dice.explodes(face)]):
        return _exploding_on_several(dice, die, exploding)
    if dice.explode_on or not dice.explode or top not in weights or not dice.number:
        return _ranked_sum(dice, die, dice.number, dice.kept_ranks(dice.number))
    chance = weights[top] / whole
    if dice.explode == "!" and (dice.keep or dice.success):
        return _with_new_dice(dice, die, chance)
    depth = math.ceil(math.log(TAIL / dice.number, chance))
    if depth * len(weights) > 200_000:
        raise OverBudget("a roll has too many outcomes")
    compound: Counter[int] = Counter()
    for again in range(depth):
        run = die.weights[top] ** again * die.denominator ** (depth - 1 - again)
        compound.update({again * top + face: run * w for face, w in die.weights.items() if face != top})
    compound[depth * top] += die.weights[top] ** depth
    die = _Die(compound, die.denominator**depth, exact)
    return _ranked_sum(dice, die, dice.number, dice.kept_ranks(dice.number))


def _exploding_on_several(dice: Dice, die: _Die, exploding: list[int]) -> Spread:
    if dice.keep:
        raise OverBudget("a roll both explodes on several faces and keeps some dice")
    again, ends = (
        _scores(dice, die, faces)._replace(denominator=die.denominator)
        for faces in (exploding, [face for face in die.weights if face not in exploding])
    )
    chain = again.plus(ends)
    for _ in range(math.ceil(math.log(TAIL / dice.number, again.weights.sum() / die.denominator))):
        chain = again.times(chain).plus(ends)
    return _power(chain, dice.number, die)


def _power(square: Spread, number: int, die: _Die) -> Spread:
    summed = die.term(0, 1)
    for bit in range(number.bit_length()):
        square = square.times(square) if bit else square
        summed = summed.times(square) if number >> bit & 1 else summed
    return summed


def _with_new_dice(dice: Dice, die: _Die, chance: float) -> Spread:
    """Such a throw ends as `number` dice under the top face, beside some run of top faces."""
    top, number = dice.faces[-1], dice.number
    lower = die._replace(weights={face: weight for face, weight in die.weights.items() if face != top})
    sums: dict[range, Spread] = {}
    mixture = die.term(0, 0)
    for tops in range(limits.DICE):
        kept = dice.kept_ranks(number + tops)
        ranks = range(max(0, kept.start - tops), max(0, kept.stop - tops))
        if ranks not in sums:
            sums[ranks] = _ranked_sum(dice, lower, number, ranks)
        orders = math.comb(number + tops - 1, tops)
        if orders > 1e250:
            break
        scored = dice.score(top) * (len(kept) - len(ranks))
        run = die.term(scored, orders * die.weights[top] ** tops, die.denominator**tops)
        mixture = mixture.plus(sums[ranks].times(run))
        # Once the terms shrink, the rest is less than a geometric series.
        ratio = chance * (number + tops) / (tops + 1)
        if ratio < 1 and orders * chance**tops * (1 - chance) ** number * ratio / (1 - ratio) < TAIL:
            whole, rest = mixture.denominator, sums[ranks]
            missing = max(0, whole - mixture.weights.sum()) * rest.denominator
            mass = whole * rest.weights.sum()
            tail = die.term(scored, missing, mass) if die.exact else die.term(scored, missing / mass)
            return mixture.plus(rest.times(tail))
    raise OverBudget("a roll has too many outcomes")


def _scores(dice: Dice, die: _Die, faces: list[int]) -> Spread:
    scores = [dice.score(face) for face in faces]
    low = min(scores, default=0)
    if max(scores, default=0) - low > 1_000_000:
        raise OverBudget("a roll has too many outcomes")
    weights = np.zeros(max(scores, default=0) - low + 1, object if die.exact else float)
    for face, score in zip(faces, scores, strict=True):
        weights[score - low] += die.weights[face]
    return Spread(low, weights)


def _ranked_sum(dice: Dice, die: _Die, number: int, ranks: range) -> Spread:
    """The sum of the dice at `ranks`, which reach the highest die, the lowest, or both."""
    if not ranks:
        summed = die.term(0, sum(die.weights.values()) ** number)
    elif len(ranks) == number:
        summed = _power(_scores(dice, die, list(die.weights)), number, die)
    else:
        summed = _best_sum(dice, die, number, len(ranks), sorted(die.weights, reverse=ranks.start == 0))
    return summed._replace(denominator=die.denominator**number)


def _best_sum(dice: Dice, die: _Die, number: int, kept: int, best_first: list[int]) -> Spread:
    """Splits on the face of the last kept die, and on how many dice beat it (by Horner's rule)."""
    span = 2 if dice.success else max(best_first) - min(best_first) + 1
    work = len(best_first) * kept * (kept * span * span / 6 + (30 if die.exact else 8_000))
    if number > _MOST_RANKED_DICE or work > _WORK[die.exact]:
        raise OverBudget("a roll keeps too many dice of too many faces")
    kind = object if die.exact else float
    ways = _ways(number, kept).astype(kind)
    tied = np.arange(number + 1).astype(kind)
    worse_dice = np.maximum(number - tied[:kept, None] - tied, 0)
    weights = np.array([die.weights[face] for face in best_first], kind)
    worse = np.append(np.cumsum(weights[:0:-1])[::-1], weights[:1] * 0)
    result, better = die.term(0, 0), die.term(dice.score(best_first[0]), 0)
    for face, weight, worse_weight in zip(best_first, weights, worse, strict=True):
        score = dice.score(face)
        coefficients = (ways * worse_weight**worse_dice) @ weight**tied
        # Measured from this face, so that dice which tie with it add nothing.
        better = better.plus(die.term(score, 0))
        offset = score - better.low
        polynomial = coefficients[-1:].copy()
        for beaten in range(kept - 2, -1, -1):
            polynomial = _product(polynomial, better.weights)
            polynomial[offset * (kept - 1 - beaten)] += coefficients[beaten]
        result = result.plus(Spread(score * kept - offset * (kept - 1), polynomial))
        better.weights[offset] += weight
    return result


def _ways(number: int, kept: int) -> NDArray[Any]:
    """`[b, t]`: the ways for b dice to beat the last kept die and t to tie with it."""
    ways = np.zeros((kept, number + 1), object)
    for beaten in range(kept):
        rest, lead = number - beaten, math.comb(number, beaten)
        ways[beaten, kept - beaten : rest + 1] = [
            lead * math.comb(rest, tied) for tied in range(kept - beaten, rest + 1)
        ]
    return ways


def ending_and_exploding(dice: Dice) -> tuple[dict[int, int], dict[int, int]]:
    """The weights of each sort of face. However many dice explode, `number` of them end."""
    ending, exploding = dict[int, int](), dict[int, int]()
    for face, weight in face_weights(dice).items():
        (exploding if dice.explodes(face) else ending)[face] = weight
    return ending, exploding


@functools.lru_cache(maxsize=32)
def pools(dice: Dice, exact: bool) -> tuple[dict[int, NDArray[np.int16]], NDArray[Any], int]:
    """Every way the dice can fall, as a column of counts for each face, with weights and denominator."""
    weights = face_weights(dice)
    outcomes = math.comb(dice.number + len(weights) - 1, dice.number)
    if outcomes * len(weights) > limits.EXACT_BYTES / 8 or dice.number > _MOST_RANKED_DICE:
        raise OverBudget("a pool can fall in too many ways")
    whole = sum(weights.values())
    kind = object if exact else float
    sizes = range(dice.number + 1)
    choose = np.array([[math.comb(n, k) for k in sizes] for n in sizes], kind)
    left, chances = np.array([dice.number], np.int16), np.ones(1, kind)
    counts: dict[int, NDArray[np.int16]] = {}
    for face, weight in weights.items():
        if len(counts) == len(weights) - 1:
            showing = left
        else:
            repeats = left.astype(np.intp) + 1
            firsts = np.repeat(np.cumsum(repeats) - repeats, repeats)
            showing = (np.arange(len(firsts)) - firsts).astype(np.int16)
            counts = {done: np.repeat(column, repeats) for done, column in counts.items()}
            left, chances = np.repeat(left, repeats), np.repeat(chances, repeats)
        powers = np.array([(weight if exact else weight / whole) ** size for size in sizes], kind)
        chances = chances * (choose * powers)[left, showing]
        counts[face], left = showing, left - showing
    return counts, chances, whole**dice.number if exact else 1
