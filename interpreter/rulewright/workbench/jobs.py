"""Runs the interpreter away from the page's event loop, with progress, until newer work cancels it."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from nicegui import background_tasks, ui

from rulewright.api.playing.simulation import Progress

_Result = TypeVar("_Result")

# A checked ruleset serves one thread at a time, so long work checks its own. Odds need only the program,
# and have a lane apart so that an error never waits for them to be cancelled.
QUICK, ODDS, LONG = (ThreadPoolExecutor(1) for _ in range(3))


class Cancelled(Exception):
    pass


async def worked_out(
    lane: ThreadPoolExecutor, work: Callable[[Progress], _Result], shown: Progress | None = None
) -> _Result:
    """Once whatever awaits this is cancelled, `work` stops at its next report of progress."""
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def show(done: int, total: int | None) -> None:
        if shown and not stop.is_set():
            shown(done, total)

    def progress(done: int, total: int | None) -> None:
        if stop.is_set():
            raise Cancelled
        loop.call_soon_threadsafe(show, done, total)

    try:
        return await loop.run_in_executor(lane, work, progress)
    finally:
        stop.set()


class Job:
    """One piece of work at a time, under a progress bar."""

    def __init__(self) -> None:
        self._bar = ui.linear_progress(show_value=False, size="3px").props("instant-feedback")
        self._bar.classes("progress idle")
        self._task: asyncio.Task[None] | None = None
        self._bar.client.on_delete(self.cancel)

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def run() -> None:
            try:
                with self._bar.client:
                    await work()
            finally:
                if self._task is asyncio.current_task():
                    self._bar.classes(add="idle")

        self.cancel()
        self.show(0, None)
        self._bar.classes(remove="idle")
        self._task = background_tasks.create(run())

    def cancel(self) -> None:
        if self._task and self._task.cancel():
            self._bar.classes(add="idle")
        self._task = None

    def show(self, done: int, total: int | None) -> None:
        if total and done:
            self._bar.props(remove="indeterminate").set_value(done / total)
        else:
            self._bar.props("indeterminate")
