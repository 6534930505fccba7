"""Compiles actions and maneuvers, with the hooks and the durations that surround them."""

from __future__ import annotations

from contextlib import ExitStack

from rulewright.checker import costs
from rulewright.checker.collection import as_list, of_kind
from rulewright.checker.conditions import tick
from rulewright.checker.context import Context
from rulewright.checker.game import Compiled, Game, Maneuver, Parameter, Routine
from rulewright.checker.hooks import ANY_MANEUVER, hooked, maneuver_event
from rulewright.checker.routines import body_result, called, compiled_once
from rulewright.checker.statements import only_when, unless_unmet
from rulewright.checker.storage import pinned
from rulewright.diagnostics import Place
from rulewright.program import code
from rulewright.program.model import Value, flag, thing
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


def _cases(cx: Context, only: int | None = None) -> list[tuple[Maneuver, code.Block]]:
    switch = code.Switch(cx.compiled.arguments[0].expr, {})
    cx.emit(switch)
    return [
        (each, switch.cases.setdefault(each.row, []))
        for each in cx.game.maneuvers
        if only in (None, each.row)
    ]


def compiled_perform(game: Game, only: int | None, chain: frozenset[Node], called_at: Place) -> Compiled:
    """With `only`, the one maneuver that is named outright, so that another may perform it."""
    parameters = maneuver_parameters(game)

    def perform(cx: Context, maneuver: Maneuver) -> None:
        label = maneuver.label
        given = _given(cx, game.signature, label.place)

        def flag_holders(taking_part: int) -> None:
            for name, flags in maneuver.flags.items():
                with cx.when(code.op("!=", given[name].expr, code.NONE) if given[name].type.optional else 1):
                    cx.set(code.Load(flags, given[name].parts), taking_part)

        with cx.note("maneuver", label, label.place) as note, cx.setting(role="maneuver"):
            note.values = given
            maneuver.performances.append((note.body, cx.compiled.arguments[1:]))
            flag_holders(1)
            hooked(cx, maneuver_event(label), parameters, lambda _: body_result(cx, maneuver.body, label))
            flag_holders(0)

    def write(cx: Context) -> None:
        def dispatch(_: code.Block) -> None:
            for maneuver, case in _cases(cx, only):
                with game.report, cx.branch(case), cx.scope():
                    perform(cx, maneuver)

        cx.chain = chain
        hooked(cx, ANY_MANEUVER, parameters, dispatch)

    name = "perform" if only is None else game.maneuvers[only].label
    return compiled_once(game, ("perform", only, chain), name, "action", parameters, write, called_at)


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
            for cost in maneuver.costs.values():
                with game.report, cx.branch(case):
                    costs.pay(cx, cx.compiled.arguments[1], cost)

    return compiled_once(game, "pay_for", "pay_for", "action", maneuver_parameters(game), write, called_at)


def legal_maneuvers(cx: Context, arguments: list[Value], place: Place) -> Value:
    legality = compiled_legality(cx.game, place)

    def is_legal(maneuver: Value, _: object) -> code.Expr:
        found = called(cx, legality, [maneuver, *arguments], place)
        assert found
        return found.expr

    return as_list(of_kind(cx.game.kinds["maneuver"]).where(is_legal))
