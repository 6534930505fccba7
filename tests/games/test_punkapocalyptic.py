"""Punkapocalyptic against its published examples, figures worked out by hand, and an independent oracle."""

import math
from fractions import Fraction
from itertools import product

import pytest
import rulewright
from oracles import punkapocalyptic as oracle
from same_dice import asking, batch_results, stream

STATS = ("combat", "strength", "toughness")
SENSIBLE, RANDOM = ("sensible", "sensible"), ("random", "random")
MIXED = [("sensible", "random"), ("random", "sensible")]
ALTERNATIVES = {
    "supporters": "best",
    "support_on": "own_turn",
    "failed_disengage": "free_blow",
    "equal_agility": "listed",
}


def scenario(name, **changes):
    return rulewright.scenario(f"punkapocalyptic/{name}", **changes)


def fractions(of, result):
    return {each.value: each.fraction for each in of.odds(fractions=True, exact=True)[result].outcomes}


def test_examples_pass():
    report = rulewright.test("punkapocalyptic").to_dict()
    assert report["failed"] == 0
    assert report["passed"] >= 14


@pytest.mark.parametrize("hers", [(3, 3, 3), (1, 1, 1), (6, 2, 5), (9, 8, 1), (17, 14, 3)])
def test_rabiosas_turn_has_the_oracles_fractions(hers):
    turn = scenario("rabiosa-turn")
    for his in [(6, 4, 4), *product((2, 14), (1, 7), (2, 9))]:
        stats = {
            f"{name}.{stat}": value
            for name, values in (("rabiosa", hers), ("mel", his))
            for stat, value in zip(STATS, values, strict=True)
        }
        expected = {name: p for name, p in oracle.rabiosa_turn_odds(hers, his).items() if p}
        assert fractions(turn.changed(stats), "downed") == expected, his


def test_odds_of_rabiosas_first_exchange():
    # She wins the Combat roll 28 times in 100. Mel's blow Downs her 64 times, and hers Downs him 36.
    assault_only = scenario("rabiosa-turn", overrides={"rabiosa.actions": 1})
    downed = fractions(assault_only, "downed")
    assert downed["rabiosa"] == Fraction(72, 100) * Fraction(64, 100)
    assert downed["mel"] == Fraction(28, 100) * Fraction(36, 100)


def test_odds_of_the_beasts_assault():
    # It wins 85 times in 100 and its blow Downs 94. The Ganger's 5 beats its 7 in 28.
    downed = fractions(scenario("beast-assault"), "downed")
    assert downed["ganger"] == Fraction(85, 100) * Fraction(94, 100)
    assert downed["beast"] == Fraction(15, 100) * Fraction(28, 100)


def end_state(fight):
    state = {"winner": fight["winner"], "rounds": fight["rounds"]}
    for name, fighter in fight["fighters"].items():
        state |= {f"{name}.position": fighter["position"], f"{name} is downed": fighter["downed"]}
    return state


@pytest.mark.parametrize("name", ["duel", "brawl", "mirror"])
@pytest.mark.parametrize(
    ("policies", "options"),
    [
        *((policies, {}) for policies in (SENSIBLE, RANDOM, *MIXED)),
        *((RANDOM, {option: value}) for option, value in ALTERNATIVES.items()),
        (SENSIBLE, ALTERNATIVES),
    ],
    ids="-".join,
)
def test_whole_fights_end_as_the_oracles_do(name, policies, options):
    fights = 150
    expected = [end_state(oracle.fight(name, stream(n), policies, **options)) for n in range(fights)]
    sides = [side for side, _, _ in oracle.SCENARIOS[name]]
    played = scenario(name, policies=dict(zip(sides, policies, strict=True)), options=options)
    assert batch_results(asking(played, *expected[0]), fights) == expected


@pytest.mark.parametrize(("sensible", "other"), [("red", "blue"), ("blue", "red")])
def test_sensible_beats_random_in_the_mirror(sensible, other):
    winner = scenario("mirror", policies={other: "random"}).simulate(4_000, seed=1, jobs=1)["winner"]
    assert winner[sensible] / (winner[sensible] + winner[other]) >= 0.65


def test_exact_duel_agrees_with_simulation():
    duel, fights = scenario("duel"), 100_000
    exact, sampled = duel.odds(exact=True), duel.simulate(fights, seed=1, jobs=1)
    for result, values in (("winner", ("rabiosa", "mel")), ("rounds", (1, 2, 3, 4))):
        for value in values:
            p = exact[result][value]
            four_standard_errors = 4 * math.sqrt(p * (1 - p) / fights)
            assert p > 0
            assert sampled[result][value] == pytest.approx(p, abs=four_standard_errors)
