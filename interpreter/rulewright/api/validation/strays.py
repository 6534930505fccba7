"""Warns of files that look like ours and yet are never read, since a slip in one would pass unseen."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rulewright.api.loading import files, folders, units
from rulewright.diagnostics import Report, Source

EXAMPLE_KEYS = ("examples", "expect", "finally", "dice", "scenario", "balance", "invariants")
_NEAR_MISS = re.compile(r"\.(rules|ya?ml)\.(txt|rtf|docx?)$|\.rule$", re.IGNORECASE)


def apart(homebrew: list[Path]) -> str:
    one, other = (each.name for each in homebrew[:2])
    return f"Both {one} and {other} say what they `extends`, so each is a homebrew of its own."


def warn_of_strays(path: Path, report: Report) -> None:
    if path.is_dir():
        for inner in sorted(filter(units.is_ours, path.iterdir())):
            warn_of_strays(inner, report)
    elif hint := _cure(Path(os.path.abspath(path))):
        report.warn("unread", "This file is not read.", Source(files.shown(path), "").whole(), hint)


def _holds_rules(folder: Path) -> bool:
    return folders.is_ruleset(folder) or folders.is_homebrew(folder)


def _cure(file: Path) -> str:
    folder = file.parent
    if near := _NEAR_MISS.search(file.name):
        return f"Save it as plain text, with a name that ends in `.{near[1] or 'rules'}`."
    if not units.is_yaml(file) or units.is_filed(file) or units.stands_alone(file):
        return ""
    if _holds_rules(folder):
        if units.whole_of(file) or not units.is_table(file):
            return ""
        cure = "Give this table's homebrew a folder of its own, or leave `extends` in just one file."
        return f"{apart(units.homebrew_files(folder))} {cure}"
    if _holds_rules(folder.parent):
        with Report():
            keys = units.data_of(file).keys()
            if not keys.isdisjoint(EXAMPLE_KEYS):
                return "Examples go in a folder called `examples`."
            if not keys.isdisjoint(("sides", "fighters")):
                return "Scenarios go in a folder called `scenarios`."
            if units.is_table(file):
                return "Tables go beside the rules, in the folder above."
    return ""
