"""Values, and the modifiers to them. Sums come first, then multipliers, then floors, then caps, so
the order in which modifiers are written never matters."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from rulewright.checker import numbers
from rulewright.checker.collection import members
from rulewright.checker.context import Context, Local
from rulewright.checker.game import Compiled, Game, Parameter, Part, Routine
from rulewright.checker.homes import at_home
from rulewright.checker.routines import body_result, compiled_once
from rulewright.checker.sources import source_of
from rulewright.checker.statements import only_when
from rulewright.checker.storage import allocate, copied, fitted, mismatch, noted, overwrite, truth, whole
from rulewright.diagnostics import Place, RulesError, error
from rulewright.program.code import op
from rulewright.program.model import FRACTION, NUMBER, Field, Value, number, stored, text, thing
from rulewright.syntax.tree import Node, Word

_STAGES = ("adds", "times", "at_least", "at_most")


def stat_routine(game: Game, field: Field) -> Routine | None:
    name = f"{field.owner.name}.{field.name}"
    if name not in game.modifiers:
        return None
    owner = Parameter(Word.at(field.owner.name, field.place), thing(field.owner))
    return Routine("value", Word.at(name, field.place), [owner], field)


def compiled_value(game: Game, routine: Routine, called_at: Place, share: str = "total") -> Compiled:
    """`share` is the `total`, its `base`, or the sum of its `bonuses` or of its `penalties`."""

    def write(cx: Context) -> Value:
        with cx.note("value", routine.name.rpartition(".")[2], routine.name.place) as note:
            note.values["value"] = worked_out(cx)
        if note.values["value"].type in (NUMBER, FRACTION):
            return note.values["value"]
        return note.values.pop("value")

    def worked_out(cx: Context) -> Value:
        parts = game.modifiers.get(routine.name, []) if routine.form != "result" else []
        try:
            with cx.scope():
                # Modifiers see what the value was given, whatever its lines then do with those names.
                if parts and isinstance(routine.body, Node) and routine.body.form == "block":
                    for each, given in zip(routine.parameters, cx.compiled.arguments, strict=True):
                        cx.names[each.name] = Local(copied(cx, given, each.name, each.name.place), True)
                base = _base(cx, routine)
        except RulesError:
            # Its modifiers are still checked.
            _modified(cx, routine, parts, Value(FRACTION, (0, 1)), share)
            raise
        if share == "base" or (share == "total" and not parts):
            return base
        if base.type not in (NUMBER, FRACTION):
            message = f"Only numbers can be modified, and `{routine.name}` is {base.type}."
            hint = "To change it, `replace` the value."
            raise error("type", message, parts[0].node.parts[1].place if parts else called_at, hint)
        return _modified(cx, routine, parts, base, share)

    key = routine.form, routine.name, share
    return compiled_once(game, key, routine.name, "value", routine.parameters, write, called_at)


def _base(cx: Context, routine: Routine) -> Value:
    body = routine.body
    if isinstance(body, Field):
        cx.compiled.secret = body if body.secret else None
        with cx.note("base", "base", body.place) as note:
            return noted(cx, note, stored(body, cx.compiled.arguments[0]))
    if body.form == "block":
        with cx.note("base", "base", routine.name.place) as note:
            result = body_result(cx, body.parts, routine.name)
            if result is None:
                hint = "End it with `return`, or write it on one line with `=`."
                raise error("no-result", f"`{routine.name}` returns nothing.", routine.name.place, hint)
            return noted(cx, note, result)
    if routine.form == "result":
        return result_of(cx, body)
    with cx.note("base", "", body.place) as note, cx.setting(explaining=True):
        value = cx.expr(body)
        if routine.form == "pool":
            value = fitted(value, NUMBER, body)
        return noted(cx, note, value) if value.type in (NUMBER, FRACTION) else value


def result_of(cx: Context, node: Node) -> Value:
    """A result may name its `none`, as in `survivor otherwise "draw"`."""
    if node.form == "otherwise" and node.parts[1].form == "text":
        value = cx.expr(node.parts[0])
        if value.type.form != "thing":
            raise mismatch(node.parts[0], value.type, "something that can be none")
        cx.compiled.none_is = str(node.parts[1].parts[0])
        return value
    with cx.note("working", cx.compiled.procedure.name, node.place) as note, cx.setting(explaining=True):
        value = cx.expr(node)
        return noted(cx, note, value) if value.type.form in ("number", "fraction", "flag", "thing") else value


def _modified(cx: Context, routine: Routine, parts: list[Part], base: Value, share: str) -> Value:
    place = routine.name.place
    total = copied(cx, base, "total", place) if share == "total" else allocate(cx, base.type, share, place)

    def add(amount: Value) -> None:
        if share != "total":
            amount = numbers.extreme(cx, "max" if share == "bonuses" else "min", amount, number(0), place)
        update(numbers.calculated(cx, "+", total, amount, place))

    def update(value: Value) -> None:
        overwrite(cx, total, Value(total.type, numbers.ratio(value)[: total.type.width]), place)

    effects: dict[str, Callable[[Value], None]] = {
        "adds": add,
        "times": lambda amount: update(numbers.calculated(cx, "*", total, amount, place)),
        "at_least": lambda amount: update(numbers.extreme(cx, "max", total, amount, place)),
        "at_most": lambda amount: update(numbers.extreme(cx, "min", total, amount, place)),
    }
    for stage in _STAGES if share == "total" else _STAGES[:1]:
        groups: dict[Word | None, list[Part]] = {}
        for part in parts:
            if part.node.parts[3].form == stage:
                groups.setdefault(part.node.parts[6], []).append(part)
        for group, grouped in groups.items():
            with cx.game.report:
                if group is None:
                    _apply(cx, routine, grouped, base, effects[stage])
                else:
                    add(_stacked(cx, routine, group, grouped, stage))
    return total


def _stacked(cx: Context, routine: Routine, group: Word, parts: list[Part], stage: str) -> Value:
    if group not in cx.game.stackings:
        hint = f"Declare it, as in `stacking {group}: best only`."
        raise cx.game.unknown(group, f"No stacking rule is called `{group}`.", cx.game.stackings, hint=hint)
    if stage != "adds":
        raise error("misplaced", "Only modifiers that add can stack.", group.place, "Leave out `stacks as`.")
    _, rule, condition = cx.game.stackings[group].parts
    plain, lone, found = cx.variable("sum"), cx.variable("lone"), cx.variable("found")

    def collect(amount: Value) -> None:
        cx.set(plain, op("+", plain, amount.expr, place=group.place))
        better = op("min" if rule.form == "worst_only" else "max", lone, amount.expr)
        cx.set(lone, op("select", found, better, amount.expr))
        cx.set(found, 1)

    _apply(cx, routine, parts, number(0), collect)
    result = cx.variable(group, plain)
    with cx.when(op("and", found, truth(cx, condition) if condition else 1)):
        if rule.parts:
            cx.set(result, op("max" if rule.form == "at_least" else "min", plain, whole(cx, rule.parts[0])))
        else:
            cx.set(result, lone)
        with cx.when(op("!=", result, plain)):
            cx.tell("modifier", f"{group}, {rule.text}", rule.place, value=number(op("-", result, plain)))
    return number(result)


def _apply(
    cx: Context, routine: Routine, parts: list[Part], base: Value, use: Callable[[Value], None]
) -> None:
    def write(part: Part) -> None:
        _, _, _, effect, source, condition, _ = part.node.parts
        with ExitStack() as inside:
            whose = {}
            if source:
                collection = source_of(cx, source)
                whose["item"] = inside.enter_context(members(cx, collection, source.place, singly=True)).item
                inside.enter_context(cx.scope(**{source.parts[0]: whose["item"]}))
            inside.enter_context(only_when(cx, condition, part.label))
            with cx.note("modifier", part.label, part.node.place, how=text(effect.form), **whose) as note:
                amount = _amount(cx, routine, effect.parts[0])
                fitted(amount, base.type, effect.parts[0])
                amount = noted(cx, note, amount)
            use(amount)

    at_home(cx, routine.name, routine.parameters, parts, write)


def _amount(cx: Context, routine: Routine, node: Node) -> Value:
    """In a pool's size, `+1d` is one more die. In a total it would be a roll, which is rarely meant."""
    dice = node.parts[1] if node.form == "sign" else node
    bare = dice.form == "dice" and dice.parts[1][-1] in "dD"
    if bare and routine.form != "pool":
        hint = f"To change how many dice roll, declare `pool {routine.name}`. To add a roll, give its sides."
        if isinstance(routine.body, Field):
            hint = "To change how many dice roll, modify a `pool`. To add a roll, give its sides."
        raise error(
            "dice-in-total", f"`{node.text}` counts dice, but `{routine.name}` is a total.", node.place, hint
        )
    if routine.form != "pool" or (not bare and not any(each.form == "dice" for each in node.walk())):
        return numbers.numeric(cx, node)
    how_many, word = dice.parts if bare else (None, Word.at("", node.place))
    if not bare or (how_many and word[:-1]):
        hint = "Write the whole change as dice, like `+1d` or `-(wounds)d`."
        raise error("dice-in-total", f"`{routine.name}` is a number of dice, not a total.", node.place, hint)
    value = number(whole(cx, how_many or Node("number", [Word.at(word[:-1], word.place)], word.place)))
    return numbers.negated(value) if node.form == "sign" and node.parts[0] == "-" else value
