"""Controls for the scenario's stats, options and policies. They change no file."""

from __future__ import annotations

import functools
from collections.abc import Callable

from nicegui import ui

from rulewright.api.playing.scenarios import Scenario
from rulewright.workbench.stats import OPTIONS, POLICIES, Stat, stats_of
from rulewright.workbench.widgets import box, control, picker


class SetupPanel:
    def __init__(self, on_change: Callable[[str, str | None], None]) -> None:
        self._on_change = on_change
        self._stats: list[Stat] = []
        self._changes: dict[str, str] = {}
        self._owner = ""
        self._body = box("stack setup")

    def show(self, scenario: Scenario, changes: dict[str, str]) -> None:
        """Drawn afresh only if it must be, since a control that is being typed in would lose its place."""
        stats = [each for each in stats_of(scenario) if each.name != POLICIES or scenario.policies]
        if stats != self._stats or changes is not self._changes:
            self._stats, self._changes = stats, changes
            self._draw()

    def _draw(self) -> None:
        rules = [each for each in self._stats if each.owner == OPTIONS or each.name == POLICIES]
        stats = [each for each in self._stats if each not in rules]
        owners = list(dict.fromkeys(each.owner for each in stats))
        with self._body.clear():
            if rules:
                ui.label("Options and policies").classes("heading")
                self._controls(rules, named=True)
            if owners:
                self._owner = self._owner if self._owner in owners else owners[0]
                with box("bar"):
                    ui.label("Stats").classes("heading grow")
                    picker("Whose", owners, self._owner, lambda event: self._pick(event.value)).classes(
                        "wide"
                    )
                own = [each for each in stats if each.owner == self._owner]
                # Those that start at nothing are mostly the fight's own bookkeeping.
                self._controls(sorted(own, key=lambda each: each.value in ("", "0", "no", "none")))

    def _pick(self, owner: str) -> None:
        self._owner = owner
        self._draw()

    def _controls(self, stats: list[Stat], named: bool = False) -> None:
        with box("fields"):
            for stat in stats:
                label = stat.path if named and stat.owner != OPTIONS else stat.name
                value = self._changes.get(stat.path, stat.value)
                control(label, stat.form, stat.choices, value, functools.partial(self._changed, stat))

    def _changed(self, stat: Stat, text: str) -> None:
        self._on_change(stat.path, None if text in ("", stat.value or "none") else text)
