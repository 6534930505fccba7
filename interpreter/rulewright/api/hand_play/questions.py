"""What a fight asks of a person, and how what they type is read."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulewright.api.playing.running import forced_dice
from rulewright.api.telling.trace import as_words
from rulewright.diagnostics import Place, Source, misuse, suggest
from rulewright.dice.notation import Dice
from rulewright.evaluator.tracing import Forced
from rulewright.program.model import slug

# The position of an option, or some dice. None leaves it to the policy, or to the computer's dice.
Answer = int | list[Forced] | None


class Choice(NamedTuple):
    who: str
    name: str
    options: list[Any]
    place: Place
    suggested: Any = None
    secret: bool = False

    @property
    def numeric(self) -> bool:
        """Numbers stand for themselves: in a numbered menu, `2` would mean two things."""
        return all(type(each) is int for each in self.options)

    def named(self, text: str) -> int | None:
        spelled = str if self.numeric else slug
        names = [spelled(as_words(each)) for each in self.options]
        return names.index(spelled(text)) if spelled(text) in names else None

    def read(self, text: str) -> Answer:
        """An option's number, its name, or enough of the name to tell."""
        if not text:
            return None
        names = list(map(as_words, self.options))
        if self.numeric:
            if text not in names:
                raise misuse(f"`{text}` is not on offer.", f"Type {self.span}.")
            return names.index(text)
        numbers = [str(at + 1) for at in range(len(names))]
        found = numbers.index(text) if text in numbers else self.named(text)
        if found is not None:
            return found
        start = "" if text.isdigit() else slug(text)
        near = [at for at, name in enumerate(names) if start and slug(name).startswith(start)]
        if len(near) == 1:
            return near[0]
        if near:
            raise misuse(f"`{text}` could be {' or '.join(names[at] for at in near)}.")
        hint = suggest(text, names) or f"Type a name, or a number from 1 to {len(names)}."
        raise misuse(f"`{text}` is not on offer.", hint)

    @property
    def span(self) -> str:
        """Numeric options, briefly."""
        low, high = min(self.options), max(self.options)
        unbroken = high - low + 1 == len(self.options) > 2
        return f"{low} to {high}" if unbroken else " or ".join(map(str, self.options))


class Roll(NamedTuple):
    dice: Dice
    purpose: str
    so_far: list[int]

    def read(self, text: str) -> Answer:
        return forced_dice([Source("dice", text).whole()]) or None


Question = Choice | Roll
