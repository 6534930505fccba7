"""The small parts that the panels share. None of them reads its text as HTML or Markdown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from rulewright.diagnostics import Diagnostic

FIELD = "dense outlined stack-label"
UNCHECKED = "First fix the problems listed under the editor."


def box(classes: str) -> ui.element:
    return ui.element("div").classes(classes)


def button(text: str, on_click: Callable[[], Any], icon: str | None = None, main: bool = False) -> ui.button:
    style = "unelevated" if main else "flat"
    return ui.button(text, on_click=on_click, icon=icon).props(f"{style} no-caps no-wrap")


def picker(label: str, options: Any, value: Any = None, on_change: Any = None, **more: Any) -> ui.select:
    return ui.select(options, label=label, value=value, on_change=on_change, **more).props(
        f"{FIELD} options-dense"
    )


def ask(question: str, answers: dict[str, Callable[[], None]]) -> None:
    """Closing it, or `Cancel`, does nothing."""
    with ui.context.client.content, ui.dialog(value=True) as dialog, ui.card():
        ui.label(question)
        with box("bar answers"):
            button("Cancel", dialog.close)
            for text, act in answers.items():
                button(text, dialog.close).on_click(act)
    dialog.on("hide", dialog.delete)


def in_words(problem: Diagnostic) -> str:
    return f"{problem.message} {problem.hint}".strip()


def prose(text: str) -> ui.element:
    """A message, with what it quotes in backticks set as code."""
    with box("prose") as line:
        for at, piece in enumerate(text.split("`")):
            ui.label(piece).classes("quoted" if at % 2 else "")
    return line


def control(
    label: str,
    form: str,
    choices: Sequence[str],
    value: str,
    on_change: Callable[[str], None],
    inherited: str | None = None,
) -> ui.element:
    """The control for one type of value, which it takes and gives as text.
    With `inherited`, it can be left empty, and shows that instead."""

    def changed(event: Any) -> None:
        if isinstance(event.value, list):
            on_change(", ".join(event.value) or ("none" if inherited is None else ""))
        else:
            on_change((event.value or "").strip())

    label = label.replace("_", " ").replace(".", ": ")
    if not choices:
        entry = ui.input(label, value=value, placeholder=inherited, on_change=changed).props(FIELD)
        return entry.props("type=number") if form == "number" and _is_whole(value or "0") else entry
    held = [each.strip() for each in value.split(",") if each.strip()] if form == "list" else [value]
    options = {each: each.replace("_", " ") for each in (*choices, *filter(None, held))}
    select = picker(
        label, options, held if form == "list" else value or None, changed, multiple=form == "list"
    )
    if inherited is not None:
        select.props("clearable")
    if inherited:
        select.props["hint"] = f"otherwise {inherited}"
    return select


def _is_whole(text: str) -> bool:
    return text.removeprefix("-").isdecimal()
