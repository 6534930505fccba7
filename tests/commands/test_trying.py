"""`try` and `run --find`, mostly on a game of one throw whose odds can be counted on a 6 by 6 grid."""

from pathlib import Path

import pytest
from typed_in import answer, chances, said, typed, write

THROW = {
    "ruleset.yaml": "format: 1\nname: Throw\nplay: bout()\n",
    "throw.rules": """\
kind fighter:
    score: number = 0
    grit: number = 1
maneuver "Jab":
    actor.score = d6
maneuver "Slap":
    actor.score = d6 - 1
action bout:
    for each fighter:
        foe = first(other in fighters where other is not fighter) otherwise fighter
        fighter chooses maneuver from legal(fighter, foe), by default "Jab"
        if maneuver is not none:
            pay_for(maneuver, fighter, foe)
            perform(maneuver, fighter, foe)
value total(side) = sum(member.score for each member in side.fighters)
value ahead(side) = all(side.total > other.total for each other in sides where other is not side)
result winner = first(side in sides where side is ahead) otherwise "draw"
""",
    "scenarios/mirror.yaml": "fighters: {red: {}, blue: {}}\n",
}

CANNON = 'maneuver "Cannon":\n    actor.score = d6 + 4\n'
GAMBLE = """\
maneuver "Gamble":
    tiers by 2d6:
        2 to 6 Poor: actor.score = 0
        7 to 9 Good: actor.score = 4
        10+ Great: actor.score = 7
"""
BOOST = 'rule "Boost" after "Jab":\n    actor may pay 1 grit\n    actor.score += 6\n'

# The one tried gets 5 times 2,000 fights, of which five in six or more are decided. A rate's standard
# error is then at most 0.0055, and this is over four of them.
TOLERANCE = 0.025


@pytest.fixture(autouse=True)
def _with_the_game_of_one_throw(_in_a_folder_with_a_small_game):
    write("throw", THROW)


def brew(rules, base='"throw"'):
    write(".", {"brew.rules": f"extends {base}\n{rules}"})


def tried(name, flags="", fights=2000):
    return answer(f"try '{name}' --with brew.rules -n {fights} --jobs 1 {flags}")


def about(chance):
    return pytest.approx(chance, abs=TOLERANCE)


def ranked(report):
    return [each["maneuver"] for each in report["ranking"]]


def test_an_overpowered_maneuver_is_ranked_first():
    # d6 + 4 against d6 loses at 1-6, ties at 1-5 and 2-6, and wins the other 33.
    brew(CANNON)
    report = tried("Cannon")
    assert report["win_rate"] == about(33 / 34)
    assert report["draws"] == about(2 / 36)
    assert ranked(report) == ["Cannon", "Jab", "Slap"]


def test_a_useless_maneuver_always_loses():
    brew('maneuver "Yawn":\n    actor.score = 0\n')
    report = tried("Yawn")
    assert (report["win_rate"], report["uses_per_fight"]) == (0, 1)
    assert ranked(report) == ["Jab", "Slap", "Yawn"]


def test_a_maneuver_of_the_game_needs_no_homebrew():
    # d6 - 1 against d6 wins 10 of the 36, ties 5 and loses 21.
    assert answer("try throw/Slap -n 2000 --jobs 1")["win_rate"] == about(10 / 31)


@pytest.mark.parametrize("obstacle", ["requires actor.grit > 5", "costs 2 grit"])
def test_one_that_is_never_legal_names_what_failed_and_where(obstacle):
    brew(f'maneuver "Dream" like "Jab":\n    requires target.grit >= 0\n    {obstacle}\n')
    text = said("try Dream --with brew.rules -n 20 --jobs 1")
    assert "never used" in text
    assert "brew.rules:4:" in text
    assert obstacle in text
    assert "brew.rules:3:" not in text


def test_a_reaction_that_does_nothing_leaves_the_match_even():
    brew('rule "Shrug" after "Jab":\n    target may decline\n    say "{target} shrugs."\n')
    report = tried("Shrug")
    assert report["win_rate"] == about(1 / 2)
    assert report["uses_per_fight"] == 1


def test_the_better_seat_is_shared():
    # Red wins every fight, so the rate is how often the one tried sits there.
    brew('maneuver "Copy" like "Jab":\n    "No different."\nreplace result winner = first(side in sides)\n')
    assert tried("Copy")["win_rate"] == about(1 / 2)


def test_the_opponent_never_gets_a_reaction():
    # d6 + 6 always beats d6. If both had it, the match would be even.
    brew(BOOST)
    report = tried("Boost")
    assert (report["win_rate"], report["draws"]) == (1, 0)


@pytest.mark.parametrize("preference", ['"Nuke"', "at random"])
def test_the_opponent_never_gets_a_maneuver_that_its_policy_would_pick(preference):
    # If the opponent ever used it too, that fight would be a draw.
    brew(f'maneuver "Nuke":\n    actor.score = 7\npolicy keen:\n    choose maneuver: {preference}\n')
    report = tried("Nuke", "--policy red=keen --policy blue=keen")
    assert (report["win_rate"], report["draws"]) == (1, 0)


def test_the_odds_of_each_tier():
    # Of 36 throws of 2d6, 15 are under 7 and 6 are over 9. Good beats three faces and ties one.
    brew(GAMBLE)
    report = tried("Gamble")
    odds = {each["name"]: each["p"] for each in report["tiers"]}
    assert [odds["Poor"], odds["Good"], odds["Great"]] == about([15 / 36, 15 / 36, 6 / 36])
    assert report["win_rate"] == about((15 * 3 + 6 * 6) / (216 - 15))


