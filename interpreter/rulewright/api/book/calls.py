"""The use of an action or a value, in the ruleset's own phrase or else from its name."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rulewright.api.book.english import (
    acronyms,
    bracketed,
    counted,
    listed,
    possessive,
    predicate,
    quoted,
    takes_object,
)
from rulewright.checker.book_entry import GAP, check_phrase
from rulewright.checker.game import Game
from rulewright.program.model import FLAG
from rulewright.syntax.tree import Node, Word

FOLLOW = "follow"
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


class Calls:
    """`words` gives any formula in words."""

    def __init__(self, game: Game, phrases: Mapping[Word, Word], words: Callable[[Node | None], str]) -> None:
        for name, phrase in phrases.items():
            check_phrase(game, name, phrase)
        self._game, self._words = game, words
        self._phrases = {str(name): str(phrase) for name, phrase in phrases.items()}
        declared = [each for sort in game.declarations.categories for each in game.declarations.of(sort)]
        parts = [part for each in declared for node in each.node.walk() for part in node.parts]
        self._acronyms = acronyms(each for each in parts if isinstance(each, Word) and each.quoted)
        self.routines = game.values | game.actions
        self.tests = {
            each.procedure.name
            for each in game.compiled.values()
            if each.is_value and each.result and each.result.type == FLAG
        } & set(game.values)

    def is_phrased(self, name: str) -> bool:
        return bool(GAP.search(self._phrases.get(name, "")))

    def spelt(self, name: str) -> str:
        """`max_hp` is `max HP` in a game whose descriptions say HP."""
        return " ".join(self._acronyms.get(word, word) for word in name.split("_"))

    def term(self, name: str, number: str = "") -> str:
        """A phrase with no gaps is another name for its action, value or stat."""
        word = ("" if self.is_phrased(name) else self._phrases.get(name)) or self.spelt(name)
        return counted(f"{number} {word}").strip()

    def told(
        self, name: str, given: Sequence[Sequence[Any]], negated: bool = False, lead: str = "the result of"
    ) -> str:
        """`given` pairs each argument with its name, if it has one. `lead` goes before an action's name."""
        parameters = self.routines[name].parameters
        values = {str(key or parameters[at].name): value for at, (key, value) in enumerate(given)}
        things = [str(each.name) for each in parameters if each.type.form in ("thing", "list")]
        if self.is_phrased(name):
            text = self._phrased(name, values, things)
            return _denied(text) if negated else text
        term, who = self.term(name), [self._words(values[key]) for key in things if key in values]
        if name in self._game.actions:
            text = f"{lead} {quoted(term)}" if values or lead != FOLLOW else term
            subject = [key for key in things if key in values][:1]
            rest = {key: value for key, value in values.items() if key not in subject}
            return text + "".join(f" for {each}" for each in who[:1]) + self._with(rest)
        rest = {key: value for key, value in values.items() if key not in things}
        if name in self.tests and who:
            text = f"{who[0]} {predicate(term, negated, who[1:])}"
        elif name in self.tests and name in self._phrases:
            text = _denied(term) if negated else term
        elif name in self.tests:
            text = f"{quoted(term)} {'does not hold' if negated else 'holds'}"
        elif len(who) < 2:
            text = f"{possessive(who[0])} {term}" if who else f"the {term}" if rest else term
        else:
            text = f"{possessive(who[0])} {term}{'' if takes_object(term) else ' for'} {listed(who[1:])}"
        return text + self._with(rest)

    def _with(self, values: Mapping[str, Node]) -> str:
        plain, named = [], []
        for key, value in values.items():
            words, name = self._words(value), self.spelt(key)
            if words == name or (value.form == "member" and value.parts[1] == key):
                plain.append(words)
            else:
                named.append(f"{name} {words}" if value.form == "number" else f"{words} as {name}")
        # After an `as`, a plain argument would read as part of its name.
        return f", with {listed(plain + named)}" if values else ""

    def _phrased(self, name: str, values: Mapping[str, Node], things: list[str]) -> str:
        defaults = {str(each.name): each.default for each in self.routines[name].parameters}

        def filled(gap: re.Match[str]) -> str:
            """Brackets show where a formula ends and the phrase goes on: `gains (actor's style) favor`."""
            value = values.get(gap[1], defaults[gap[1]])
            form, goes_on = value.form if value else "", gap.end() < len(gap.string)
            runs_on = form == "conditional" or (gap[1] not in things and form != "number")
            return bracketed(self._words(value)) if runs_on and goes_on else self._words(value)

        phrase = self._phrases[name]
        kept = _OPTIONAL.sub(lambda part: part[1] * (set(GAP.findall(part[1])) <= set(values)), phrase)
        # What a phrase leaves out is still told, unless it is only passed along under its own name.
        rest = {
            key: each for key, each in values.items() if key not in GAP.findall(kept) and each.text != key
        }
        return counted(GAP.sub(filled, kept)) + self._with(rest)


def _denied(text: str) -> str:
    """A `not` goes after the verb only where there is no doubt which verb that is."""
    verbs = list(re.finditer(r" (is|are|can|may)(?= )", text))
    if len(verbs) == 1 and not re.search(r"\b(and|or|that|whose|where|not|if)\b", text):
        return f"{text[: verbs[0].end()]} not{text[verbs[0].end() :]}".replace(" can not ", " cannot ")
    return f"it is not so that {bracketed(text) if ' and ' in text or ' or ' in text else text}"
