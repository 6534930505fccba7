"""An exploding pool gives the closed form in every mode, though each mode deals it differently."""

import math

import pytest
from rulewright import RulesError
from same_dice import batch_results
from tiny_games import tiny_game

RULES = """
kind fight:
    n: number = 0
    again: number = 5
result n = fight.n
action main:
    dice = pool({dice})
    fight.n = 100 * dice[6] + dice[1]
    if dice[6] > 3: jackpot()
action jackpot: say "Jackpot"
"""
# The dice; each number of them; and of one die, the chances of a six, of another explosion, and of a one.
POOLS = [
    ("18d6!", [18], 1 / 6, 0, 1 / 6),
    ("(d3 - 1)d6!", [0, 1, 2], 1 / 6, 0, 1 / 6),
    ("3d6x>=(fight.again)", [3], 1 / 6, 1 / 6, 1 / 6),
    ("2d6ro1x>=5", [2], 7 / 36, 7 / 36, 1 / 36),
]
every_pool = pytest.mark.parametrize("pool", POOLS, ids=lambda pool: pool[0])


def closed_form(numbers, six, other, one):
    """Sixes are negative binomial among the throws that show a six or end; ones, binomial among the ends."""
    ends = 1 - six - other
    again, low = six / (six + ends), one / ends

    def chance(n, sixes, ones):
        runs = math.comb(n + sixes - 1, sixes) if n else sixes == 0
        return (
            runs * again**sixes * (1 - again) ** n * math.comb(n, ones) * low**ones * (1 - low) ** (n - ones)
        )

    return {
        100 * sixes + ones: sum(chance(n, sixes, ones) for n in numbers) / len(numbers)
        for sixes in range(8)
        for ones in range(5)
    }


@every_pool
@pytest.mark.parametrize("fractions", [False, True])
def test_exact_odds(pool, fractions):
    odds, expected = tiny_game(RULES.format(dice=pool[0])).odds(fractions, exact=True), closed_form(*pool[1:])
    assert {n: odds["n"][n] for n in expected} == pytest.approx(expected, abs=1e-12)
    assert 0 < odds.left_out < 1e-12


@every_pool
def test_simulated_odds(pool):
    odds, expected = tiny_game(RULES.format(dice=pool[0])).simulate(100_000, 1, 1), closed_form(*pool[1:])
    # Four standard errors at most.
    assert {n: odds["n"][n] for n in expected} == pytest.approx(expected, abs=0.0065)


@every_pool
def test_a_batch_replays_row_by_row(pool):
    scenario = tiny_game(RULES.format(dice=pool[0]))
    assert batch_results(scenario, 50) == [scenario.run(seed=fight).results for fight in range(50)]


@every_pool
def test_a_fight_found_in_a_batch_is_told_with_its_dice(pool):
    assert tiny_game(RULES.format(dice=pool[0])).find("jackpot", seed=1).results["n"] >= 400


def test_a_worked_out_face_that_never_stops_is_an_error():
    scenario = tiny_game(RULES.format(dice="2d6x>=(fight.again - 4)"))
    for ask in (scenario.run, scenario.odds, scenario.simulate):
        with pytest.raises(RulesError, match="never stop rolling"):
            ask()
