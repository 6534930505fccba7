"""Rules that run before and after an action or a maneuver.

A rule does not fire inside a chain that it started. Nothing may recurse, so an action is compiled
again for each set of rules that are under way and that it could set off.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from rulewright import limits
from rulewright.checker import costs
from rulewright.checker.choices import chooser_at, chosen, side_of
from rulewright.checker.collection import YES_OR_NO
from rulewright.checker.context import Context, Local
from rulewright.checker.game import Game, Parameter, Part
from rulewright.checker.homes import at_home
from rulewright.checker.routines import body_result
from rulewright.checker.statements import only_when, unless_unmet
from rulewright.checker.storage import pinned
from rulewright.checker.tiers import flattened
from rulewright.diagnostics import Place, error
from rulewright.program import code
from rulewright.program.code import op
from rulewright.program.model import Value, slug
from rulewright.syntax.tree import Node, Word

ANY_MANEUVER = "maneuver"


def maneuver_event(label: str) -> str:
    return f'"{slug(label)}"'


def chain_into(cx: Context, event: str, place: Place) -> frozenset[Node]:
    """The rules under way that matter to `event`."""
    chain = cx.chain and cx.chain & _reachable(cx.game, event)
    if chain and len(cx.game.compiled) > limits.CHAINED_RULES + len(cx.game.values) + len(cx.game.actions):
        hint = "Let fewer reactions call the action that they react to."
        raise error("limit", "These rules can set each other off in too many different orders.", place, hint)
    return chain


def _reachable(game: Game, start: str) -> frozenset[Node]:
    if start not in game.reachable_hooks:
        waiting, seen, hooks = [start], {start}, set()
        while waiting:
            event = waiting.pop()
            events = [event]
            if event == ANY_MANEUVER:
                events += [maneuver_event(each.label) for each in game.maneuvers]
                bodies = [statement for each in game.maneuvers for statement in each.body]
            else:
                bodies = [body for body in [game.actions[event].body] if isinstance(body, Node)]
            found = [part.node for each in events for part in game.hooks.get(each, [])]
            hooks.update(found)
            words = {
                part
                for body in bodies + found
                for node in body.walk()
                for part in node.parts
                if isinstance(part, Word)
            }
            called = {str(word) for word in words if word in game.actions} | (
                {ANY_MANEUVER} if "perform" in words else set()
            )
            waiting += called - seen
            seen |= called
        game.reachable_hooks[start] = frozenset(hooks)
    return game.reachable_hooks[start]


def hooked(
    cx: Context, event: str, parameters: list[Parameter], write: Callable[[code.Block], Value | None]
) -> Value | None:
    """`write` writes the thing itself. It is given a block that runs even if it is cancelled."""
    parts = [part for part in cx.game.hooks.get(event, []) if part.node not in cx.chain]
    timed = {
        timing: [part for part in parts if part.node.parts[0] == timing] for timing in ("before", "after")
    }
    cancelled = cx.variable("cancelled")
    cancels = [node for part in timed["before"] for node in part.node.walk() if node.form == "cancel"]
    going = op("not", cancelled) if cancels else 1
    with cx.setting(role="before", cancelled=cancelled):
        at_home(cx, event, parameters, timed["before"], lambda part: _fire(cx, part, going))
    # Rules that run afterwards see what it was given, whatever it then did with those names.
    given = (
        {
            name: Local(pinned(cx, local.value, parts[0].node.place))
            for name, local in cx.names.items()
            if local.value
        }
        if timed["after"]
        else {}
    )
    always = cx.placeholder()
    with cx.when(going):
        with cx.scope():
            result = write(always)
        if result and cancels and result.type.form in ("thing", "dice") and not result.type.optional:
            raise error(
                "misplaced",
                f"`{event}` must return {result.type}, so it cannot be cancelled.",
                cancels[0].place,
            )
        with cx.setting(role="after", names=given | ({"result": Local(result, True)} if result else {})):
            at_home(cx, event, parameters, timed["after"], lambda part: _fire(cx, part, 1))
    return result


def clauses(hook: Node, form: str) -> list[Node]:
    return [each for each in flattened(hook.parts[-1].parts) if each.form == form]


def _effects(hook: Node) -> list[Node]:
    effects: list[Node] = []
    for line in flattened(hook.parts[-1].parts):
        if line.form == "may" and any(
            each.form != "bare" or each.parts[0].form != "text" for each in effects
        ):
            hint = "Move it to the top of the rule, and put any test after `when`."
            raise error("misplaced", "A rule makes its offer before it does anything.", line.place, hint)
        effects += [line] if line.form not in ("may", "priority") else []
    return effects


def _fire(cx: Context, part: Part, going: code.Expr) -> None:
    condition, effects = part.node.parts[-2], _effects(part.node)
    label = Word.at(part.label, part.node.place)
    with ExitStack() as inside:
        inside.enter_context(cx.setting(chain=cx.chain | {part.node}))
        inside.enter_context(cx.when(going))
        inside.enter_context(only_when(cx, condition, label))
        payments: list[tuple[Value, Node]] = []
        for offer in clauses(part.node, "may"):
            who, cost = chooser_at(cx, offer.parts[0]), offer.parts[-1] if offer.parts[1:] else None
            barred = code.Variable("barred", cx.game.kinds["side"].shape, local=False)
            barred = cx.game.barred.setdefault(slug(label), barred)
            inside.enter_context(cx.when(op("not", code.Load(barred, side_of(cx, who).parts))))
            if cost:
                affordable = costs.affordable(cx, who, cost, payments)
                inside.enter_context(unless_unmet(cx, affordable, label, offer.place))
                payments.append((who, cost))
            inside.enter_context(cx.when(chosen(cx, who, label, YES_OR_NO, None, offer.place).expr))
        with cx.note("rule" if part.home is None else "hook", label, part.node.place):
            costs.pay(cx, payments)
            body_result(cx, effects, label)
