"""Finds the misspelt names in an example without playing it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Any

from rulewright.api.playing.running import forced_dice
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.validation.figures import canonical, same
from rulewright.checker.contests import CONTEST_MEMBERS
from rulewright.checker.scenario import cast_of
from rulewright.diagnostics import Report, RulesError, error, suggest
from rulewright.program import code
from rulewright.program.model import Type, slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Word

# What a trace calls its figures, and an example its values, whatever the rules say.
_OWN_WORDS = "any base dice false no none null off on performs roll rule says target test tier true yes"
# Each label that a trace can show and, for a choice, what it offers; in order.
_Notes = dict[tuple[str, Type | None], None]


class Speller:
    def __init__(self, scenario: Scenario, report: Report) -> None:
        self.scenario = scenario
        self.report = report
        self.game = scenario.ruleset.game
        self.cast = [name for names in scenario.program.names.members.values() for name in names]

    def check(self, example: Mapping) -> None:
        with self.report:
            forced_dice(each.place for each in _listed(example.get("dice", [])))
        self._flag(example.get("unfinished"))
        self._flag(example.get("loose"))
        for key, answers in example.get("choices", {}).items():
            with self.report:
                self._choice(key, _listed(answers))
        for name, expected in example.get("finally", {}).items():
            result = self.scenario.program.results[name]
            for value in self._ruled(expected):
                self._value(value, [result.type], [result.extra or "none"])
        for figures in example.get("expect", []):
            for name, expected in figures.items():
                for word in (name, *self._ruled(expected)):
                    self._words(word)

    def _ruled(self, expected: Any) -> list[Word]:
        if isinstance(expected, Mapping):
            self._flag(expected.get("carry_on"))
        return _listed(expected["rules"] if isinstance(expected, Mapping) else expected)

    def _flag(self, word: Word | None) -> None:
        if word is not None:
            self._value(word, [Type("flag")], [])

    def _choice(self, key: Word, answers: list[Word]) -> None:
        who, _, name = key.rpartition(".")
        if who and slug(who) not in map(slug, self.cast):
            hint = suggest(who, self.cast, "names")
            raise self._unknown(who, f"No fighter or side is called `{who}`.", key, hint)
        if slug(name) not in self.game.choices:
            hint = suggest(name, self.game.choices, "choices") or "Remove it."
            raise error("unknown-name", f"The rules never offer a choice called `{name}`.", key.place, hint)
        types = [offered for label, offered in self._notes if offered and slug(label) == slug(name)]
        for answer in answers:
            self._value(answer, types, ["any"])

    def _value(self, word: Word, types: list[Type], known: list[str]) -> None:
        """Where the types have a list of values, the word must be on it."""
        members = self.scenario.program.names.members
        if not types or not all(
            each.form == "flag"
            or (each.form == "thing" and each.kind and each.kind.role in ("table", "cast"))
            for each in types
        ):
            self._words(word)
            return
        for each in types:
            known = [*(members.get(each.kind, each.kind.labels) if each.kind else ["yes", "no"]), *known]
        if not any(same(word, each) for each in known):
            with self.report:
                hint = suggest(word, known, "possibilities")
                raise self._unknown(word, f"This can never be `{word}`.", word, hint)

    def _words(self, text: Word) -> None:
        """Only play can tell which figures come up, but each is named in words that the rules use."""
        for step in text.split(".") if isinstance(canonical(text), str) else []:
            if _pieces([step]) - self._vocabulary:
                with self.report:
                    hint = suggest(slug(step), [*self._names, *self.game.declarations.spellings])
                    hint = hint or "`run --facts` lists the figures of a fight."
                    raise self._unknown(step, f"Nothing in this fight is called `{step}`.", text, hint)

    def _unknown(self, name: str, message: str, within: Word, hint: str) -> RulesError:
        likeness = self.game.declarations.lone_likeness(name, cast_of(self.scenario.spec))
        return error("unknown-name", message, within.place, hint, likeness)

    @functools.cached_property
    def _notes(self) -> _Notes:
        return _notes_in(self.scenario.program.play)

    @functools.cached_property
    def _names(self) -> list[str]:
        rows = (label for option in self.game.options.values() for label in (option.name, *option.values))
        labels = dict.fromkeys(label for label, _ in self._notes)
        return [
            *map(slug, self.cast),
            *rows,
            *labels,
            *self.game.kinds,
            *CONTEST_MEMBERS,
            *_OWN_WORDS.split(),
        ]

    @functools.cached_property
    def _vocabulary(self) -> set[str]:
        return _pieces([*self._names, *self.game.declarations.spellings])


def _notes_in(block: code.Block) -> _Notes:
    notes: _Notes = {}
    for statement in block:
        if type(statement) is code.Call:
            notes |= _notes_of(statement.procedure)
        elif type(statement) is not code.Set:
            if type(statement) is code.Note:
                offered = statement.values["value"].type if statement.kind == "choice" else None
                notes[statement.label, offered] = None
            for inner in code.blocks_in(statement):
                notes |= _notes_in(inner)
    return notes


@functools.lru_cache(maxsize=4_096)
def _notes_of(procedure: code.Procedure) -> _Notes:
    """Remembered, since a ruleset's examples all call the same few."""
    return _notes_in(procedure.body)


def _listed(data: Any) -> list[Word]:
    return [each for each in (data if isinstance(data, list) else [data]) if isinstance(each, Word)]


def _pieces(names: Iterable[str]) -> set[str]:
    """Words of one letter are left out, for the sake of `2x7`, `ann's` and marks such as `XXX`."""
    return {each for each in re.findall(r"[^\W\d_]+", " ".join(names).casefold()) if len(set(each)) > 1}
