"""Finds the rule behind each number in a line of a trace."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.api.telling.trace import Step
from rulewright.checker.game import Game
from rulewright.diagnostics import Place
from rulewright.program.model import slug

_NUMBER = re.compile(r"(?<![\w.])[-+x]?\d+(?:[./]\d+)?(?!\w)")
# A trace writes a term as its name and then its number: `combat 6`, `Shield -1`, `Cap at most 3`.
_NAME_BEFORE = re.compile(r"([^(),:=+]*?)(?: from [^(),]+)?( at least| at most)? $")


class Origins:
    """Steps must be given in order, since a name means the figure last given it."""

    def __init__(self, game: Game) -> None:
        self._modifiers: dict[str, list[tuple[str, Place]]] = {}
        for target, parts in game.modifiers.items():
            for part in parts:
                found = self._modifiers.setdefault(slug(part.label), [])
                found.append((slug(target.rpartition(".")[2]), part.node.place))
        stats = {name: each.place for kind in game.kinds.values() for name, each in kind.fields.items()}
        values = {name: each.name.place for name, each in game.values.items()}
        self._named = {slug(name): place for name, place in (stats | values).items() if place.source.name}
        self._values = set(values)

    def pieces(self, step: Step) -> Iterator[tuple[str, Place | None]]:
        """The step's text, cut at its numbers, each with where it came from."""
        position = 0
        for number in _NUMBER.finditer(step.text):
            yield step.text[position : number.start()], None
            yield number[0], self._origin(step.text[: number.start()], number[0]) or step.place
            position = number.end()
        yield step.text[position:], None
        name = slug(step.text.partition(":")[0])
        if name not in self._values and any(fact.name == name for fact in step.facts):
            self._named[name] = step.place

    def _origin(self, before: str, number: str) -> Place | None:
        found = _NAME_BEFORE.search(before)
        words = slug(found[1]).split("_") if found else []
        may_modify = found and (found[2] or not number[0].isdigit())
        for name in ("_".join(words[at:]) for at in range(len(words))):
            if may_modify and name in self._modifiers:
                # One label can modify several things: take the one named most recently.
                return max(self._modifiers[name], key=lambda each: slug(before).rfind(each[0]))[1]
            if name in self._named:
                return self._named[name]
        return None
