"""Exact odds say when they leave something out, and when they give way to a simulation."""

import pytest
from rulewright import RulesError
from tiny_games import tiny_game


def game(*lines):
    head = "kind fight:\n    n: number = 0\nresult n = fight.n\naction main:"
    return tiny_game("\n    ".join([head, *lines]))


@pytest.fixture(scope="module")
def vast():
    # Every one of a million million sums differs, until the very end.
    return game(
        "repeat 4 times: fight.n = fight.n * 1000 + d1000",
        "fight.n = remainder(fight.n // d2, 1000000) // 500000",
    )


def test_odds_out_of_reach_are_simulated_and_say_so(vast):
    odds = vast.odds(seconds=0.2, seed=1, jobs=1)
    assert odds.method == odds.to_dict()["method"] == "simulated"
    assert odds.fallback
    assert f"Exact odds are out of reach: {odds.fallback}." in str(odds)
    assert all(outcome.interval for outcome in odds["n"].outcomes)
    # Six standard errors of 100,000 fights.
    assert odds["n"][0] == pytest.approx(0.5, abs=0.01)


def test_odds_that_must_be_exact_are_refused_instead(vast):
    with pytest.raises(RulesError, match="out of reach"):
        vast.odds(exact=True, seconds=0.2)


@pytest.mark.parametrize(
    "lines",
    [
        ["fight.n = 1", "repeat while d2 is 1: fight.n += 1"],
        ["repeat counting fight.n until fight.n > 0 and d2 is 1: unused = 1"],
    ],
)
def test_an_endless_tail_is_negligible_and_reported(lines):
    odds = game(*lines).odds(exact=True)
    assert [odds["n"][n] for n in range(1, 31)] == pytest.approx([0.5**n for n in range(1, 31)], rel=1e-9)
    assert 0 < odds.left_out < 1e-12
    assert "endless tail" in str(odds)


def test_exploding_dice_report_their_tail():
    odds = game("fight.n = d2!").odds(exact=True)
    assert [odds["n"][n] for n in range(1, 6)] == pytest.approx([1 / 2, 0, 1 / 4, 0, 1 / 8])
    assert 0 < odds.left_out < 1e-12


def test_a_long_walk_with_cycles_is_solved_and_not_cut_off():
    # A fair gambler's ruin is won in proportion to the stake.
    walk = game("fight.n = 100", "repeat while fight.n > 0 and fight.n < 300: fight.n += d[-1,1]")
    odds = walk.odds(exact=True, fractions=True, seconds=120)
    assert [(each.value, str(each.fraction)) for each in odds["n"].outcomes] == [(0, "2/3"), (300, "1/3")]
    assert odds.left_out == 0
    assert walk.odds(exact=True, seconds=120)["n"][300] == pytest.approx(1 / 3, abs=1e-9)


def test_a_negligible_tail_cannot_overflow():
    odds = game("fight.n = 1", "repeat while d6 is 1: fight.n = fight.n * 2").odds(exact=True)
    assert [odds["n"][n] for n in (1, 2, 4)] == pytest.approx([5 / 6, 5 / 36, 5 / 216])
