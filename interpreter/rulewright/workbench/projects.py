"""Finds the games and homebrew in the opened folder, and keeps every path inside it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright import resources
from rulewright.api.loading import files, folders
from rulewright.diagnostics import Report, Source, error, misuse

# Deep enough for games/mine/homebrew/extra, without crawling a whole home folder.
_DEEPEST = 4
# The bundled game to open on: it is short, and its odds are exact at once.
_FIRST_GAME = "punkapocalyptic"


class Project(NamedTuple):
    """A ruleset, alone or under one homebrew."""

    base: Path
    homebrew: Path | None = None

    @property
    def layers(self) -> list[Path]:
        return [self.base, self.homebrew] if self.homebrew else [self.base]

    @property
    def name(self) -> str:
        base = folders.bundled_name(self.base) or self.base.name
        return f"{base} + {self.homebrew.name}" if self.homebrew else base


def is_bundled(path: Path) -> bool:
    return folders.bundled_name(path) is not None


def path_of(source: Source) -> Path:
    return Path(os.path.abspath(source.name))


class Folder:
    """What `serve` was pointed at. With no path or a bundled one, that is the current folder."""

    def __init__(self, reference: str | None) -> None:
        self._wanted = folders.located(reference).resolve() if reference else None
        own = self._wanted if self._wanted and not is_bundled(self._wanted) else None
        self._shows_bundled = own is None
        if own and own.is_file():
            self._wanted = own = folders.owner_of(own) or own
        self.root = Path.cwd().resolve() if own is None else own if own.is_dir() else own.parent
        if own and self._is_homebrew(own):
            self._over_base(own)

    @property
    def for_homebrew(self) -> Path:
        """Among a ruleset's own files, homebrew would be an error."""
        return self.root / "homebrew" if folders.is_ruleset(self.root) else self.root

    def holds(self, path: Path) -> bool:
        return is_bundled(path) or path.resolve().is_relative_to(self.root)

    def confined(self, path: Path) -> Path:
        if not self.holds(path):
            nowhere = Source(files.shown(path), "").whole()
            hint = "Copy it in, or serve a folder that holds both."
            raise error("file", "This leads outside the opened folder.", nowhere, hint)
        return path

    def read(self, path: Path) -> Source:
        return files.read(self.confined(path))

    def projects(self) -> list[Project]:
        """The one that was asked for comes first."""
        if self._shows_bundled:
            games = sorted(
                folders.rulesets_in(resources.RULESETS),
                key=lambda each: (len(each.parts), each.name != _FIRST_GAME),
            )
            asked = [self._wanted] if self._wanted and self._is_homebrew(self._wanted) else []
            found = [*map(Project, games), *self._homebrew([*asked, *self._rules_in(self.for_homebrew)])]
        else:
            found = list(self._under(self.root, 0))
        if not found:
            hint = "Start some with `rulewright new`, or run `rulewright serve` alone for the bundled games."
            raise misuse(f"There are no rules in `{files.shown(self.root)}`.", hint)
        return sorted(dict.fromkeys(found), key=lambda each: each.layers[-1] != self._wanted)

    def _under(self, folder: Path, depth: int) -> Iterator[Project]:
        if not os.access(folder, os.R_OK | os.X_OK):
            return
        rules = self._rules_in(folder)
        if folders.is_ruleset(folder):
            yield Project(folder)
        elif self._is_homebrew(folder):
            # Files that each name their base, with nothing to share, are homebrew one by one.
            shared = files.files_in(folder, files.YAML_SUFFIXES) or (folder / "scenarios").is_dir()
            together = shared or not all(map(self._is_homebrew, rules))
            yield from self._homebrew([folder] if together and self._wanted not in rules else rules)
        for each in sorted(folder.iterdir()) if depth < _DEEPEST else []:
            if each.is_dir() and not each.is_symlink() and not each.name.startswith("."):
                yield from self._under(each, depth + 1)

    def _rules_in(self, folder: Path) -> list[Path]:
        is_open = self.holds(folder) and os.access(folder, os.R_OK)
        return list(filter(self.holds, files.files_in(folder, [".rules"]))) if is_open else []

    def _is_homebrew(self, path: Path) -> bool:
        rules = self._rules_in(path) if path.is_dir() else [path]
        return not folders.is_ruleset(path) and any(map(folders.is_homebrew, rules))

    def _homebrew(self, paths: list[Path]) -> list[Project]:
        found = []
        for path in filter(self._is_homebrew, paths):
            with Report():
                found.append(self._over_base(path))
        return found

    def _over_base(self, homebrew: Path) -> Project:
        base, _ = folders.bases_of(folders.read_texts(homebrew, Report()))[0]
        return Project(self.confined(base).resolve(), homebrew)
