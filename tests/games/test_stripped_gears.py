"""Stripped Gears against its examples, figures worked out by hand, and an independent oracle."""

import math
from pathlib import Path

import pytest
import rulewright
from oracles import stripped_gears as oracle
from rulewright.api.authoring.catalogue import listing
from same_dice import asking, batch_results, stream

RIPOSTE = Path(__file__).parents[2] / "rulesets" / "stripped-gears" / "homebrew" / "riposte.rules"
PUBLISHED = [
    "Attack", "Dodge", "Block", "Move", "Aim", "Called Shot", "Multiple Action", "Draw", "Pin", "Restrain",
    "Shove", "Stand", "Tackle", "Charge", "Disarm", "Disfiguring Strike", "Dismember", "Display Kill", "Slam",
    "Trip", "Taunt",
]  # fmt: skip
# The text describes these under Pin.
PIN_ENDINGS = ["Escape", "Release"]
ALTERNATIVES = {
    "opening_favor": "appearance",
    "armor": "both",
    "gobble": "height_only",
    "meter": "stops_at_zero",
}
SHORT = {"round_limit": 6}
ODD_ROBOTS = {
    "red.weapon": "chainsaw", "red.chassis": "light", "red.spare": "club", "red.sense": 5, "red.style": 4,
    "blue.mount": "left_leg", "blue.chassis": "heavy", "blue.position": 30, "blue.melee": 6, "blue.drive": 9,
}  # fmt: skip
ODD_TEAMS = {"red_1.mount": "head", "red_2.weapon": "unarmed", "blue_1.mount": "right_arm", "red_2.drive": 9}

TALLY = """
extends stripped-gears
kind fight:
    used: list of maneuver
rule "Tally" after declare: fight.used += move.maneuver
"""
LEG_SWEEP = """
extends stripped-gears
condition off_balance:
    modifier to dice_for: -1d
maneuver "Leg Sweep" like "Called Shot":
    costs 1 drive
    modifier to dice_for: +1d when declared(target, "Charge")
    after declare: move.called = "Right leg"
    tiers by width:
        2 Standard: target becomes off_balance until end of next round
        3 Expert: as above; target becomes downed
        4+ Master: as above; hurt(target, at: "Left leg", shock: 1)
kind fight:
    sweeps: number = 0
rule "Count" after "Leg Sweep": fight.sweeps += 1
"""
AMBUSH = """
extends stripped-gears
rule "Ambush" before round:
    for each fighter where fighter.position > 0:
        strike(first(other in fighters), fighter, width: 6, height: 10)
"""
ODD_WEAPONS = """
extends stripped-gears
weapon "Sledge":
    killing = 2
weapon "Prod":
    shock = 3
    sharp = yes
"""


def scenario(name, **changes):
    return rulewright.scenario(f"stripped-gears/{name}", **changes)


def homebrew(folder, text):
    path = folder / "extra.rules"
    path.write_text(text)
    return [path]


def test_examples_pass():
    report = rulewright.test("stripped-gears").to_dict()
    assert report["failed"] == 0
    assert report["passed"] >= 114


def test_every_maneuver_is_listed_under_its_published_name():
    listed = listing("stripped-gears").to_dict()["maneuvers"]
    assert sorted(each["name"] for each in listed) == sorted(PUBLISHED + PIN_ENDINGS)


@pytest.mark.parametrize(("weapon", "allowed"), [("Sledge", True), ("Prod", False)])
def test_disfiguring_strike_takes_killing_damage_and_not_an_edge(tmp_path, weapon, allowed):
    armed = scenario("exchange", overrides={"blue.weapon": weapon}, homebrew=homebrew(tmp_path, ODD_WEAPONS))
    # Blue's policy opens with a Disfiguring Strike whenever she may.
    assert ("blue chooses maneuver: Disfiguring Strike" in str(armed.run(1))) == allowed


def test_homebrew_that_strikes_outside_a_move_uses_her_weapon_and_can_knock_out(tmp_path):
    trace = str(scenario("exchange", homebrew=homebrew(tmp_path, AMBUSH)).run(1))
    # A blade does width + 1 killing, less 1 for armor, and 1 shock.
    assert "blue takes 6K 1S: Head [XXXX]" in trace
    assert "blue is knocked out" in trace


