"""Naming values and changing stats."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.checker import numbers
from rulewright.checker.calls import action_result
from rulewright.checker.context import STATEMENTS, Context, Local, handles
from rulewright.checker.guards import forget, path
from rulewright.checker.kinds import type_of
from rulewright.checker.names import indexed_field, member_of
from rulewright.checker.pools import combined_pools
from rulewright.checker.rolls import holds_dice
from rulewright.checker.storage import (
    allocate,
    copied,
    fitted,
    hand_outward,
    noted,
    overwrite,
    pinned,
    store,
    typed,
)
from rulewright.diagnostics import Place, RulesError, error
from rulewright.program.model import Field, Type, Value, address, array_at, stored, thing
from rulewright.syntax.tree import Node, Word

_STARTS_AN_EXPRESSION = ("yes", "no", "none", "not", "new", "contest")


class Target(NamedTuple):
    """Somewhere to put a value: a local, or a field of `owner`."""

    value: Value
    name: str
    field: Field | None = None
    owner: Value | None = None
    per: Value | None = None


def target_of(cx: Context, node: Node) -> Target:
    if node.form == "name" and node.parts[0] in cx.names:
        local = cx.names[node.parts[0]]
        if local.value is None:
            raise RulesError([])
        if not local.assignable:
            raise error(
                "read-only", f"`{node.text}` cannot be changed here.", node.place, "Pick another name."
            )
        return Target(local.value, node.text)
    found: tuple[Field, Value, Value | None] | None = (
        indexed_field(cx, node) if node.form == "index" else None
    )
    if node.form == "member":
        owner, name = cx.expr(node.parts[0]), node.parts[1]
        kind = owner.type.kind if owner.type.form == "thing" else None
        if kind and name in kind.fields and not kind.fields[name].per and not owner.type.optional:
            found = kind.fields[name], owner, None
        else:
            member_of(cx, owner, name, node.parts[0])
    if found is None:
        cx.expr(node)
        hint = "Only stats, and names given with `=`, can change. To alter a value, write a modifier."
        raise error("read-only", f"`{node.text}` is worked out, not kept.", node.place, hint)
    return field_target(cx, node, *found)


def field_target(cx: Context, node: Node, field: Field, owner: Value, per: Value | None = None) -> Target:
    cx.changes_state(node)
    if field.fixed:
        hint = "Keep what changes in play as a stat of a fighter, a side or the fight."
        raise error(
            "read-only", f"The `{field.name}` of {thing(field.owner)} never changes.", node.place, hint
        )
    if field.name in cx.game.conditions and cx.game.conditions[field.name].field is field:
        hint = f"Write `becomes {field.name}` or `stops being {field.name}`."
        raise error("read-only", f"`{field.name}` is a condition.", node.place, hint)
    owner, per = pinned(cx, owner, node.place), per and pinned(cx, per, node.place)
    return Target(stored(field, owner, per), field.name, field, owner, per)


def change(cx: Context, target: Target, value: Value, place: Place) -> None:
    if target.field is None or target.owner is None:
        overwrite(cx, target.value, value, place)
        return
    with cx.note("change", target.name, place, owner=target.owner) as note:
        note.quiet = target.field.quiet
        note.values["before"] = pinned(cx, target.value, place)
        note.values.update({"per": target.per} if target.per else {})
        value = noted(cx, note, pinned(cx, value, place))
    overwrite(cx, target.value, value, place)


def _worked_out(
    cx: Context, name: str, node: Node, want: Type | None, field: Field | None = None, kind: str = "working"
) -> Value:
    if (result := action_result(cx, node)) is not None:
        return result
    if node.form in ("contest", "new"):
        with cx.setting(naming=name):
            return cx.expr(node, want)
    with cx.note("penetration" if node.form in ("pierced", "stopped") else kind, name, node.place) as note:
        note.quiet = bool(field and field.quiet)
        if (
            kind == "working"
            and name in cx.names
            and (before := cx.names[name].value)
            and not before.type.elements
        ):
            note.values["before"] = pinned(cx, before, node.place)
        with cx.setting(explaining=True):
            value = typed(cx, node, want) if want and want.form == "dice" else cx.expr(node, want)
        return noted(cx, note, pinned(cx, value, node.place))


def define(cx: Context, name: Word, value: Value, formula: Node) -> None:
    if name in _STARTS_AN_EXPRESSION or name in ("fight", "option"):
        raise error("reserved", f"`{name}` already means something.", name.place, "Pick another name.")
    # A name may be given only so that the trace shows a roll, or a record, by it.
    if not holds_dice(formula) and not any(each.form in ("contest", "new") for each in formula.walk()):
        nearby = [*cx.names, *(cx.game.kinds["maneuver"].fields if cx.role == "maneuver" else [])]
        cx.game.given.setdefault(name.place, (_stat_meant(cx, name), nearby))
    cx.names[name] = Local(copied(cx, value, name, name.place), True, name)
    forget(cx, name)


def _stat_meant(cx: Context, name: Word) -> str:
    """`hp = 3` makes a new name, where its writer may have meant `fighter.hp = 3`."""
    kinds = {each: local.value.type.kind for each, local in cx.names.items() if local.value}
    for owner, kind in (*kinds.items(), ("fight", cx.game.kinds["fight"])):
        if kind and name in kind.fields and not kind.fields[name].fixed:
            return f"To change the stat, write `{owner}.{name} = ...`."
    return ""


@handles(STATEMENTS, "assign")
def _assign(cx: Context, node: Node) -> None:
    lefts, rights = (part.parts for part in node.parts)
    if len(lefts) != len(rights):
        raise error(
            "arguments",
            f"{len(lefts)} names cannot share {len(rights)} values.",
            node.place,
            "Give each name one value.",
        )
    targets = [
        None if left.form == "name" and left.parts[0] not in cx.names else target_of(cx, left)
        for left in lefts
    ]
    values = []
    for left, target, right in zip(lefts, targets, rights, strict=True):
        if target is None:
            values.append(_worked_out(cx, left.text, right, None))
            continue
        # The trace puts a lone replacement on one line with its formula.
        kind = "replacement" if target.field and len(lefts) == 1 else "working"
        with cx.setting(restating=frozenset(map(path, lefts))):
            values.append(_worked_out(cx, target.name, right, target.value.type, target.field, kind))
    for left, target, right, value in zip(lefts, targets, rights, values, strict=True):
        if target is None:
            define(cx, left.parts[0], value, right)
            continue
        change(cx, target, fitted(value, target.value.type, right), node.place)
        if target.field is None:
            hand_outward(cx, cx.names[target.name], node.place)
        forget(cx, path(left))
        known = {path(left)}
        cx.present = (
            cx.present - known if value.type.optional or value.type.form == "none" else cx.present | known
        )


@handles(STATEMENTS, "declare")
def _declare(cx: Context, node: Node) -> None:
    name, written, right = node.parts
    type = type_of(cx.game, written)
    if name in cx.names:
        raise error(
            "duplicate", f"`{name}` already has a value.", name.place, "Leave out the type to change it."
        )
    value = fitted(_worked_out(cx, name, right, type), type, right)
    if type.elements:
        wide = allocate(cx, type, name, name.place)
        store(cx, wide, value, name.place)
        value = wide
    define(cx, name, value, right)


@handles(STATEMENTS, "adjust")
def _adjust(cx: Context, node: Node) -> None:
    left, sign, right = node.parts
    target = target_of(cx, left)
    type = target.value.type
    if type.form == "list" and type.kind:
        item = typed(cx, right, thing(type.kind))
        value = copied(cx, target.value, target.name, node.place)
        cx.set(array_at(value, address(item)), int(sign == "+="))
    elif type.form in ("pool", "sets"):
        value = fitted(combined_pools(cx, sign[0], target.value, right), type, right)
    else:
        amount = numbers.as_numeric(_worked_out(cx, target.name, right, type, target.field, "amount"), right)
        value = numbers.calculated(cx, sign[0], numbers.as_numeric(target.value, left), amount, node.place)
        value = fitted(value, type, right)
    if target.field is None:
        with cx.note("running", target.name, node.place) as note:
            value = noted(cx, note, pinned(cx, value, node.place))
    change(cx, target, value, node.place)
