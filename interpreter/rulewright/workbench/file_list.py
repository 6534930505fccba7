"""The project's files: a list where there is room, and a menu where there is not."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from rulewright.workbench.widgets import box, picker
from rulewright.workbench.workspace import View, Workspace


class FileList:
    def __init__(self, workspace: Workspace, on_pick: Callable[[Path], None]) -> None:
        self._workspace, self._on_pick = workspace, on_pick
        self._list = box("files")
        self._paths: list[Path] = []
        self._current: Path | None = None
        self._drawn: object = None

    def menu(self) -> None:
        self._title = ui.label().classes("file-name heading")
        self._menu = picker("File", [], None, self._picked).classes("file-menu")

    def _picked(self) -> None:
        if self._menu.value is not None and self._paths[self._menu.value] != self._current:
            self._on_pick(self._paths[self._menu.value])

    def show(self, view: View) -> None:
        groups: dict[str, list[Path]] = {}
        for layer in reversed(view.project.layers):
            for path in self._workspace.files_of(layer):
                groups.setdefault(_group(path, layer == view.project.homebrew), []).append(path)
        unsaved = self._workspace.unsaved(view.project)
        if (groups, unsaved, view.file) == self._drawn:
            return
        self._drawn, self._current = (groups, unsaved, view.file), view.file
        self._paths = [path for paths in groups.values() for path in paths]
        self._title.text = view.file.name if view.file else ""
        names = {at: path.name + " \N{BULLET}" * (path in unsaved) for at, path in enumerate(self._paths)}
        self._menu.set_options(
            names, value=self._paths.index(view.file) if view.file in self._paths else None
        )
        with self._list.clear():
            for heading, paths in groups.items():
                ui.label(heading).classes("group")
                for path in paths:
                    entry = ui.item(path.name, on_click=functools.partial(self._on_pick, path)).props("dense")
                    entry.classes("file" + " current" * (path == view.file) + " unsaved" * (path in unsaved))


def _group(path: Path, is_homebrew: bool) -> str:
    if is_homebrew:
        return "Homebrew"
    return "Scenarios" if path.parent.name == "scenarios" else "Rules" if path.suffix == ".rules" else "Data"
