"""Holds exact and simulated odds against the odds expected, given as {result: {value: chance}}."""

import math
from fractions import Fraction

import pytest

FIGHTS = 20_000


def assert_exact_fractions(scenario, expected):
    odds = scenario.odds(fractions=True, exact=True, seconds=120)
    found = {
        name: {each.value: Fraction(str(each.fraction)) for each in odds[name].outcomes} for name in expected
    }
    assert found == expected


def assert_exact_floats(scenario, expected):
    odds = scenario.odds(exact=True, seconds=120)
    for name, chances in expected.items():
        found = {each.value: each.p for each in odds[name].outcomes}
        assert found == pytest.approx({value: float(p) for value, p in chances.items()}, abs=1e-11), name


def assert_simulated(scenario, expected):
    """Nothing impossible happens, and each count is within five standard errors and five fights."""
    odds = scenario.simulate(FIGHTS, seed=1, jobs=1)
    for name, chances in expected.items():
        assert {each.value for each in odds[name].outcomes} <= set(chances), name
        for value, p in chances.items():
            tolerance = 5 * math.sqrt(p * (1 - p) / FIGHTS) + 5 / FIGHTS
            assert odds[name][value] == pytest.approx(float(p), abs=tolerance), (name, value)
