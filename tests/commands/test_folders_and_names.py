"""Homebrew is played when it is asked for, and once."""

from pathlib import Path

import pytest
from typed_in import answer, chances, said, write

HUGE = 'extends punkapocalyptic\nmodifier "Huge" to combat_value: +20 when fighter.combat < 5\n'
TURN = "punkapocalyptic/rabiosa-turn"


def downed(line):
    return chances(answer(f"odds {line}")["results"]["downed"])


@pytest.mark.parametrize("inside", [{"huge.rules": HUGE}, {"notes.txt": ""}])
def test_a_folder_named_after_a_bundled_game_does_not_change_it(inside):
    before = downed(TURN)
    write("punkapocalyptic", inside)
    assert downed(TURN) == before


@pytest.mark.parametrize(
    "line",
    [
        f"./{TURN}",
        f"{TURN} --with punkapocalyptic",
        f"{TURN} --with punkapocalyptic/huge.rules",
        f"./{TURN} --with punkapocalyptic/huge.rules",
    ],
)
def test_it_is_played_once_when_asked_for(line):
    write(".", {"elsewhere.rules": HUGE})
    write("punkapocalyptic", {"huge.rules": HUGE})
    assert downed(line) == downed(f"{TURN} --with elsewhere.rules") != downed(TURN)


def test_homebrew_pasted_with_an_indent_is_told_so():
    write(".", {"mine.rules": "    extends punkapocalyptic\n"})
    assert "left margin" in str(answer("check mine.rules", 1))


def test_a_saved_fight_names_bundled_homebrew_so_that_it_can_be_moved():
    said(
        "run punkapocalyptic/duel --with punkapocalyptic/homebrew/mutations.rules --seed 1 --save fight.yaml"
    )
    write("far/away", {"fight.yaml": Path("fight.yaml").read_text()})
    assert answer("test far/away/fight.yaml")["passed"] == 1


def test_a_fight_saved_through_a_link_finds_its_rules():
    Path("real/deep").mkdir(parents=True)
    Path("link").symlink_to("real/deep")
    said("run wager --seed 1 --save link/fight.yaml")
    assert answer("test link/fight.yaml")["passed"] == 1
