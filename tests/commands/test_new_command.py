import os
import re
from pathlib import Path

import pytest
import rulewright
from typed_in import answer, said, typed, write

GAMES = ["punkapocalyptic", "heroic-combat", "stripped-gears", "gallery/risk", "wager"]


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def assert_sound(path, examples=0):
    assert answer(f"check --strict {path}") == {"diagnostics": []}
    assert answer(f"test {path}")["passed"] >= examples


@pytest.mark.parametrize("game", GAMES)
def test_a_maneuver_for_any_game(game):
    assert answer(f"new maneuver 'Low Blow' --for {game}")["files"] == ["low-blow.rules"]
    assert_sound("low-blow.rules")
    [shown] = answer("show low-blow.rules Low Blow")["rules"]
    assert shown["kind"] == ("tactic" if game == "heroic-combat" else "maneuver")


@pytest.mark.parametrize("game", ["punkapocalyptic", "stripped-gears"])
def test_the_lines_that_a_maneuver_offers_work(game):
    file = rulewright.new_maneuver("Low Blow", game).path
    text, offered = re.subn(r"(?m)^    # ", "    ", file.read_text(encoding="utf-8"))
    file.write_text(text, encoding="utf-8")
    assert offered >= 2
    assert rulewright.check(file).ok


def test_a_game_without_maneuvers_offers_the_new_one():
    said("new maneuver Rally --for gallery/risk")
    assert "attacker uses Rally." in said("run gallery/risk --with rally.rules --seed 1")


def test_like_picks_the_model():
    said("new maneuver Sweep --for punkapocalyptic --like assault --to brew/")
    assert 'maneuver "Sweep" like "Assault":' in Path("brew/sweep.rules").read_text(encoding="utf-8")
    assert_sound("brew/sweep.rules")


@pytest.mark.parametrize("game", GAMES)
def test_a_homebrew_folder_for_any_game(game):
    said(f"new homebrew 'House Rules' --for {game}")
    assert_sound("house-rules", examples=1)


@pytest.mark.parametrize("source", ["", "--from gallery/margin-duel"])
def test_a_ruleset_and_each_command_that_it_suggests(source):
    started = answer(f"new ruleset 'Alley: Brawl' {source}")
    assert_sound("alley-brawl", examples=1)
    assert said("list alley-brawl").startswith("Alley: Brawl")
    assert len(started["next"]) == 4
    for line in started["next"]:
        said(line.removeprefix("rulewright "))


def test_a_copy_keeps_its_homebrew_to_itself():
    said("new ruleset mine --from punkapocalyptic")
    assert rulewright.ruleset("mine/homebrew/mutations.rules").base.path.resolve() == Path("mine").resolve()
    assert rulewright.check("mine").ok


def test_from_a_ruleset_to_a_trial_of_a_maneuver(monkeypatch):
    said("new ruleset game")
    monkeypatch.chdir("game")
    started = answer("new maneuver Feint")
    assert started["files"] == [os.path.join("homebrew", "feint.rules")]
    assert_sound(".", examples=1)
    assert answer(started["next"][-1].removeprefix("rulewright ") + " -n 50")["uses_per_fight"] > 0


def test_a_maneuver_joins_a_homebrew_folder():
    said("new homebrew house --for wager")
    said("new maneuver Shove --for house")
    assert "Shove" in [each["name"] for each in answer("list house")["maneuvers"]]
    assert_sound("house", examples=1)


@pytest.mark.parametrize("line", ["maneuver mine --for wager", "homebrew mine --for wager", "ruleset mine"])
def test_nothing_is_overwritten(line):
    write(".", {"mine.rules": "my work", "mine/notes.md": "more of it"})
    before = everything()
    assert "already there" in typed(f"new {line}", 2).stderr
    assert everything() == before


@pytest.mark.parametrize("line", ["maneuver mine --for wager", "homebrew mine --for wager", "ruleset mine"])
def test_an_interrupt_leaves_nothing_behind(line, monkeypatch):
    before, write_text = everything(), Path.write_text

    def interrupted(path, text, **how):
        write_text(path, text[:5], **how)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_text", interrupted)
    typed(f"new {line}", 1)
    assert everything() == before
