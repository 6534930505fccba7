"""The editor, with its highlighting and its marks for errors."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import ui

from rulewright.diagnostics import Diagnostic, RulesError
from rulewright.workbench.highlighting import spans
from rulewright.workbench.projects import path_of
from rulewright.workbench.widgets import box, in_words
from rulewright.workbench.workspace import Draft, Workspace


class Editor:
    def __init__(self, workspace: Workspace, on_edit: Callable[[], None]) -> None:
        self._workspace, self._on_edit = workspace, on_edit
        self._holder = box("editor")
        self._mirror: ui.codemirror | None = None
        self._shown = Draft("", "")
        self._problems: list[Diagnostic] = []
        self._line: int | None = None
        self.path: Path | None = None
        self.cursor = 0

    def open(self, path: Path, editable: bool) -> None:
        """Each file gets an editor of its own, so that undo never reaches into another."""
        self.path, self.cursor, self._line, self._mirror = path, 0, None, None
        with self._holder.clear():
            try:
                self._shown = self._workspace.draft(path)
            except RulesError as problem:
                ui.label(in_words(problem.diagnostics[0])).classes("bad padded")
                return
            self._mirror = ui.codemirror(
                self._shown.text,
                language=None if self._is_rules else "YAML",
                theme="githubLight",
                indent=" " * (4 if self._is_rules else 2),
                line_wrapping=True,
                decorations=self._decorations(),
                line_tooltips=self._tooltips(),
                on_change=self._typed,
                on_selection_change=self._moved,
            )
            self._mirror.set_enabled(editable)

    @property
    def _is_rules(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".rules"

    def _moved(self, event: Any) -> None:
        # A fresh editor reports its start, which is not where a revealed line has led the eye.
        if (head := event.ranges[event.main_index].head) or self._line is None:
            self.cursor = head

    def _typed(self, event: Any) -> None:
        if self.path and event.sender is self._mirror and event.value != self._shown.text:
            self._shown, self._line = self._shown._replace(text=event.value), None
            self._workspace.edit(self.path, self._shown)
            self._on_edit()

    def catch_up(self) -> None:
        """Takes in what a save, the form, another page or another program did to the file."""
        try:
            draft = self._workspace.draft(self.path) if self.path else self._shown
        except RulesError:
            return
        self._shown = draft
        if self._mirror and self._mirror.value != draft.text:
            self._mirror.value = draft.text
            self.paint()

    def mark(self, problems: list[Diagnostic]) -> None:
        self._problems = problems
        self.paint()

    def reveal(self, line: int) -> None:
        if self._mirror:
            self._line = min(line, self._shown.text.count("\n") + 1)
            self.cursor = len("\n".join(self._shown.text.split("\n")[: self._line]))
            self._mirror.decorations = self._decorations()
            self._mirror.reveal_line(self._line)

    def paint(self) -> None:
        # Setting the properties would send the text back too, over any keys pressed meanwhile.
        if self._mirror:
            self._mirror.run_method("setDecorations", self._decorations())
            self._mirror.run_method("setLineTooltips", self._tooltips())

    def _own_problems(self) -> list[Diagnostic]:
        return [
            each
            for each in self._problems
            if path_of(each.place.source) == self.path and each.place.source.text == self._shown.text
        ]

    def _tooltips(self) -> dict[int, str]:
        return {each.place.line: in_words(each) for each in reversed(self._own_problems())}

    def _decorations(self) -> list[dict[str, Any]]:
        text = self._shown.text
        marks = list(spans(text)) if self._is_rules else []
        lines = [(self._line, "found")] if self._line else []
        for each in self._own_problems() if text else []:
            start = min(each.place.start, len(text) - 1)
            marks.append((start, min(max(each.place.end, start + 1), len(text)), each.severity))
            lines.append((each.place.line, f"{each.severity}-line"))
        return [
            *({"kind": "mark", "from": start, "to": end, "class": f"rw-{how}"} for start, end, how in marks),
            *({"kind": "line", "line": line, "class": f"rw-{how}"} for line, how in lines),
        ]
