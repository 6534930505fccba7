"""Invariants: formulas that must hold all through a fight. They are watched by homebrew, written here."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rulewright.api.loading.folders import Texts
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.playing.scenarios import Scenario, overlaid
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Step
from rulewright.api.validation.replaying import is_yes, played, ran_out
from rulewright.checker.hooks import ANY_MANEUVER
from rulewright.checker.modifiers import compiled_value
from rulewright.diagnostics import Diagnostic, Place, Report, RulesError, Source, error, suggest
from rulewright.program.model import slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.parser import parse_expression
from rulewright.syntax.tokens import one_line
from rulewright.syntax.tree import Word

FIGHTS = 2_000
_BROKEN = "invariant_broken"
_LINES_SHOWN = 8


class Invariant(NamedTuple):
    name: Word
    formula: Word
    after: Word | None

    @property
    def place(self) -> Place:
        """The formula alone. One that runs over several lines has YAML's own marks around it."""
        place = self.formula.place
        found = re.fullmatch(r"[>|][^\n]*\n\s*(.*?)\s*|['\"](.*)['\"]", place.text, re.DOTALL)
        if found is None or place.text == self.formula:
            return place
        start, end = found.span(found.lastindex or 0)
        return place._replace(start=place.start + start, end=place.start + end)


class Breach(NamedTuple):
    invariant: Invariant
    fight: Fight
    during: str
    lines: list[str]

    def failure(self, note: str = "") -> Diagnostic:
        message = f"`{self.invariant.name}` does not hold after {self.during}."
        hint = "\n ".join(["The trace up to there ends:", *self.lines, *filter(None, [note])])
        return Diagnostic("invariant", message, self.invariant.place, hint)


class _Watcher:
    """The homebrew's text, and the place in the example that each line of it stands for."""

    def __init__(self) -> None:
        self.source = Source("invariants", "")
        self._lines: list[tuple[int, int, Place]] = []

    def write(self, line: str, origin: Place, formula: bool = False) -> None:
        start = len(self.source.text)
        self._lines.append((start, start + len(line) if formula else -1, origin))
        self.source.text += line + (one_line(origin.text) if formula else "") + "\n"

    def _moved(self, place: Place) -> Place:
        if place.source is not self.source:
            return place
        _, formula, origin = next(each for each in reversed(self._lines) if each[0] <= place.start)
        if not 0 <= formula <= place.start:
            return origin
        shift = origin.start - formula
        return origin._replace(start=place.start + shift, end=min(place.end + shift, origin.end))

    @contextmanager
    def pointing_back(self) -> Iterator[None]:
        try:
            yield
        except RulesError as problem:
            raise RulesError(
                dataclasses.replace(
                    each, place=self._moved(each.place), see_also=each.see_also and self._moved(each.see_also)
                )
                for each in problem.diagnostics
                if each.severity == "error"
            ) from None


