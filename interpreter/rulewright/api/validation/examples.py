"""Reads example files, and sets each example up to be checked or tested."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from rulewright import limits
from rulewright.api.loading import files, folders
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.playing.scenarios import Scenario, overlaid, read_scenario, ruleset_for, without_parts_of
from rulewright.api.validation.balance import Balance
from rulewright.api.validation.invariants import Invariants
from rulewright.diagnostics import Report, error, suggest
from rulewright.syntax.data import Mapping
from rulewright.syntax.schema import read_checked


class Prepared(NamedTuple):
    scenario: Scenario
    balance: Balance | None
    invariants: Invariants | None


def read_examples(path: Path) -> tuple[Mapping, list[Mapping]]:
    """The file, and each example in it with what they all share."""
    shared = read_checked(files.read(path), "example")
    examples = []
    for each in shared.get("examples", [shared]):
        examples.append(example := Mapping.at(each.place, overlaid(shared, each)))
        for heading in ("invariants", "finally", "balance"):
            if heading in shared:
                example[heading].update({**shared[heading], **example[heading]})
    return shared, examples


def ruleset_of(ruleset: Ruleset, shared: Mapping, path: Path) -> Ruleset:
    """The suite's ruleset, unless the file asks for another, or for homebrew that it lacks."""
    loaded = [each.path for each in ruleset.homebrew]
    name = shared.get("ruleset")
    base = folders.named_from(name, name.place, path.parent) if name else ruleset.base.path
    shared = without_parts_of(loaded, shared, path)
    # A designer's own copy of a bundled game stands in for it.
    own = ruleset.base.path.resolve()
    is_same = base.resolve() == own or (folders.bundled_name(base) and base.resolve().name == own.name)
    if is_same and not shared.get("with"):
        return ruleset
    return ruleset_for(path, shared, loaded)


def _spec_of(ruleset: Ruleset, example: Mapping) -> Mapping:
    name, scenarios = example.get("scenario"), ruleset.files("scenarios")
    if name is None and len(scenarios) == 1 and not {"sides", "fighters"} & set(example):
        name = next(iter(scenarios))
    if not name:
        return example
    if name not in scenarios:
        hint = suggest(name, scenarios, "scenarios")
        raise error("unknown-name", f"No scenario is called `{name}`.", name.place, hint)
    return overlaid(read_scenario(scenarios[name]), example)


def prepared(ruleset: Ruleset, example: Mapping, path: Path) -> Prepared:
    """Raises RulesError for whatever can be found wrong without playing."""
    spec = _spec_of(ruleset, example)
    named = spec.get("results") if isinstance(spec.get("results"), Mapping) else {}

    def asking(heading: str) -> Scenario:
        questions = {str(key): named.get(key, key) for key in example.get(heading, {})}
        return Scenario(ruleset, spec, str(example.get("name", path.stem)), questions)

    if "fights" in example and not 1 <= int(example["fights"]) <= limits.FIGHTS:
        raise error("limit", f"`fights` must be from 1 to {limits.FIGHTS:,}.", example["fights"].place)
    scenario, balance, invariants, report = asking("finally"), None, None, Report()
    with report:
        balance = Balance(asking("balance"), example) if "balance" in example else None
    with report:
        invariants = Invariants(scenario, example) if "invariants" in example else None
    report.raise_errors()
    return Prepared(scenario, balance, invariants)


def scenario_of(ruleset: Ruleset, example: Mapping, path: Path) -> Scenario:
    return prepared(ruleset, example, path).scenario
