"""Rulewright: tabletop combat rules as data. See docs/python.md."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from rulewright.diagnostics import Diagnostic, RulesError, UsageError

if TYPE_CHECKING:
    from rulewright.api.book import book
    from rulewright.api.catalogue import listing
    from rulewright.api.checking import check
    from rulewright.api.comparing import compare
    from rulewright.api.expressions import odds, roll
    from rulewright.api.rulesets import Ruleset, ruleset
    from rulewright.api.scaffolding import new_homebrew, new_maneuver, new_ruleset
    from rulewright.api.scenarios import Scenario, scenario
    from rulewright.api.showing import show
    from rulewright.api.sweeping import sweep
    from rulewright.api.testing import test
    from rulewright.api.trials import trial

__all__ = [
    "Diagnostic",
    "RulesError",
    "Ruleset",
    "Scenario",
    "UsageError",
    "book",
    "check",
    "compare",
    "listing",
    "new_homebrew",
    "new_maneuver",
    "new_ruleset",
    "odds",
    "roll",
    "ruleset",
    "scenario",
    "show",
    "sweep",
    "test",
    "trial",
]

_HOMES = {
    "book": "book",
    "check": "checking",
    "test": "testing",
    "odds": "expressions",
    "roll": "expressions",
    "compare": "comparing",
    "sweep": "sweeping",
    "trial": "trials",
    "new_maneuver": "scaffolding",
    "new_homebrew": "scaffolding",
    "new_ruleset": "scaffolding",
    "show": "showing",
    "listing": "catalogue",
    "Ruleset": "rulesets",
    "ruleset": "rulesets",
    "Scenario": "scenarios",
    "scenario": "scenarios",
}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `--help` and `check` do not wait for NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'rulewright' has no attribute '{name}'")
    found = globals()[name] = getattr(importlib.import_module(f"rulewright.api.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
