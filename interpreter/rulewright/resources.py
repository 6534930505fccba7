"""Finds the data that ships with the package, in a wheel and in a checkout alike."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parents[1]

GRAMMAR = _ROOT / "grammar" / "rules.lark"
SCHEMAS = _ROOT / "schemas"
RULESETS = _ROOT / "rulesets"
