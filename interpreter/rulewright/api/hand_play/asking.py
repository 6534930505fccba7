"""Replays a fight from a person's answers, as far as the first question that they leave open."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from rulewright.api.hand_play.questions import Answer, Choice, Question, Roll
from rulewright.api.playing.running import Runnable, Stopped
from rulewright.api.telling.results import Fight
from rulewright.api.telling.sums import spaced
from rulewright.diagnostics import NOWHERE, Place, RulesError, misuse
from rulewright.dice.notation import Dice
from rulewright.evaluator.access import Getter, Step
from rulewright.evaluator.columns import Number
from rulewright.evaluator.machine import Machine, dice_for
from rulewright.evaluator.tracing import Tracer
from rulewright.evaluator.worlds import Worlds
from rulewright.program import code
from rulewright.program.model import Program

# Marks where a paused fight stands, so that the actions under way have something to show.
HERE = code.Note("say", "", NOWHERE)


class Position(NamedTuple):
    """With no `question` and no `problem`, the fight is over."""

    fight: Fight
    question: Question | None
    problem: RulesError | None
    state: Worlds


class _Asker(Tracer):
    def prepare(
        self, answers: Iterable[Answer], people: Collection[str], real_dice: bool, close: bool
    ) -> None:
        self.answers, self.people, self.real_dice, self.close = deque(answers), people, real_dice, close
        self.question: Question | None = None
        self.worlds = Worlds({}, 1)
        self._roller = ""
        self._past_answers = False

    def _pause(self, question: Question) -> RulesError:
        self.question = question
        self._begin(HERE).values = {}
        return RulesError([])

    def answer(self, name: str, who: str, options: list[Any], place: Place) -> int | None:
        if who not in self.people or len(options) < 2:
            return None
        if self.answers:
            given = self.answers.popleft()
            assert not isinstance(given, list)
            return given
        self._past_answers = True
        # The pause waits for the end of the choice, by when the policy has shown what it would do.
        self.question = None if self.close else Choice(who, spaced(name), options, place)
        return None

    def note(self, note: code.Note, body: Step, values: list[list[Getter]], worlds: Worlds) -> int | None:
        self.worlds, outer = worlds, self._roller
        if note.kind == "arm":
            getters: list[Any] = values[list(note.values).index("who")]
            self._roller = self.names.shown(note.values["who"], [each(worlds) for each in getters])
        overwrite = super().note(note, body, values, worlds)
        self._roller = outer
        if note.kind == "choice" and isinstance(self.question, Choice):
            event = self._open.pop()
            raise self._pause(self.question._replace(suggested=(event.values or {})["value"]))
        return overwrite

    def roll(self, roll: code.Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        fixed: Any = inputs
        dice, self.worlds = dice_for(roll, fixed), worlds
        if roll.pick or not dice.number or not (self.real_dice or self._past_answers):
            return super().roll(roll, inputs, worlds)
        self.forced, self._first, self._left_to_us = deque(), len(self.faces), False
        self._take_dice(dice)
        rolled = super().roll(roll, inputs, worlds)
        if self.forced:
            used = len(self.faces) - self._first
            raise misuse(f"That is {used + len(self.forced)} dice, and this {dice} takes {used}.")
        self.forced = None
        return rolled

    def _take_dice(self, dice: Dice) -> None:
        if not self.answers:
            raise self._pause(Roll(dice, self._purpose(), self.faces[self._first :]))
        given = self.answers.popleft()
        assert not isinstance(given, int)
        self.forced, self._left_to_us = deque(given or []), given is None

    def _forced_face(self, roll: code.Roll, dice: Dice) -> int:
        if not (self.forced or self._left_to_us):
            self._take_dice(dice)
        if not self.forced:
            face = dice.faces[int(self.random.random() * len(dice.faces))]
            self.faces.append(face)
            return face
        if self.forced[0].total:
            raise misuse("A total stands for a whole roll, so it cannot follow single dice.")
        if self.forced[0].number not in dice.faces:
            faces = dice.faces
            shows = (
                f"1 to {faces[-1]}" if isinstance(faces, range) else ", ".join(map(str, sorted(set(faces))))
            )
            raise misuse(f"A {dice.die} cannot show {self.forced[0].number}.", f"It shows {shows}.")
        return super()._forced_face(roll, dice)

    def _purpose(self) -> str:
        named = [each.note.label for each in self._path if each.note.kind in ("contest", "working")]
        acts = [each for each in self._path if each.note.kind in ("action", "maneuver", "rule")]
        actors = [each for act in acts[-1:] for each in (act.values or {}).values() if isinstance(each, str)]
        about = [act.note.label for act in acts[-1:]]
        # `initiative phase, initiative` and `scout, dice` say no more than their first halves.
        about += [each for each in named[-1:] if each not in ("dice", *"_".join(about).split("_"))]
        return ", ".join([*filter(None, [self._roller] if self._roller else actors[:1]), *map(spaced, about)])


class Asking(Runnable):
    """`people` are the fighters and sides whose choices are asked for."""

    def __init__(self, program: Program, people: Collection[str], real_dice: bool, seed: int) -> None:
        super().__init__(program._replace(setup=[]))
        self._tracer = self._asker = _Asker()
        self._watched = Machine(self._effects, self._asker, self._averager, self._asker)
        self._play = self._watched.block(program.play)
        self._people, self._real_dice, self._seed = people, real_dice, seed

    def after(self, answers: Iterable[Answer], close: bool = False) -> Position:
        """With `close`, the policies play on from an open choice as far as the next roll."""
        asker = self._asker
        asker.prepare(answers, self._people, self._real_dice, close)
        try:
            fight = self.replay(self._seed, None, asker.answer)
        except Stopped as stopped:
            return Position(stopped.fight, asker.question, None if asker.question else stopped, asker.worlds)
        return Position(fight, None, None, asker.worlds)
