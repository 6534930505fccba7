"""Finds what a path holds or is part of: rulesets, homebrew, and scenarios and examples that stand alone."""

from __future__ import annotations

import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from rulewright.api.loading import files, folders
from rulewright.api.loading.files import YAML_SUFFIXES, files_in
from rulewright.diagnostics import Report
from rulewright.syntax.data import Mapping, read_yaml
from rulewright.syntax.schema import read_checked

OWN_FOLDERS = ("scenarios", "examples")
_NOT_OURS = ("node_modules", "venv", "site-packages", "__pycache__")
# Told from the text, so that a file which is no longer YAML is still known for ours.
_STANDS_ALONE = re.compile(r"""^(\{.*)?["']?(ruleset["']?\s*:|with:.*\.rules\b)""", re.MULTILINE)


def is_yaml(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in YAML_SUFFIXES


def is_filed(file: Path) -> bool:
    """Among scenarios or examples."""
    return Path(os.path.abspath(file)).parent.name in OWN_FOLDERS


def data_of(file: Path) -> Mapping:
    data = read_yaml(files.read(file))
    return data if isinstance(data, Mapping) else Mapping.at(data.place)


def stands_alone(file: Path) -> bool:
    with Report():
        return file.name != folders.MANIFEST and bool(
            _STANDS_ALONE.search(textwrap.dedent(files.read(file).text))
        )
    return False


def homebrew_files(folder: Path) -> list[Path]:
    return [each for each in files_in(folder, [".rules"]) if folders.is_homebrew(each)]


def _is_whole(folder: Path) -> bool:
    """A folder is one homebrew if just one of its files says what it extends."""
    return folders.is_ruleset(folder) or len(homebrew_files(folder)) == 1


def whole_of(file: Path) -> Path | None:
    """The ruleset or the one homebrew that a file is part of."""
    owner = folders.owner_of(file)
    return owner if owner and _is_whole(owner) else None


def is_table(file: Path) -> bool:
    with Report():
        return not stands_alone(file) and bool(read_checked(files.read(file), "table"))
    return False


def _has_other_parts(homebrew: Path) -> bool:
    """A lone file among unrelated ones, as in a downloads folder, is not the head of that folder."""
    folder = homebrew.parent
    return _is_whole(folder) and (
        len(files_in(folder, [".rules"])) > 1
        or any((folder / name).is_dir() for name in OWN_FOLDERS)
        or any(map(is_table, files_in(folder, YAML_SUFFIXES)))
    )


def _examples_naming(homebrew: Path) -> Iterator[Path]:
    """Files nearby whose `with` names this homebrew, or a file of it."""
    target = files.real(homebrew)
    folder = target if target.is_dir() else files.real(homebrew.parent)
    nearby = [folder, folder / "examples"] if target.is_file() else []
    nearby += [each.parent / "examples" for each in (folder, folder.parent) if each.name == "homebrew"]
    for file in (each for place in nearby for each in files_in(place, YAML_SUFFIXES)):
        with Report():
            named = data_of(file).get("with")
            paths = [files.real(file.parent / str(each)) for each in named] if isinstance(named, list) else []
            if any(target in (each, each.parent) for each in paths):
                yield file


def units_of(path: Path) -> Iterator[Path]:
    """For a path that was asked for by name. A part of a ruleset or a homebrew stands for all of it."""
    if path.is_dir():
        owned = path.resolve().name in OWN_FOLDERS and folders.owner_of(path / "any.yaml")
        yield from files_in(path, YAML_SUFFIXES) if owned else _units_in(path)
    elif path.suffix.lower() == ".rules":
        if whole := path.parent if folders.is_homebrew(path) and _has_other_parts(path) else whole_of(path):
            yield from _units_in(whole)
        else:
            yield from (path, *_examples_naming(path))
    elif is_yaml(path):
        owner, folder = folders.owner_of(path), path.resolve().parent.name
        if stands_alone(path) or (owner and folder == "examples"):
            yield path
        elif owner:
            yield from _units_in(owner)
        elif folder in OWN_FOLDERS:
            yield path


def is_ours(path: Path) -> bool:
    return not (path.name[0] in ".~#" or path.name in _NOT_OURS or (path.is_symlink() and path.is_dir()))


def _units_in(folder: Path) -> Iterator[Path]:
    whole, separate = _is_whole(folder), folders.is_homebrew(folder)
    if whole:
        yield folder
        yield from _examples_naming(folder) if separate else []
    for inner in sorted(filter(is_ours, folder.iterdir())):
        if inner.name in OWN_FOLDERS and (whole or separate):
            yield from [] if whole else files_in(inner, YAML_SUFFIXES)
            # An example that is filed too deep must be run or refused, not passed over.
            for deeper in sorted(filter(Path.is_dir, filter(is_ours, inner.glob("*")))):
                yield from list(_units_in(deeper)) or files_in(deeper, YAML_SUFFIXES)
        elif inner.is_dir():
            yield from _units_in(inner)
        elif inner.suffix.lower() == ".rules" and not whole:
            yield from (inner, *_examples_naming(inner))
        elif is_yaml(inner) and stands_alone(inner):
            yield inner
