"""Finds a fight in which something happens: batches are searched, and the one fight is then replayed."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rulewright.api.playing.running import Runnable
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Step
from rulewright.checker.game import Game
from rulewright.diagnostics import NOWHERE, error, misuse, suggest
from rulewright.dice.notation import Dice
from rulewright.dice.throw import throw
from rulewright.evaluator.columns import Number, array_of
from rulewright.evaluator.machine import dice_for
from rulewright.evaluator.sampling import Sampler
from rulewright.evaluator.worlds import Worlds
from rulewright.optimiser.watch import watched
from rulewright.program import code
from rulewright.program.code import Expr, State, Variable, op
from rulewright.program.model import number, slug

# Most searches end in a first, small batch.
_FIRST_BATCH = 2_000
_MOST_URGED = 5
# Results of the search's own, named as no rule can name one.
_HAPPENS, _CHOSEN = "it happens", "it is chosen"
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
        if not roll.target.shape:
            self._record(dice, *found)
            return results
        faces = [face for face, count in enumerate(found, dice.faces[0]) for _ in range(count)]
        self._faces.shuffle(faces)
        # A throw cannot end on a die that explodes.
        while faces and dice.explodes(faces[-1]):
            faces.insert(0, faces.pop())
        for face in faces:
            self._record(dice._replace(number=1, explode="", explode_on=None), face)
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


def _urgings(game: Game, name: str) -> list[tuple[str, State]]:
    """What to make the first side pick: the thing itself or, failing that, whatever homebrew adds."""
    rows = [(kind, label) for kind in game.trials for label in kind.labels]
    named = [(kind, label) for kind, label in rows if slug(label) == name]
    added = [(kind, label) for kind, label in rows if game.declarations.is_added(kind.name, label)]
    return [
        (label, {game.trials[kind][0].cell((0,)): kind.rows[slug(label)] + 1})
        for kind, label in named or added[:_MOST_URGED]
    ]


def find(scenario: Scenario, wanted: str, seed: int | None = None, fights: int = 100_000) -> Fight:
    """A fight with that maneuver, rule, tier, modifier, condition or action in it. `Trip/Master` is one
    maneuver's tier. If no policy leads to it, the first side is made to pick a maneuver that may."""
    *outer, name = map(slug, wanted.split("/"))
    seen = {sign: Variable(sign, local=False) for sign in (_HAPPENS, _CHOSEN)}
    labels: dict[str, None] = {}
    matches: dict[str, list[code.Note]] = defaultdict(list)

    def watch(note: code.Note, around: tuple[code.Note, ...]) -> Iterator[tuple[Variable, Expr]]:
        picked = note.values.get("value") if note.kind == "choice" else None
        if picked and picked.type.kind:
            labels.update(dict.fromkeys(picked.type.kind.labels))
            if name in picked.type.kind.rows and not outer:
                matches[_CHOSEN].append(note)
                yield seen[_CHOSEN], op("==", picked.expr, picked.type.kind.rows[name])
        elif note.kind in _FINDABLE:
            homes = [each.label for each in around if each.kind in ("maneuver", "rule", "action")]
            labels.update(dict.fromkeys([note.label, *(f"{home}/{note.label}" for home in homes[-1:])]))
            if slug(note.label) == name and set(outer) <= set(map(slug, homes)):
                matches[_HAPPENS].append(note)
                yield (
                    seen[_HAPPENS],
                    op("!=", note.values["value"].expr, 0) if note.kind in ("condition", "modifier") else 1,
                )

    program = scenario.program
    play = watched(program.play, watch)
    if not matches:
        raise misuse(f"Nothing that can happen here is called `{wanted}`.", suggest(wanted, labels))
    results = program.results | {sign: number(variable) for sign, variable in seen.items()}
    program = program._replace(setup=[], play=play, results=results)
    urgings = _urgings(scenario.ruleset.game, (outer or [name])[0])
    ways = {
        label: Runnable(program._replace(state=program.state | state))
        for label, state in [("", {}), *urgings]
    }
    seed = random.randrange(1_000_000) if seed is None else seed
    # A maneuver that does its work as it is declared is never performed, so being chosen must do.
    signs = [sign for sign in seen if sign in matches]
    quick = [(sign, urged, min(fights, _FIRST_BATCH)) for sign in signs for urged in ways]
    for sign, urged, most in [*quick, *((signs[0], urged, fights // len(ways)) for urged in reversed(ways))]:
        if fight := fight_where(ways[urged], sign, seed, most):
            fight.results = {key: value for key, value in fight.results.items() if key not in seen}
            _mark(fight, matches[sign], name, outer)
            what = "it" if slug(urged) in (*outer, name) else urged
            made = f" No policy picked {what}, so {scenario.sides[0]} was made to."
            fight.remark = f"Found {wanted}.{made if urged else ''}"
            return fight
    hint = "Try other stats or policies. `rulewright try` says why a maneuver or a reaction goes unused."
    raise error("not-found", f"`{wanted}` did not come up in {fights:,} fights.", NOWHERE, hint)
