"""Applies modifiers and hooks. One that is written inside a maneuver or a condition applies only there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulewright.checker.collection import members, of_kind
from rulewright.checker.conditions import holds
from rulewright.checker.context import Context
from rulewright.checker.game import Condition, Maneuver, Parameter, Part
from rulewright.diagnostics import error
from rulewright.program import code
from rulewright.program.code import NONE, op
from rulewright.program.model import Field, Kind, Value, member_at, stored


class Roles:
    """Flags those who take part in a maneuver, for its parts that go by a holder."""

    def __init__(self, cx: Context, maneuver: Maneuver) -> None:
        self.cx = cx
        # With who has the role, and whether they had it already: a rule can perform it inside itself.
        self._flagged = [
            (*each, cx.variable("holder"), cx.variable("had")) for each in maneuver.flags.items()
        ]

    def take(self) -> None:
        cx = self.cx
        for name, flags, holder, had in self._flagged:
            value = cx.names[name].value
            assert value
            cx.set(holder, value.expr)
            with cx.when(op("!=", holder, NONE)):
                cx.set(had, code.element(flags, (holder,)))
                cx.set(code.element(flags, (holder,)), 1)

    def leave(self) -> None:
        for _, flags, holder, had in self._flagged:
            with self.cx.when(op("!=", holder, NONE)):
                self.cx.set(code.element(flags, (holder,)), had)


def at_home(
    cx: Context, name: str, parameters: list[Parameter], parts: list[Part], write: Callable[[Part], None]
) -> None:
    """Maneuvers' own parts go first, in one switch, so that hundreds of maneuvers cost no more than one."""
    switch = None
    for part in sorted(parts, key=lambda part: not isinstance(part.home, Maneuver)):
        with cx.game.report, cx.scope():
            if isinstance(part.home, Maneuver) and part.holder and part.holder.type.kind:
                who = _subject(cx, name, parameters, part.holder.type.kind, part)
                flagged = code.Load(part.home.flags[part.holder.name], who.parts)
                test = code.If(op("and", op("!=", who.expr, NONE), flagged), [], [])
                part.home.flag_tests[test] = part, who.expr
                cx.emit(test)
                with cx.branch(test.then):
                    write(part)
            elif isinstance(part.home, Maneuver):
                if switch is None:
                    switch = code.Switch(
                        _subject(cx, name, parameters, cx.game.kinds["maneuver"], part).expr, {}
                    )
                    cx.emit(switch)
                with cx.branch(switch.cases.setdefault(part.home.row, [])):
                    write(part)
            elif isinstance(part.home, Condition):
                with (
                    _holders(cx, name, parameters, part.home, part) as holder,
                    cx.when(holds(part.home, holder)),
                ):
                    write(part)
            else:
                write(part)


@contextmanager
def _holders(
    cx: Context, name: str, parameters: list[Parameter], condition: Condition, part: Part
) -> Iterator[Value]:
    """A hook on an action that is told of nobody, such as the round, runs for everyone in turn."""
    kind = condition.field.owner
    if part.node.form == "modifier" or kind.role == "single" or is_told_of(parameters, kind):
        yield _subject(cx, name, parameters, kind, part)
        return
    with members(cx, of_kind(kind), part.node.place) as member, cx.scope(**{kind.name: member.item}):
        yield member.item


def is_told_of(parameters: list[Parameter], kind: Kind) -> bool:
    kinds = [each.type.kind for each in parameters if each.type.form == "thing" and each.type.kind]
    return any(each is kind or _field_for(each, kind) for each in kinds)


def _field_for(owner: Kind, kind: Kind) -> Field | None:
    """A record's field, the maneuver that something holds, or a fighter's side. But not a side's leader."""
    fields = [each for each in owner.fields.values() if each.type.form == "thing" and not each.per]
    tells = kind.name == "maneuver" or owner.role == "record"
    return next((each for each in fields if each.type.kind is kind and (tells or each.fixed)), None)


def _subject(cx: Context, name: str, parameters: list[Parameter], kind: Kind, part: Part) -> Value:
    """The first parameter of that kind or, failing that, the first such field of a parameter."""
    if kind.role == "single":
        return member_at(kind, ())
    arguments = [local.value for each in parameters if (local := cx.names[each.name]).value]
    things = [each for each in arguments if each.type.form == "thing" and each.type.kind]
    for argument in things:
        if argument.type.kind is kind:
            return argument
    for argument in things:
        assert argument.type.kind
        if field := _field_for(argument.type.kind, kind):
            found = stored(field, argument).expr
            if argument.type.optional:
                found = op("select", op("==", argument.expr, NONE), NONE, found)
            return Value(
                field.type._replace(optional=field.type.optional or argument.type.optional), (found,)
            )
    hint = f"Give `{name}` a {kind.name} among its parameters."
    raise error(
        "misplaced", f"`{name}` is not told which {kind.name} it is for.", part.node.parts[1].place, hint
    )
