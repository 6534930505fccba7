"""The page: lays out the panels, and keeps them in step with the text."""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import re
from pathlib import Path

from nicegui import ui

from rulewright.api.loading import files
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.validation.checking import counted
from rulewright.diagnostics import Diagnostic, Place, Report, RulesError
from rulewright.workbench.analysis import Forecast, Forecasts
from rulewright.workbench.charts import ACCENT
from rulewright.workbench.editor import Editor
from rulewright.workbench.experiments import SweepPanel, TrialPanel
from rulewright.workbench.file_list import FileList
from rulewright.workbench.jobs import ODDS, QUICK, Job, worked_out
from rulewright.workbench.maneuver_form import ask_for_maneuver
from rulewright.workbench.odds_panel import OddsPanel
from rulewright.workbench.projects import Project, is_bundled, path_of
from rulewright.workbench.row_form import RowForm
from rulewright.workbench.setup_panel import SetupPanel
from rulewright.workbench.trace_panel import TracePanel
from rulewright.workbench.widgets import UNCHECKED, ask, box, button, in_words, picker, prose
from rulewright.workbench.workspace import ChangedOnDisk, Snapshot, View, Workspace

# Seconds: the pause in typing that starts a check, and the time between looks at the disk.
_PAUSE, _WATCH = 0.2, 1.0
_TABS = ("Odds", "Setup", "Fight", "Try", "Sweep")
_SAVE_KEY = """<script>addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") { event.preventDefault(); emitEvent("save"); }
})</script>"""


