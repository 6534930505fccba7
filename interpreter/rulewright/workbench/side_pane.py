"""The tabs beside the editor, which follow the rules as they change."""

from __future__ import annotations

import functools
from collections.abc import Callable

from nicegui import ui

from rulewright.api.playing.scenarios import Scenario
from rulewright.diagnostics import Diagnostic, Place, RulesError
from rulewright.workbench.analysis import Forecast, Forecasts
from rulewright.workbench.editor import Editor
from rulewright.workbench.experiments import SweepPanel, TrialPanel
from rulewright.workbench.jobs import ODDS, QUICK, Job, worked_out
from rulewright.workbench.odds_panel import OddsPanel
from rulewright.workbench.setup_panel import SetupPanel
from rulewright.workbench.trace_panel import TracePanel
from rulewright.workbench.widgets import box, picker
from rulewright.workbench.workspace import Snapshot, View

_TABS = ("Odds", "Setup", "Fight", "Try", "Sweep")


class SidePane:
    """It changes its view's scenario and settings, and then calls `on_edit`."""

    def __init__(
        self,
        view: View,
        forecasts: Forecasts,
        editor: Editor,
        on_edit: Callable[[], None],
        go_to: Callable[[Place], None],
    ) -> None:
        self._view, self._forecasts, self._editor, self._on_edit = view, forecasts, editor, on_edit
        self._wants_trial = False
        # The last that passed its check.
        self.scenario: Scenario | None = None
        with box("side"):
            with box("bar tools"):
                self._scenarios = picker("Scenario", [], None, lambda event: self.choose(event.value))
                self._scenarios.classes("scenario")
                with ui.tabs(on_change=self._show_tab).props("dense no-caps").classes("grow") as self._tabs:
                    for name in _TABS:
                        ui.tab(name)
            self.job = Job()
            self._chips = box("chips")
            self._panels = {name: box("panel stack") for name in _TABS}
        with self._panels["Odds"]:
            self._odds = OddsPanel()
        with self._panels["Setup"]:
            self._setup = SetupPanel(self._set)
        with self._panels["Fight"]:
            self._trace = TracePanel(go_to)
        with self._panels["Try"]:
            self._trial = TrialPanel(go_to)
        with self._panels["Sweep"]:
            self._sweep = SweepPanel()
        self._tabs.value = _TABS[0]

    def _show_tab(self) -> None:
        """Shows the chosen tab. The odds stay in sight above the controls that move them."""
        tab = self._tabs.value
        for name, panel in self._panels.items():
            panel.set_visibility(name == tab or (name, tab) == ("Odds", "Setup"))
        self._panels["Odds"].classes("brief" if tab == "Setup" else "", remove="brief")
        if tab == "Fight" and self.scenario:
            self._trace.show(self.scenario)

    def enter(self, view: View) -> None:
        self._view, self.scenario = view, None
        self._odds.clear()

    def offer(self, names: list[str]) -> None:
        view = self._view
        view.scenario = view.scenario if view.scenario in names else next(iter(names), "")
        if names != self._scenarios.options or view.scenario != self._scenarios.value:
            self._scenarios.set_options(names, value=view.scenario or None)

    def choose(self, name: str | None) -> None:
        if name and name != self._view.scenario:
            self._view.scenario, self._view.changes = name, {}
            self._scenarios.value = name
            self._odds.clear()
            self._on_edit()

    def _set(self, path: str, value: str | None) -> None:
        if value is None:
            self._view.changes.pop(path, None)
        else:
            self._view.changes[path] = value
        self._on_edit()

    def _unset(self, path: str) -> None:
        self._view.changes = {key: each for key, each in self._view.changes.items() if key != path}
        self._on_edit()

    def outdate(self) -> None:
        with self._chips.clear():
            for path, value in self._view.changes.items():
                chip = ui.chip(f"{path} = {value}", removable=True).props("dense outline")
                chip.on_value_change(functools.partial(self._unset, path))
        self._odds.dim(True)
        self._trial.outdate()
        self._sweep.outdate()

    async def follow(
        self, snapshots: Callable[[], tuple[Snapshot, Snapshot]], report: Callable[[list[Diagnostic]], None]
    ) -> None:
        """Checks the edited text, and then shows ever better odds for it and for the saved text."""
        changes, forecasts = dict(self._view.changes), self._forecasts
        try:
            edited, saved = snapshots()
            plain = await worked_out(QUICK, lambda _: forecasts.of(edited, {}))
            self._setup.show(plain.scenario, self._view.changes)
            now = await worked_out(QUICK, lambda _: forecasts.of(edited, changes))
            report(now.scenario.ruleset.warnings)
            self._checked(now.scenario)
            if now.odds is None:
                await worked_out(ODDS, now.improve, self.job.show)
            before = await worked_out(QUICK, lambda _: forecasts.if_sound(saved))
            await self._refine(now, None if before is now else before)
        except RulesError as problem:
            report(problem.diagnostics)
            self._try_if_wanted()

    def _checked(self, scenario: Scenario) -> None:
        self.scenario = scenario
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
                    await worked_out(ODDS, before.improve, self.job.show)
                except RulesError:
                    before = None
            if now.odds:
                self._odds.show(now.odds, before.odds if before else None, now.scenario)
            if not now.is_final:
                await worked_out(ODDS, now.improve, self.job.show)
            elif before is None or before.is_final:
                return

    def try_maneuver(self) -> None:
        """Pressed right after typing, it waits for the check."""
        self._tabs.value, self._wants_trial = "Try", True
        if self._trial.is_ready or not self.job.is_running:
            self._try_if_wanted()

    def _try_if_wanted(self) -> None:
        if self._wants_trial:
            self._wants_trial = False
            self._trial.pick(self._editor.path, self._editor.cursor)
            self._trial.start()
