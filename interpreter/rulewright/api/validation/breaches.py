"""Saves the fight that broke an invariant, as an example that fails until the rules are mended."""

from __future__ import annotations

import itertools
import os
from pathlib import Path

import yaml

from rulewright.api.loading import files
from rulewright.api.playing.saving import as_example
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.validation.invariants import Breach
from rulewright.diagnostics import Report
from rulewright.program.model import slug
from rulewright.syntax.tokens import one_line


def saved(scenario: Scenario, breach: Breach, folder: Path) -> Path:
    """The same fight is saved once, and no other file is overwritten."""
    invariant = breach.invariant
    formula = " ".join(one_line(invariant.place.text).split())
    stated = {"holds": formula, "after": str(invariant.after)} if invariant.after else formula
    # Its figures are left out: they are those of the broken rules.
    script, _, _ = as_example(scenario, breach.fight, folder).partition("\nexpect:")
    text = f"{script}\n" + yaml.safe_dump(
        {
            "name": f"A fight that broke: {invariant.name}",
            "loose": True,
            "invariants": {str(invariant.name): stated},
        },
        sort_keys=False,
        allow_unicode=True,
        width=len(formula) + 200,
    )
    stem = "broke-" + slug(invariant.name).replace("_", "-")[:50]
    for copy in itertools.count(1):
        path = folder / (f"{stem}.yaml" if copy == 1 else f"{stem}-{copy}.yaml")
        if not os.path.lexists(path):
            files.write(path, text)
            break
        with Report():
            if files.read(path).text == text:
                break
    return path
