"""One world, watched: its dice are thrown one by one or supplied, and every note becomes an event."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulewright.diagnostics import Place, RulesError, error
from rulewright.dice.notation import Dice
from rulewright.dice.odds import totals
from rulewright.dice.throw import Throw, throw
from rulewright.evaluator.access import Getter, Step
from rulewright.evaluator.columns import Number
from rulewright.evaluator.machine import dice_for
from rulewright.evaluator.worlds import Worlds
from rulewright.program import code
from rulewright.program.code import NONE
from rulewright.program.model import Names


class Event:
    """A note or a roll, as it happened. `values` is None if the run stopped inside it."""

    __slots__ = ("children", "note", "options", "rolls", "serial", "throw", "values")

    def __init__(self, note: code.Note, serial: int) -> None:
        self.note = note
        self.serial = serial
        self.values: dict[str, Any] | None = None
        self.children: list[Event] = []
        # The rolls made anywhere inside it.
        self.rolls: list[Event] = []
        self.throw: Throw | None = None
        self.options: list[Any] = []


class Forced(NamedTuple):
    """A supplied die or, with `total`, the total of a whole roll."""

    number: int
    total: bool
    place: Place


# Given a choice's name, who makes it and its options, gives the position of one, or None to
# leave it to the policy.
Answerer = Callable[[str, str, list[Any], Place], int | None]


class Tracer:
    """One tracer serves run after run, so that the machine that calls it is compiled once."""

    thorough = False

    def start(
        self,
        names: Names,
        chance: random.Random,
        forced: Iterable[Forced] | None = None,
        answerer: Answerer | None = None,
        overwrites: dict[int, int] | None = None,
    ) -> None:
        self.names = names
        self.random = chance
        self.forced = None if forced is None else deque(forced)
        self.answerer = answerer
        self.overwrites = overwrites or {}
        self.events: list[Event] = []
        self.faces: list[int] = []
        self._open = self.events
        self._path: list[Event] = []
        self._serial = 0

    def _begin(self, note: code.Note) -> Event:
        self._serial += 1
        event = Event(note, self._serial)
        self._open.append(event)
        return event

    def note(self, note: code.Note, body: Step, values: list[list[Getter]], worlds: Worlds) -> int | None:
        event = self._begin(note)
        # What an action was given is known at once, and is worth having even if the run stops inside it.
        if note.kind in ("action", "maneuver"):
            event.values = self._shown(note, values, worlds)
        if note.body:
            outer, self._open = self._open, event.children
            self._path.append(event)
            body(worlds)
            self._path.pop()
            self._open = outer
        if event.values is None:
            event.values = self._shown(note, values, worlds)
        return self.overwrites.get(event.serial)

    def _shown(self, note: code.Note, values: list[list[Getter]], worlds: Any) -> dict[str, Any]:
        return {
            name: self.names.shown(value, [getter(worlds) for getter in values[at]])  # type: ignore[misc]
            for at, (name, value) in enumerate(note.values.items())
        }

    def ask(self, ask: code.Ask, chooser: int, list_options: Callable[[], None]) -> int:
        outer, self._open = self._open, []
        list_options()
        options = [
            event.values["value"] for event in self._open if event.note.kind == "option" and event.values
        ]
        self._path[-1].options, self._open = options, outer
        answer = self.answerer and self.answerer(
            ask.name, self.names.shown(ask.chooser, [chooser]), options, ask.place
        )
        return NONE if answer is None else answer

    def roll(self, roll: code.Roll, inputs: dict[str, Number], worlds: Worlds) -> list[Number]:
        fixed: Any = inputs
        dice = dice_for(roll, fixed)
        if roll.pick:
            return [self._face(dice)]
        if self.forced is None:
            thrown = throw(dice, self._face)
        elif self.forced and self.forced[0].total and dice.number:
            thrown = self._forced_total(roll, dice, self.forced.popleft())
        else:
            thrown = throw(dice, lambda die: self._forced_face(roll, die))
        event = self._begin(code.Note("pool" if roll.target.shape else "roll", "", roll.place))
        event.throw = thrown
        for outer in self._path:
            outer.rolls.append(event)
        if not roll.target.shape:
            return [thrown.total]
        faces = thrown.kept_faces
        return [faces.count(face) for face in range(dice.faces[0], dice.faces[-1] + 1)]

    def _face(self, dice: Dice) -> int:
        return dice.faces[int(self.random.random() * len(dice.faces))]

    def _forced_face(self, roll: code.Roll, dice: Dice) -> int:
        if not self.forced:
            message = f"The supplied dice ran out after {len(self.faces)}, at {self._named(dice)}."
            raise error("forced-dice", message, roll.place, "Add the dice for this roll.")
        supplied = self.forced.popleft()
        if supplied.total or supplied.number not in dice.faces:
            hint = "Give single dice, or the total of a whole roll as in `=12`."
            raise self._impossible(roll, dice, supplied, f"A {dice.die} cannot show", hint)
        self.faces.append(supplied.number)
        return supplied.number

    def _forced_total(self, roll: code.Roll, dice: Dice, supplied: Forced) -> Throw:
        if roll.target.shape:
            raise self._impossible(
                roll, dice, supplied, "A pool cannot be the total", "Give its dice one by one."
            )
        low, weights, _ = totals(dice, False)
        if not (0 <= supplied.number - low < len(weights) and weights[supplied.number - low]):
            hint = "A total counts the dice alone, without what is added to them."
            raise self._impossible(roll, dice, supplied, f"{dice} cannot total", hint)
        self.faces.append(supplied.number)
        return Throw(dice, supplied.number, [], [])

    def _impossible(
        self, roll: code.Roll, dice: Dice, supplied: Forced, opening: str, hint: str
    ) -> RulesError:
        message = f"{opening} {supplied.place.text}, which is supplied for {self._named(dice)}."
        return error("forced-dice", message, supplied.place, hint, roll.place)

    def _named(self, dice: Dice) -> str:
        named = ("action", "maneuver", "rule", "contest", "working", "penetration", "amount")
        labels = [f"`{event.note.label}`" for event in self._path if event.note.kind in named][-2:]
        return f"the {dice} roll" + (f" of {' in '.join(reversed(labels))}" if labels else "")

    def finish(self) -> None:
        if self.forced:
            message = f"Only {len(self.faces)} of the supplied dice were rolled; {len(self.forced)} too many."
            last = next((event for event in _backwards(self.events) if event.throw), None)
            hint = f"The last roll was {last.throw}." if last else "Nothing was rolled."
            raise error("forced-dice", message, self.forced[0].place, hint, last.note.place if last else None)


def _backwards(events: list[Event]) -> Iterable[Event]:
    for event in reversed(events):
        yield from _backwards(event.children)
        yield event
