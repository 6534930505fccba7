"""Games of a few lines, written out as a user would write them and then loaded."""

import tempfile
import textwrap
from pathlib import Path

import rulewright

DUEL = "fighters: {ann: {}, bob: {}}"


def tiny_game(rules, scenario=DUEL, manifest=""):
    """The scenario of a ruleset with these rules. It plays `main()`, and its die is a d6."""
    files = {
        "ruleset.yaml": f"format: 1\nname: Tiny\ndie: d6\nplay: main()\n{manifest}",
        "tiny.rules": rules,
        "scenarios/tiny.yaml": scenario,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scenarios").mkdir()
        for name, text in files.items():
            Path(folder, name).write_text(textwrap.dedent(text).strip("\n") + "\n", encoding="utf-8")
        return rulewright.scenario(folder)
