"""Finds rulesets, homebrew and their files on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright import resources
from rulewright.api.loading import files
from rulewright.api.loading.files import YAML_SUFFIXES, files_in
from rulewright.diagnostics import Place, Report, Source, error, misuse, suggest
from rulewright.syntax.tokens import plain
from rulewright.syntax.tree import Word

MANIFEST = "ruleset.yaml"
PathLike = str | os.PathLike[str]
_EXTENDS = re.compile(r'^extends[ \t]+"?([^\n#"]*[^\s#"])', re.MULTILINE)


class Texts(NamedTuple):
    """What was read from a ruleset's folder, or from one homebrew. It can be sent to another process."""

    path: Path
    rules: list[Source]
    tables: list[Source]
    manifest: Source | None = None


def is_ruleset(path: Path) -> bool:
    return os.path.isfile(path / MANIFEST)


def is_homebrew(path: Path) -> bool:
    if is_ruleset(path) or not os.path.exists(path):
        return False
    rules = files_in(path, [".rules"]) if path.is_dir() else [path] if path.suffix.lower() == ".rules" else []
    return any(map(_extends_something, rules))


def _extends_something(file: Path) -> bool:
    with Report():
        return bool(_EXTENDS.search(plain(files.read(file).text)))
    return False


def rulesets_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if is_ruleset(path):
            yield path
        elif path.is_dir() and not path.is_symlink() and not path.name.startswith("."):
            yield from rulesets_in(path)


def bundled_name(folder: Path) -> str | None:
    folder = folder.resolve()
    return (
        folder.relative_to(resources.RULESETS).as_posix()
        if folder.is_relative_to(resources.RULESETS)
        else None
    )


def bundled_names() -> list[str]:
    return [str(bundled_name(folder)) for folder in rulesets_in(resources.RULESETS)]


def located(reference: PathLike) -> Path:
    """A path if there is one, and otherwise something bundled."""
    name = os.fspath(reference)
    found = Path(name) if name and os.path.exists(name) else files.bundled(name)
    if found is None:
        names = bundled_names()
        hint = (
            suggest(name, names)
            or f"The bundled rulesets are: {', '.join(dict.fromkeys(each.split('/')[0] for each in names))}."
        )
        raise misuse(f"`{name}` is neither a path nor a bundled ruleset.", hint)
    return found.parent if found.name == MANIFEST else found


def game_at(name: str, scenario: str | None = None) -> Path:
    """A folder that only shares a bundled game's name, as one of homebrew may, does not stand in for it."""
    path, game = located(name), files.bundled(name)
    has_it = any(each.stem == scenario for each in files_in(path / "scenarios", YAML_SUFFIXES))
    return game if game and is_ruleset(game) and not (is_ruleset(path) or has_it) else path


def named_from(name: str, place: Place, folder: Path) -> Path:
    """A ruleset that a file names, as `extends` and `ruleset:` do."""
    for path in (files.real(folder) / name, files.bundled(name)):
        if path and is_ruleset(path):
            return path
    hint = (
        suggest(name, bundled_names()) or "Name a bundled ruleset, or give the path from here to its folder."
    )
    raise error("unknown-name", f"No ruleset is called `{name}`.", place, hint)


def homebrew_named(file: Path, names: Iterable[Word]) -> list[Path]:
    """What a scenario or an example lists under `with`."""
    home, paths = files.home_of(file), []
    for name in names:
        path = files.real(file.parent) / name
        if not os.path.exists(path) and (bundled := files.bundled(name)):
            path, found = bundled, is_homebrew(bundled)
        elif files.real(path).is_relative_to(files.real(home)):
            found = os.path.exists(path)
        elif is_homebrew(home) and not _in_base_of(home, path):
            message = f"`{name}` is outside this homebrew's folder and its base."
            raise error("file", message, name.place, "Copy it into this folder.")
        else:
            # An error in any other file would quote a line of it.
            found = is_homebrew(path)
        if not found:
            raise error(
                "file", f"There is no homebrew at `{name}`.", name.place, "Give the path from this file."
            )
        paths.append(path)
    return paths


def _in_base_of(homebrew: Path, path: Path) -> bool:
    bases = bases_of(read_texts(homebrew, Report()))
    return any(files.real(path).is_relative_to(files.real(base)) for base, _ in bases)


def read_texts(path: Path, report: Report) -> Texts:
    def read_all(paths: Iterable[Path]) -> list[Source]:
        sources = []
        for each in paths:
            with report:
                sources.append(files.read(each))
        return sources

    if not path.is_dir():
        return Texts(path, read_all([path]), [])
    tables = read_all(each for each in files_in(path, YAML_SUFFIXES) if each.name != MANIFEST)
    manifest = files.read(path / MANIFEST) if is_ruleset(path) else None
    return Texts(path, read_all(files_in(path, [".rules"])), tables, manifest)


def bases_of(homebrew: Texts) -> list[tuple[Path, Place]]:
    folder = homebrew.path if homebrew.path.is_dir() else homebrew.path.parent
    bases = []
    for source in homebrew.rules:
        for line in _EXTENDS.finditer(plain(source.text)):
            place = Place(source, *line.span(1))
            bases.append((named_from(line[1], place, folder), place))
    if not bases:
        where = homebrew.rules[0] if homebrew.rules else Source(files.shown(homebrew.path), "")
        hint = "Start it with a line such as `extends punkapocalyptic`, or give its folder a ruleset.yaml."
        place = Place(where, 0, 1)
        for source in homebrew.rules:
            for word in re.finditer(r"^\w+", source.text, re.MULTILINE):
                if near := suggest(word[0], ["extends"]):
                    place, hint = Place(source, *word.span()), near
            if indented := re.search(r"^[ \t]+(extends) ", plain(source.text), re.MULTILINE):
                place, hint = Place(source, *indented.span(1)), "Start each declaration at the left margin."
        raise error("no-base", "This does not say which ruleset it is for.", place, hint)
    return bases


def owner_of(file: Path) -> Path | None:
    """The ruleset or homebrew folder that a file is part of."""
    folder = Path(os.path.abspath(file)).parent
    if folder.name in ("scenarios", "examples"):
        folder = folder.parent
    elif file.suffix.lower() == ".rules" and is_homebrew(file):
        return None
    return folder if is_ruleset(folder) or is_homebrew(folder) else None
