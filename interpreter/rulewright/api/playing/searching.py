"""Finds a fight in which something happens: batches are searched, and the one fight is then replayed."""

from __future__ import annotations

import random
from collections.abc import Iterator

import numpy as np

from rulewright.api.playing.running import Runnable
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Step
from rulewright.diagnostics import NOWHERE, error, misuse, suggest
from rulewright.dice.notation import Dice
from rulewright.dice.throw import throw
from rulewright.evaluator.columns import Number, array_of
from rulewright.evaluator.machine import dice_for
from rulewright.evaluator.sampling import Sampler
from rulewright.evaluator.worlds import Worlds
from rulewright.optimiser.watch import watched
from rulewright.program import code
from rulewright.program.code import Expr, Variable, op
from rulewright.program.model import number, slug

# Most searches end in a first, small batch.
_FIRST_BATCH = 2_000
_FINDABLE = ("maneuver", "rule", "tier", "modifier", "condition", "action")


class _Recorder(Sampler):
    """Samples as a simulation does, and keeps one fight's results as draws that a tracer can repeat."""

    def __init__(self, generator: np.random.Generator, fight: int) -> None:
        super().__init__(generator)
        self.fight = fight
        self.draws: list[float] = []
        self._faces = random.Random(fight)

    def _row(self, worlds: Worlds) -> int | None:
        row = self.fight if worlds.parent is None else self._row(worlds.parent)
        if row is None or worlds.rows is None:
            return row
        at = int(np.searchsorted(worlds.rows, row))
        return at if at < worlds.size and worlds.rows[at] == row else None

    def roll(self, roll: code.Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        results, row = super().roll(roll, inputs, worlds), self._row(worlds)
        if row is None or (worlds.mask and not worlds.mask.data[row]):
            return results
        dice = dice_for(roll, {name: int(array_of(each, worlds.size)[row]) for name, each in inputs.items()})
        found = [int(array_of(each, worlds.size)[row]) for each in results]
        totals = [face for face, count in enumerate(found, dice.faces[0]) for _ in range(count)]
        self._faces.shuffle(totals)
        for total in totals if roll.target.shape else found:
            self._record(dice._replace(number=1) if roll.target.shape else dice, total)
        return results

    def _record(self, dice: Dice, total: int) -> None:
        """A batch draws totals, not faces, so throw until some faces give this one."""
        draws: list[float] = []

        def face(die: Dice) -> int:
            draws.append(self._faces.random())
            return die.faces[int(draws[-1] * len(die.faces))]

        while throw(dice, face).total != total:
            draws.clear()
        self.draws += draws


class _Recorded(random.Random):
    def play_back(self, draws: list[float]) -> _Recorded:
        self._draws = iter(draws)
        return self

    def random(self) -> float:
        return next(self._draws)


def fight_where(
    scenario: Runnable, result: str, seed: int, fights: int, met: set[str] | None = None
) -> Fight | None:
    """The first of up to `fights` simulated fights in which `result` is yes, or not zero.

    `met` collects each result that is so in some fight on the way.
    """

    def rows_where(name: str) -> list[int]:
        cell = scenario.program.results[name].parts[0]
        assert isinstance(cell, Variable)
        return np.flatnonzero(array_of(worlds[cell], size))[:1].tolist()  # type: ignore[no-any-return]

    played = 0
    while played < fights:
        size = min(scenario.block_size if played else _FIRST_BATCH, fights - played)
        entropy = [abs(seed), seed < 0, played]
        worlds = scenario.batch(size, Sampler(np.random.default_rng(entropy)))
        if met is not None:
            met.update(filter(rows_where, scenario.program.results))
        for row in rows_where(result):
            recorder = _Recorder(np.random.default_rng(entropy), row)
            scenario.batch(size, recorder)
            return scenario.replay(seed, chance=_Recorded().play_back(recorder.draws))
        played += size
    return None


def _mark(fight: Fight, notes: list[code.Note], name: str, outer: list[str]) -> None:
    places = {note.place for note in notes}

    def visit(steps: list[Step], within: set[str]) -> None:
        for step in steps:
            named = {
                slug(str(each)) for fact in step.facts for each in (fact.value, fact.name.rpartition(".")[2])
            }
            is_modifier = step.kind != "choice" and notes[0].kind == "modifier" and name in named
            is_it = step.place in places and (step.kind != "choice" or name in named) and set(outer) <= within
            if is_it or is_modifier:
                step.text, step.detail = f"{step.text}   <== found", False
            visit(step.children, within | {slug(step.text.partition(":")[0])})

    visit(fight.trace, set())


def find(scenario: Scenario, wanted: str, seed: int | None = None, fights: int = 100_000) -> Fight:
    """A fight with that maneuver, rule, tier, modifier, condition or action in it. `Trip/Master` is one
    maneuver's tier. If no policy picks the maneuver, the first side is made to."""
    *outer, name = map(slug, wanted.split("/"))
    seen = Variable("seen", local=False)
    labels: dict[str, None] = {}
    matches: list[code.Note] = []

    def watch(note: code.Note, around: tuple[code.Note, ...]) -> Iterator[tuple[Variable, Expr]]:
        picked = note.values.get("value") if note.kind == "choice" else None
        rows = (
            picked.type.kind.labels
            if picked and picked.type.kind and picked.type.kind.name != "maneuver"
            else []
        )
        labels.update(dict.fromkeys(rows))
        if picked and picked.type.kind and rows and name in picked.type.kind.rows and not outer:
            matches.append(note)
            yield seen, op("==", picked.expr, picked.type.kind.rows[name])
        elif note.kind in _FINDABLE:
            homes = [each.label for each in around if each.kind in ("maneuver", "rule", "action")]
            labels.update(dict.fromkeys([note.label, *(f"{home}/{note.label}" for home in homes[-1:])]))
            if slug(note.label) == name and set(outer) <= set(map(slug, homes)):
                matches.append(note)
                yield (
                    seen,
                    op("!=", note.values["value"].expr, 0) if note.kind in ("condition", "modifier") else 1,
                )

    program, game = scenario.program, scenario.ruleset.game
    play = watched(program.play, watch)
    if not matches:
        raise misuse(f"Nothing that can happen here is called `{wanted}`.", suggest(wanted, labels))
    program = program._replace(setup=[], play=play, results={**program.results, "": number(seen)})
    row = (outer or [name])[0]
    urged = {
        favourites.cell((0,)): kind.rows[row] + 1
        for kind, (favourites, _) in game.trials.items()
        if row in kind.rows
    }
    seed = random.randrange(1_000_000) if seed is None else seed
    fight = fight_where(Runnable(program), "", seed, _FIRST_BATCH if urged else fights)
    remark = "."
    if fight is None and urged:
        fight = fight_where(Runnable(program._replace(state=program.state | urged)), "", seed, fights)
        remark = f". No policy picked it, so {scenario.sides[0]} was made to."
    if fight is None:
        hint = "Try other stats or policies. `rulewright try` says why a maneuver or a reaction goes unused."
        raise error("not-found", f"`{wanted}` did not come up in {fights:,} fights.", NOWHERE, hint)
    del fight.results[""]
    _mark(fight, matches, name, outer)
    fight.remark = f"Found {wanted}{remark}"
    return fight
