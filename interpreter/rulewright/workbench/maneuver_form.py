"""Starts a maneuver from one of the game's own, as `new maneuver` does."""

from __future__ import annotations

from collections.abc import Callable

from nicegui import ui

from rulewright.api.authoring.scaffolding import maneuver_label
from rulewright.api.authoring.templates import maneuver_text
from rulewright.api.loading.rulesets import Ruleset
from rulewright.diagnostics import RulesError
from rulewright.workbench.widgets import FIELD, box, button, picker


def ask_for_maneuver(ruleset: Ruleset, on_done: Callable[[str], None]) -> None:
    """`on_done` is given its text."""

    def add() -> None:
        if not (name.value or "").strip():
            fault.text = "Give it a name."
            return
        try:
            text = maneuver_text(ruleset, maneuver_label(ruleset, name.value), like.value).text
        except RulesError as problem:
            fault.text = problem.diagnostics[0].message
            return
        dialog.close()
        on_done(text)

    models = [str(each) for kind in ruleset.game.trials for each in kind.labels]
    with ui.dialog(value=True) as dialog, ui.card().classes("form"):
        ui.label("New maneuver").classes("title")
        with box("axes"):
            name = ui.input("Name").props(f"{FIELD} autofocus").on("keydown.enter", add)
            like = picker("Start from", models, clearable=True)
        fault = ui.label().classes("bad")
        with box("bar"):
            ui.label("It inherits all that you do not restate.").classes("note grow")
            button("Cancel", dialog.close)
            button("Add", add, main=True)
    dialog.on("hide", dialog.delete)
