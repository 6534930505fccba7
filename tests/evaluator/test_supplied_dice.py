"""Supplied dice are used in order, and any that do not fit are an error that names the roll."""

import pytest
from rulewright import RulesError
from tiny_games import tiny_game

RULES = """
    kind fight:
        total: number = 0
    action main:
        aim = d20
        damage = 2d6 + 1
        hand = pool(2d4)
        fight.total = aim * 1000 + damage * 10 + hand.highest
    result total = fight.total
"""


@pytest.fixture(scope="module")
def game():
    return tiny_game(RULES)


@pytest.mark.parametrize("dice", ["17 3 4 1 2", "17, [3 4], [2 1]", "=17 =7 2 2", [17, 6, 1, 1, 2]])
def test_dice_are_used_in_order(game, dice):
    assert game.run(dice=dice).results == {"total": 17_082}


@pytest.mark.parametrize(
    ("dice", "words", "roll"),
    [
        ("", ["ran out", "`aim`"], "d20"),
        ("17 3", ["ran out", "`damage`"], "2d6"),
        ("17 3 4 1", ["ran out", "`hand`"], "2d4"),
        ("17 3 4 1 2 6 6", ["2 too many"], "2d4"),
        ("0 3 4 1 2", ["cannot show 0", "`aim`"], "d20"),
        ("17 3 7 1 2", ["cannot show 7", "`damage`"], "2d6"),
        ("17 =13 1 2", ["cannot total", "13", "`damage`"], "2d6"),
        ("17 3 =4 1 2", ["cannot show", "`damage`"], "2d6"),
        ("17 3 4 =3", ["pool", "`hand`"], "2d4"),
    ],
)
def test_dice_that_do_not_fit_name_the_roll(game, dice, words, roll):
    with pytest.raises(RulesError) as caught:
        game.run(dice=dice)
    (problem,) = caught.value.diagnostics
    assert problem.code == "forced-dice"
    assert [word for word in words if word not in problem.message] == []
    assert roll in (problem.see_also or problem.place).text


def test_a_die_that_is_skipped_is_not_asked_for():
    game = tiny_game("""
        kind fight:
            total: number = 0
        action main:
            if d6 > 3 and d8 > 3: fight.total = 100
            fight.total += d10 if d4 is 1 else d12
        result total = fight.total
    """)
    assert game.run(dice="1 2 12").results == {"total": 12}
    assert game.run(dice="6 8 1 10").results == {"total": 110}
