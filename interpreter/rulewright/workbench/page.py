"""The page: the open file, what its buttons do to it, and the side pane that is told of each change."""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import re
from pathlib import Path

from nicegui import ui

from rulewright.api.loading import files
from rulewright.api.validation.checking import counted
from rulewright.diagnostics import Diagnostic, Place, Report, RulesError
from rulewright.workbench.analysis import Forecasts
from rulewright.workbench.charts import ACCENT
from rulewright.workbench.editor import Editor
from rulewright.workbench.file_list import FileList
from rulewright.workbench.maneuver_form import ask_for_maneuver
from rulewright.workbench.problem_list import ProblemList
from rulewright.workbench.projects import Project, is_bundled, path_of
from rulewright.workbench.row_form import RowForm
from rulewright.workbench.side_pane import SidePane
from rulewright.workbench.widgets import UNCHECKED, ask, box, button, in_words, picker
from rulewright.workbench.workspace import ChangedOnDisk, Snapshot, View, Workspace

# Seconds: the pause in typing that starts a check, and the time between looks at the disk.
_PAUSE, _WATCH = 0.2, 1.0
_SAVE_KEY = """<script>addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") { event.preventDefault(); emitEvent("save"); }
})</script>"""


class Page:
    def __init__(self, workspace: Workspace, forecasts: Forecasts) -> None:
        self._workspace = workspace
        self._view = dataclasses.replace(workspace.last_view)
        self._seen: object = None
        ui.add_css(Path(__file__).with_name("style.css"))
        ui.colors(primary=ACCENT)
        ui.add_head_html(_SAVE_KEY)
        ui.on("save", self._save)
        with box("bench"):
            self._top_bar()
            self._files = FileList(workspace, self._open)
            self._middle()
            self._side = SidePane(self._view, forecasts, self._editor, self._edited, self._go_to)
        self._enter(self._view)
        ui.timer(_WATCH, self._watch, immediate=False)

    def _top_bar(self) -> None:
        with box("top bar"):
            ui.icon("casino", size="24px")
            ui.label("Rulewright").classes("brand")
            self._games = picker("Game", [], None, self._game_picked).props("dark").classes("game")
            self._status = ui.label().classes("status grow")
            self._revert_button = button("Revert", self._revert, "undo").props("color=white")
            self._save_button = button("Save", self._save, "save", main=True)

    def _middle(self) -> None:
        with box("middle"):
            with box("bar tools"):
                self._files.menu()
                self._about = ui.label().classes("note grow")
                button("New maneuver", self._new_maneuver, "add")
                button("Edit a row", self._edit_row, "table_rows")
                button("Try this maneuver", lambda: self._side.try_maneuver(), "sports_martial_arts")
            self._editor = Editor(self._workspace, self._edited)
            self._problems = ProblemList(self._go_to)

    def _enter(self, view: View) -> None:
        workspace, project = self._workspace, view.project
        self._view = view
        self._projects = [project]
        with Report():
            self._projects = list(dict.fromkeys([*workspace.folder.projects(), project]))
        self._games.set_options(
            dict(enumerate(each.name for each in self._projects)), value=self._projects.index(project)
        )
        self._side.enter(view)
        self._side.offer(list(workspace.scenarios(project)))
        if file := view.file or workspace.first_file(project):
            self._open(file)
        self._edited()

    def _game_picked(self) -> None:
        if self._games.value is not None and self._projects[self._games.value] != self._view.project:
            self._enter(View(self._projects[self._games.value]))

    def _open(self, path: Path) -> None:
        editable = self._workspace.is_editable(self._view.project, path)
        self._view.file, self._workspace.last_view = path, self._view
        self._editor.open(path, editable)
        self._about.text = ("Saves as homebrew" if editable else "Read-only") if is_bundled(path) else ""
        self._show_files()
        # Only the chosen scenario is checked, so it is the one being edited.
        if self._workspace.scenarios(self._view.project).get(path.stem) == path:
            self._side.choose(path.stem)

    def _go_to(self, place: Place) -> None:
        path = path_of(place.source)
        if any(path in self._workspace.files_of(layer) for layer in self._view.project.layers):
            if path != self._editor.path:
                self._open(path)
            self._editor.reveal(place.line)

    def _show_files(self) -> None:
        unsaved = self._workspace.unsaved(self._view.project)
        self._files.show(self._view)
        self._status.text = f"{counted(len(unsaved), 'file')} not saved" if unsaved else "All saved"
        self._save_button.set_enabled(bool(unsaved))
        self._revert_button.set_visibility(self._view.file in unsaved)

    def _edited(self) -> None:
        self._workspace.last_view = self._view
        self._show_files()
        self._side.outdate()
        self._seen = None
        self._side.job.start(self._refresh)

    def _snapshots(self) -> tuple[Snapshot, Snapshot]:
        project, scenario = self._view.project, self._view.scenario
        return self._workspace.snapshot(project, scenario), self._workspace.snapshot(project, scenario, True)

    def _fingerprint(self) -> object:
        try:
            return [each.key for each in self._snapshots()]
        except RulesError as problem:
            return str(problem)

    def _watch(self) -> None:
        self._side.offer(list(self._workspace.scenarios(self._view.project)))
        self._show_files()
        if self._seen is not None and self._seen != self._fingerprint():
            self._editor.catch_up()
            self._edited()

    async def _refresh(self) -> None:
        await asyncio.sleep(_PAUSE)
        self._editor.catch_up()
        self._editor.paint()
        self._seen = self._fingerprint()
        await self._side.follow(self._snapshots, self._report)

    def _report(self, problems: list[Diagnostic]) -> None:
        self._editor.mark(problems)
        self._problems.show(problems)

    def _edit_row(self) -> None:
        if self._side.scenario is None:
            ui.notify(UNCHECKED)
            return
        RowForm(self._workspace, self._view.project, self._side.scenario, self._row_edited).open(
            self._view.file
        )

    def _row_edited(self, path: Path, label: str) -> None:
        self._open(path)
        text, name = self._workspace.draft(path).text, re.escape(label)
        head = re.search(
            rf"""^[ \t]*(["']?{name}["']?:|(change |replace )?\w+ "{name}")""", text, re.MULTILINE
        )
        self._editor.reveal(text.count("\n", 0, head.start() if head else 0) + 1)
        self._edited()

    def _new_maneuver(self) -> None:
        project = self._view.project
        paths = [self._view.file, self._workspace.first_file(project)]
        path = next((each for each in paths if each and each.suffix.lower() == ".rules"), None)
        if path is None or not self._workspace.is_editable(project, path):
            ui.notify("Open a .rules file that can be edited, to hold it.")
        elif self._side.scenario is None:
            ui.notify(UNCHECKED)
        else:
            ask_for_maneuver(self._side.scenario.ruleset, functools.partial(self._append, path))

    def _append(self, path: Path, text: str) -> None:
        with Report():
            draft = self._workspace.draft(path)
            above = f"{draft.text.rstrip()}\n\n".lstrip("\n")
            self._workspace.edit(path, draft._replace(text=above + text))
            self._open(path)
            self._editor.reveal((above + text).rstrip().count("\n") + 1)
            self._edited()

    def _discard(self, path: Path) -> None:
        self._workspace.discard(path)
        self._editor.catch_up()
        self._edited()

    def _revert(self) -> None:
        if path := self._view.file:
            ask(f"Throw away your edits to {path.name}?", {"Throw away": lambda: self._discard(path)})

    def _save(self) -> None:
        try:
            project, written = self._workspace.save(self._view.project)
        except ChangedOnDisk as change:
            self._ask_about(change)
        except RulesError as problem:
            ui.notify(f"Not saved. {in_words(problem.diagnostics[0])}", type="negative", multi_line=True)
        else:
            if written:
                ui.notify(f"Saved {', '.join(map(files.shown, written))}", type="positive")
                self._after_saving(project, written[-1])

    def _after_saving(self, project: Project, written: Path) -> None:
        self._editor.catch_up()
        if self._view.file and is_bundled(self._view.file):
            self._enter(dataclasses.replace(self._view, project=project, file=written))
        elif project != self._view.project:
            self._enter(dataclasses.replace(self._view, project=project))
        else:
            self._edited()

    def _ask_about(self, change: ChangedOnDisk) -> None:
        def overwrite() -> None:
            self._workspace.overrule(change)
            self._save()

        what = "was deleted" if change.text is None else "has changed on disk"
        ask(
            f"{change.path.name} {what} since you began to edit it. Nothing was saved.",
            {"Drop my edits": lambda: self._discard(change.path), "Overwrite it": overwrite},
        )
