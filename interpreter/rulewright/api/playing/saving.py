"""Writes a fight as an example, which `test` then holds the rules to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from rulewright.api.loading import files, folders
from rulewright.api.loading.folders import PathLike
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Fact, as_words
from rulewright.diagnostics import misuse
from rulewright.evaluator.tracing import Event
from rulewright.limits import FORMAT
from rulewright.program.model import slug

_LANDMARKS = ("roll", "penetration", "change", "condition", "tier", "rule")
_SET_UP = ("play", "sides", "fighters", "fight", "options", "policies", "set")


class _Dumper(yaml.SafeDumper):
    """Every scalar is read back as text, so none needs quotes to stay one."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key): _plain(value) for key, value in data.items()}
    return [_plain(each) for each in data] if isinstance(data, list) else as_words(data)


def _in_order(events: list[Event]) -> Iterator[Event]:
    for event in events:
        yield from _in_order(event.children)
        yield event


def _landmarks(fight: Fight) -> list[Fact]:
    """The outcome of each step worth showing. An example finds a figure as the next of its name, so any
    other of the same name is kept too."""
    facts = [(step, fact) for root in fight.trace for step, fact in root.all_facts()]
    names = {
        fact.name
        for step, fact in facts
        if step.kind in _LANDMARKS and not step.detail and fact is step.facts[-1]
    }
    return [fact for _, fact in facts if fact.name in names]


def as_example(scenario: Scenario, fight: Fight, folder: Path) -> str:
    """The set-up is written out whole, so that the file outlives changes to its scenario."""
    ruleset = scenario.ruleset

    def from_here(path: Path) -> str:
        return (
            folders.bundled_name(path)
            or Path(os.path.relpath(files.real(path), files.real(folder))).as_posix()
        )

    example: dict[str, Any] = {
        "format": FORMAT,
        "ruleset": from_here(ruleset.base.path),
    }
    example |= {"with": [from_here(each.path) for each in ruleset.homebrew]} if ruleset.homebrew else {}
    example |= {key: scenario.spec[key] for key in _SET_UP if key in scenario.spec}
    dice: list[str] = []
    choices: dict[str, list[Any]] = {}
    for event in _in_order(fight.events):
        if event.throw:
            dice += event.throw.supplied
        elif event.note.kind == "choice" and event.values and event.options:
            choices.setdefault(f"{slug(event.values['who'])}.{slug(event.note.label)}", []).append(
                event.values["value"]
            )
    example |= {"dice": " ".join(dice)} | ({"choices": choices} if choices else {})
    example["expect"] = [{fact.name: fact.value} for fact in _landmarks(fight)]
    formulas = scenario.spec["results"] if isinstance(scenario.spec.get("results"), dict) else {}
    example["finally"] = {formulas.get(name, name): value for name, value in fight.results.items()}
    return yaml.dump(
        _plain(example),
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=110,
    )


def save(scenario: Scenario, fight: Fight, file: PathLike, overwrite: bool = False) -> None:
    path = Path(file)
    if path.suffix.lower() not in files.YAML_SUFFIXES:
        raise misuse("`test` reads examples only from YAML files.", f"Did you mean `{path.stem}.yaml`?")
    if os.path.lexists(path) and not overwrite:
        raise misuse(f"`{path}` is already there.", "Pick another name, or delete it first.")
    files.write(path, as_example(scenario, fight, path.parent))
