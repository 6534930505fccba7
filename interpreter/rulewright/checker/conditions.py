"""Conditions and their durations.

A timer counts the starts and ends of its action that are still to come, so `until end of next round`
needs no record of whether a round is under way: an even count waits for a start, an odd one for an end.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.checker.collection import members, of_kind
from rulewright.checker.context import STATEMENTS, Context, handles
from rulewright.checker.game import Condition, Game
from rulewright.checker.storage import pinned, typed, whole
from rulewright.diagnostics import Place, error
from rulewright.program.code import NONE, Expr, op
from rulewright.program.model import NUMBER, Field, Kind, Value, flag, plural, stored, text, thing
from rulewright.syntax.tree import Node, Word


def holds(condition: Condition, holder: Value) -> Expr:
    found = stored(condition.field, holder).expr
    for timer in condition.timers.values():
        found = op("or", found, op("<", 0, stored(timer, holder).expr))
    return op("and", found, op("!=", holder.expr, NONE)) if holder.type.optional else found


def _tick_point(game: Game, duration: Node) -> tuple[str, str]:
    edge, _, _, action = duration.parts
    spellings = {spelling: name for name in game.actions for spelling in (plural(name), name)}
    if action not in spellings:
        message = f"A duration ends with an action, and none is called `{action}`."
        if action in ("fight", "battle", "combat", "game"):
            raise game.unknown(action, message, [], hint="For the whole fight, leave the duration out.")
        raise game.unknown(action, message, game.actions, "actions")
    return str(edge), spellings[action]


def declare_timer(game: Game, becomes: Node) -> None:
    """Timers must all be known before any rule asks whether a condition holds."""
    _, name, duration = becomes.parts
    if duration and name in game.conditions:
        condition, point = game.conditions[name], _tick_point(game, duration)
        if point not in condition.timers:
            owner = condition.field.owner
            timer = Field(f"{name} until {point[0]} of {point[1]}", NUMBER, owner, duration.place)
            condition.timers[point] = owner.fields[timer.name] = timer
            timer.default = Word.at("0", duration.place)


def _condition(cx: Context, node: Node) -> tuple[Condition, Value]:
    holder, name = node.parts[:2]
    if name not in cx.game.conditions:
        hint = f"Declare it with `condition {name}`."
        if any(name in kind.fields for kind in cx.game.kinds.values()):
            value = "yes" if node.form == "becomes" else "no"
            hint = f"It is a stat, so write `{holder.text}.{name} = {value}`."
        raise cx.game.unknown(name, f"No condition is called `{name}`.", cx.game.conditions, hint=hint)
    cx.changes_state(node)
    condition = cx.game.conditions[name]
    return condition, pinned(cx, typed(cx, holder, thing(condition.field.owner)), node.place)


@handles(STATEMENTS, "becomes")
def _becomes(cx: Context, node: Node) -> None:
    condition, holder = _condition(cx, node)
    cx.game.written.add(condition.field)
    duration = node.parts[2]
    if duration is None:
        cx.set(stored(condition.field, holder).expr, 1)
    else:
        edge, upcoming, how_many, _ = duration.parts
        ticks = whole(cx, how_many) if how_many else 1
        if edge == "end":
            ticks = op("*", ticks, 2) if upcoming else 1
        elif not upcoming:
            raise error(
                "syntax", "That start has passed.", duration.place, "Write `until start of next ...`."
            )
        timer = stored(condition.timers[_tick_point(cx.game, duration)], holder).expr
        cx.set(timer, op("max", timer, ticks))
    lasting = text(duration.text if duration else "")
    cx.tell("condition", condition.field.name, node.place, owner=holder, value=flag(1), lasting=lasting)


@handles(STATEMENTS, "stops_being")
def _stops_being(cx: Context, node: Node) -> None:
    condition, holder = _condition(cx, node)
    with cx.when(holds(condition, holder)):
        cx.tell("condition", condition.field.name, node.place, owner=holder, value=flag(0))
    for field in (condition.field, *condition.timers.values()):
        cx.set(stored(field, holder).expr, 0)


@contextmanager
def _ticking_for(cx: Context, kind: Kind, first: Value | None, place: Place) -> Iterator[Value]:
    """An action that is a fighter's or a side's own, such as a turn, counts for them alone."""
    fighter, side = cx.game.kinds["fighter"], cx.game.kinds["side"]
    holders, whose = of_kind(kind), first.type.kind if first and first.type.form == "thing" else None
    if first and (whose, kind) == (side, fighter):
        holders = holders.where(
            lambda each, _: op("==", stored(fighter.fields["side"], each).expr, first.expr)
        )
    elif first and (whose is kind or (whose, kind) == (fighter, side)):
        with cx.when(op("!=", first.expr, NONE) if first.type.optional else 1):
            own = first._replace(type=first.type._replace(optional=False))
            yield own if whose is kind else stored(fighter.fields["side"], own)
        return
    with members(cx, holders, place) as member:
        yield member.item


def tick(cx: Context, action: str, moment: str, first: Value | None, place: Place) -> None:
    for condition in cx.game.conditions.values():
        for (edge, name), field in condition.timers.items():
            if name != action or (edge, moment) == ("start", "end"):
                continue
            with _ticking_for(cx, field.owner, first, place) as holder:
                timer = stored(field, holder).expr
                due = op("<", 0, timer)
                if edge == "end":
                    odd = op("-", timer, op("*", op("//", timer, 2), 2))
                    due = op("and", due, op("==", odd, int(moment == "end")))
                due = cx.pinned(due)
                cx.set(timer, op("-", timer, due))
                with cx.when(op("and", due, op("not", holds(condition, holder)))):
                    cx.tell("condition", condition.field.name, field.place, owner=holder, value=flag(0))
