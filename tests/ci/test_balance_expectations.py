"""Balance expectations, against odds worked out by hand."""

import itertools
import math
import time

import pytest
import rulewright
from coin_game import example, in_a_folder_with_the_game, write  # noqa: F401


def measured(text):
    example(text)
    return rulewright.test("game").to_dict()


@pytest.mark.parametrize(
    ("expectation", "passes"),
    [
        ("winner: {ann: 60% to 70%}", True),
        ("winner: {ann: 60-70%}", True),
        ("winner: {ann: 67% to 70%}", False),
        ("winner: {ann: 2/3, draw: 0%}", True),
        ("winner: {ann: 66666/100000}", False),
        ("winner: {ann: 67%, bob: 0.333}", True),
        ("winner: {ann: 67.0%}", False),
        ("winner: {bob: at least 34%}", False),
        ("winner: {bob: up to 33%}", False),
        ("rounds: {mean: 2 to 2, 1: 1/2, 3+: 1/4, up to 2: 75% to 75%, 2 to 3: 3/8}", True),
        ("rounds: {mean: at most 1.99}", False),
        ("rounds: {20+: 0%}", False),
        ("bob.hp > 0: {yes: 1/3, no: 2/3}", True),
    ],
)
def test_a_small_fight_is_judged_exactly(expectation, passes):
    found = measured(f"balance:\n  {expectation}")
    assert {each["method"] for each in found["balance"]} == {"exact"}
    assert (found["passed"], found["failed"]) == (passes, not passes)


def test_a_failure_gives_the_figure_and_its_place():
    (failure,) = measured("balance:\n  winner: {ann: 45% to 55%}")["failures"]
    assert failure["message"] == "The chance that `winner` is ann is 66.67%, not 45% to 55%."
    assert (failure["line"], failure["column"]) == (2, 17)


def test_a_simulated_figure_has_an_interval_of_four_standard_errors():
    text = "fights: 10000\nbalance: {winner: {ann: 45% to 55%}, rounds: {mean: 2 to 3}}"
    found = measured(text)
    assert found == measured(text)
    # The number of rounds is geometric, with variance (1 - p) / p^2 = 2.
    for figure, truth, variance in zip(found["balance"], (2 / 3, 2), (2 / 9, 2), strict=True):
        low, high = figure["interval"]
        assert low < truth < high
        assert (high - low) / 2 == pytest.approx(4 * math.sqrt(variance / 10_000), rel=0.05)
    assert [each["ok"] for each in found["balance"]] == [False, True]


@pytest.mark.parametrize(("tolerance", "always"), [("", True), ("tolerance: 0", False)])
def test_rules_at_the_edge_of_their_range_pass_for_any_seed(tolerance, always):
    seeds = ", ".join(f"{{seed: {seed}}}" for seed in range(20))
    found = measured(
        f"{tolerance}\nfights: 1000\nbalance: {{rounds: {{1: 50% to 60%}}}}\nexamples: [{seeds}]"
    )
    assert len(found["balance"]) == 20
    assert (found["failed"] == 0) is always


def test_the_method_does_not_depend_on_the_clock(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", itertools.count(step=1_000).__next__)
    (figure,) = measured("balance: {winner: {ann: 2/3}}")["balance"]
    assert (figure["method"], figure["ok"]) == ("exact", True)


@pytest.mark.parametrize(("method", "used"), [("", "simulated"), ("method: exact", "exact")])
def test_a_fight_of_many_states_is_simulated_unless_told_otherwise(method, used):
    walk = "one.hp = d5000 + 5000\n    repeat until one.hp <= 0: one.hp, one.luck = one.hp - 5000, d2"
    write({"game/walk.rules": f"action walk(one):\n    {walk}"})
    (figure,) = measured(f"{method}\nplay: walk(ann)\nbalance: {{ann.hp: {{0: 1/5000}}}}")["balance"]
    assert (figure["method"], figure["ok"]) == (used, True)


@pytest.mark.parametrize(
    ("text", "culprit", "said"),
    [
        ("balance: {winer: {ann: 50%}}", "winer", "Did you mean `winner`?"),
        ("balance: {winner: {anne: up to 5%}}", "anne", "Did you mean `ann`?"),
        ("balance: {winner: {mean: 1 to 2}}", "mean", "never `mean`"),
        ("balance: {rounds: {average: 1 to 2}}", "average", "Write `mean`"),
        ("balance: {winner: {ann: 45 to 55}}", "45", "from 0% to 100%"),
        ("balance: {winner: {ann: 55% to 45%}}", "55%", "backwards"),
        ("balance: {winner: {ann: often}}", "often", "not a range"),
        ("balance: {winner: {ann: 1/0}}", "1/0", "not a range"),
        ("balance: {winner: 50%}", "50%", "should hold"),
        ("balance: {}", "{}", "empty"),
        ("{fights: 20, balance: {winner: {ann: 50%}}}", "20", "fewer than 1,000"),
        ("{method: quick, balance: {winner: {ann: 50%}}}", "quick", "`exact` or `simulated`"),
        ("{dice: 1, balance: {winner: {ann: 50%}}}", "dice", "one fight"),
    ],
)
def test_check_refuses_a_bad_expectation_at_its_place(text, culprit, said):
    example(text)
    (found,) = rulewright.check("game").errors
    assert found.place.column == text.index(culprit) + 1
    assert said in str(found)
