"""Finds a maneuver's modifiers and hooks that can never apply.

One with a holder applies only while its maneuver is performed, and only to that holder. So the maneuver must
reach it, and with someone who could be the holder.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from rulewright.checker.game import Game, Maneuver, Part
from rulewright.program import code
from rulewright.program.code import Expr, Variable
from rulewright.syntax.tree import Node

_ANYONE = ""


def _reached(game: Game, maneuver: Maneuver) -> Iterator[tuple[Part, str]]:
    """Each part that the maneuver comes to, with each of its parameters that the part is then asked about."""
    for body, arguments in maneuver.performances:
        roles = {each.expr: str(role.name) for each, role in zip(arguments, game.signature, strict=True)}
        statements = list(code.statements_in(body))
        sources: dict[Expr, list[Expr]] = defaultdict(list)
        for statement in statements:
            if isinstance(statement, code.Set) and isinstance(statement.target, Variable):
                sources[statement.target].append(statement.value)
        for test in statements:
            if isinstance(test, code.If) and test in maneuver.flag_tests:
                part, who = maneuver.flag_tests[test]
                waiting, seen = [who], {who}
                while waiting:
                    who = waiting.pop()
                    is_local = isinstance(who, Variable) and who.local
                    if who in roles or not (is_local and sources[who]):
                        yield part, roles.get(who, _ANYONE)
                    waiting += [each for each in sources[who] if each not in seen]
                    seen.update(sources[who])


def warn_of_futile_parts(game: Game) -> None:
    # A part that is inherited need only work in one of the maneuvers that have it.
    asked: dict[Node, set[str]] = defaultdict(set)
    for maneuver in game.maneuvers:
        for part, role in _reached(game, maneuver) if maneuver.flags else []:
            asked[part.node].add(role)
    held = {
        part.node: part.holder.name
        for parts in (*game.modifiers.values(), *game.hooks.values())
        for part in parts
        if part.holder
    }
    for node, holder in held.items():
        name, others = node.parts[1], sorted(asked[node])
        if asked[node] & {holder, _ANYONE}:
            continue
        if others:
            why = f"in this maneuver, `{name}` is only ever the {others[0]}'s, and this is for the {holder}"
            hint = f"Write `{name} of {others[0]}`."
        else:
            why = f"`{name}` plays no part while this maneuver is being performed"
            hint = "To reach beyond it, put this in a `condition` that the maneuver gives, or in a `rule`."
        game.report.warn("unreachable", f"This can never apply: {why}.", name.place, hint)
