"""Checks the shape of a YAML file against its JSON Schema."""

from __future__ import annotations

import functools
import json
import re
from typing import Any

from rulewright import limits, resources
from rulewright.diagnostics import Diagnostic, RulesError, Source, error, suggest
from rulewright.syntax.data import Data, Mapping, read_yaml
from rulewright.syntax.tree import Word

_SHAPES = {"object": "lines of `name: value`", "array": "a list", "string": "a single value"}


@functools.cache
def _validator(name: str) -> Any:
    import jsonschema
    import referencing

    schemas = {path.name: json.loads(path.read_bytes()) for path in resources.SCHEMAS.glob("*.json")}
    registry: Any = referencing.Registry().with_contents(schemas.items())
    # Every scalar reaches us as text, so whole numbers are told by their spelling.
    draft = jsonschema.Draft202012Validator
    types = draft.TYPE_CHECKER.redefine(
        "integer", lambda _, value: isinstance(value, str) and bool(re.fullmatch(r"[0-9]{1,18}", value))
    )
    validator = jsonschema.validators.extend(draft, type_checker=types)  # type: ignore[no-untyped-call]
    return validator(schemas[f"{name}.schema.json"], registry=registry)


def read_checked(source: Source, schema: str, data: Data | None = None) -> Mapping:
    data = read_yaml(source) if data is None else data
    if not data and schema in ("ruleset", "scenario"):
        hint = (
            "List its `fighters:`, or delete it."
            if schema == "scenario"
            else "Start it with `format: 1` and `name:`."
        )
        raise error("shape", "This file is empty.", source.whole(), hint)
    version = data.get("format") if isinstance(data, Mapping) else None
    if isinstance(version, Word) and version.isdecimal() and version.lstrip("0") != str(limits.FORMAT):
        message = f"This file is in format {version}, and this Rulewright reads format {limits.FORMAT}."
        raise error("format", message, version.place, "A newer Rulewright may read it.")
    found = [each for problem in _validator(schema).iter_errors(data) for each in _reworded(problem)]
    if found:
        raise RulesError(sorted(found, key=lambda diagnostic: diagnostic.place.start))
    assert isinstance(data, Mapping)
    return data


def _reworded(problem: Any) -> list[Diagnostic]:
    data: Data = problem.instance
    name = next(
        (f"`{step}`" for step in reversed(problem.absolute_path) if isinstance(step, str)), "This file"
    )
    known = problem.schema.get("properties", {})
    strangers = [key for key in data if key not in known] if isinstance(data, Mapping) else []
    if problem.validator == "additionalProperties":
        return [
            Diagnostic(
                "unknown-key", f"`{key}` does not belong here.", key.place, suggest(key, known, "keys")
            )
            for key in strangers
        ]
    if problem.validator == "required":
        # A misspelt key is reported once, as itself.
        missing = [key for key in problem.validator_value if key not in data and not suggest(key, strangers)]
        return [Diagnostic("shape", f"{name} needs `{key}:`.", data.place, "Add it.") for key in missing[:1]]
    if problem.validator == "dependentRequired":
        return [
            Diagnostic(
                "shape", "A file that names its `ruleset` also needs `format: 1`.", data.place, "Add it."
            )
        ]
    if problem.validator == "type":
        allowed = (
            problem.validator_value
            if isinstance(problem.validator_value, list)
            else [problem.validator_value]
        )
        wanted = " or ".join(_SHAPES[each] for each in allowed if each in _SHAPES) or "a whole number"
        hint = problem.schema.get("description", "Check the indentation, and the space after each `:`.")
        if "array" in allowed and isinstance(data, Word) and data:
            hint = f"Write `[{data}]`."
        return [Diagnostic("shape", f"{name} should hold {wanted}.", data.place, hint)]
    hint = problem.schema.get("description", "")
    if problem.validator in ("minItems", "minProperties"):
        return [Diagnostic("shape", f"{name} should not be empty.", data.place, hint)]
    return [Diagnostic("shape", f"{name} cannot hold this.", data.place, hint)]
