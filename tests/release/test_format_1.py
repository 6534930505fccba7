"""Files that users stored with release 0.1.0 must open, whole, in every later one.

format-1/ is frozen. If a test here fails, mend the code or add a migration: never edit those files.
"""

import shutil
from pathlib import Path

import pytest
import rulewright

FROZEN = Path(__file__).with_name("format-1")


def test_they_check_clean():
    assert rulewright.check(FROZEN, strict=True).diagnostics == []


def test_the_saved_fights_replay():
    tested = rulewright.test(FROZEN, save=False)
    assert (tested.passed, tested.failed) == (2, 0)


def test_the_homebrew_and_its_scenario_keep_all_that_they_say():
    fight = rulewright.scenario(FROZEN / "leg-sweep/scenarios/sweepers.yaml")
    assert fight.policies == {"red": "sweeper", "blue": "sensible"}
    assert "hook chooses maneuver: Leg Sweep" in str(fight.run(seed=1))
    rounds = fight.simulate(2_000, seed=1, jobs=1)["rounds"]
    assert max(each.value for each in rounds.outcomes) == 6


@pytest.mark.parametrize("name", ["alone.yaml", "saved-alone.yaml"])
def test_a_newer_format_is_refused(tmp_path, name):
    newer = Path(shutil.copy(FROZEN / name, tmp_path))
    newer.write_text(newer.read_text().replace("format: 1", "format: 2"))
    (refusal,) = rulewright.check(newer).diagnostics
    assert (refusal.code, refusal.place.line) == ("format", 1)
    assert refusal.message == "This file is in format 2, and this Rulewright reads format 1."
