"""A form for one row of a table, built from the fields of its kind."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from rulewright.api.playing.scenarios import Scenario
from rulewright.diagnostics import RulesError, Source, misuse
from rulewright.program.model import Kind, slug
from rulewright.workbench.projects import Project, path_of
from rulewright.workbench.rows import RulesRow, YamlRow, heading_of, row_in
from rulewright.workbench.stats import choices_for, is_settable, value_at
from rulewright.workbench.widgets import FIELD, box, button, control, in_words, picker
from rulewright.workbench.workspace import Workspace


class RowForm:
    """It edits the row's text, as typing would, and tells `on_done` the file and the row."""

    def __init__(
        self,
        workspace: Workspace,
        project: Project,
        scenario: Scenario,
        on_done: Callable[[Path, str], None],
    ) -> None:
        self._workspace, self._project, self._scenario, self._on_done = workspace, project, scenario, on_done
        self._declarations = scenario.ruleset.game.declarations
        kinds = sorted(scenario.ruleset.game.kinds.values(), key=lambda kind: kind.role != "table")
        self._kinds = {
            heading_of(kind): kind
            for kind in kinds
            if kind.name == "fighter" or (kind.role == "table" and kind.fields and kind.name != "maneuver")
        }
        self._edited: dict[str, str] = {}

    def open(self, file: Path | None) -> None:
        """Starts on a table that the file holds, if it has one."""
        here = [
            name
            for name, kind in self._kinds.items()
            if any(path_of(each.node.place.source) == file for each in self._declarations.of(kind.name))
        ]
        with ui.dialog(value=True) as self._dialog, ui.card().classes("form"):
            ui.label("Edit a row").classes("title")
            with box("fields"):
                self._table = picker("Table", list(self._kinds), [*here, *self._kinds][0], self._list_rows)
                self._row = picker("Row", [], None, self._draw)
                self._name = ui.input("Add a new row like it", placeholder="Its name").props(FIELD)
            ui.separator()
            self._fields = box("fields")
            self._problem = ui.label().classes("bad")
            with box("bar"):
                ui.label("An empty cell is inherited, or takes its default.").classes("note grow")
                button("Cancel", self._dialog.close)
                button("Apply", self._apply, main=True)
        self._dialog.on("hide", self._dialog.delete)
        self._list_rows()

    @property
    def _kind(self) -> Kind:
        return self._kinds[str(self._table.value)]

    def _list_rows(self) -> None:
        labels = [str(each.name) for each in self._declarations.of(self._kind.name)]
        self._row.set_options(labels, value=labels[0] if labels else None)
        self._draw()

    def _source(self) -> Source:
        """Where the row was last spoken of. A table's first row goes beside its kind."""
        for each in self._declarations.of(self._kind.name):
            if each.name == self._row.value:
                return [each.node, *each.changes][-1].place.source
        declared = self._kind.place.source
        return declared if declared.name else self._scenario.ruleset.base.rules[0]

    def _written(self, label: str) -> YamlRow | RulesRow:
        source = self._source()
        text = self._workspace.draft(path_of(source)).text
        return row_in(Source(source.name, text), self._scenario.ruleset, self._kind, label)

    def _draw(self) -> None:
        kind, scenario, label = self._kind, self._scenario, self._row.value or ""
        self._edited.clear()
        self._fields.clear()
        try:
            cells = self._written(label).cells()
        except RulesError as problem:
            self._problem.text = in_words(problem.diagnostics[0])
            return
        self._problem.text, row = "", kind.rows.get(slug(label))
        with self._fields:
            for name, field in kind.fields.items():
                if is_settable(scenario, field) and (name in cells or not field.quiet):
                    known = row is not None and not field.per and name not in cells
                    control(
                        name,
                        "text" if field.per else field.type.form,
                        () if field.per else choices_for(scenario, field),
                        cells.get(name, ""),
                        functools.partial(self._edited.__setitem__, name),
                        value_at(scenario, field, (row or 0,)) if known else "",
                    )

    def _apply(self) -> None:
        new, old = " ".join((self._name.value or "").replace('"', "'").split()), self._row.value or ""
        path = path_of(self._source())
        try:
            if not slug(new or old):
                raise misuse("Name the new row.")
            if new and any(slug(each.name) == slug(new) for each in self._declarations.of(self._kind.name)):
                raise misuse(f"There is already a row called `{new}`.")
            if not self._workspace.is_editable(self._project, path):
                raise misuse(f"`{path.name}` is read-only.")
            text = self._written(new or old).changed(self._edited, old).source.text
            self._workspace.edit(path, self._workspace.draft(path)._replace(text=text))
        except RulesError as problem:
            self._problem.text = in_words(problem.diagnostics[0])
            return
        self._dialog.close()
        self._on_done(path, new or old)
