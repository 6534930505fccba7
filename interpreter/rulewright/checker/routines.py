"""Compiles a routine into a procedure, once, and calls it."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from rulewright import limits
from rulewright.checker.budget import measured, too_many_calls
from rulewright.checker.context import Context, Local
from rulewright.checker.game import Compiled, Game, Parameter
from rulewright.checker.storage import allocate, copied, joined, pinned, refill, typed
from rulewright.diagnostics import Place, RulesError, error, nearest, suggest
from rulewright.program import code
from rulewright.program.code import Variable
from rulewright.program.model import Value
from rulewright.syntax.tree import Node, Word


def compiled_once(
    game: Game,
    key: Hashable,
    name: str,
    role: str,
    parameters: list[Parameter],
    write: Callable[[Context], Value | None],
    called_at: Place,
) -> Compiled:
    """`write` writes the body, with the parameters in reach, and gives the result."""
    if key in game.compiling:
        cycle = list(game.compiling.values())[list(game.compiling).index(key) :]
        path = " needs ".join(f"`{each}`" for each in [*cycle, name])
        hint = "Use `repeat` to do it again"
        hint += ", or `base(...)` for a stat before its modifiers." if role == "value" else "."
        raise error("cycle", f"This goes round in a circle: {path}.", called_at, hint)
    if key in game.compiled:
        return game.compiled[key]
    if len(game.compiling) >= limits.CALL_DEPTH:
        raise too_many_calls(called_at)
    compiled = Compiled(name)
    cx = Context(game, compiled, role)
    game.compiling[key] = name
    compiled.failed, compiled.is_value = True, role == "value"
    with game.report:
        for parameter in parameters:
            argument = allocate(cx, parameter.type, parameter.name, parameter.name.place, start=False)
            compiled.arguments.append(argument)
            cx.names[parameter.name] = Local(argument, assignable=True)
        result = write(cx)
        compiled.result = result and copied(cx, result, name, called_at)
        compiled.failed = False
    del game.compiling[key]
    compiled.procedure.parameters = _variables(compiled.arguments)
    compiled.procedure.results = _variables([compiled.result] if compiled.result else [])
    game.bulks[compiled.procedure] = measured(compiled.procedure.body, game.bulks, called_at)
    game.compiled[key] = compiled
    return compiled


def _variables(values: list[Value]) -> list[Variable]:
    return [part for value in values for part in value.parts if isinstance(part, Variable)]


def always_exits(statements: list[Node]) -> bool:
    last = statements[-1] if statements else None
    if last and last.form == "if_" and last.parts[2]:
        _, then, otherwise = last.parts
        return always_exits(then.parts) and always_exits(
            [otherwise] if otherwise.form == "if_" else otherwise.parts
        )
    if last and last.form == "line":
        return always_exits(last.parts)
    if last and last.form == "tiers":
        spans = {tier.parts[0].form for tier in last.parts[1:]}
        return {"or_more", "or_less"} <= spans and all(
            always_exits(tier.parts[2].parts) for tier in last.parts[1:]
        )
    return last is not None and last.form in ("stop", "cancel", "return_")


def body_result(
    cx: Context, statements: list[Node], name: Word, before: code.Block | None = None
) -> Value | None:
    """Writes a body that `stop` and `return` leave, and gives what it returns."""
    before = cx.placeholder() if before is None else before
    with cx.setting(done=cx.variable("done"), returns=[], exits=0):
        cx.statements(statements)
        if not any(node.form == "return_" for each in statements for node in each.walk()):
            return None
        if not cx.returns:
            raise RulesError([])
        if not always_exits(statements) or any(
            node.form == "stop" for each in statements for node in each.walk()
        ):
            hint = "End every path through it with a `return`."
            raise error("no-result", f"`{name}` can finish without returning anything.", name.place, hint)
        return joined(cx, before, cx.returns, name)


def bound_arguments(
    cx: Context, name: Word, parameters: list[Parameter], arguments: list[Node], given: tuple[Value, ...] = ()
) -> list[Value]:
    """`given` are leading arguments that are already worked out."""
    names = [parameter.name for parameter in parameters]
    usage = f"It is written `{name}({', '.join(names)})`."
    values = dict(zip(names, given, strict=False))
    failed = False
    for position, argument in enumerate(arguments, len(given)):
        label, expression = argument.parts
        if label is None and position >= len(names):
            raise error(
                "arguments",
                f"`{name}` takes only {len(names)} value{'s' * (len(names) != 1)}.",
                argument.place,
                usage,
            )
        label = names[position] if label is None else label
        if label not in names:
            raise error(
                "arguments", f"`{name}` takes no `{label}`.", label.place, suggest(label, names) or usage
            )
        if label in values:
            raise error("arguments", f"`{label}` is given twice.", argument.place, usage)
        with cx.game.report, cx.setting(naming=""):
            values[label] = pinned(
                cx, typed(cx, expression, parameters[names.index(label)].type), argument.place
            )
        failed |= label not in values
    if failed:
        raise RulesError([])
    for parameter in parameters:
        if parameter.name not in values:
            if parameter.default is None:
                # A misspelt parameter no longer hides the value that it was named after.
                near = nearest(name, cx.names)
                likeness = cx.game.declarations.lone_likeness(name, []) if near and near != name else None
                raise error(
                    "arguments", f"`{name}` also needs `{parameter.name}`.", name.place, usage, likeness
                )
            with cx.setting(names={str(key): Local(value) for key, value in values.items()}, subject=None):
                values[parameter.name] = typed(cx, parameter.default, parameter.type)
    return [values[each] for each in names]


def called(cx: Context, compiled: Compiled, arguments: list[Value], place: Place) -> Value | None:
    if compiled.failed:
        raise RulesError([])
    if cx.role == "policy" and (compiled.rolls or compiled.secret):
        what = f"reads `{compiled.secret.name}`, which is secret" if compiled.secret else "rolls dice"
        raise error("misplaced", f"A policy cannot use `{compiled.procedure.name}`: it {what}.", place)
    cx.compiled.rolls |= compiled.rolls
    cx.compiled.secret = cx.compiled.secret or compiled.secret
    for parameter, argument in zip(compiled.arguments, arguments, strict=True):
        refill(cx, parameter, argument, place)
    cx.emit(code.Call(compiled.procedure, compiled.is_value and not (compiled.rolls or cx.in_term)))
    return compiled.result and copied(cx, compiled.result, compiled.procedure.name, place)


def argument_nodes(arguments: Node | None) -> list[Node]:
    return arguments.parts if arguments else []
