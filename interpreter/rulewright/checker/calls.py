"""Calls: to a value, to an action, or to one of the built-in functions."""

from __future__ import annotations

from rulewright.checker import actions
from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, STATEMENTS, Context, handles
from rulewright.checker.guards import narrowed
from rulewright.checker.hooks import ANY_MANEUVER, chain_into
from rulewright.checker.names import value_called
from rulewright.checker.routines import argument_nodes, bound_arguments, called
from rulewright.checker.storage import term
from rulewright.diagnostics import error, suggest
from rulewright.program.model import Type, Value
from rulewright.syntax.tree import Node, Word

BUILT_IN_ACTIONS = ("perform", "pay_for")
# The trace shows these as written, with the numbers inside them spelled out.
_TRANSPARENT = ("min", "max", "clamp", "abs", "remainder", "round_down", "round_up", "round_nearest")
_OTHER_SPELLINGS = {
    "floor": "round_down",
    "ceil": "round_up",
    "round": "round_nearest",
    "len": "count",
    "mean": "average",
    "reroll": "dice - unwanted + pool((unwanted.size)d6)",
    "draw": "random(card in deck)",
    "shuffle": "random(card in deck)",
}


@handles(EXPRESSIONS, "call")
def _call(cx: Context, node: Node, _: Type | None) -> Value:
    name, arguments, game = node.parts[0], argument_nodes(node.parts[1]), cx.game
    if name in game.values:
        return narrowed(
            cx, node, term(cx, node, name, lambda: value_called(cx, game.values[name], name, arguments))
        )
    if name == "legal":
        return actions.legal_maneuvers(cx, bound_arguments(cx, name, game.signature, arguments), node.place)
    if name in game.actions or name in BUILT_IN_ACTIONS:
        hint = f"Give it a line of its own, as in `outcome = {node.text}`."
        raise error(
            "misplaced", f"`{name}` is an action, so it cannot happen inside a formula.", name.place, hint
        )
    if name not in FUNCTIONS:
        known = (
            []
            if name in _OTHER_SPELLINGS
            else [*game.values, *game.actions, *FUNCTIONS, *BUILT_IN_ACTIONS, "legal"]
        )
        hint = f"Write `{_OTHER_SPELLINGS[name]}`." if name in _OTHER_SPELLINGS else ""
        raise game.unknown(name, f"No action or value is called `{name}`.", known, hint=hint)
    for argument in arguments:
        if argument.parts[0]:
            raise error("arguments", f"`{name}` takes its values in order, without names.", argument.place)
    plain, given = Node("call", [name, None], node.place), [argument.parts[1] for argument in arguments]
    if name in _TRANSPARENT:
        return FUNCTIONS[name](cx, plain, given)
    label = (
        given[0].text.rpartition(".")[2]
        if name == "roll" and given
        else "dice"
        if name in ("pool", "d", "successes")
        else name
    )
    return term(cx, node, label, lambda: FUNCTIONS[name](cx, plain, given))


def _action_call(cx: Context, node: Node) -> tuple[Word, list[Node]] | None:
    callee = (node.parts[0], argument_nodes(node.parts[1])) if node.form == "call" else None
    if node.form == "name" and node.parts[0] not in cx.names:
        callee = node.parts[0], []
    return callee if callee and (callee[0] in cx.game.actions or callee[0] in BUILT_IN_ACTIONS) else None


def _act(cx: Context, node: Node, name: Word, arguments: list[Node]) -> Value | None:
    game = cx.game
    cx.changes_state(node)
    if name in game.actions:
        values = bound_arguments(cx, name, game.actions[name].parameters, arguments)
        compiled = actions.compiled_action(
            game, game.actions[name], chain_into(cx, name, node.place), name.place
        )
        return called(cx, compiled, values, node.place)
    values = bound_arguments(cx, name, actions.maneuver_parameters(game), arguments)
    if name == "pay_for":
        return called(cx, actions.compiled_payment(game, name.place), values, node.place)
    only = values[0].expr if isinstance(values[0].expr, int) else None
    chain = chain_into(cx, ANY_MANEUVER, node.place)
    return called(cx, actions.compiled_perform(game, only, chain, name.place), values, node.place)


def action_result(cx: Context, node: Node) -> Value | None:
    """If the node calls an action, does so and gives what it returns."""
    callee = _action_call(cx, node) if node.form != "name" else None
    if callee is None:
        return None
    result = _act(cx, node, *callee)
    if result is None:
        raise error("no-result", f"`{callee[0]}` returns nothing.", node.place, "End it with `return`.")
    return result


@handles(STATEMENTS, "bare")
def _bare(cx: Context, node: Node) -> None:
    expression = node.parts[0]
    if callee := _action_call(cx, expression):
        _act(cx, node, *callee)
    elif expression.form != "text":
        if expression.form == "name" and (
            hint := suggest(expression.text, [*cx.game.actions, "stop", "cancel"])
        ):
            raise cx.game.unknown(
                expression.parts[0], f"No action is called `{expression.text}`.", [], hint=hint
            )
        cx.expr(expression)
        if expression.form != "new":
            message = "This works something out and then does nothing with it."
            raise error("no-effect", message, node.place, _effect_meant(cx, expression))


def _effect_meant(cx: Context, expression: Node) -> str:
    if expression.form not in ("is_", "arithmetic"):
        return "Give it a name with `=`."
    left, sign, right = expression.parts
    if expression.form == "arithmetic":
        return f"Write `{left.text} {sign}= {right.text}`." if sign in "+-" else "Give it a name with `=`."
    if right.text in cx.game.conditions:
        return f"Write `{left.text} {'stops being' if sign else 'becomes'} {right.text}`."
    return "`is` only asks. To change something, write `=`."
