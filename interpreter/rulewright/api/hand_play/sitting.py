"""One fight by hand: its answers, undoing them, and saving it."""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

import yaml

from rulewright.api.book.contents import card_of
from rulewright.api.book.formulas import Formulas
from rulewright.api.book.origins import Origins
from rulewright.api.book.parts import Line
from rulewright.api.book.tables import cell, row_description
from rulewright.api.hand_play.asking import HERE, Asking, Position
from rulewright.api.hand_play.questions import Answer, Choice, Question
from rulewright.api.hand_play.secrecy import Secrets
from rulewright.api.hand_play.unfolding import told
from rulewright.api.loading import files
from rulewright.api.loading.folders import PathLike
from rulewright.api.playing import saving
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.stored import cell_in_words
from rulewright.api.telling.sums import spaced
from rulewright.api.telling.trace import as_words
from rulewright.diagnostics import RulesError, misuse, suggest
from rulewright.evaluator.tracing import Event
from rulewright.program.model import Kind, slug


def _unmarked(events: list[Event]) -> None:
    if events and events[-1].note is HERE:
        events.pop()
    elif events:
        _unmarked(events[-1].children)


def _outline(lines: Iterable[Line], depth: int = 1) -> Iterator[str]:
    for line in lines:
        yield "  " * depth + f"{line.lead and f'{line.lead}:'} {line.text}".strip()
        yield from _outline(line.children, depth + 1)


