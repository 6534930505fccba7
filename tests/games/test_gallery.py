"""The gallery against exact answers that were worked out apart from this project."""

from fractions import Fraction
from pathlib import Path

import pytest
import rulewright
from same_dice import asking

GALLERY = Path(__file__).parents[2] / "rulesets" / "gallery"
HEAVY_GUNS = {
    "squad.shots": 8,
    "squad.hit_die": "d6ro1",
    "squad.hits_on": 5,
    "squad.wounds_on": 3,
    "squad.damage": "d6",
}


def both(stat, value, names=("attacker", "defender")):
    return {f"{name}.{stat}": value for name in names}


def exact_odds(name, stats, question, fractions=True):
    """`question` is one of the scenario's results, or a formula."""
    asked = rulewright.scenario(f"gallery/{name}", stats)
    if question not in asked.program.results:
        asked = asking(asked, question)
    return asked.odds(fractions=fractions, exact=True)[question]


def chance(distribution, value):
    return sum(each.fraction for each in distribution.outcomes if each.value == value)


@pytest.mark.parametrize("folder", sorted(each.name for each in GALLERY.iterdir() if each.is_dir()))
def test_each_has_an_example_that_passes_and_is_listed(folder):
    report = rulewright.test(f"gallery/{folder}").to_dict()
    assert (report["passed"], report["failed"]) == (1, 0)
    assert f"[{folder}]({folder})" in (GALLERY / "README.md").read_text()


@pytest.mark.parametrize(
    ("name", "stats", "result", "value", "expected"),
    [
        ("risk", both("armies", 3), "winner", "attacker", "511817135/1088391168"),
        (
            "risk",
            {},
            "winner",
            "attacker",
            "7340395068308443285781798760441527888695/12932500439436224970290233607304580694016",
        ),
        ("ore-sets", {"hero.pool": 2}, "succeeds", True, "1/10"),
        ("ore-sets", {"hero.pool": 4}, "succeeds", True, "62/125"),
        ("ore-sets", {}, "succeeds", True, "1061/1250"),
        ("ore-sets", {"hero.pool": 8}, "succeeds", True, "30683/31250"),
        ("ore-sets", {"hero.pool": 10}, "succeeds", True, "1561933/1562500"),
        ("gurps-success", {"hero.skill": 8}, "succeeds", True, "7/27"),
        ("gurps-success", {}, "succeeds", True, "20/27"),
        ("gurps-success", {"hero.skill": 14}, "succeeds", True, "49/54"),
        ("gurps-success", {"hero.skill": 16}, "succeeds", True, "53/54"),
        ("gurps-success", {"hero.skill": 20}, "succeeds", True, "53/54"),
        ("gurps-success", {"hero.skill": 1}, "succeeds", True, "1/54"),
        ("blades-action", {}, "outcome", "Bad", "1/16"),
        ("blades-action", {}, "outcome", "Partial", "34/81"),
        ("blades-action", {}, "outcome", "Full", "125/324"),
        ("blades-action", {}, "outcome", "Critical", "19/144"),
        ("ironsworn-action", {}, "outcome", "Miss", "271/600"),
        ("ironsworn-action", {}, "outcome", "Weak hit", "119/300"),
        ("ironsworn-action", {}, "outcome", "Strong hit", "91/600"),
        ("wh40k-hit-wound-save", {}, "monster.damage_taken >= 2", True, "10389767/20155392"),
        (
            "wh40k-hit-wound-save",
            HEAVY_GUNS,
            "destroyed",
            True,
            "178258044611024014/450283905890997363",
        ),
        ("dnd-4d6-drop-lowest", {}, "strength", 18, "7/432"),
        ("dnd-4d6-drop-lowest", {}, "best", 18, "606876045137999/6499837226778624"),
        ("savage-worlds-wild-die", {"hero.trait": "d4!"}, "succeeds", True, "5/8"),
        ("blades-action", {"scoundrel.rating": 0}, "outcome", "Bad", "3/4"),
        ("savage-worlds-wild-die", {}, "succeeds", True, "3/4"),
        ("savage-worlds-wild-die", {}, "raises", True, "335/1296"),
    ],
)
def test_chances(name, stats, result, value, expected):
    assert chance(exact_odds(name, stats, result), value) == Fraction(expected)


@pytest.mark.parametrize(
    ("name", "stats", "result", "expected"),
    [
        ("wh40k-hit-wound-save", {}, "damage", "5/3"),
        ("wh40k-hit-wound-save", HEAVY_GUNS, "damage", "392/81"),
        ("wh40k-hit-wound-save", HEAVY_GUNS, "wounds_lost", "1626704909792350444/450283905890997363"),
        ("dnd-attack-with-crits", {}, "damage", "15/2"),
        ("dnd-attack-with-crits", {"knight.attacks": 2}, "damage", "15"),
        ("dnd-attack-with-crits", {"knight.advantage": True}, "damage", "2067/200"),
        ("dnd-4d6-drop-lowest", {}, "strength", "15869/1296"),
    ],
)
def test_means(name, stats, result, expected):
    assert exact_odds(name, stats, result).mean_fraction == Fraction(expected)


def test_one_round_of_risk(tmp_path):
    file = tmp_path / "round.yaml"
    file.write_text(
        "format: 1\nruleset: gallery/risk\nplay: round(attacker, defender)\n"
        "fighters: {attacker: {armies: 3}, defender: {armies: 2}}\nresults: {left: defender.armies}\n"
    )
    assert chance(rulewright.scenario(file).odds(fractions=True)["left"], 0) == Fraction(1445, 3888)


def test_one_triple_and_two_pairs_in_ten_dice():
    question = "hero.matches is 3 and sum(match.width for each match in sets(hero.dice)) is 7"
    assert chance(exact_odds("ore-sets", {"hero.pool": 10}, question), True) == Fraction(11907, 62500)


def test_mean_of_an_exploding_die():
    # The outcomes never end, so the mean lacks a negligible tail.
    assert rulewright.odds("1d6!", fractions=True)["total"].mean == pytest.approx(21 / 5, abs=1e-9)


@pytest.mark.parametrize("fractions", [False, True])
@pytest.mark.parametrize(
    ("name", "stats", "result", "value", "expected"),
    [
        ("margin-duel", {}, "winner", "a", 0.662912119716),
        ("margin-duel", both("hp", 24, "ab"), "winner", "a", 0.761506274205),
        ("risk", {}, "winner", "attacker", 0.567592872135),
        ("set-duel", {}, "lands", True, 0.514455420420),
        ("set-duel", both("pool", 10), "lands", True, 0.649058323659),
    ],
)
def test_benchmark_figures(name, stats, result, value, expected, fractions):
    assert exact_odds(name, stats, result, fractions)[value] == pytest.approx(expected, abs=1e-12)
