"""What a path stands for, and what examples leave unreached."""

from pathlib import Path

import pytest
import rulewright
from coin_game import HEAVY, cli, example, in_a_folder_with_the_game, write  # noqa: F401

SEPARATE = {
    "brews/heavy.rules": "extends ../game\nreplace value power(fighter) = 2",
    "brews/huge.rules": "extends ../game\nreplace value power(fighter) = 3",
    "brews/examples/heavy.yaml": "with: [../heavy.rules]\ndice: 1\nfinally: {bob.hp: -1}",
    "brews/huge.yaml": "with: [huge.rules]\ndice: 1\nfinally: {bob.hp: -2}",
}
SPLIT = {
    "brew/main.rules": 'extends ../game\nmodifier "Gear" to power: +bonus',
    "brew/more.rules": "value bonus = 4",
    "brew/scenarios/tough.yaml": "play: round(ann, bob)\nfighters: {ann: {}, bob: {hp: 9}}",
    "brew/examples/it.yaml": "scenario: tough\ndice: 1\nfinally: {bob.hp: 4}",
}


def tally(*paths, **settings):
    found = rulewright.test(*paths, **settings)
    return found.passed, found.failed


@pytest.mark.parametrize("command", ["check", "test"])
@pytest.mark.parametrize("path", ["empty", "other", "other/notes.txt", "other/site.yaml"])
def test_a_path_with_no_rules_fails(command, path):
    Path("empty").mkdir()
    write({"other/notes.txt": "Hello", "other/site.yaml": "title: Mine"})
    done = cli(command, "game", path)
    assert done.exit_code == 1
    assert f"{Path(path)}: error: There are no rules here." in done.output


def test_sound_rules_with_no_examples_say_so():
    done = cli("test", "game")
    assert done.exit_code == 0
    assert "game is sound, but has no examples." in done.output


def test_independent_homebrew_is_loaded_apart():
    write(SEPARATE)
    assert rulewright.check("brews").ok
    assert tally("brews") == tally(*SEPARATE) == (2, 0)
    assert rulewright.test("brews").untested == []
    assert [tally(each) for each in SEPARATE] == [(1, 0)] * 4


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("brews/examples/whose.yaml", "dice: 1\nfinally: {bob.hp: 0}", "no-base"),
        ("brews/examples/gone.yaml", "with: [../gone.rules]\ndice: 1\nfinally: {bob.hp: 0}", "file"),
        ("brews/stray.rules", "value bonus = 4", "no-base"),
        ("brews/huge.yaml", "with: [huge.rules]\ndice: [1", "yaml"),
        ("game/deeper/mine.rules", "extends ..\nvalue bonus = powr", "unknown-name"),
        ("game/examples/it.yaml", "format: 1\nruleset: nowhere\ndice: 1", "unknown-name"),
    ],
)
def test_no_bad_file_is_passed_over(name, text, code):
    write(SEPARATE | {name: text})
    for path in (".", name):
        assert [(each.code, Path(each.place.source.name)) for each in rulewright.check(path).errors] == [
            (code, Path(name))
        ]


def found_in(*paths):
    return [(each.code, Path(each.place.source.name)) for each in rulewright.check(*paths).diagnostics]


UNDER_HEAVY = "format: 1\nruleset: ../../game\ndice: 1\nfinally: {bob.hp: -1}"


def test_an_example_in_a_homebrews_folder_runs_under_it_however_it_is_reached():
    write({"brew/heavy.rules": HEAVY, "brew/examples/it.yaml": UNDER_HEAVY})
    assert tally("brew") == tally("brew/examples/it.yaml") == (1, 0)


def test_a_second_homebrew_does_not_quietly_detach_examples_and_tables():
    write({"brew/heavy.rules": HEAVY, "brew/examples/it.yaml": UNDER_HEAVY})
    write({"brew/more.yaml": "profiles: {Ox: {hp: 9}}", "brew/other.rules": "extends ../game"})
    assert sorted(found_in("brew")) == [
        ("no-base", Path("brew/examples/it.yaml")),
        ("unread", Path("brew/more.yaml")),
    ]
    assert "Both heavy.rules and other.rules say" in str(rulewright.check("brew/more.yaml"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("brew/tests/it.yaml", "balance: {winner: {ann: 0%}}"),
        ("brew/scenario/it.yaml", "fighters: {ann: {}}"),
        ("brew/tables/it.yaml", "profiles: {Ox: {hp: 9}}"),
        ("brew/examples/it.yaml.txt", "dice: 1"),
        ("other/mine.rules.txt", HEAVY),
        ("other/mine.rule", HEAVY),
    ],
)
def test_a_file_that_would_go_unread_draws_a_warning(name, text):
    write({"brew/heavy.rules": HEAVY, "brew/docs/site.yaml": "title: Mine", name: text})
    assert found_in(".") == [("unread", Path(name))]


