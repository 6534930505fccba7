"""Any row of a large batch of a bundled game can be played again alone."""

from pathlib import Path

import pytest
import rulewright
from rulewright.evaluator import machine
from same_dice import batch_results

RULESETS = Path(__file__).parents[2] / "rulesets"
SCENARIOS = sorted(
    f"{path.parents[1].relative_to(RULESETS).as_posix()}/{path.stem}"
    for path in RULESETS.glob("**/scenarios/*.yaml")
    if (path.parents[1] / "ruleset.yaml").exists()
)
BATCH = 120


@pytest.mark.parametrize("name", SCENARIOS)
def test_rows_replay_with_their_seeds(name, monkeypatch):
    # A branch that few worlds take runs in a batch of its own, but only past this many. Dice for
    # thousands of long fights, thrown one by one, would take minutes.
    monkeypatch.setattr(machine, "_FEW_WORLDS", 20)
    scenario = rulewright.scenario(name)
    rows = batch_results(scenario, BATCH)
    for fight in range(0, BATCH, 30):
        assert rows[fight] == scenario.run(seed=fight).results, fight
