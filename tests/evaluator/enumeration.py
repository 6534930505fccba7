"""Odds found the naive way: by playing every sequence of dice, one fight at a time."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple
from unittest import mock

from rulewright.evaluator.tracing import Tracer


class Ending(NamedTuple):
    chance: Fraction
    picks: tuple[int, ...]  # the position of each face on its die
    sizes: tuple[int, ...]
    results: dict


class _TooRare(Exception):
    pass


def endings(play, rarest=0):
    """Every way for `play(pick)` to go, where `pick(n)` is 0 to n - 1, but for those rarer than `rarest`."""
    found, waiting = [], [[]]
    while waiting:
        picks, sizes, ways = waiting.pop(), [], [1]

        def pick(size, picks=picks, sizes=sizes, ways=ways):
            ways[0] *= size
            if ways[0] * rarest > 1:
                raise _TooRare
            if len(sizes) == len(picks):
                waiting.extend([*picks, other] for other in range(1, size))
                picks.append(0)
            sizes.append(size)
            return picks[len(sizes) - 1]

        try:
            results = play(pick)
        except _TooRare:
            continue
        found.append(Ending(Fraction(1, ways[0]), tuple(picks), tuple(sizes), results))
    return found


def traced_endings(scenario, rarest=0):
    """Supplied dice cannot steer a choice made at random, so this answers for the tracer's own draws."""
    picker = [None]

    def play(pick):
        picker[0] = pick
        return scenario.run(seed=0).results

    with mock.patch.object(Tracer, "_face", lambda _, dice: dice.faces[picker[0](len(dice.faces))]):
        return endings(play, rarest)


def ending_finder(found):
    """Gives the results that a stream of uniform numbers leads to."""
    results = {each.picks: each.results for each in found}
    sizes = {each.picks[:at]: size for each in found for at, size in enumerate(each.sizes)}

    def follow(uniform):
        picks = ()
        while picks not in results:
            picks += (int(uniform() * sizes[picks]),)
        return results[picks]

    return follow


def odds_of(found):
    odds = {}
    for ending in found:
        for name, value in ending.results.items():
            odds.setdefault(name, Counter())[value] += ending.chance
    return {name: dict(each) for name, each in odds.items()}