def test_an_example_that_is_taken_for_a_table_draws_one_error():
    write({"brew/heavy.rules": HEAVY, "brew/it.yaml": UNDER_HEAVY.replace("ruleset", "rulset")})
    (error,) = rulewright.check("brew").diagnostics
    assert "read as a table" in error.message
    assert "`ruleset:`" in error.hint


@pytest.mark.parametrize("name", ["game/more.rules", "game/examples/it.yaml"])
def test_a_merge_conflict_is_named(name):
    write({name: "# Ours\n<<<<<<< HEAD\ndice: 1\n=======\ndice: 2\n>>>>>>> theirs"})
    (error,) = rulewright.check("game").diagnostics
    assert (error.message, error.place.line) == ("This merge conflict is not resolved.", 2)


def test_only_the_files_asked_about_are_counted_or_called_untested():
    write(
        {
            "brew/heavy.rules": HEAVY,
            "lone.yaml": "format: 1\nruleset: game\nplay: round(ann, ann)\nfighters: {ann: {}}",
        }
    )
    assert rulewright.check("brew").files == rulewright.check("lone.yaml").files == 1
    assert rulewright.test("lone.yaml").untested == []


def test_strict_fails_rules_with_no_examples():
    assert cli("test", "--strict", "game").exit_code == 1
    example("dice: 1\nfinally: {winner: ann}")
    assert cli("test", "--strict", "game").exit_code == 0


@pytest.mark.parametrize(
    ("use", "warned"), [("", True), ('rule "Go" after "Jab": perform("Slam", actor, target)', False)]
)
def test_a_maneuver_that_no_balance_expectation_uses_draws_a_warning(use, warned):
    write(
        {
            "brew/slam.rules": f'extends ../game\nmaneuver "Slam": hurt(target, 9)\n{use}',
            "brew/examples/it.yaml": "balance: {winner: {ann: 2/3}}",
        }
    )
    assert ("Nobody uses `Slam`" in cli("test", "brew").output) == warned
    assert (tally("brew"), tally("brew", strict=True)) == ((1, 0), (1, int(warned)))


def test_an_example_filed_too_deep_is_refused():
    write({"game/examples/more/it.yaml": "dice: 1\nfinally: {bob.hp: 0}"})
    assert [each.code for each in rulewright.check("game").errors] == ["no-base"]


def test_any_changed_files_of_a_homebrew_run_its_examples_once():
    write(SPLIT)
    assert rulewright.check(*SPLIT).ok
    assert [tally(*paths) for paths in (SPLIT, *([each] for each in SPLIT))] == [(1, 0)] * 5


def test_a_lone_homebrew_file_ignores_its_neighbours():
    write({"downloads/heavy.rules": HEAVY, "downloads/site.yaml": "title: Mine"})
    assert rulewright.check("downloads/heavy.rules").ok


def test_homebrew_runs_its_own_examples_and_with_runs_the_bases():
    write(SEPARATE | {"game/homebrew/rival.rules": "extends ..\nreplace value power(fighter) = 1"})
    example("dice: 1\nfinally: {bob.hp: 0}")
    assert tally("brews/heavy.rules") == tally("game") == (1, 0)
    (failure,) = rulewright.test("game", homebrew="brews/heavy.rules").to_dict()["failures"]
    assert failure["message"] == "`bob.hp` is -1, not 0."


def test_a_scenario_is_checked_with_the_homebrew_that_it_names():
    write(
        {
            "game/homebrew/size.rules": "extends ..\nkind fighter:\n    size: number = 1",
            "game/scenarios/big.yaml": "with: [../homebrew/size.rules]\nfighters: {ann: {size: 2}}",
        }
    )
    assert rulewright.check("game").errors == []


def test_coverage_lists_what_no_example_reached():
    example("dice: 1\nfinally: {winner: ann}")
    found = rulewright.test("game", coverage=True).to_dict()["coverage"]
    lines = Path("game/coins.rules").read_text().splitlines()
    assert (found["reached"], found["total"]) == (2, 5)
    assert [(each["kind"], each["name"]) for each in found["missed"]] == [
        ("modifier", "Lucky"),
        ("maneuver", "Rest"),
        ("tier", "Second"),
    ]
    assert all(each["name"] in lines[each["line"] - 1] for each in found["missed"])


def test_coverage_of_homebrew_is_only_its_own():
    write(
        {
            "brew/heavy.rules": HEAVY + 'rule "Idle" after "Rest": actor.luck += 1',
            "brew/examples/it.yaml": "dice: 1\nfinally: {winner: ann}",
        }
    )
    done = cli("test", "brew", "--coverage")
    assert done.exit_code == 0
    assert "reach 1 of 2 " in done.output
    assert "heavy.rules:3:1: rule Idle" in done.output
