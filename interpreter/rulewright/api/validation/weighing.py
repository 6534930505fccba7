"""Finds homebrew maneuvers that no balance expectation weighs, because no policy in it ever picks them."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.api.playing.running import Runnable
from rulewright.api.playing.scenarios import Scenario
from rulewright.diagnostics import Diagnostic, Place
from rulewright.optimiser.watch import watched
from rulewright.program.code import Expr, Note, Variable, op
from rulewright.program.model import number

_FIGHTS = 2_000
_HINT = 'Write `policy NAME like sensible:` with `choose maneuver: "{}"`, and give that to one side.'


class Weighing:
    def __init__(self) -> None:
        self._added: dict[Place, str] = {}
        self._used: set[Place] = set()

    def watch(self, scenario: Scenario) -> None:
        game, program = scenario.ruleset.game, scenario.program
        added = [each for each in game.maneuvers if game.declarations.is_added("maneuver", each.label)]
        self._added |= {each.label.place: str(each.label) for each in added}
        uses = {
            each: Variable(each.label, local=False) for each in added if each.label.place not in self._used
        }
        if not uses:
            return

        def count(note: Note, _: tuple[Note, ...]) -> Iterator[tuple[Variable, Expr]]:
            for maneuver, counter in uses.items():
                if note.kind == "maneuver" and note.label == maneuver.label:
                    yield counter, 1
                elif note.kind == "choice" and note.values["value"].type.kind is game.kinds["maneuver"]:
                    yield counter, op("==", note.values["value"].expr, maneuver.row)

        results = {str(each.label): number(counter) for each, counter in uses.items()}
        counting = Runnable(program._replace(setup=[], play=watched(program.play, count), results=results))
        odds = counting.simulate(_FIGHTS, seed=0, jobs=1)
        self._used |= {each.label.place for each in uses if odds[each.label].mean}

    def warnings(self) -> list[Diagnostic]:
        return [
            Diagnostic(
                "untested",
                f"Nobody uses `{label}` in any balance expectation's fights.",
                place,
                _HINT.format(label),
                severity="warning",
            )
            for place, label in self._added.items()
            if place not in self._used
        ]
