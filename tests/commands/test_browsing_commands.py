from pathlib import Path

import pytest
import rulewright
from rulewright.api.loading.folders import bundled_names
from typed_in import answer, said, write


def test_list_names_the_games():
    names = [each["name"] for each in answer("list")["rulesets"]]
    assert {"gallery", "heroic-combat", "punkapocalyptic", "stripped-gears"} <= set(names)
    assert "margin-duel" in said("list gallery")


def test_list_names_what_a_ruleset_holds():
    found = {heading: [each["name"] for each in entries] for heading, entries in answer("list wager").items()}
    assert (found["scenarios"], found["options"], found["maneuvers"]) == (["bet"], ["table"], [])
    assert (found["events"], found["policies"]) == (["bet"], ["sensible", "random"])
    assert "fighter.skill" in found["stats"]


def test_homebrew_alone_says_which_ruleset_to_list():
    write(".", {"more.rules": 'extends "wager"\nvalue omen = 3\n'})
    assert "omen" in said("list --with more.rules")


def test_show_writes_a_yaml_row_as_rules():
    assert said("show wager twig") == '# charms.yaml, line 2\ncharm "Twig":\n    bonus = 0\n'


def test_show_finds_what_holds_a_stat():
    write("wager", {"more.rules": "kind fighter:\n  nerve: number = 1\n"})
    [shown] = answer("show wager fighter.nerve")["rules"]
    assert "    nerve: number = 1" in shown["text"] and "    skill: number = 2" in shown["text"]


@pytest.mark.parametrize("game", bundled_names())
def test_all_that_is_listed_can_be_shown_and_pasted_after_replace(game):
    ruleset = rulewright.ruleset(game)
    entries = [each for section in answer(f"list {game}").values() for each in section]
    names = {
        name for each in entries for name in (each["name"], each.get("usage"), *each.get("rows", [])) if name
    }
    shown = [each for name in sorted(names) for each in rulewright.show(ruleset, name).rules]
    texts = dict.fromkeys(each["text"] for each in shown if "note" not in each)
    Path("all.rules").write_text("\n\nreplace ".join([f"extends {game}", *texts]) + "\n", encoding="utf-8")
    scenario = f"{game}/{next(iter(ruleset.files('scenarios')))}"
    assert texts
    assert said(f"run {scenario} --seed 1 -v --with all.rules") == said(f"run {scenario} --seed 1 -v")
