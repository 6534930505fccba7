import random
import re
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from rulewright.api.hand_play import Choice, Sitting
from rulewright.cli import commands

RULES = """\
kind plan is one of "Save", "Sally", "Wait"
kind fighter:
    score: number = 0
action game:
    for each fighter:
        fighter chooses plan
        fighter chooses stake from 2 to 4
        luck = 2d6!
        fighter.score = luck // (stake - 4 if plan is "Wait" else 1)
result best = max(fighter.score for each fighter in fighters)
"""


@pytest.fixture(autouse=True)
def _small_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game/scenarios").mkdir(parents=True)
    Path("game/ruleset.yaml").write_text("format: 1\nname: Game\nplay: game()\n")
    Path("game/game.rules").write_text(RULES)
    Path("game/scenarios/pair.yaml").write_text("fighters: {a: {}, b: {}}\n")


def played(arguments, *lines, status=0):
    typed = "".join(f"{line}\n" for line in lines)
    done = CliRunner().invoke(commands, ["play", *arguments.split()], typed, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def passes(file):
    verdict = rulewright.test(file)
    assert (verdict.passed, verdict.failed) == (1, 0), str(verdict)
    return Path(file).read_text()


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("name", ["punkapocalyptic/duel", "heroic-combat/duel", "stripped-gears/exchange"])
def test_a_fight_passes_as_an_example_wherever_it_is_left(name, real_dice):
    scenario, chance = rulewright.scenario(name), random.Random(1)
    sitting = Sitting(scenario, scenario.sides, real_dice, seed=2)
    while (question := sitting.question) and len(sitting.answers) < 40:
        if isinstance(question, Choice):
            option = chance.randrange(len(question.options))
            sitting.answer(str(question.options[option] if question.numeric else option + 1))
        else:
            sitting.answer(
                " ".join(str(chance.choice(question.dice.faces)) for _ in range(question.dice.number))
            )
        if len(sitting.answers) in (2, 5, 11, 40) or not sitting.question:
            sitting.save("fight.yaml", overwrite=True)
            assert "expect:" in passes("fight.yaml")
    assert len(sitting.answers) > 2


@pytest.mark.parametrize("name", ["punkapocalyptic/brawl", "stripped-gears/exchange"])
def test_pressing_enter_throughout_tells_the_fight_that_run_does(name):
    told = played(f"{name} --seed 3", *[""] * 200).splitlines()
    expected = [line for _, line in rulewright.scenario(name).run(3).lines()[:-1]]
    # The first round is not numbered until there is a second.
    rest = iter(line.removesuffix(" 1") for line in told)
    assert [line for line in expected if line.removesuffix(" 1") not in rest] == []


def test_options_go_by_number_name_or_start_and_numbers_by_themselves():
    told = played("game --side a --side b", "sa", "7", "wiat", "sal", "1", "2", "save", "3", "")
    assert "`sa` could be Save or Sally." in told
    assert "`7` is not on offer. Type a name, or a number from 1 to 3." in told
    assert "Did you mean `Wait`?" in told
    assert "`1` is not on offer. Type 2 to 4." in told
    chosen = [line.strip() for line in told.splitlines() if "chooses" in line]
    assert chosen == [
        "a chooses plan: Sally",
        "a chooses stake: 2",
        "b chooses plan: Save",
        "b chooses stake: 3",
    ]
    assert list(Path().glob("*.yaml")) == []


def test_real_dice_are_checked_and_explosions_asked_for():
    told = played(
        "game --real-dice --save f.yaml", "1", "2", "7 1", "x", "1 2 3", "=1", "6 2", "=3", "4", "=5", ""
    )
    for message in (
        "A d6 cannot show 7. It shows 1 to 6.",
        "`x` is not a die.",
        "That is 3 dice, and this 2d6! takes 2.",
        "cannot total =1",
        "Roll 2d6! (game, luck), after 6 2: ",
        "cannot follow single dice",
        "Result: best: 12",
    ):
        assert message in told
    assert "dice: 6 2 4 =5\n" in passes("f.yaml")


def test_enter_rolls_whatever_dice_are_still_wanted():
    played("game --real-dice --save f.yaml --seed 1", "1", "2", "3", "", "", "")
    text = passes("f.yaml")
    assert re.search(r"dice: 3( [1-6]){3,}\n", text) and "finally:" in text


def test_undo_goes_back_one_answer_and_keeps_the_dice():
    sitting = Sitting(rulewright.scenario("game"), seed=5)
    with pytest.raises(rulewright.UsageError, match="nothing to undo"):
        sitting.undo()
    sitting.answer("Sally")
    before = sitting.question, sitting.lines
    sitting.answer("2")
    first = sitting.ending
    sitting.undo()
    assert (sitting.question, sitting.lines) == before
    sitting.answer("3")
    assert sitting.ending == first != []


def test_a_fault_in_the_rules_can_be_undone():
    assert "game.rules:9" in played("game", "Wait", "4", "", status=1)
    assert "Result: best" in played("game", "Wait", "4", "undo", "3", "")


def test_leaving_early_loses_nothing_and_overwrites_nothing():
    Path("pair-1.yaml").write_text("mine")
    played("game", "Sally")
    assert "a.plan: [Sally]" in passes("pair-2.yaml")
    told = played("game", "Wait", "quit", "pair-1.yaml", "notes.txt", "kept.yaml")
    assert "already there" in told and "only from YAML" in told
    assert "unfinished: yes" in passes("kept.yaml")
    played("game", "Wait", "quit", "no")
    played("game", "quit")
    assert Path("pair-1.yaml").read_text() == "mine"
    assert len(list(Path().glob("*.yaml"))) == 3


def test_a_saved_fight_is_kept_up_to_date():
    played("game", "Sally", "save f.yaml", "3", "")
    assert "finally:" in passes("f.yaml")


def test_the_other_side_s_secret_is_kept():
    told = played("heroic-combat/duel --side bandit --seed 1", "look", "Defensive", "quit", "no")
    before, _, after = told.partition("bandit, tactic")
    assert "swordsman chooses tactic: (secret)" in before
    assert "bandit chooses tactic: Defensive" in after
    assert "hp 13" in after and "sealed" not in told


@pytest.mark.parametrize(
    "arguments", ["game --side c", "nothing", "game --save game/ruleset.yaml", "game --save no/f.yaml"]
)
def test_wrong_usage_is_refused_before_the_fight(arguments):
    assert "You play" not in played(arguments, status=2)


def test_help_tells_all_about_an_option_and_does_not_choose_it():
    shown = played(
        "punkapocalyptic/duel --real-dice", "help 1", "7", "3", "", "help adv", "help 9", "quit", "no"
    )
    assert "Nothing is on offer just now." in shown
    assert "Advance: [1 Action] One move" in shown
    assert "Requires:\n    Actor is not engaged and" in shown
    assert "`9` is not on offer." in shown
    assert "chooses maneuver" not in shown


def test_a_row_with_no_description_is_offered_with_its_cells():
    assert re.search(r"Defensive +melee -2, ranged -2", played("heroic-combat/duel", "quit"))
