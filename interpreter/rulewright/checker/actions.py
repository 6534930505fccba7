"""Compiles actions and maneuvers, with the hooks and the durations that surround them."""

from __future__ import annotations

from contextlib import ExitStack

from rulewright.checker import costs
from rulewright.checker.collection import as_list, of_kind
from rulewright.checker.conditions import tick
from rulewright.checker.context import Context, Local
from rulewright.checker.game import Compiled, Game, Maneuver, Parameter, Routine
from rulewright.checker.homes import Roles
from rulewright.checker.hooks import ANY_MANEUVER, hooked, maneuver_event
from rulewright.checker.routines import body_result, called, compiled_once
from rulewright.checker.statements import only_when, unless_unmet
from rulewright.checker.storage import pinned
from rulewright.diagnostics import Place
from rulewright.program import code
from rulewright.program.model import Value, flag, slug, thing
from rulewright.syntax.tree import Node, Word


def _given(cx: Context, parameters: list[Parameter], place: Place) -> dict[str, Value]:
    return {
        str(each.name): pinned(cx, value, place)
        for each in parameters
        if (value := cx.names[each.name].value)
    }


def compiled_action(game: Game, action: Routine, chain: frozenset[Node], called_at: Place) -> Compiled:
    body, name = action.body, action.name
    assert isinstance(body, Node)

    def write(cx: Context) -> Value | None:
        cx.chain = chain
        given = _given(cx, action.parameters, name.place)
        first = next(iter(given.values()), None)
        with cx.note("action", name, name.place) as note:
            note.values, note.quiet = given, action.quiet
            tick(cx, name, "start", first, name.place)
            result = hooked(
                cx, name, action.parameters, lambda always: body_result(cx, body.parts, name, always)
            )
            tick(cx, name, "end", first, name.place)
        return result

    return compiled_once(game, ("action", name, chain), name, "action", action.parameters, write, called_at)


def maneuver_parameters(game: Game) -> list[Parameter]:
    kind = game.kinds["maneuver"]
    return [Parameter(Word.at("maneuver", kind.place), thing(kind)), *game.signature]


def _cases(cx: Context, rows: frozenset[int] | None = None) -> list[tuple[Maneuver, code.Block]]:
    switch = code.Switch(cx.compiled.arguments[0].expr, {})
    cx.emit(switch)
    return [
        (each, switch.cases.setdefault(each.row, []))
        for each in cx.game.maneuvers
        if rows is None or each.row in rows
    ]


def _might_become(game: Game, only: int, chain: frozenset[Node], is_nested: bool) -> set[int]:
    """The maneuvers that rules may swap this one for. Inside another, none that would perform yet more."""
    rows, named = set(), game.kinds["maneuver"].rows
    hooks = [part.node for part in game.hooks.get(ANY_MANEUVER, []) if part.node not in chain]
    for node in (node for hook in hooks if hook.parts[0] == "before" for node in hook.walk()):
        if node.form == "assign" and "maneuver" in (each.text for each in node.parts[0].parts):
            label = slug(node.parts[1].text)
            rows |= {named[label]} if label in named else {*named.values()}
        elif node.form == "chooses" and node.parts[1].parts[0] == "maneuver":
            rows |= {*named.values()}
    for maneuver in game.maneuvers if rows and is_nested else []:
        if any("perform" in node.parts for line in maneuver.body for node in line.walk()):
            rows.discard(maneuver.row)
    return rows | {only}


def compiled_perform(game: Game, only: int | None, chain: frozenset[Node], called_at: Place) -> Compiled:
    """With `only`, the one maneuver that is named outright, so that another may perform it."""
    parameters = maneuver_parameters(game)
    is_nested = any(isinstance(key, tuple) and key[0] == "perform" for key in game.compiling)
    rows = None if only is None else frozenset(_might_become(game, only, chain, is_nested))

    def perform(cx: Context, maneuver: Maneuver) -> None:
        label = maneuver.label
        event, cx.names["maneuver"] = maneuver_event(label), Local(cx.compiled.arguments[0])
        given, roles = _given(cx, game.signature, label.place), Roles(cx, maneuver)

        def effects(_: code.Block) -> None:
            # A rule may have put someone else in a role.
            if event in game.hooks:
                roles.leave()
                roles.take()
            body_result(cx, maneuver.body, label)

        with cx.note("maneuver", label, label.place) as note, cx.setting(role="maneuver"):
            note.values = given
            maneuver.performances.append((note.body, cx.compiled.arguments[1:]))
            roles.take()
            hooked(cx, event, parameters, effects)
            roles.leave()

    def write(cx: Context) -> None:
        def dispatch(_: code.Block) -> None:
            swapped: code.Expr = 0 if rows is None else 1
            for row in rows or []:
                swapped = cx.pinned(
                    code.op("and", swapped, code.op("!=", cx.compiled.arguments[0].expr, row))
                )
            message = "Inside one maneuver, a rule cannot swap another for one that performs yet more."
            cx.check(swapped, "cycle", message, called_at, "Leave such maneuvers out with `when`.")
            for maneuver, case in _cases(cx, rows):
                with game.report, cx.branch(case), cx.scope():
                    perform(cx, maneuver)

        cx.chain = chain
        hooked(cx, ANY_MANEUVER, parameters, dispatch)

    name = "perform" if only is None else game.maneuvers[only].label
    return compiled_once(game, ("perform", only, rows, chain), name, "action", parameters, write, called_at)


def compiled_legality(game: Game, called_at: Place) -> Compiled:
    def write(cx: Context) -> Value:
        legal = cx.variable("legal")
        for maneuver, case in _cases(cx):
            with game.report, cx.branch(case), cx.scope(), ExitStack() as met:
                for cost in maneuver.costs.values():
                    affordable = costs.affordable(cx, cx.compiled.arguments[1], cost)
                    met.enter_context(unless_unmet(cx, affordable, maneuver.label, cost.place))
                for requirement in maneuver.requirements.values():
                    met.enter_context(only_when(cx, requirement.parts[1], maneuver.label))
                cx.set(legal, 1)
        return flag(legal)

    return compiled_once(game, "legal", "legal", "value", maneuver_parameters(game), write, called_at)


def compiled_payment(game: Game, called_at: Place) -> Compiled:
    def write(cx: Context) -> None:
        for maneuver, case in _cases(cx):
            with game.report, cx.branch(case):
                costs.pay(cx, [(cx.compiled.arguments[1], cost) for cost in maneuver.costs.values()])

    return compiled_once(game, "pay_for", "pay_for", "action", maneuver_parameters(game), write, called_at)


def legal_maneuvers(cx: Context, arguments: list[Value], place: Place) -> Value:
    legality = compiled_legality(cx.game, place)

    def is_legal(maneuver: Value, _: object) -> code.Expr:
        found = called(cx, legality, [maneuver, *arguments], place)
        assert found
        return found.expr

    return as_list(of_kind(cx.game.kinds["maneuver"]).where(is_legal))
