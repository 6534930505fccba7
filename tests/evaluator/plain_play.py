"""What the Python half of a generated program runs on. It follows docs/language.md, not the interpreter."""

import math
from fractions import Fraction
from types import SimpleNamespace as Thing


class Fighter(Thing):
    # Two fighters with equal stats are still two fighters.
    __eq__, __hash__ = object.__eq__, object.__hash__


def clamp(number, low, high):
    return max(low, min(high, number))


def round_nearest(number):
    return math.floor(number + Fraction(1, 2))


def first(items):
    return next(iter(items), None)


def visits(items, wanted, key, together):
    """Groups of items in the order that `for each` takes them, asking afresh after each group."""
    left = list(items)
    while ready := [each for each in left if wanted(each)]:
        least = min(map(key, ready))
        group = [each for each in ready if key(each) == least][: None if together else 1]
        left = [each for each in left if each not in group]
        yield group


def sets(dice):
    return [Thing(width=dice.count(face), height=face) for face in sorted(set(dice)) if dice.count(face) > 1]


def less(dice, others):
    dice = list(dice)
    for die in others:
        if die in dice:
            dice.remove(die)
    return dice


def modified(figure, adds, stacked, stacking, times, floors, ceilings):
    if stacked:
        rules = {"best only": max(stacked), "worst only": min(stacked), "at most 2": min(sum(stacked), 2)}
        figure += rules[stacking]
    return min([max([(figure + sum(adds)) * math.prod(times), *floors]), *ceilings])


def starter(source):
    """A function that sets the Python half up afresh, with `pick` for its dice, and gives its names."""
    compiled = compile(source, "generated", "exec")
    words = {**globals(), "round_down": math.floor, "round_up": math.ceil}

    def start(pick):
        names = words | {"pick": pick, "dice": lambda n, sides: [pick(sides) + 1 for _ in range(n)]}
        exec(compiled, names)
        return names

    return start


def player(source):
    start = starter(source)

    def play(pick):
        names = start(pick)
        names["main"]()
        return names["results"]()

    return play
