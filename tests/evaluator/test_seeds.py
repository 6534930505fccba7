"""A seed decides a simulation, however the work is shared out."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from tiny_games import tiny_game

RULES = """
    kind fight:
        total: number = 0
    action main:
        repeat until d3 is 1: fight.total += d6
    result total = fight.total
"""


@pytest.fixture(scope="module")
def game():
    return tiny_game(RULES)


def simulated(game, seed=7, **sharing):
    # The last block is not a full one.
    return game.simulate(game.block_size * 3 + 11, seed, **sharing).to_dict()["results"]


@pytest.mark.parametrize("jobs", [None, 2, 3])
def test_the_number_of_jobs_changes_nothing(game, jobs):
    assert simulated(game, jobs=jobs) == simulated(game, jobs=1)


def test_threads_change_nothing(game):
    with ThreadPoolExecutor(3) as threads:
        assert simulated(game, executor=threads) == simulated(game, jobs=1)


def test_one_scenario_serves_several_threads_at_once(game):
    def play(seed):
        return game.run(seed=seed).results, game.simulate(3_000, seed, jobs=1).to_dict()

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(play, range(12))) == list(map(play, range(12)))


def test_earlier_runs_change_nothing(game):
    game.run(), game.odds(), game.simulate(100)
    assert simulated(game, jobs=1) == simulated(tiny_game(RULES), jobs=1)


def test_other_seeds_give_other_fights(game):
    assert simulated(game, 7, jobs=1) != simulated(game, 8, jobs=1) != simulated(game, -8, jobs=1)


def test_each_block_has_dice_of_its_own(game):
    one, two = (game.simulate(game.block_size * blocks, 7, jobs=1)["total"] for blocks in (1, 2))
    assert one.mean != two.mean
