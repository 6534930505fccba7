"""Rulewright: tabletop combat rules as data. See docs/python.md."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from rulewright.diagnostics import Diagnostic, RulesError, UsageError

if TYPE_CHECKING:
    from rulewright.api.authoring.catalogue import listing
    from rulewright.api.authoring.scaffolding import new_homebrew, new_maneuver, new_ruleset
    from rulewright.api.authoring.showing import show
    from rulewright.api.balancing.comparing import compare
    from rulewright.api.balancing.sweeping import sweep
    from rulewright.api.balancing.trials import trial
    from rulewright.api.book import book
    from rulewright.api.loading.rulesets import Ruleset, ruleset
    from rulewright.api.playing.expressions import odds, roll
    from rulewright.api.playing.scenarios import Scenario, scenario
    from rulewright.api.validation.checking import check
    from rulewright.api.validation.reports import report
    from rulewright.api.validation.testing import test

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
    "report",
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
    "check": "validation.checking",
    "test": "validation.testing",
    "report": "validation.reports",
    "odds": "playing.expressions",
    "roll": "playing.expressions",
    "compare": "balancing.comparing",
    "sweep": "balancing.sweeping",
    "trial": "balancing.trials",
    "new_maneuver": "authoring.scaffolding",
    "new_homebrew": "authoring.scaffolding",
    "new_ruleset": "authoring.scaffolding",
    "show": "authoring.showing",
    "listing": "authoring.catalogue",
    "Ruleset": "loading.rulesets",
    "ruleset": "loading.rulesets",
    "Scenario": "playing.scenarios",
    "scenario": "playing.scenarios",
}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `--help` and `check` do not wait for NumPy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'rulewright' has no attribute '{name}'")
    found = globals()[name] = getattr(importlib.import_module(f"rulewright.api.{_HOMES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
