import csv

import pytest
import rulewright
from pytest import approx
from typed_in import answer, chances, said, write


def values(line):
    return answer(line)["vary"][0]["values"]


def test_each_point_and_the_even_one():
    found = answer("sweep wager --vary a.skill=1..5")
    assert [chances(each["results"]["winner"])["a"] for each in found["points"]] == approx(
        [1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6]
    )
    assert (found["method"], found["closest_to_even"]) == ("exact", {"a.skill": 3})
    [marked] = [
        line for line in said("sweep wager --vary a.skill=1..5").splitlines() if "\u25c0 closest" in line
    ]
    assert marked.split()[:3] == ["3", "50.00%", "50.00%"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("a.skill=-2..4:3", [-2, 1, 4]),
        ("a.skill=3..1", [3, 2, 1]),
        ("'a.skill=0 to 5 by 2'", [0, 2, 4]),
        ("a.skill=5,1..2,5", [5, 1, 2]),
        ("twig.bonus=0,1", [0, 1]),
        ("table", ["fair", "kind"]),
        ("option.table=kind", ["kind"]),
    ],
)
def test_ways_to_write_values(written, expected):
    assert values(f"sweep wager --vary {written}") == expected


def test_steps_of_a_fraction_do_not_drift():
    assert values("sweep gallery/margin-duel --vary a.wounding=1..1.3:0.1 --seconds 0 -n 2") == [
        1,
        1.1,
        1.2,
        1.3,
    ]


def test_two_axes_as_a_heat_map():
    line = "sweep wager --vary a.skill=0,1 --vary twig.bonus=0,2,5"
    assert answer(line)["closest_to_even"] == {"a.skill": 1, "twig.bonus": 2}
    rows = [each.replace(" ", "") for each in said(f"{line} --chart").splitlines()[3:5]]
    assert rows == ["0" + "0.00%░░33.33%██83.33%", "1" + "16.67%▒▒50.00%◀██100.00%"]


def test_bars_are_to_scale():
    lines = said("sweep wager --vary a.skill=0,3,6 --chart").splitlines()[1:4]
    assert [line.count("█") for line in lines] == [0, 20, 40]


def test_other_changes_apply_to_every_point():
    line = "sweep wager --vary a.skill=1..4 --option table=kind --set twig.bonus=1"
    assert answer(line)["closest_to_even"] == {"a.skill": 1}


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    text = said("sweep wager --vary 'a.charm=Twig,=Horseshoe()' --vary a.skill=-1,2 --csv")
    rows = list(csv.DictReader(text.splitlines()))
    assert [(row["a.charm"], row["a.skill"]) for row in rows] == [
        ("Twig", "-1"),
        ("Twig", "2"),
        ("'=Horseshoe()", "-1"),
        ("'=Horseshoe()", "2"),
    ]
    assert [float(row["winner: a"]) for row in rows] == approx([0, 2 / 6, 0, 3 / 6])
    assert [row["closest to even"] for row in rows] == ["no", "no", "no", "yes"]


def test_sampled_figures_have_intervals_in_every_form():
    line = "sweep wager --vary a.skill=2,3 --seconds 0 -n 10000"
    row = list(csv.DictReader(said(f"{line} --csv").splitlines()))[1]
    assert float(row["winner: a high"]) - float(row["winner: a low"]) == approx(2 * 1.96 * 0.005, rel=0.01)
    assert "interval" in answer(line)["points"][0]["results"]["winner"]["outcomes"][0]
    for form in ("", "--chart", "--chart --vary table"):
        assert "±0.98" in said(f"{line} {form}")


def test_a_fight_that_nobody_wins_is_not_even():
    test = "fight.score > 6 and rank(side) is (1 if fight.score < 9 else 0)"
    write("wager", {"drawn.rules": f'result victor = first(side in sides where {test}) otherwise "draw"'})
    # A skill of 0 always draws, 2 gives `a` two wins to none, and 4 gives two each.
    assert answer("sweep wager --vary a.skill=0,2,4 --result victor")["closest_to_even"] == {"a.skill": 4}


def test_a_number_is_even_only_if_it_takes_both_signs():
    assert answer("sweep wager --vary a.skill=1..3 --result score")["closest_to_even"] is None
    assert answer("sweep wager --vary a.skill=-9,-3,2 --result score")["closest_to_even"] == {"a.skill": -3}


def test_a_range_that_misses_the_even_point_says_so():
    assert "`winner: b` is the likeliest at every point" in said("sweep wager --vary a.skill=0..2")


def test_exact_odds_are_not_tried_again_once_out_of_reach(monkeypatch):
    tried, odds = [], rulewright.Scenario.odds
    monkeypatch.setattr(rulewright.Scenario, "odds", lambda *a, **k: tried.append(a) or odds(*a, **k))
    found = rulewright.sweep("punkapocalyptic/brawl", {"mel.combat": range(5, 8)}, seconds=0.01, fights=20)
    assert [point.odds.method for point in found.points] == ["simulated"] * 3
    assert len(tried) == 1