def test_the_json_of_a_trial():
    brew(GAMBLE)
    report = tried("Gamble")
    assert (report["maneuver"], report["uses_per_fight"]) == ("Gamble", 1)
    low, high = report["interval"]
    assert low < report["win_rate"] < high
    # 1.96 standard errors either way, at a rate of 0.40 in some 9,300 decided fights.
    assert high - low == pytest.approx(0.02, abs=0.002)
    rates = [each["win_rate"] for each in report["ranking"]]
    assert rates == sorted(rates, reverse=True)
    assert rates[ranked(report).index("Gamble")] == report["win_rate"]


def test_a_trial_repeats_with_its_seed():
    brew(GAMBLE)
    assert tried("Gamble", "--seed 5") == tried("Gamble", "--seed 5") != tried("Gamble", "--seed 6")


def test_a_rule_that_nobody_chooses_cannot_be_tried():
    brew('rule "Tailwind" after "Jab": actor.score += 1\n')
    assert "may decline" in typed("try Tailwind --with brew.rules", status=2).output


def test_a_tactic_of_heroic_combat():
    # 30 either way is more than two rolls of 3d6 can make up: it always hits, and is never hit.
    brew(
        'tactic "Titan" like "Neutral":\n    melee = 30\n    ranged = 30\n    defence = 30\n', "heroic-combat"
    )
    report = tried("Titan", fights=40)
    assert report["win_rate"] > 0.95
    assert ranked(report)[0] == "Titan"
    assert "All-Out Offensive" in ranked(report)


def test_an_action_of_punkapocalyptic():
    # Each Action downs an enemy from any distance, so the enemy is gone before it can close.
    brew('maneuver "Smite":\n    costs 1 actions_left\n    knock_down(target)\n', "punkapocalyptic")
    report = tried("Smite", fights=40)
    assert report["win_rate"] > 0.95
    assert ranked(report)[0] == "Smite"
    assert "Fight" in ranked(report)


RARE = 'rule "Fluke" after "Jab" when actor.score is 6 and target.score is 6:\n    say "Two sixes."\n'


@pytest.mark.parametrize(
    ("rules", "name", "shown"),
    [
        (RARE, "Fluke", "Two sixes."),
        (CANNON, "Cannon", "maneuver: Cannon"),
        (GAMBLE, "Gamble/Great", "Tier: Great"),
    ],
    ids=["a rare rule", "a maneuver that no policy picks", "a tier of one"],
)
def test_a_found_fight_holds_it_repeats_and_can_be_saved(rules, name, shown):
    brew(rules)
    find = f"run throw/mirror --with brew.rules --find {name} --seed 3"
    assert shown in said(find)
    assert answer(find) == answer(find)
    said(f"{find} --save found.yaml")
    report = answer("test found.yaml")
    assert (report["passed"], report["failed"]) == (1, 0)


def test_a_tier_of_a_bundled_maneuver_is_found_and_saved():
    text = said("run stripped-gears/exchange --find Trip/Master --seed 1 --save found.yaml")
    assert "Tier: Master" in text.partition("Trip comes up")[2]
    report = answer("test found.yaml")
    assert (report["passed"], report["failed"]) == (1, 0)


def test_a_maneuver_that_is_chosen_but_never_performed_is_found():
    brew(f'{CANNON}rule "Jam" before maneuver when maneuver is "Cannon": cancel\n')
    text = said("run throw/mirror --with brew.rules --find Cannon --seed 1")
    assert "red chooses maneuver: Cannon   <== found" in text


def test_a_condition_is_found_by_way_of_the_new_maneuver_that_gives_it():
    brew('condition sore:\n    modifier to score: -1\nmaneuver "Pinch":\n    target becomes sore\n')
    text = said("run throw/mirror --with brew.rules --find sore --seed 1")
    assert "blue is sore   <== found" in text
    assert "No policy picked Pinch, so red was made to." in text


def test_a_search_for_what_cannot_happen_fails_and_saves_nothing():
    brew('rule "Never" after "Jab" when actor.score > 6:\n    say "Seven."\n')
    done = typed("run throw/mirror --with brew.rules --find Never --save found.yaml", status=1)
    assert "`Never` did not come up" in done.output
    assert not Path("found.yaml").exists()


HANDICAP = 'kind fighter:\n    edge: number = 0\nrule "Edge" after maneuver: actor.score += actor.edge\n'


@pytest.mark.parametrize(
    "cast",
    [
        "fighters: {red: {}, blue: {edge: 20}}",
        "sides: {red: {fighters: {ann: {}}}, blue: {fighters: {bob: {edge: 20}, cy: {}}}}",
    ],
)
def test_an_uneven_scenario_is_made_a_mirror_unless_it_is_asked_for(cast):
    write("throw", {"edge.rules": HANDICAP, "scenarios/mirror.yaml": cast})
    brew(CANNON)
    mirrored, asked_for = tried("Cannon"), tried("Cannon", "--scenario mirror")
    assert (mirrored["win_rate"], mirrored["sides_copied"]) == (about(33 / 34), True)
    assert (asked_for["verdict"], asked_for["first_seat_win_rate"]) == ("uneven match", 0)


def test_inside_a_ruleset_its_maneuvers_and_scenarios_go_by_name(monkeypatch):
    monkeypatch.chdir("throw")
    assert answer("try Slap -n 2000 --jobs 1")["win_rate"] == about(10 / 31)
    assert chances(answer("odds mirror")["results"]["winner"])["draw"] == pytest.approx(1 / 6)
