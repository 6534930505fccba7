import math

import pytest
import rulewright
from pytest import approx
from rulewright.api.balancing.comparing import Difference
from rulewright.api.balancing.estimates import Estimate, Figure
from rulewright.api.telling.results import wilson
from typed_in import WAGER, answer, said, write

LUCKY = 'extends "wager"\nmodifier "Lucky" to luck: +1\n'


def differences(line):
    [scenario] = answer(line)["scenarios"]
    return {each.get("value", each["result"]): each for each in scenario["differences"]}


@pytest.mark.parametrize(
    "words",
    [
        "wager --set a.skill=3",
        "wager/bet --set twig.bonus=1",
        "wager --option table=kind",
        "wager --with lucky.rules",
        "lucky.rules",
        "wager edited",
        "wager/bet edited/scenarios/bet.yaml",
        "wager edited --set a.skill=3",
    ],
)
def test_each_way_to_describe_one_more_pip(words):
    write(".", {"lucky.rules": LUCKY})
    write("edited", WAGER | {"scenarios/bet.yaml": "fighters: {a: {skill: 3}, b: {}}"})
    found = differences(f"compare {words}")
    assert (found["a"]["before"], found["a"]["after"]) == approx((2 / 6, 3 / 6))
    assert found["a"]["interval"] == approx([1 / 6, 1 / 6])
    assert found["b"]["difference"] == approx(-1 / 6)
    assert (found["score"]["before"], found["score"]["difference"]) == approx((5.5, 1))
    assert all(each["beyond_noise"] for each in found.values())


def test_a_policy_describes_the_after():
    rules = WAGER["wager.rules"].replace(
        "    fight.score = d6 +",
        "    a = first(fighter in fighters)\n    a chooses push from 0 to 2\n    fight.score = d6 + push +",
    )
    write("wager", {"wager.rules": rules})
    assert differences("compare wager --policy a=random")["score"]["difference"] == approx(1)


def test_simulated_differences_have_intervals_and_repeat():
    line = "compare wager --set a.skill=3 --seconds 0 -n 10,000"
    found = differences(line)
    half = 1.96 * math.sqrt((2 / 9 + 1 / 4) / 10_000)
    low, high = found["a"]["interval"]
    assert found["a"]["difference"] == approx(1 / 6, abs=2 * half)
    assert (high - low) / 2 == approx(half, rel=0.03)
    assert found == differences(line) != differences(f"{line} --seed 5")
    assert "up, beyond noise" in said(line)
    assert answer(line)["method"] == "simulated"


def test_the_interval_is_newcombes():
    """56 of 70 against 48 of 80 is the worked example in his paper of 1998."""
    before, after = (Estimate(won / of, *wilson(won / of, of)) for won, of in ((48, 80), (56, 70)))
    assert Difference(Figure("winner", "a"), before, after).change == approx((0.2, 0.0524, 0.3339), abs=5e-5)


@pytest.mark.parametrize("how", ["", "--seconds 0"])
def test_a_change_that_does_not_matter(how):
    line = f"compare wager --set b.skill=5 {how}"
    assert answer(line)["moved"] == 0
    assert "Nothing moved" in said(line)


def test_a_small_difference_in_few_fights_is_noise():
    text = said("compare gallery/risk --set attacker.armies=11 --seconds 0 -n 20")
    assert "within noise" in text and "No difference is beyond noise" in text


def test_a_new_spread_with_the_same_mean_is_a_difference():
    write("flat", WAGER | {"wager.rules": WAGER["wager.rules"].replace("d6", "d[3,4]")})
    found = differences("compare wager flat")
    assert not found["score"]["beyond_noise"]
    assert found[5]["difference"] == approx(1 / 2 - 1 / 6)


def test_all_scenarios_but_those_that_a_change_cannot_reach():
    write(
        "wager/scenarios",
        {"again.yaml": "fighters: {a: {}, c: {}}", "other.yaml": "fighters: {x: {}, y: {}}"},
    )
    found = answer("compare wager --set a.skill=3")
    assert [each["name"] for each in found["scenarios"]] == ["again", "bet"]
    assert "Left out other" in found["notes"][0]


def test_out_of_reach_it_simulates_unless_told_not_to():
    line = "compare punkapocalyptic/brawl --option supporters=best --seconds 0.01 -n 50"
    assert answer(line)["method"] == "simulated"
    assert answer(f"{line} --exact", 1)["diagnostics"][0]["code"] == "limit"


def test_from_python():
    steps, bet = [], rulewright.scenario("wager")
    found = rulewright.compare(bet, bet.changed({"a.skill": 5}), progress=lambda *step: steps.append(step))
    assert found.moved[0].change.value == approx(1 / 2)
    assert steps[-1] == (2, 2)
    assert "+50.00" in repr(found)
