"""Keeps `secret` stats, and the choices that fill them, out of a trace."""

from __future__ import annotations

from collections.abc import Collection

from rulewright.checker.game import Game
from rulewright.diagnostics import Place
from rulewright.evaluator.tracing import Event
from rulewright.syntax.tree import Node


def _names_in(node: Node) -> set[str]:
    return {each.parts[-1] for each in node.walk() if each.form in ("name", "member")}


class Secrets:
    def __init__(self, game: Game) -> None:
        self.stats = {
            name for kind in game.kinds.values() for name, each in kind.fields.items() if each.secret
        }
        self.choices: set[Place] = set()
        for category in game.declarations.categories if self.stats else []:
            for each in game.declarations.of(category):
                self._survey([node for root in (each.node, *each.changes) for node in root.walk()])

    def _survey(self, nodes: list[Node]) -> None:
        sealed = {
            name
            for node in nodes
            if node.form in ("assign", "adjust") and _names_in(node.parts[0]) & self.stats
            for name in _names_in(node.parts[-1])
        }
        self.choices |= {
            node.place for node in nodes if node.form == "chooses" and node.parts[1].parts[0] in sealed
        }

    def hide(self, events: list[Event], viewers: Collection[str]) -> None:
        """`viewers` see their own choices."""
        events[:] = [
            each
            for each in events
            if not (each.note.kind in ("change", "amount", "replacement") and each.note.label in self.stats)
        ]
        for event in events:
            chosen = event.note.kind == "choice" and event.note.place in self.choices
            if chosen and event.values and event.values["who"] not in viewers:
                event.values["value"] = "(secret)"
            self.hide(event.children, viewers)