class Sitting:
    """A person plays `sides`, or else the first side. With `real_dice`, every roll is asked for."""

    def __init__(
        self, scenario: Scenario, sides: Iterable[str] = (), real_dice: bool = False, seed: int | None = None
    ) -> None:
        self.scenario, self._game = scenario, scenario.ruleset.game
        self.seed = random.randrange(1_000_000) if seed is None else seed
        known, self.sides = {slug(each): each for each in scenario.sides}, list[str]()
        for side in list(sides) or scenario.sides[:1]:
            if slug(side) not in known:
                raise misuse(f"No side is called `{side}`.", suggest(side, scenario.sides, "sides"))
            self.sides += [] if known[slug(side)] in self.sides else [known[slug(side)]]
        program, fighter = scenario.program, self._game.kinds["fighter"]
        self._people = {*self.sides} | {
            name
            for slot, name in enumerate(program.names.members[fighter])
            if cell_in_words(fighter.fields["side"], (slot,), program.state, program.names) in self.sides
        }
        self._asking = Asking(program, self._people, real_dice, self.seed)
        self._secrets = Secrets(self._game)
        self._origins = Origins(scenario.ruleset)
        self._words = Formulas(self._game, self._origins.phrases())
        self.answers: list[Answer] = []
        self._move_to([])

    @property
    def question(self) -> Question | None:
        """None once the fight is over, or has stopped on a `problem` in the rules."""
        asked = self._position.question
        if isinstance(asked, Choice):
            return asked._replace(secret=asked.place in self._secrets.choices and len(self.sides) > 1)
        return asked

    @property
    def problem(self) -> RulesError | None:
        return self._position.problem

    @property
    def ending(self) -> list[tuple[str, str]]:
        """The lines that give the results."""
        return [line for line in self._position.fight.lines() if line[0] == "result"]

    def answer(self, text: str) -> None:
        """Raises RulesError, and changes nothing, if that is no answer to the question."""
        if self.question is None:
            raise misuse("The fight is over.")
        self._move_to([*self.answers, self.question.read(text.strip())])

    def undo(self) -> None:
        if not self.answers:
            raise misuse("There is nothing to undo.")
        self._move_to(self.answers[:-1])

    def _move_to(self, answers: list[Answer]) -> None:
        position = self._asking.after(answers)
        if position.problem and position.problem.diagnostics[0].code in ("usage", "forced-dice"):
            raise position.problem
        # Two people at one screen must not see each other's secrets either.
        self._secrets.hide(position.fight.events, self._people if len(self.sides) == 1 else ())
        self.answers, self._position = answers, position
        self.lines: dict[Hashable, tuple[str, str]] = told(position.fight.trace)

    def about(self, option: object) -> str:
        """The description of a maneuver or a row that is on offer, or else the row's cells."""
        for maneuver in self._game.maneuvers:
            if maneuver.label == option:
                costs = ", ".join(
                    self._words(each) for each in maneuver.costs.values() if each.parts[0].form == "number"
                )
                return f"{f'[{costs}] ' if costs else ''}{maneuver.description}"
        for kind in self._game.kinds.values():
            if option in kind.labels:
                row = kind.labels.index(option)
                cells = {name: cell(self._game, field, row) for name, field in kind.fields.items()}
                figures = [f"{self._words.term(name)} {each}" for name, each in cells.items() if each]
                return row_description(self._origins.lineage(kind.name, str(option))) or ", ".join(figures)
        return ""

    def explained(self, text: str) -> list[str]:
        """All about the option that `text` would choose. For a maneuver, that is its card in the book."""
        question = self.question
        if not isinstance(question, Choice) or not isinstance(at := question.read(text), int):
            raise misuse("Nothing is on offer just now.")
        option = question.options[at]
        lines = [f"{as_words(option)}: {self.about(option) or 'The rules do not describe it.'}"]
        for maneuver in (each for each in self._game.maneuvers if each.label == option):
            card = card_of(self.scenario.ruleset, maneuver)
            marks = [*map(" ".join, card.figures), *card.tags]
            parts = [Line("", each, heading) for heading, each in card.parts.items() if each]
            lines += _outline([Line(", ".join(marks)), *parts] if marks else parts)
        return lines

    def stats(self) -> list[tuple[str, str]]:
        """How each fighter and side, and the fight, stand now. A lone fighter's side has the same name."""
        names, found = self.scenario.program.names, dict[str, list[str]]()
        for kind in (self._game.kinds[each] for each in ("fighter", "side", "fight")):
            for slot, name in enumerate(names.members.get(kind, ["fight"]) if kind.shape else ["fight"]):
                found.setdefault(name, []).extend(self._stats_of(kind, (slot,) if kind.shape else ()))
        return [(name, ", ".join(stats)) for name, stats in found.items() if stats]

    def _stats_of(self, kind: Kind, at: tuple[int, ...]) -> Iterable[str]:
        state, names, conditions = self._position.state, self.scenario.program.names, self._game.conditions
        for name, condition in conditions.items():
            held = [condition.field, *condition.timers.values()] if condition.field.owner is kind else []
            if any(state.get(each.variables[0].cell(at)) for each in held):
                yield spaced(name)
        for name, field in kind.fields.items():
            # A quiet stat is working, unless it is a track such as wounds by location.
            shown = not field.secret and (field.per or not field.quiet) and " " not in name
            if shown and name not in (*conditions, "side", "policy", "fighters"):
                value = cell_in_words(field, at, state, names)
                value = f"({value})" if value and (field.per or "," in value) else value
                yield from [f"{spaced(name)} {value}"] if value else []

    def save(self, file: PathLike, overwrite: bool = False) -> None:
        """As an example. One can only stop at a roll, so the policies play on as far as the next."""
        position: Position = self._asking.after(self.answers, close=True)
        fight, path = position.fight, Path(file)
        _unmarked(fight.events)
        facts = [fact for root in fight.trace for _, fact in root.all_facts()]
        if not (facts or fight.results):
            raise misuse("Nothing has happened yet, so there is nothing to save.")
        saving.save(self.scenario, fight, path, overwrite)
        if position.question or position.problem:
            text = path.read_text(encoding="utf-8").replace("\nfinally: {}\n", "\nunfinished: yes\n")
            # An example must expect something, and before the first roll there may be no landmark.
            first = yaml.safe_dump({"expect": [{str(facts[0].name): as_words(facts[0].value)}]})
            files.write(path, text.replace("\nexpect: []\n", f"\n{first}"))
