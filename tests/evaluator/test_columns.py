"""Arithmetic on columns gives what Python's integers give, whatever widths and bounds the columns have."""

import math
import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rulewright.evaluator.columns import APPLY, Column, Overflow, dtype_for, pick, select
from rulewright.evaluator.grouping import grouped
from rulewright.evaluator.worlds import scattered
from rulewright.limits import LARGEST_NUMBER

WORLDS = 4
EDGES = [0, 1, 2, 127, 128, 255, 2**15, 2**22, 2**24, 2**31, 2**32, 2**53, 2**61, LARGEST_NUMBER - 2]
PLAIN = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    # Dividing by zero is caught before the division, which must be harmless in worlds that are not running.
    "//": lambda a, b: a // b if b else 0,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}


def cases(test):
    """Each example draws hundreds of cases, since they cost far less than hypothesis takes to start one."""
    options = settings(max_examples=10, derandomize=True, database=None, deadline=None)
    return options(given(chance=st.randoms(use_true_random=True))(test))


def column(numbers, chance, slack=0):
    low, high = min(numbers) - chance.choice([0, slack]), max(numbers) + chance.choice([0, slack])
    low, high = max(low, -LARGEST_NUMBER), min(high, LARGEST_NUMBER)
    return Column(np.array(numbers, dtype_for(low, high)), low, high)


def operand(chance, worlds=WORLDS):
    """A plain number, or a column near the edges of a width. Its bounds may be loose, or have been."""
    edges = [chance.choice(EDGES[: chance.choice([3, 6, 14])]) * chance.choice([1, -1]) for _ in "ab"]
    numbers = [chance.choice(edges) + chance.randint(-2, 2) for _ in range(worlds)]
    if chance.random() < 0.25:
        return numbers[0]
    found = column(numbers, chance, chance.choice([0, 1, 200, 2**40]))
    if chance.random() < 0.3:
        found.tighten()
    return found


def truth(chance):
    flags = [chance.randint(0, 1) for _ in range(WORLDS)]
    return flags[0] if chance.random() < 0.2 else Column(np.array(flags, np.int8), 0, 1)


def listed(number, worlds=WORLDS):
    if type(number) is int:
        return [number] * worlds
    numbers = number.data.tolist()
    assert number.low <= min(numbers) <= max(numbers) <= number.high
    return numbers


def checked(name, a, b):
    """Applies an operation, holds it against Python, and gives its result, or None if that is too large."""
    before = listed(a), listed(b)
    expected = [int(PLAIN[name](*pair)) for pair in zip(*before, strict=True)]
    if max(map(abs, expected)) > LARGEST_NUMBER:
        with pytest.raises(Overflow):
            APPLY[name](a, b)
        return None
    result = APPLY[name](a, b)
    assert listed(result) == expected, (name, *before)
    assert (listed(a), listed(b)) == before
    return result


@pytest.mark.parametrize("name", PLAIN)
@cases
def test_one_operation(name, chance):
    for _ in range(200):
        checked(name, operand(chance), operand(chance))


@cases
def test_operations_on_earlier_results(chance):
    for _ in range(25):
        numbers = [operand(chance) for _ in range(4)]
        for _ in range(30):
            result = checked(chance.choice(list(PLAIN)), chance.choice(numbers), chance.choice(numbers))
            numbers += [] if result is None else [result]


@cases
def test_logic(chance):
    for _ in range(30):
        a, b = truth(chance), truth(chance)
        assert listed(APPLY["and"](a, b)) == list(map(min, listed(a), listed(b)))
        assert listed(APPLY["or"](a, b)) == list(map(max, listed(a), listed(b)))
        assert listed(APPLY["not"](a)) == [1 - each for each in listed(a)]
        assert listed(APPLY["+"](a, b)) == list(map(operator.add, listed(a), listed(b)))


@cases
def test_select(chance):
    for _ in range(200):
        test, (a, b) = truth(chance), (chance.choice([operand, operand, truth])(chance) for _ in "ab")
        rows = zip(listed(test), listed(a), listed(b), strict=True)
        assert listed(select(test, a, b)) == [x if taken else y for taken, x, y in rows]


@cases
def test_pick(chance):
    for _ in range(60):
        size, first = chance.choice([1, 2, 5, 6, 14, 150]), chance.choice([0, 1, 3])
        draw = chance.choice([operand, lambda _: listed(operand(chance))[0], lambda _: chance.randint(0, 1)])
        candidates = [draw(chance) for _ in range(size)]
        positions = [chance.randrange(size) for _ in range(WORLDS)]
        picked = pick(column([first + each for each in positions], chance), first, candidates)
        assert listed(picked) == [listed(candidates[at])[world] for world, at in enumerate(positions)]


@cases
def test_scattering_leaves_the_other_worlds_alone(chance):
    for _ in range(60):
        old, new = operand(chance), operand(chance, 2)
        before, (one, other) = listed(old), listed(new, 2)
        assert listed(scattered(old, WORLDS, np.array([1, 3]), new)) == [before[0], one, before[2], other]
        assert listed(old) == before


@cases
def test_worlds_share_a_group_just_when_they_agree(chance):
    for _ in range(60):
        # Repeated rows, so that some agree even on twenty columns.
        rows = np.array([chance.randrange(8) for _ in range(16)])
        values = [operand(chance, 8) for _ in range(chance.choice([0, 1, 2, 3, 20]))]
        values = [each.take(rows) if type(each) is Column else each for each in values]
        keys = [tuple(listed(each, 16)[row] for each in values) for row in range(16)]
        cut = chance.randint(0, len(values))
        for groups in grouped(values, 16), grouped(values[cut:], 16, grouped(values[:cut], 16)):
            assert len(groups.rows) == len(set(keys))
            assert [keys[groups.rows[group]] for group in groups.of_row] == keys
