"""docs/limits.md gives every limit, at its value in the code."""

import re
from pathlib import Path

from rulewright import limits
from rulewright.api.balancing import trials
from rulewright.dice import odds
from rulewright.evaluator import machine
from rulewright.exact import chain

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
STATED = {what: figure.replace(",", "") for what, figure in re.findall(r"(?m)^\| (.+?) \| (\d\S*) \|", PAGE)}
ROWS = {
    "FORMAT": "`format` of a YAML file",
    "FILE_BYTES": "Bytes in a file",
    "NESTING": "Levels of nesting",
    "YAML_VALUES": "Values in a YAML file",
    "CALL_DEPTH": "Actions and values in a chain of calls",
    "DEPTH": "Levels of nesting, through all calls",
    "CALLS": "Calls in one pass through an action or value",
    "PHRASES": "Names, sums and statements in the rules",
    "DIAGNOSTICS": "Errors shown for a file",
    "SYNTAX_ERRORS": "Declarations with syntax errors shown for a file",
    "CHAINED_RULES": "Orders in which rules can set each other off",
    "LARGEST_NUMBER": "Size of a number",
    "DICE": "Dice in a roll",
    "SIDES": "Sides of a die",
    "POOL_FACES": "Faces of a die in a pool",
    "FIGHTERS": "Fighters",
    "RECORDS": "A record's `up to`",
    "CELLS": "Numbers held by a fight",
    "PASSES": "Passes of one `repeat`",
    "STEPS": "Steps in a fight",
    "FIGHTS": "Fights in a simulation",
    "SWEEP_POINTS": "Points in a sweep",
    "EXACT_SECONDS": "Seconds",
    "EXACT_WORLDS": "Outcomes held at once",
    "EXACT_BYTES": "Bytes that they take",
    "EXACT_STATES": "States of a loop",
    "NEGLIGIBLE": "Probability left out",
}


def test_every_limit_has_its_row():
    values = {
        name: f"{value:g}" if isinstance(value, float) else str(value)
        for name, value in vars(limits).items()
        if name.isupper()
    }
    assert {name: STATED[row] for name, row in ROWS.items()} == values


def test_limits_that_live_beside_their_code():
    assert int(STATED["Moves between those states"]) == chain._MOST_EDGES
    assert int(STATED["Dice in a pool, or a roll that keeps some"]) == odds._MOST_RANKED_DICE
    assert int(STATED["Other maneuvers that `try` ranks"]) == trials._MOST_RANKED
    assert f"A pass of `repeat` is {machine._STEPS_A_PASS} steps" in PAGE
