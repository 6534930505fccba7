"""Random programs mean the same in every mode, and the same as the plain Python written beside them."""

import math
from unittest import mock

import pytest
from evaluator.agreement import assert_exact_floats, assert_exact_fractions, assert_simulated
from evaluator.enumeration import ending_finder, endings, odds_of, traced_endings
from evaluator.generator import Shape, generated
from evaluator.plain_play import player
from evaluator.seeding import programs
from hypothesis import note
from rulewright.evaluator import machine
from rulewright.optimiser import specialise
from same_dice import batch_results, stream
from tiny_games import tiny_game

# Past 2,000 worlds, a branch that few of them take runs in a batch of its own.
BATCH = 2_200
SMALL, LARGE = Shape(5, 2, 2, 100), Shape(8, 3, 3, 40)
ARITHMETIC = Shape(6, 3, 3, 100, frozenset())
MANY_DICE = Shape(5, 3, 3, math.inf)


def written(seed, shape):
    game = generated(seed, shape)
    note(f"{game.rules}\n{game.scenario}")
    return game, tiny_game(game.rules, game.scenario)


def assert_every_mode_agrees(seed, shape):
    game, scenario = written(seed, shape)
    expected, traced = odds_of(endings(player(game.python))), traced_endings(scenario)
    assert odds_of(traced) == expected
    assert_exact_fractions(scenario, expected)
    assert_exact_floats(scenario, expected)
    assert_simulated(scenario, expected)
    follow = ending_finder(traced)
    for fight, row in enumerate(batch_results(scenario, BATCH)):
        assert row == follow(stream(fight)), fight


@pytest.mark.parametrize("shape", [SMALL, ARITHMETIC], ids=["small", "arithmetic"])
@programs(10)
def test_every_mode_agrees_with_plain_python(shape, seed):
    assert_every_mode_agrees(seed, shape)


@programs(3)
def test_large_programs_agree_with_plain_python(seed):
    assert_every_mode_agrees(seed, LARGE)


@programs(8)
def test_answers_hold_with_nothing_inlined_or_unrolled_and_most_branches_narrowed(seed):
    with (
        mock.patch.multiple(specialise, _INLINED=0, _UNROLLED=0),
        mock.patch.multiple(machine, _FEW_WORLDS=0, _COST_TO_GATHER=0, _COST_TO_NARROW=0),
    ):
        assert_every_mode_agrees(seed, SMALL)


@programs(4)
def test_rows_of_a_large_batch_replay_with_their_seeds(seed):
    _, scenario = written(seed, MANY_DICE)
    rows = batch_results(scenario, BATCH)
    for fight in range(0, BATCH, 75):
        assert rows[fight] == scenario.run(seed=fight).results, fight
