"""Runs a program in each of the three modes."""

from __future__ import annotations

import functools
import gc
import random
import re
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

import numpy as np

from rulewright import limits
from rulewright.api.playing.simulation import Progress, simulated
from rulewright.api.telling.results import Fight, Odds, distributions
from rulewright.diagnostics import NOWHERE, Place, RulesError, Source, error, misuse
from rulewright.dice.notation import whole_number
from rulewright.dice.odds import OverBudget
from rulewright.evaluator.access import Step
from rulewright.evaluator.machine import Chance, Machine
from rulewright.evaluator.sampling import Sampler
from rulewright.evaluator.tracing import Answerer, Forced, Tracer
from rulewright.evaluator.worlds import Worlds
from rulewright.exact.average import Averager
from rulewright.exact.solve import Tallies, solve, tallied
from rulewright.optimiser import optimised
from rulewright.program.code import Extent
from rulewright.program.effects import Effects
from rulewright.program.model import Program

DEFAULT_FIGHTS = 100_000
# Columns this long make the interpreter's overhead small, and still fit the processor's cache.
_BLOCK = 125_000
_BLOCK_BYTES = 300_000_000
_CHANCE = random.Random()


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Batches make no cycles worth collecting, and freed columns should not go back to the system."""
    # Freeing one large block raises the size from which the C allocator maps and unmaps memory.
    np.empty(30_000_000, np.int8)
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Stopped(RulesError):
    """A fight that stopped on an error. `fight` holds its trace up to there."""

    def __init__(self, problem: RulesError, fight: Fight) -> None:
        super().__init__(problem.diagnostics)
        self.fight = fight


def forced_dice(places: Iterable[Place]) -> list[Forced]:
    forced = []
    for place in places:
        for word in re.finditer(r"[^\s,;|\[\]]+", place.text):
            here = place._replace(start=place.start + word.start(), end=place.start + word.end())
            if not re.fullmatch(r"=?[-+]?[0-9]+", word[0]):
                hint = "Give each die as a number, like `3 7 9`, or a whole roll as its total, like `=12`."
                raise error("forced-dice", f"`{word[0]}` is not a die.", here, hint)
            forced.append(Forced(whole_number(word[0].lstrip("="), here), word[0][0] == "=", here))
    return forced


def whole_setting(name: str, value: Any, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float | np.integer)
        or not 1 <= value <= most
        or value % 1
    ):
        raise misuse(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def whole_seed(seed: Any) -> int:
    if not isinstance(seed, int | np.integer):
        raise misuse(f"A seed must be a whole number, not {seed!r}.")
    return int(seed)


@functools.lru_cache(maxsize=8)
def _watcher(
    sizes: tuple[tuple[Extent, int], ...], _held_dice: int
) -> tuple[Tracer, Machine, threading.RLock]:
    """Scenarios of one game and one size share a machine, so a hundred examples compile the rules once."""
    tracer = Tracer()
    return tracer, Machine(Effects(dict(sizes)), tracer, Averager(dict(sizes)), tracer), threading.RLock()


class Runnable:
    """A scenario or a dice expression."""

    reading = ""
    # Whether a fight's events hold every note, even those that no trace tells of.
    thorough = False

    def __init__(self, program: Program) -> None:
        self._effects = Effects(program.sizes)
        self._averager = Averager(program.sizes)
        self._tracer, self._watched, self._watching = _watcher(
            tuple(program.sizes.items()), len(program.names.dice)
        )
        # A machine runs one thing at a time.
        self._busy = threading.RLock()
        self.program = program
        if program.setup:
            worlds = Worlds(program.state, 1)
            Machine(self._effects, None, self._averager).block(program.setup)(worlds)
            self.program = program._replace(
                state={
                    cell: each for cell, each in worlds.items() if not cell.local and isinstance(each, int)
                }
            )
        self._play = self._watched.block(program.play)
        self.block_size = max(1_024, min(_BLOCK, _BLOCK_BYTES // (len(program.state) + 1)))

    @property
    def policies(self) -> dict[str, str]:
        return {}

    def run(self, seed: int | None = None, dice: str | Iterable[int | str] | None = None) -> Fight:
        """One fight, explained. `dice` supplies every roll, in the order that the trace shows them."""
        if dice is None:
            return self.replay(_CHANCE.randrange(1_000_000) if seed is None else seed)
        written = dice if isinstance(dice, str) else " ".join(map(str, dice))
        return self.replay(seed, forced_dice([Source("--dice", written).whole()]))

    def replay(
        self,
        seed: int | None,
        forced: list[Forced] | None = None,
        answerer: Answerer | None = None,
        overwrites: dict[int, int] | None = None,
        chance: random.Random | None = None,
    ) -> Fight:
        seed = None if seed is None else whole_seed(seed)
        chance = chance or (_CHANCE if seed is None and forced is None else random.Random(seed or 0))
        program, tracer, worlds = self.program, self._tracer, Worlds(self.program.state, 1)
        with self._watching:
            tracer.thorough = self.thorough
            tracer.start(program.names, chance, forced, answerer, overwrites)
            fight = Fight({}, tracer.events, seed, self.reading)
            self._watched.passes = 0
            try:
                self._play(worlds)
                tracer.finish()
            except RulesError as problem:
                raise Stopped(problem, fight) from None
        for name, result in program.results.items():
            fight.results[name] = program.names.shown(result, [worlds[part] for part in result.parts])  # type: ignore
        return fight

    def odds(
        self,
        fractions: bool = False,
        exact: bool = False,
        seconds: float = limits.EXACT_SECONDS,
        seed: int | None = None,
        jobs: int | None = None,
        progress: Progress | None = None,
    ) -> Odds:
        """Exact odds. Past the budget they are simulated instead, unless `exact` is set."""
        try:
            with _undisturbed():
                play = optimised(self.program, exact=True)
                found = solve(
                    self.program, play, fractions, seconds, progress and (lambda done: progress(done, None))
                )
        except OverBudget as problem:
            reason = str(problem) + (" (decimals, without fractions, reach further)" if fractions else "")
        else:
            return Odds(
                distributions(self.program, found.tallies, cut_short=found.left_out > 0),
                left_out=found.left_out,
                policies=self.policies,
                reading=self.reading,
            )
        if exact:
            raise error(
                "limit",
                f"Exact odds are out of reach: {reason}.",
                NOWHERE,
                "Simulate instead, or make the fight smaller.",
            )
        odds = self.simulate(DEFAULT_FIGHTS, seed or 0, jobs, progress=progress)
        odds.fallback = reason
        return odds

    def simulate(
        self,
        fights: int = DEFAULT_FIGHTS,
        seed: int | None = None,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Progress | None = None,
    ) -> Odds:
        """Sampled odds. `jobs` is how many processes to use: by default all, once that would help."""
        fights = whole_setting("The number of fights", fights, limits.FIGHTS)
        jobs = None if jobs is None else whole_setting("The number of jobs", jobs, 1_024)
        seed = _CHANCE.randrange(1_000_000) if seed is None else whole_seed(seed)
        tallies = simulated(self, fights, seed, jobs, executor, progress)
        return Odds(
            distributions(self.program, tallies, fights),
            fights,
            seed,
            policies=self.policies,
            reading=self.reading,
        )

    @functools.cached_property
    def _batched(self) -> tuple[Machine, Step]:
        machine = Machine(self._effects, None, self._averager)
        play = optimised(self.program)

        @functools.cache
        def play_one() -> None:
            """Rules that pass the limit on steps do so far sooner in one world than in a batch."""
            alone = Machine(self._effects, Sampler(np.random.default_rng(0)), self._averager)
            alone.block(play)(Worlds(self.program.state, 1))

        machine.on_long_run = play_one
        return machine, machine.block(play)

    def batch(self, fights: int, chance: Chance) -> Worlds:
        """Plays a batch of fights with the given dice, and gives the worlds that they end in."""
        with self._busy, _undisturbed():
            machine, play = self._batched
            machine.chance, machine.passes, worlds = chance, 0, Worlds(self.program.state, fights)
            play(worlds)
        return worlds

    def block(self, fights: int, random: np.random.Generator) -> Tallies:
        return tallied(self.program, self.batch(fights, Sampler(random)), None)
