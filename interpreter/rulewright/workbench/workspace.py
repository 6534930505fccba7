"""Unsaved text, laid over the files on disk, and the only code that writes them."""

from __future__ import annotations

import itertools
import os
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rulewright.api.loading import files, folders
from rulewright.api.loading.folders import Texts
from rulewright.api.loading.rulesets import Ruleset
from rulewright.diagnostics import Report, RulesError, Source, misuse
from rulewright.workbench.differences import differences
from rulewright.workbench.encoding import encoded_like
from rulewright.workbench.projects import Folder, Project, is_bundled, path_of


class Draft(NamedTuple):
    text: str
    origin: str | None  # what the file held when the editing began


class Snapshot(NamedTuple):
    """All the text that a scenario's odds depend on."""

    layers: list[Texts]
    scenario: Source | None

    @property
    def key(self) -> tuple[tuple[str, str], ...]:
        sources = [each for texts in self.layers for each in (*texts.rules, *texts.tables, texts.manifest)]
        return tuple((each.name, each.text) for each in (*sources, self.scenario) if each)


class ChangedOnDisk(Exception):
    """`text` is what the file holds now, or None if it is gone."""

    def __init__(self, path: Path, text: str | None) -> None:
        self.path, self.text = path, text


@dataclass
class View:
    """What a page is looking at."""

    project: Project
    file: Path | None = None
    scenario: str = ""
    changes: dict[str, str] = field(default_factory=dict)