class Invariants:
    """One example's invariants, and its scenario with them watched."""

    def __init__(self, scenario: Scenario, example: Mapping) -> None:
        self._example = example
        self._watcher = watcher = _Watcher()
        self._listed = [
            Invariant(name, each["holds"], each.get("after"))
            if isinstance(each, Mapping)
            else Invariant(name, each, None)
            for name, each in example["invariants"].items()
        ]
        # For each `after`, the flag that says it has run.
        self._steps_awaited: dict[str, Invariant] = {}
        ruleset, here, report = scenario.ruleset, example["invariants"].place, Report()
        watcher.write(f"kind fight:\n    quiet {_BROKEN}: number = 0", here)
        for number, invariant in enumerate(self._listed, 1):
            with report:
                self._watch(scenario, number, invariant)
        report.raise_errors()
        marks = Mapping.at(here, {"set": Mapping.at(here, self._name_the_cast(scenario, here))})
        with watcher.pointing_back():
            added = Texts(Path(here.source.name), [watcher.source], [])
            watched = Ruleset(ruleset.base, [*ruleset.homebrew, added])
            for number, invariant in enumerate(self._listed, 1):
                if compiled_value(watched.game, watched.game.values[f"invariant_{number}"], here).rolls:
                    raise error("invariant", "An invariant cannot roll dice.", invariant.place)
            at_the_end = [
                f"{number} * (0 if invariant_{number} else 1)"
                for number, invariant in enumerate(self._listed, 1)
                if invariant.after is None
            ]
            formulas = {name: f"fight.{name}" for name in self._steps_awaited}
            formulas[_BROKEN] = f"max({', '.join(['0', f'fight.{_BROKEN}', *at_the_end])})"
            questions = {name: Word.at(each, Source("", each).whole()) for name, each in formulas.items()}
            self._watched = Scenario(watched, overlaid(scenario.spec, marks), scenario.name, questions)

    def _watch(self, scenario: Scenario, number: int, invariant: Invariant) -> None:
        formula = parse_expression(invariant.place)
        game, after, write = scenario.ruleset.game, invariant.after, self._watcher.write
        events, parameters, names = [*game.actions, ANY_MANEUVER], "", []
        if after is not None:
            maneuvers = game.kinds["maneuver"]
            if after in game.actions:
                names = [str(each.name) for each in game.actions[after].parameters]
                declared = next(each for each in game.declarations.of("action") if each.name == after)
                parameters = declared.node.parts[-2].place.text if names else ""
            elif after == ANY_MANEUVER or slug(after) in maneuvers.rows:
                names = ["maneuver", *(each.name for each in game.signature)]
                taken = [each.node.parts[0].place.text for each in game.declarations.of("every")]
                parameters = "(maneuver, " + (taken[0] if taken else "(actor, target)")[1:]
            else:
                hint = suggest(after, [*events, *maneuvers.labels], "events")
                raise error("unknown-name", f"No action or maneuver is called `{after}`.", after.place, hint)
            events = [after if after in events else f'"{slug(after)}"']
            if not is_one_fight(self._example):
                self._steps_awaited[ran := f"invariant_ran_{number}"] = invariant
                write(f"kind fight:\n    quiet {ran}: flag", after.place)
                write(f'rule "Step {number}" after {events[0]}: fight.{ran} = yes', after.place)
        cast = {slug(name) for listed in scenario.program.names.members.values() for name in listed}
        for name in (node.parts[0] for node in formula.walk() if node.form == "name"):
            if name in cast and (name in names or name in game.values):
                other = "a parameter" if name in names else "a value"
                message = f"`{name}` is both someone in this scenario and {other}."
                raise error("ambiguous", message, name.place, "Rename them in the scenario.")
        write(f"value invariant_{number}{parameters}:", invariant.place)
        write("    invariant_holds: flag = ", invariant.place, formula=True)
        write("    return invariant_holds", invariant.place)
        broken = f"fight.{_BROKEN} is 0 and not invariant_{number}({', '.join(names)})"
        for position, event in enumerate(events):
            # The lowest priority, so that it sees what the game's own rules leave.
            write(
                f'rule "Invariant {number} {position}" after {event} when {broken}:\n'
                f"    priority -1000000\n    fight.{_BROKEN} = {number}",
                invariant.place,
            )

    def _name_the_cast(self, scenario: Scenario, here: Place) -> dict[Word, Word]:
        """Rules know no fighter by name, so one that a formula names is marked, and found by its mark."""
        game, marks = scenario.ruleset.game, {}
        words = {
            word for each in self._listed for word in re.findall(r"(?<![.\w])[^\W\d]\w*", each.place.text)
        }
        words -= {*game.values, *game.actions, *game.kinds, *game.plurals}
        for kind in ("fighter", "side"):
            for name in map(slug, scenario.program.names.members[game.kinds[kind]]):
                if name in words:
                    words.remove(name)
                    mark = f"invariant_names_{name}"
                    self._watcher.write(f"kind {kind}:\n    quiet {mark}: flag", here)
                    self._watcher.write(
                        f"value {name} = best({kind} in {kind}s by highest {kind}.{mark})", here
                    )
                    marks[Word.at(f"{name}.{mark}", here)] = Word.at("yes", here)
        return marks

    def breach(self) -> Breach | None:
        """In the example's own fight if it has one, and otherwise in the first simulated fight with any."""
        from rulewright.api.playing.searching import fight_where

        example = self._example
        with self._watcher.pointing_back():
            if is_one_fight(example):
                return self._in_its_own_fight()
            seed, fights = int(example.get("seed", 0)), int(example.get("fights", FIGHTS))
            found = fight_where(self._watched, _BROKEN, seed, fights, met := set[str]())
        if found:
            return self._found_in(found)
        for ran, (name, _, after) in self._steps_awaited.items():
            if after and ran not in met:
                message = f"`{name}` was never checked, since `{after}` did not run in {fights:,} fights."
                hint = "Give a scenario or `policies` in which it does, such as `random`."
                raise error("invariant", message, after.place, hint)
        return None

    def _in_its_own_fight(self) -> Breach | None:
        example = self._example
        fight, stopped, unused = played(self._watched, example)
        if breach := self._found_in(fight):
            return breach
        faults = stopped or unused
        # Mended rules take a saved fight on another course. And a replay reports its own script's faults.
        if is_yes(example.get("loose")) or "expect" in example or "finally" in example:
            faults = [each for each in faults if each.code not in ("forced-dice", "example")]
        if faults and not (is_yes(example.get("unfinished")) and ran_out(faults)):
            raise RulesError(faults)
        return None

    def _found_in(self, fight: Fight) -> Breach | None:
        lines: list[str] = []

        def search(steps: list[Step], during: str, depth: int) -> Breach | None:
            for step in steps:
                if step.place.source is self._watcher.source:
                    if step.kind == "rule" and (label := re.search(r"Invariant (\d+)", step.place.text)):
                        return Breach(self._listed[int(label[1]) - 1], fight, during, lines[-_LINES_SHOWN:])
                    continue
                lines.extend([] if step.detail else ["  " * (depth + 1) + step.text])
                inside = f"`{step.text}`" if step.kind in ("action", "maneuver") else during
                if found := search(step.children, inside, depth + (not step.detail)):
                    return found
            return None

        found = search(fight.trace, "a maneuver", 0)
        if not found and (number := fight.results.get(_BROKEN)):
            return Breach(self._listed[number - 1], fight, "the fight", lines[-_LINES_SHOWN:])
        return found


def is_one_fight(example: Mapping) -> bool:
    return any(key in example for key in ("dice", "choices", "expect", "finally"))
