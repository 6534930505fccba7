"""Loads what some paths ask to have checked or tested."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright.api.loading import files, folders
from rulewright.api.loading.files import YAML_SUFFIXES, files_in
from rulewright.api.loading.folders import PathLike, Texts
from rulewright.api.loading.rulesets import Ruleset, load
from rulewright.api.loading.units import data_of, homebrew_files, is_filed, is_yaml, units_of, whole_of
from rulewright.api.playing.scenarios import ruleset_for
from rulewright.api.validation.coverage import under_test
from rulewright.api.validation.strays import EXAMPLE_KEYS, apart, warn_of_strays
from rulewright.diagnostics import Report, Source, error, misuse
from rulewright.syntax.schema import read_checked


class Suite(NamedTuple):
    ruleset: Ruleset
    scenarios: list[Path]
    examples: list[Path]
    # The rules that were asked about, and not those that they or a lone file merely build on.
    own: list[Texts]


def suites(paths: Iterable[PathLike], homebrew: list[Path], report: Report) -> Iterator[Suite]:
    """Rules with errors are reported and passed over. So is a path with no rules in it."""
    units: dict[Path, Path] = {}
    if not (located := [folders.located(each) for each in paths]):
        raise misuse("Name a path, or a bundled ruleset.")
    for path in located:
        found = []
        with report:
            found = _found(path, report)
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


def _found(path: Path, report: Report) -> list[Path]:
    nowhere = Source(files.shown(path), "").whole()
    try:
        warn_of_strays(path, report)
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
    yield Suite(ruleset, scenarios, files_in(unit / "examples", YAML_SUFFIXES), under_test(ruleset))


def _lone_file(file: Path, homebrew: list[Path]) -> Suite:
    data = data_of(file)
    is_example = file.parent.name == "examples" or any(key in data for key in EXAMPLE_KEYS)
    spec = read_checked(data.place.source, "example" if is_example else "scenario", data)
    whole = whole_of(file)
    beside = homebrew_files(files.home_of(file)) if is_filed(file) and not whole else []
    if whole or ("ruleset" in spec and ("with" in spec or not (beside and is_example))):
        ruleset = ruleset_for(file, spec, homebrew)
    elif spec.get("with"):
        ruleset = load(None, [*folders.homebrew_named(file, spec["with"]), *homebrew])
    else:
        place = spec.place._replace(end=spec.place.start + 1)
        if beside:
            hint = f"{apart(beside)} Name one, as in `with: [../{beside[0].name}]`."
            raise error("no-base", "This does not say which homebrew it is for.", place, hint)
        hint = "Name its homebrew, as in `with: [../mine.rules]`, or add `format: 1` and `ruleset: NAME`."
        raise error("no-base", "This does not say which rules it is for.", place, hint)
    return Suite(ruleset, [] if is_example else [file], [file] if is_example else [], ruleset.homebrew)
