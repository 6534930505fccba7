"""Starts the web server, on loopback only."""

from __future__ import annotations

import contextlib
import os
import socket
import tempfile
from collections.abc import Callable

from rulewright.diagnostics import misuse
from rulewright.workbench.guard import LOOPBACK, Guard
from rulewright.workbench.workspace import Workspace


def listening(port: int) -> socket.socket:
    """Port 0 stands for any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as problem:
        reason = os.strerror(problem.errno or 0)
        raise misuse(f"Port {port} cannot be used: {reason}.", "Pick another with --port.") from None


def serve(workspace: Workspace, port: int, announce: Callable[[str], None]) -> None:
    """Runs until interrupted."""
    with listening(port) as listener, tempfile.TemporaryDirectory() as scratch:
        # As it is imported, NiceGUI would otherwise look for its storage in the current folder.
        os.environ["NICEGUI_STORAGE_PATH"] = scratch
        with contextlib.suppress(KeyboardInterrupt):
            _run(workspace, listener, announce)


def _run(workspace: Workspace, listener: socket.socket, announce: Callable[[str], None]) -> None:
    import uvicorn
    from fastapi import FastAPI
    from nicegui import ui

    from rulewright.workbench.analysis import Forecasts
    from rulewright.workbench.page import Page

    port, forecasts = listener.getsockname()[1], Forecasts()

    @ui.page("/")
    def _page() -> None:
        Page(workspace, forecasts)

    app = FastAPI(openapi_url=None)
    ui.run_with(
        app,
        title="Rulewright",
        favicon="\N{GAME DIE}",
        tailwind=False,
        reconnect_timeout=30,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    config = uvicorn.Config(Guard(app, port), log_level="warning", timeout_graceful_shutdown=2)
    announce(f"http://{LOOPBACK}:{port}/")
    uvicorn.Server(config).run([listener])
