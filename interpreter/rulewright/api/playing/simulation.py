"""Plays many fights, in blocks that are seeded one by one, so that the number of processes never matters."""

from __future__ import annotations

import os
import pickle
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from typing import Protocol

import numpy as np

from rulewright.exact.solve import Tallies

# Given how much is done and, if it is known, how much there is.
Progress = Callable[[int, int | None], None]

# Starting processes costs about this much, so less work than this stays in one.
_WORTH_SHARING = 0.4
# Small enough to show progress and to stop soon after an interrupt.
_TASK_SECONDS = 0.5


class Simulated(Protocol):
    block_size: int

    def block(self, fights: int, random: np.random.Generator) -> Tallies: ...


# What is being simulated, by its pickle. A forked worker finds it here, already compiled.
_loaded: dict[bytes, Simulated] = {}


def _blocks(subject: Simulated | bytes, fights: int, seed: int, numbers: range) -> tuple[int, Tallies]:
    if isinstance(subject, bytes):
        if subject not in _loaded:
            _loaded.clear()
        subject = _loaded.get(subject) or _loaded.setdefault(subject, pickle.loads(subject))
    played, tallies = 0, Tallies()
    for number in numbers:
        size = min(subject.block_size, fights - number * subject.block_size)
        random = np.random.Generator(np.random.SFC64([abs(seed), seed < 0, number]))
        _add(tallies, subject.block(size, random))
        played += size
    return played, tallies


def _add(tallies: Tallies, more: Tallies) -> None:
    for name, counts in more.items():
        tallies.setdefault(name, Counter()).update(counts)


def simulated(
    subject: Simulated,
    fights: int,
    seed: int,
    jobs: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> Tallies:
    done, tallies = 0, Tallies()
    for played, more in _parts(subject, fights, seed, jobs, executor):
        _add(tallies, more)
        done += played
        if progress:
            progress(done, fights)
    return tallies


def _parts(
    subject: Simulated, fights: int, seed: int, jobs: int | None, executor: Executor | None
) -> Iterator[tuple[int, Tallies]]:
    blocks = range(-(-fights // subject.block_size))
    started = time.perf_counter()
    yield _blocks(subject, fights, seed, blocks[:1])
    pace, rest = time.perf_counter() - started, blocks[1:]
    workers = min(jobs or _cores(), len(rest))
    if executor is None and (workers < 2 or (jobs is None and pace * len(rest) < _WORTH_SHARING)):
        yield from (_blocks(subject, fights, seed, range(number, number + 1)) for number in rest)
        return
    packed = pickle.dumps(subject)
    with ExitStack() as cleanup:
        if executor is None:
            from concurrent.futures import ProcessPoolExecutor

            _loaded[packed] = subject
            cleanup.callback(_loaded.clear)
            # Ctrl-C is for this process to act on; it stops the others.
            executor = ProcessPoolExecutor(
                workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
            )
            cleanup.callback(executor.shutdown, cancel_futures=True)
        each = max(1, min(int(_TASK_SECONDS / pace), len(rest) // (4 * max(1, workers))))
        tasks = [
            executor.submit(_blocks, packed, fights, seed, rest[at : at + each])
            for at in range(0, len(rest), each)
        ]
        for task in tasks:
            cleanup.callback(task.cancel)
        yield from (task.result() for task in tasks)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
