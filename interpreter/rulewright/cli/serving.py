"""`serve`."""

from __future__ import annotations

import importlib.util
import os
import sys
import threading
import webbrowser

import click

from rulewright.diagnostics import RulesError, UsageError, printable


def _announce(url: str) -> None:
    click.echo(f"The workbench is at {url} (Ctrl-C stops it).")
    # With no desktop, a text browser would take over the terminal.
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if has_desktop and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@click.command()
@click.argument("path", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8642,
    show_default=True,
    help="0 picks a free one.",
)
def serve(path: str | None, port: int) -> None:
    """Open a workbench in the browser: edit rules, and watch the odds move.

    PATH is a ruleset, homebrew, or a folder of them. Without one it opens the bundled games, and
    saves your edits as homebrew in the current folder.
    """
    if importlib.util.find_spec("nicegui") is None:
        raise click.ClickException(
            'The workbench needs the `web` extra. In Rulewright\'s folder, run: pip install ".[web]"'
        )
    from rulewright.api.loading.files import shown
    from rulewright.workbench import server
    from rulewright.workbench.projects import Folder
    from rulewright.workbench.workspace import Workspace

    try:
        workspace = Workspace(Folder(path))
        server.serve(workspace, port, _announce)
    except RulesError as problem:
        click.echo(problem, err=True)
        sys.exit(2 if isinstance(problem, UsageError) else 1)
    for unsaved in workspace.drafts:
        click.echo(printable(f"Edits to {shown(unsaved)} were not saved."), err=True)