def end_state(fight):
    state = {result: fight[result] for result in ("winner", "rounds", "favor")}
    for name, robot in fight["fighters"].items():
        state |= {f"{name}.{stat}": robot[stat] for stat in ("position", "drive")}
        state[f"{name}.weapon"] = robot["weapon"].capitalize()
        for damage in ("shock", "killing"):
            state |= {f"{name}.{damage}[{location}]": boxes for location, boxes in robot[damage].items()}
    return state


@pytest.mark.parametrize(
    ("name", "red", "blue", "options", "overrides", "fights"),
    [
        ("exchange", "sensible", "showboat", {}, {}, 1_000),
        ("duel", "sensible", "showboat", {}, {}, 500),
        ("duel", "random", "random", ALTERNATIVES, ODD_ROBOTS, 300),
        ("tag-team", "showboat", "sensible", ALTERNATIVES | SHORT, {}, 200),
        ("tag-team", "random", "showboat", SHORT, ODD_TEAMS, 200),
    ],
)
def test_whole_fights_end_as_the_oracles_do(name, red, blue, options, overrides, fights):
    expected = [
        end_state(oracle.fight(name, stream(n), (red, blue), overrides=overrides, **options))
        for n in range(fights)
    ]
    played = scenario(name, policies={"red": red, "blue": blue}, options=options, overrides=overrides)
    assert batch_results(asking(played, *expected[0]), fights) == expected


def test_exact_exchange_agrees_with_simulation():
    exchange, fights = scenario("exchange"), 50_000
    exact = exchange.odds(exact=True)["favor"]
    sampled = exchange.simulate(fights, seed=1, jobs=1)["favor"]
    # A Master Disfiguring Strike wins blue 3. Red's most is the best hit, the first limb and a destroyed one.
    assert [outcome.value for outcome in exact.outcomes] == [-3, -2, -1, 0, 1, 2, 3]
    for favor in range(-3, 4):
        four_standard_errors = 4 * math.sqrt(exact[favor] * (1 - exact[favor]) / fights)
        assert sampled[favor] == pytest.approx(exact[favor], abs=four_standard_errors)


def test_sensible_beats_random_in_the_mirror():
    # Red has the worse seat, since she declares first.
    winner = scenario("duel", policies={"blue": "random"}).simulate(500, seed=1, jobs=1)["winner"]
    assert winner["red"] / (winner["red"] + winner["blue"]) >= 0.65


@pytest.mark.parametrize("name", ["duel", "tag-team"])
def test_under_a_fifth_of_fights_are_draws(name):
    winner = scenario(name).simulate(500, seed=1, jobs=1)["winner"]
    assert winner["red"] + winner["blue"] > 0.8


def test_sensible_and_showboat_use_every_maneuver(tmp_path):
    mixed = scenario(
        "tag-team",
        policies={"blue": "showboat"},
        options=SHORT,
        homebrew=homebrew(tmp_path, TALLY),
    )
    questions = [f'fight.used has "{name}"' for name in PUBLISHED + PIN_ENDINGS]
    used = asking(mixed, *questions).simulate(3_000, seed=1, jobs=1)
    assert [question for question in questions if not used[question][True]] == []


def test_random_picks_up_a_homebrew_maneuver(tmp_path):
    exchange = scenario("exchange", policies={"red": "random"}, homebrew=homebrew(tmp_path, LEG_SWEEP))
    assert asking(exchange, "fight.sweeps > 0").simulate(1_000, seed=1, jobs=1)["fight.sweeps > 0"][True] > 0


def test_riposte_fires_in_the_duel():
    # In a duel that starts in reach, `sensible` spends Drive on nothing else.
    questions = ["red.drive < 3", "blue.drive < 3"]
    spent = asking(scenario("duel", options=SHORT, homebrew=[RIPOSTE]), *questions).simulate(
        1_000, seed=1, jobs=1
    )
    assert all(spent[question][True] > 0 for question in questions)
