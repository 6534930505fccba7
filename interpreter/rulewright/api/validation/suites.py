"""Loads what some paths ask to have checked or tested."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright.api.loading import files, folders
from rulewright.api.loading.files import YAML_SUFFIXES, files_in
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset, load
from rulewright.api.loading.units import data_of, is_yaml, units_of, whole_of
from rulewright.api.playing.scenarios import ruleset_for
from rulewright.api.validation.examples import without_parts_of
from rulewright.diagnostics import Report, Source, error
from rulewright.syntax.schema import read_checked

_EXAMPLE_KEYS = ("examples", "expect", "finally", "dice", "scenario", "balance", "invariants")


class Suite(NamedTuple):
    ruleset: Ruleset
    scenarios: list[Path]
    examples: list[Path]


def suites(paths: Iterable[PathLike], homebrew: list[Path], report: Report) -> Iterator[Suite]:
    """Rules with errors are reported and passed over. So is a path with no rules in it."""
    units: dict[Path, Path] = {}
    for path in [folders.located(each) for each in paths]:
        found = []
        with report:
            found = _found(path)
        # A ruleset's optional homebrew need not get along with what `--with` adds.
        optional = [files.real(each) / "homebrew" for each in found if homebrew and folders.is_ruleset(each)]
        units |= {
            files.real(each): each
            for each in found
            if not any(map(files.real(each).is_relative_to, optional))
        }
    for resolved, unit in units.items():
        if is_yaml(unit) and resolved.parent.name == "examples" and resolved.parents[1] in units:
            continue
        with report:
            yield from [_lone_file(unit, homebrew)] if is_yaml(unit) else _whole(unit, homebrew, report)


def _found(path: Path) -> list[Path]:
    nowhere = Source(files.shown(path), "").whole()
    try:
        found = list(units_of(path))
    except OSError as problem:
        raise error("file", f"`{problem.filename}` cannot be read: {problem.strerror}.", nowhere) from None
    if not found:
        hint = "A ruleset's folder holds a ruleset.yaml, and homebrew is a .rules file."
        raise error("no-rules", "There are no rules here.", nowhere, hint)
    return found


def _whole(unit: Path, homebrew: list[Path], report: Report) -> Iterator[Suite]:
    ruleset, scenarios = load(unit, homebrew), []
    for path in ruleset.files("scenarios").values():
        with report:
            if "with" in data_of(path):
                yield _lone_file(path, homebrew)
            else:
                scenarios.append(path)
    yield Suite(ruleset, scenarios, files_in(unit / "examples", YAML_SUFFIXES))


def _lone_file(file: Path, homebrew: list[Path]) -> Suite:
    data = data_of(file)
    is_example = file.parent.name == "examples" or any(key in data for key in _EXAMPLE_KEYS)
    spec = read_checked(data.place.source, "example" if is_example else "scenario", data)
    if "ruleset" in spec:
        ruleset = ruleset_for(file, spec, homebrew)
    elif whole := whole_of(file):
        ruleset = ruleset_for(file, without_parts_of([whole], spec, file), homebrew)
    elif spec.get("with"):
        ruleset = load(None, [*folders.homebrew_named(file, spec["with"]), *homebrew])
    else:
        hint = "Name its homebrew, as in `with: [../mine.rules]`, or add `format: 1` and `ruleset: NAME`."
        place = spec.place._replace(end=spec.place.start + 1)
        raise error("no-base", "This does not say which rules it is for.", place, hint)
    return Suite(ruleset, [] if is_example else [file], [file] if is_example else [])
