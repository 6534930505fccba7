"""The errors and warnings under the editor."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from rulewright.diagnostics import Diagnostic, Place
from rulewright.workbench.widgets import box, prose


class ProblemList:
    def __init__(self, go_to: Callable[[Place], None]) -> None:
        self._go_to = go_to
        self._body = box("problems")

    def show(self, problems: list[Diagnostic]) -> None:
        with self._body.clear():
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
