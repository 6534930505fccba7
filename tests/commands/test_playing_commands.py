import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pytest import approx
from typed_in import answer, chances, said, typed, write


def test_run_with_dice():
    found = answer("run wager --dice 5")
    assert found["results"] == {"winner": "a", "score": 7} and found["trace"]
    assert "Result: winner: b, score: 6" in said("run wager --dice 4")


def test_the_seed_that_is_printed_repeats_the_fight():
    first = answer("run gallery/risk")
    assert answer(f"run gallery/risk --seed {first['seed']}") == first


def test_verbose_adds_the_modifiers_that_did_not_apply():
    write(".", {"jinx.rules": 'extends "wager"\nmodifier "Jinx" to luck: -1 when fighter.skill > 4\n'})
    assert "Jinx" not in said("run wager --seed 1 --with jinx.rules")
    assert "Jinx" in said("run wager --seed 1 --with jinx.rules --verbose")


@pytest.mark.parametrize(
    ("dice", "words"), [("''", "ran out"), ("7", "7"), ("'3 4'", "d6 [3]"), ("x", "not a die")]
)
def test_wrong_dice_are_an_error_that_names_the_roll(dice, words):
    assert words in typed(f"run wager --dice {dice}", 1).stderr
    assert answer(f"run wager --dice {dice}", 1)["diagnostics"][0]["code"] == "forced-dice"


@pytest.mark.parametrize(
    "scenario",
    [
        "wager --set a.skill=4 --option table=kind",
        "punkapocalyptic/brawl --policy gangers=random",
        "heroic-combat/duel",
        "stripped-gears/duel --with stripped-gears/homebrew/riposte.rules",
        "gallery/savage-worlds-wild-die",
    ],
)
def test_a_saved_fight_passes(scenario):
    assert answer(f"run {scenario} --seed 3 --save fight.yaml")["results"]
    found = answer("test fight.yaml")
    assert (found["passed"], found["failed"], found["errata"]) == (1, 0, [])


def test_a_saved_fight_is_kept_and_catches_a_change():
    said("run wager --dice 5 --save fight.yaml")
    saved = Path("fight.yaml").read_bytes()
    assert "already there" in typed("run wager --save fight.yaml", 2).stderr
    assert Path("fight.yaml").read_bytes() == saved
    write("wager", {"more.rules": 'modifier "Jinx" to luck: -1\n'})
    assert answer("test fight.yaml", 1)["failed"] == 1


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("4d6kh3 --dice '1 4 5 6'", 15),
        ("d20 + 5 --dice 9", 14),
        ("-d6 --dice 2", -2),
        ("3d --ruleset punkapocalyptic --dice '10 9 8'", 27),
    ],
)
def test_roll(words, total):
    found = answer(f"roll {words}")
    assert found["results"] == {"total": total} and found["trace"]


def test_odds_of_dice():
    found = answer("odds 2d6 --fractions")
    total = found["results"]["total"]
    assert (found["method"], total["mean"]) == ("exact", approx(7))
    assert total["outcomes"][5] == {"value": 7, "p": approx(1 / 6), "fraction": "1/6"}


def test_odds_of_a_scenario():
    """One die against one, with ties to the defender, is won in 15 ways of 36."""
    found = answer("odds gallery/risk --set attacker.armies=1 --set defender.armies=1")
    assert chances(found["results"]["winner"]) == approx({"attacker": 15 / 36, "defender": 21 / 36})


def test_odds_past_the_budget():
    line = "odds gallery/risk --set attacker.armies=25 --set defender.armies=25 --seconds 0.000001 --jobs 1"
    found = answer(line)
    assert found["method"] == "simulated" and found["fallback"]
    assert "out of reach" in typed(f"{line} --exact", 1).stderr


def test_simulate():
    found = answer("simulate wager -n 2e5 --seed 1 --jobs 1")
    assert (found["method"], found["fights"]) == ("simulated", 200_000)
    assert chances(found["results"]["winner"])["a"] == approx(1 / 3, abs=0.004)  # about 4 standard errors
    assert all("interval" in each for result in found["results"].values() for each in result["outcomes"])
    assert "mean_interval" in found["results"]["score"]


def test_check():
    assert answer("check wager") == {"diagnostics": []}
    write("wager", {"slip.rules": "\nvalue omen(fighter) = fighter.skil\n"})
    [found] = answer("check wager", 1)["diagnostics"]
    assert {key: found[key] for key in ("severity", "code", "file", "line", "column")} == {
        "severity": "error",
        "code": "unknown-name",
        "file": os.path.join("wager", "slip.rules"),
        "line": 2,
        "column": 31,
    }
    assert "skil" in found["message"]
    for command in ("run", "odds", "simulate", "list", "sweep --vary a.skill=1", "compare --set a.skill=1"):
        assert answer(f"{command} wager", 1)["diagnostics"] == [found]


@pytest.mark.parametrize("command", ["check", "test"])
def test_a_path_without_rules_fails(command):
    os.mkdir("empty")
    assert "no rules" in said(f"{command} empty", 1)


def _group(leader):
    found = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, group = file.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        found += [file.parent.name] if int(group) == leader and state != "Z" else []
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="Finds the workers in /proc.")
def test_ctrl_c_leaves_no_worker_and_no_traceback():
    process = subprocess.Popen(
        [sys.executable, "-m", "rulewright", "simulate", "gallery/risk", "-n", "1e9", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A background job starts with Ctrl-C ignored, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        deadline = time.monotonic() + 60
        while len(_group(process.pid)) < 3:
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        time.sleep(0.3)
        # A terminal signals the whole group.
        os.killpg(process.pid, signal.SIGINT)
        out, errors = process.communicate(timeout=30)
        assert (process.returncode, out, errors.strip()) == (1, "", "Aborted!")
        assert not _group(process.pid)
    finally:
        if _group(process.pid):
            os.killpg(process.pid, signal.SIGKILL)
