"""Invariants: when they are looked at, what is saved, and where their errors point."""

from pathlib import Path

import pytest
import rulewright
from coin_game import HEAVY, cli, example, in_a_folder_with_the_game, write  # noqa: F401

FLOOR = "invariants: {No debt: all(fighter.hp >= 0 for each fighter in fighters)}"


def messages(*paths, **settings):
    return [each["message"] for each in rulewright.test(*paths, **settings).to_dict()["failures"]]


def test_a_broken_invariant_is_saved_and_fails_until_mended():
    write({"brew/heavy.rules": HEAVY, "brew/examples/it.yaml": FLOOR})
    saved = Path("brew/examples/broke-no-debt.yaml")
    first = cli("test", "brew")
    assert first.exit_code == 1
    assert str(saved) in first.output
    assert "hp: 1 -> -1" in first.output
    (message,) = messages(saved)
    assert message.startswith("`No debt` does not hold after `Hurt")
    assert rulewright.test("brew").failed == 2
    assert len(list(saved.parent.iterdir())) == 2
    # Mended so that the fight rolls more dice than were saved.
    write({"brew/heavy.rules": HEAVY.replace("+= 1", "= d2 - 1")})
    assert rulewright.test("brew").passed == 2


def test_another_file_of_the_same_name_is_left_alone():
    write(
        {
            "brew/heavy.rules": HEAVY,
            "brew/examples/it.yaml": FLOOR,
            "brew/examples/broke-no-debt.yaml": "mine",
        }
    )
    assert rulewright.test("brew/examples/it.yaml").to_dict()["saved"] == [
        str(Path("brew/examples/broke-no-debt-2.yaml"))
    ]
    assert Path("brew/examples/broke-no-debt.yaml").read_text() == "mine\n"


def test_homebrew_that_breaks_its_bases_invariant_leaves_the_base_alone():
    example(FLOOR)
    write({"brew/heavy.rules": HEAVY})
    assert cli("test", "game", "--with", "brew/heavy.rules", "--no-save").exit_code == 1
    assert not list(Path().rglob("broke-*"))
    assert cli("test", "game", "--with", "brew/heavy.rules").exit_code == 1
    assert list(Path().rglob("broke-*")) == [Path("broke-no-debt.yaml")]
    assert rulewright.test("broke-no-debt.yaml").failed == 1
    assert rulewright.test("game").passed == 1


@pytest.mark.parametrize(
    ("invariant", "holds"),
    [
        ("ann.hp >= 0", False),
        ("{after: round, holds: ann.hp >= 0}", True),
        ("{after: maneuver, holds: ann.hp >= 0}", True),
        ("{after: Jab, holds: target.hp is 0 and actor.hp is 1}", True),
        ("{after: Jab, holds: actor is ann}", False),
        ("{after: hurt, holds: amount is 1}", False),
        # One fight in 128 lasts this long.
        ("fight.rounds < 8", False),
    ],
)
def test_when_an_invariant_is_looked_at(invariant, holds):
    mended = HEAVY + 'rule "Floor" after "Jab": target.hp = max(0, target.hp)'
    write({"brew/heavy.rules": mended, "brew/examples/it.yaml": f"invariants:\n  It: {invariant}"})
    found = messages("brew", save=False)
    assert [each.startswith("`It` does not hold") for each in found] == ([] if holds else [True])


def test_an_example_with_dice_is_watched_in_its_own_fight():
    example("""
        invariants: {Quick: fight.rounds < 3}
        examples:
          - {dice: 6 1, finally: {winner: ann}}
          - {dice: 6 6 1, finally: {winner: ann}}
          - {dice: 3, invariants: {Ann stands: ann.hp > 0}}
          - {dice: 6 6 1, invariants: {Ann stands: ann.hp > 0}}
    """)
    assert [each.split("`")[1] for each in messages("game")] == ["Quick", "Ann stands", "Quick"]
    assert not list(Path().rglob("broke-*"))


@pytest.mark.parametrize(
    ("invariant", "culprit", "said"),
    [
        ("ann.hpp > 0", "hpp", "Did you mean `hp`?"),
        ('"bob.hp > 0 and anne.hp > 0"', "anne", "anne"),
        (">\n    bob.hp > 0 and\n    ann.lucky > 0", "lucky", "luck"),
        ("ann.hp", "ann.hp", "yes or no"),
        ("ann.hp > > 1", "> 1", "Expected"),
        ("d6 > 0", "d6", "cannot roll dice"),
        ("{after: hurts, holds: yes}", "hurts", "Did you mean `hurt`?"),
        ("{afer: hurt, holds: yes}", "afer", "Did you mean `after`?"),
    ],
)
def test_check_refuses_a_bad_invariant_at_its_place(invariant, culprit, said):
    text = f"invariants:\n  It: {invariant}"
    example(text)
    (found,) = rulewright.check("game").errors
    assert (Path(found.place.source.name).name, found.place.start) == ("it.yaml", text.index(culprit))
    assert said in str(found)


def test_an_error_in_play_points_at_the_formula():
    example("name: Shares\ninvariants:\n  It: 1 // bob.hp >= 0")
    (failure,) = rulewright.test("game").to_dict()["failures"]
    assert (Path(failure["file"]).name, failure["line"]) == ("it.yaml", 3)
    assert "zero" in failure["message"]


def test_an_invariant_whose_step_never_runs_fails():
    example("invariants:\n  It:\n    after: Rest\n    holds: actor.hp < 100")
    (failure,) = rulewright.test("game").to_dict()["failures"]
    assert failure["line"] == 3
    assert failure["message"] == "`It` was never checked, since `Rest` did not run in 2,000 fights."
