"""Works out what some paths ask to have checked or tested."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright.api import files, folders
from rulewright.api.files import YAML_SUFFIXES, files_in
from rulewright.api.folders import PathLike
from rulewright.api.rulesets import Ruleset, load
from rulewright.api.scenarios import ruleset_for
from rulewright.diagnostics import Report, Source, error
from rulewright.syntax.data import Mapping, read_yaml
from rulewright.syntax.schema import read_checked

_EXAMPLE_KEYS = ("examples", "expect", "finally", "dice", "scenario")
_NOT_OURS = ("node_modules", "venv", "site-packages", "__pycache__")


class Suite(NamedTuple):
    ruleset: Ruleset
    scenarios: list[Path]
    examples: list[Path]


def _data(file: Path) -> Mapping:
    data = read_yaml(files.read(file))
    return data if isinstance(data, Mapping) else Mapping.at(data.place)


def _units(path: Path, asked: bool = True) -> Iterator[Path]:
    """Each ruleset, homebrew, and scenario or example that stands alone."""
    if path.is_file():
        in_place = path.parent.name in ("scenarios", "examples")
        if path.suffix.lower() == ".rules":
            yield folders.owner_of(path) or path
        elif path.suffix.lower() in YAML_SUFFIXES:
            with Report():
                if (in_place and asked) or "ruleset" in _data(path):
                    yield path
                    return
            if asked:
                yield folders.owner_of(path) or path
    elif folders.is_ruleset(path) or (folders.is_homebrew(path) and not _holds_separate_homebrew(path)):
        yield path
        for inner in [path / "homebrew", *files_in(path, YAML_SUFFIXES)]:
            yield from _units(inner, False) if inner.name != folders.MANIFEST else []
    elif (
        path.is_dir()
        and asked
        and path.resolve().name in ("scenarios", "examples")
        and folders.owner_of(path / "any.yaml")
    ):
        yield from files_in(path, YAML_SUFFIXES)
    elif path.is_dir():
        for inner in sorted(path.iterdir()):
            if not (
                inner.name.startswith(".")
                or inner.name in _NOT_OURS
                or (inner.is_symlink() and inner.is_dir())
            ):
                yield from _units(inner, False)


def _holds_separate_homebrew(folder: Path) -> bool:
    """A folder is one homebrew if just one of its files says what it extends."""
    return sum(map(folders.is_homebrew, files_in(folder, [".rules"]))) > 1


def suites(paths: Iterable[PathLike], homebrew: list[Path], report: Report) -> Iterator[Suite]:
    """Rules with errors are reported and passed over. So is a path with no rules in it."""
    units: dict[Path, Path] = {}
    for path in [folders.located(each) for each in paths]:
        found = list(_units(path))
        units |= {unit.resolve(): unit for unit in found}
        with report:
            if not found:
                hint = "A ruleset's folder holds a ruleset.yaml, and homebrew is a .rules file."
                raise error(
                    "no-rules", "There are no rules here.", Source(files.shown(path), "").whole(), hint
                )
    for unit in units.values():
        with report:
            if unit.is_file() and unit.suffix.lower() in YAML_SUFFIXES:
                data = _data(unit)
                is_example = unit.parent.name == "examples" or any(key in data for key in _EXAMPLE_KEYS)
                ruleset = ruleset_for(
                    unit,
                    read_checked(data.place.source, "example" if is_example else "scenario", data),
                    homebrew,
                )
                yield Suite(ruleset, [] if is_example else [unit], [unit] if is_example else [])
            else:
                ruleset = load(unit, homebrew)
                yield Suite(
                    ruleset,
                    list(ruleset.files("scenarios").values()),
                    files_in(unit / "examples", YAML_SUFFIXES),
                )