class Workspace:
    """It outlives any page, so that a reload loses nothing."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.drafts: dict[Path, Draft] = {}
        self.last_view = View(folder.projects()[0])

    def files_of(self, layer: Path) -> list[Path]:
        if not layer.is_dir():
            return [layer]
        found = [*files.files_in(layer, [".rules"]), *files.files_in(layer, files.YAML_SUFFIXES)]
        # A file that was deleted meanwhile stays listed while it has unsaved text.
        gone = [each for each in self.drafts if each.parent in (layer, layer / "scenarios")]
        return list(dict.fromkeys([*filter(self.folder.holds, found), *self._scenarios_in(layer), *gone]))

    def first_file(self, project: Project) -> Path | None:
        """Where the maneuvers are, since those are what a designer comes to write."""
        listed = self.files_of(project.layers[-1])
        for path in listed:
            with Report():
                if re.search(r'^maneuver "', self.draft(path).text, re.MULTILINE):
                    return path
        return next(iter(listed), None)

    def _scenarios_in(self, layer: Path) -> list[Path]:
        inside = self.folder.holds(layer / "scenarios")
        found = files.files_in(layer / "scenarios", files.YAML_SUFFIXES) if inside else []
        return list(filter(self.folder.holds, found))

    def scenarios(self, project: Project) -> dict[str, Path]:
        """Those most likely to be an even fight come first."""
        found = {path.stem: path for layer in project.layers for path in self._scenarios_in(layer)}
        return {name: found[name] for name in sorted(found, key=lambda name: name not in ("duel", "mirror"))}

    def unsaved(self, project: Project) -> list[Path]:
        return [path for layer in project.layers for path in self.files_of(layer) if path in self.drafts]

    def is_editable(self, project: Project, path: Path) -> bool:
        """Of a bundled game, only what a file of homebrew can restate."""
        if not is_bundled(path):
            return True
        is_ours = not (project.homebrew and is_bundled(project.homebrew))
        return is_ours and path.parent == project.base and path.name != folders.MANIFEST

    def on_disk(self, path: Path) -> str | None:
        return self.folder.read(path).text if os.path.lexists(path) else None

    def draft(self, path: Path) -> Draft:
        if path in self.drafts:
            return self.drafts[path]
        text = self.folder.read(path).text
        return Draft(text, text)

    def edit(self, path: Path, draft: Draft) -> None:
        self.drafts[self.folder.confined(path)] = draft
        if draft.text == draft.origin:
            self.discard(path)

    def discard(self, path: Path) -> None:
        self.drafts.pop(path, None)

    def overrule(self, change: ChangedOnDisk) -> None:
        """Lets the next save write over that change, though not over a later one."""
        if change.path in self.drafts:
            self.drafts[change.path] = self.drafts[change.path]._replace(origin=change.text)

    def snapshot(self, project: Project, scenario: str = "", saved: bool = False) -> Snapshot:
        def current(source: Source) -> Source:
            draft = None if saved else self.drafts.get(path_of(source))
            return Source(source.name, draft.text) if draft else source

        report, layers = Report(), []
        for layer in project.layers:
            path, rules, tables, manifest = folders.read_texts(self.folder.confined(layer), report)
            rules, tables = list(map(current, rules)), list(map(current, tables))
            layers.append(Texts(path, rules, tables, manifest and current(manifest)))
        report.raise_errors()
        if layers[0].manifest is None:
            raise misuse(f"`{files.shown(project.base)}` no longer has a {folders.MANIFEST}.")
        file = self.scenarios(project).get(scenario)
        return Snapshot(layers, current(self.folder.read(file)) if file else None)

    def save(self, project: Project) -> tuple[Project, list[Path]]:
        """Gives the project to go on with, which is new if homebrew was made, and the files written."""
        unsaved = self.unsaved(project)
        writing = {path: self.drafts[path] for path in unsaved if not is_bundled(path)}
        if len(writing) < len(unsaved):
            target, draft = self._as_homebrew(project)
            project, writing[target] = project._replace(homebrew=project.homebrew or target), draft
        for path, draft in writing.items():
            if (found := self.on_disk(path)) not in (draft.origin, draft.text):
                raise ChangedOnDisk(path, found)
            if found is not None and not path.stat().st_mode & stat.S_IWUSR:
                raise misuse(f"`{path.name}` is marked read-only.")
        for path, draft in writing.items():
            self._write(self.folder.confined(path).resolve(), draft.text)
            self.discard(path)
        for path in unsaved:
            self.discard(path)
        return project, list(writing)

    @staticmethod
    def _write(path: Path, text: str) -> None:
        try:
            path.parent.mkdir(exist_ok=True)
            original = path.read_bytes() if path.exists() else b""
        except OSError as problem:
            raise misuse(f"`{path.name}` cannot be written: {problem.strerror}.") from None
        files.write(path, encoded_like(original, text))

    def _as_homebrew(self, project: Project) -> tuple[Path, Draft]:
        """The edits to a bundled game, added to the project's homebrew or to a new file."""
        installed, *_ = self.snapshot(project, saved=True).layers
        edited, *homebrew = self.snapshot(project).layers
        before = Ruleset(installed, [])
        added = differences(before, Ruleset(edited, []))
        if not added:
            raise misuse("Only comments or layout have changed, and homebrew cannot hold those.")
        if homebrew and homebrew[0].rules:
            texts, target = homebrew[0], path_of(homebrew[0].rules[0])
            draft = self.draft(target)
        else:
            target = self._free_name(project.base.name)
            texts, draft = Texts(target, [], []), Draft(f"extends {before.name}", None)
        draft = draft._replace(text=f"{draft.text.rstrip()}\n\n{added}\n")
        rules = [Source(files.shown(target), draft.text), *texts.rules[1:]]
        try:
            Ruleset(installed, [texts._replace(rules=rules)])
        except RulesError as problem:
            reason = problem.diagnostics[0]
            if reason.code in ("conflict", "duplicate") and (earlier := reason.see_also):
                message = (
                    f"`{reason.place.text}` is already in `{earlier.source.name}`, at line {earlier.line}."
                )
                raise misuse(message, "Change it there, and undo it here.") from None
            raise misuse(f"This does not work as homebrew. {reason.message}", reason.hint) from None
        return target, draft

    def _free_name(self, game: str) -> Path:
        if is_bundled(self.folder.root):
            raise misuse("The current folder is among the bundled games.", "Run `serve` from another.")
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (self.folder.for_homebrew / f"{game}-homebrew{ending}.rules" for ending in endings)
        return next(path for path in paths if not os.path.lexists(path))