class Page:
    def __init__(self, workspace: Workspace, forecasts: Forecasts) -> None:
        self._workspace, self._forecasts = workspace, forecasts
        self._view = dataclasses.replace(workspace.last_view)
        self._scenario: Scenario | None = None
        self._seen: object = None
        self._wants_trial = False
        ui.add_css(Path(__file__).with_name("style.css"))
        ui.colors(primary=ACCENT)
        ui.add_head_html(_SAVE_KEY)
        ui.on("save", self._save)
        with box("bench"):
            self._top_bar()
            self._files = FileList(workspace, self._open)
            self._middle()
            self._side()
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
                button("Try this maneuver", self._try, "sports_martial_arts")
            self._editor = Editor(self._workspace, self._edited)
            self._problems = box("problems")

    def _side(self) -> None:
        with box("side"):
            with box("bar tools"):
                self._scenarios = picker("Scenario", [], None, self._scenario_picked).classes("scenario")
                with ui.tabs(on_change=self._show_tab).props("dense no-caps").classes("grow") as self._tabs:
                    for name in _TABS:
                        ui.tab(name)
            self._job = Job()
            self._chips = box("chips")
            self._panels = {name: box("panel stack") for name in _TABS}
        with self._panels["Odds"]:
            self._odds = OddsPanel()
        with self._panels["Setup"]:
            self._setup = SetupPanel(self._set)
        with self._panels["Fight"]:
            self._trace = TracePanel(self._go_to)
        with self._panels["Try"]:
            self._trial = TrialPanel(self._go_to)
        with self._panels["Sweep"]:
            self._sweep = SweepPanel()
        self._tabs.value = _TABS[0]

    def _show_tab(self) -> None:
        """Shows the chosen tab. The odds stay in sight above the controls that move them."""
        tab = self._tabs.value
        for name, panel in self._panels.items():
            panel.set_visibility(name == tab or (name, tab) == ("Odds", "Setup"))
        self._panels["Odds"].classes("brief" if tab == "Setup" else "", remove="brief")
        if tab == "Fight" and self._scenario:
            self._trace.show(self._scenario)

    def _enter(self, view: View) -> None:
        workspace, project = self._workspace, view.project
        self._view, self._scenario = view, None
        self._projects = [project]
        with Report():
            self._projects = list(dict.fromkeys([*workspace.folder.projects(), project]))
        self._games.set_options(
            dict(enumerate(each.name for each in self._projects)), value=self._projects.index(project)
        )
        self._odds.clear()
        self._list_scenarios()
        if file := view.file or workspace.first_file(project):
            self._open(file)
        self._edited()

    def _list_scenarios(self) -> None:
        names, view = list(self._workspace.scenarios(self._view.project)), self._view
        view.scenario = view.scenario if view.scenario in names else next(iter(names), "")
        if names != self._scenarios.options or view.scenario != self._scenarios.value:
            self._scenarios.set_options(names, value=view.scenario or None)

    def _game_picked(self) -> None:
        if self._games.value is not None and self._projects[self._games.value] != self._view.project:
            self._enter(View(self._projects[self._games.value]))

    def _scenario_picked(self) -> None:
        if self._scenarios.value and self._scenarios.value != self._view.scenario:
            self._view.scenario, self._view.changes = self._scenarios.value, {}
            self._odds.clear()
            self._edited()

    def _open(self, path: Path) -> None:
        editable = self._workspace.is_editable(self._view.project, path)
        self._view.file, self._workspace.last_view = path, self._view
        self._editor.open(path, editable)
        self._about.text = ("Saves as homebrew" if editable else "Read-only") if is_bundled(path) else ""
        self._show_files()
        # Only the chosen scenario is checked, so it is the one being edited.
        if self._workspace.scenarios(self._view.project).get(path.stem) == path:
            self._scenarios.value = path.stem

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

    def _set(self, path: str, value: str | None) -> None:
        if value is None:
            self._view.changes.pop(path, None)
        else:
            self._view.changes[path] = value
        self._edited()

    def _unset(self, path: str) -> None:
        self._view.changes = {key: each for key, each in self._view.changes.items() if key != path}
        self._edited()

    def _edited(self) -> None:
        self._workspace.last_view = self._view
        self._show_files()
        with self._chips.clear():
            for path, value in self._view.changes.items():
                chip = ui.chip(f"{path} = {value}", removable=True).props("dense outline")
                chip.on_value_change(functools.partial(self._unset, path))
        self._trial.outdate()
        self._sweep.outdate()
        self._seen = None
        self._job.start(self._refresh)

    def _snapshots(self) -> tuple[Snapshot, Snapshot]:
        project, scenario = self._view.project, self._view.scenario
        return self._workspace.snapshot(project, scenario), self._workspace.snapshot(project, scenario, True)

    def _fingerprint(self) -> object:
        try:
            return [each.key for each in self._snapshots()]
        except RulesError as problem:
            return str(problem)

    def _watch(self) -> None:
        self._list_scenarios()
        self._show_files()
        if self._seen is not None and self._seen != self._fingerprint():
            self._editor.catch_up()
            self._edited()

    async def _refresh(self) -> None:
        await asyncio.sleep(_PAUSE)
        self._editor.catch_up()
        self._editor.paint()
        self._seen, changes, forecasts = self._fingerprint(), dict(self._view.changes), self._forecasts
        try:
            edited, saved = self._snapshots()
            plain = await worked_out(QUICK, lambda _: forecasts.of(edited, {}))
            self._setup.show(plain.scenario, self._view.changes)
            now = await worked_out(QUICK, lambda _: forecasts.of(edited, changes))
            self._checked(now.scenario)
            if now.odds is None:
                await worked_out(ODDS, now.improve, self._job.show)
            before = await worked_out(QUICK, lambda _: forecasts.if_sound(saved))
            await self._refine(now, None if before is now else before)
        except RulesError as problem:
            self._report(problem.diagnostics)
            self._odds.dim(True)
            self._try_if_wanted()

    def _checked(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._report(scenario.ruleset.warnings)
        self._trial.show(scenario)
        self._sweep.show(scenario)
        self._try_if_wanted()
        self._show_tab()

    async def _refine(self, now: Forecast, before: Forecast | None) -> None:
        # An edit seldom brings exact odds within reach, and finding that out takes seconds.
        now.out_of_reach |= bool(before and before.out_of_reach)
        while True:
            if before and (before.odds is None or (now.is_final and not before.is_final)):
                try:
                    await worked_out(ODDS, before.improve, self._job.show)
                except RulesError:
                    before = None
            self._show_odds(now, before)
            if not now.is_final:
                await worked_out(ODDS, now.improve, self._job.show)
            elif before is None or before.is_final:
                return

    def _show_odds(self, now: Forecast, before: Forecast | None) -> None:
        if now.odds:
            self._odds.show(now.odds, before.odds if before else None, now.scenario)

    def _report(self, problems: list[Diagnostic]) -> None:
        self._editor.mark(problems)
        with self._problems.clear():
            for each in problems:
                with box(f"problem {each.severity}").on("click", functools.partial(self._go_to, each.place)):
                    ui.icon(each.severity)
                    with box("grow"):
                        prose(each.message)
                        prose(each.hint).classes("hint")
                    name = Path(each.place.source.name).name
                    where = "Setup" if name.startswith("--") else name and f"{name}:{each.place.line}"
                    ui.label(where).classes("where")
            if not problems:
                with box("problem fine"):
                    ui.icon("check_circle")
                    ui.label("No problems")

    def _edit_row(self) -> None:
        if self._scenario is None:
            ui.notify(UNCHECKED)
            return
        RowForm(self._workspace, self._view.project, self._scenario, self._row_edited).open(self._view.file)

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
        elif self._scenario is None:
            ui.notify(UNCHECKED)
        else:
            ask_for_maneuver(self._scenario.ruleset, functools.partial(self._append, path))

    def _append(self, path: Path, text: str) -> None:
        with Report():
            draft = self._workspace.draft(path)
            above = f"{draft.text.rstrip()}\n\n".lstrip("\n")
            self._workspace.edit(path, draft._replace(text=above + text))
            self._open(path)
            self._editor.reveal((above + text).rstrip().count("\n") + 1)
            self._edited()

    def _try(self) -> None:
        """Pressed right after typing, it waits for the check."""
        self._tabs.value, self._wants_trial = "Try", True
        if self._trial.is_ready or not self._job.is_running:
            self._try_if_wanted()

    def _try_if_wanted(self) -> None:
        if self._wants_trial:
            self._wants_trial = False
            self._trial.pick(self._editor.path, self._editor.cursor)
            self._trial.start()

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
