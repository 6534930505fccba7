"""Heroic Combat against its published fights, its known odds and a separately written oracle."""

from collections import Counter
from pathlib import Path

import pytest
import rulewright
from oracles import heroic_combat as oracle
from same_dice import asking, batch_results, stream

SECOND_WIND = Path(__file__).parents[2] / "rulesets/heroic-combat/homebrew/second-wind.rules"
SIDES = {"duel": ("swordsman", "bandit"), "ogres": ("troglodytes", "ogres")}
POLICIES = ("random_orders", "random", "sensible")
ALTERNATIVES = {"defence": "active", "damage_rolls": "per_hit", "injury_rounding": "per_hit", "tie": "hit"}

# Worked out apart from both the interpreter and the oracle.
DUEL_ODDS = {"swordsman": 0.573268115, "bandit": 0.365748826, "draw": 0.060983059}
DUEL_ROUNDS = 4.058174


def winners(answer):
    return Counter({each["value"]: each["p"] for each in answer.to_dict()["results"]["winner"]["outcomes"]})


def mean_rounds(answer):
    return answer.to_dict()["results"]["rounds"]["mean"]


def assert_ends_as_the_oracle_does(name, fights, policies, options):
    sides = SIDES[name]
    scenario = rulewright.scenario(
        f"heroic-combat/{name}", options=options, policies=dict(zip(sides, policies, strict=True))
    )
    stats = [f"{side}.{stat}" for side in sides for stat in ("hp", "fp")]
    played = batch_results(asking(scenario, "winner", "rounds", "fight.distance", *stats), fights)
    for fight, ours in enumerate(played):
        end = oracle.fight(name, stream(fight), policies, **options)
        assert ours == {
            "winner": end["winner"],
            "rounds": end["rounds"],
            "fight.distance": end["distance"],
            **{f"{side}.{stat}": end[stat][side] for side in sides for stat in ("hp", "fp")},
        }, f"fight {fight}"


def test_the_examples_pass_and_list_the_slips():
    tested = rulewright.test("heroic-combat")
    assert tested.ok, str(tested)
    assert [(each.figure, each.printed, each.rules) for each in tested.errata] == [
        ("clash.bandit.defence", "14", "16"),
        ("injury", "14", "15"),
        ("protection", "2", "4"),
        ("through", "3", "4"),
        ("through", "3", "4"),
        ("clash.ogres.target", "11", "12"),
        ("protection", "2", "4"),
        ("clash.ogres.target", "8", "7"),
        ("injury", "16", "18"),
        ("ogres.full_hp", "120", "128"),
    ]


@pytest.mark.parametrize("name", SIDES)
@pytest.mark.parametrize(
    "policies",
    [*((each, each) for each in POLICIES), ("sensible", "random"), ("random", "sensible")],
    ids="-".join,
)
def test_every_policy_agrees_with_the_oracle(name, policies):
    assert_ends_as_the_oracle_does(name, 400, policies, {})


@pytest.mark.parametrize("name", SIDES)
@pytest.mark.parametrize("changed", [*((each,) for each in ALTERNATIVES), tuple(ALTERNATIVES)], ids="-".join)
def test_every_option_agrees_with_the_oracle(name, changed):
    options = {option: ALTERNATIVES[option] for option in changed}
    assert_ends_as_the_oracle_does(name, 200, ("random_orders", "random"), options)


def test_the_exact_odds_of_the_duel():
    odds = rulewright.scenario("heroic-combat/duel").odds(exact=True)
    assert winners(odds) == pytest.approx(DUEL_ODDS, abs=1e-9)
    assert mean_rounds(odds) == pytest.approx(DUEL_ROUNDS, abs=1e-6)


def test_simulating_the_duel_agrees_with_its_exact_odds():
    sample = rulewright.scenario("heroic-combat/duel").simulate(50_000, seed=1, jobs=1)
    # Four standard errors, at most 0.0023 for a share and about 0.01 for the rounds.
    assert winners(sample) == pytest.approx(DUEL_ODDS, abs=0.009)
    assert mean_rounds(sample) == pytest.approx(DUEL_ROUNDS, abs=0.04)


@pytest.mark.parametrize(("sensible", "careless"), [("red", "blue"), ("blue", "red")])
def test_sensible_beats_random(sensible, careless):
    mirror = rulewright.scenario("heroic-combat/mirror", policies={careless: "random"})
    won = winners(mirror.simulate(20_000, seed=1, jobs=1))
    assert won[sensible] / (won[sensible] + won[careless]) >= 0.65
    assert won["draw"] < 0.2


@pytest.mark.parametrize("name", ["duel", "ogres", "mirror"])
def test_few_fights_are_draws(name):
    assert winners(rulewright.scenario(f"heroic-combat/{name}").simulate(5_000, seed=1, jobs=1))["draw"] < 0.2


def test_no_policy_can_read_a_sealed_order(tmp_path):
    spy = tmp_path / "spy.rules"
    spy.write_text("extends heroic-combat\npolicy spy:\n    choose tactic: chooser.enemy.sealed_order\n")
    with pytest.raises(rulewright.RulesError, match="secret"):
        rulewright.scenario("heroic-combat/mirror", homebrew=spy)


def test_second_wind_regains_fp_up_to_the_maximum(tmp_path):
    example = tmp_path / "second-wind.yaml"
    example.write_text(
        """
        format: 1
        ruleset: heroic-combat
        scenario: duel
        set: {swordsman.fp: 5, bandit.fp: 10}
        play: orders_phase(); fatigue_phase()
        choices: {tactic: [Second Wind, Second Wind]}
        dice: 6
        finally: {swordsman.fp: 7, bandit.fp: 11}
        """
    )
    tested = rulewright.test(example, homebrew=SECOND_WIND)
    assert (tested.passed, tested.failed) == (1, 0), str(tested)
