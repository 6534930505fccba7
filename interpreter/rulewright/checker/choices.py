"""Choices. The rules list the options; a script or a person answers first, then the side's policy, then
the choice's own default, and failing all those the first option is taken."""

from __future__ import annotations

import itertools

from rulewright.checker.collection import Collection, Index, contains, members, snapshot
from rulewright.checker.context import STATEMENTS, Context, Local, handles
from rulewright.checker.guards import forget, proven
from rulewright.checker.queries import counted
from rulewright.checker.sources import Pick, filtered, new_pick, pick_best, pick_nth, picked, source_of
from rulewright.checker.storage import fitted, hand_outward, mismatch, pinned, store, truth
from rulewright.diagnostics import Place
from rulewright.dice.notation import Dice
from rulewright.program import code
from rulewright.program.code import NONE, Load, Variable, op
from rulewright.program.model import Value, flag, slug, stored, thing
from rulewright.syntax.tree import Node, Word

ANYTHING = "anything"


@handles(STATEMENTS, "chooses")
def _chooses(cx: Context, node: Node) -> None:
    who, source, default = node.parts
    name = source.parts[0]
    cx.changes_state(node)
    value = chosen(cx, chooser_at(cx, who), name, source_of(cx, source), default, node.place)
    forget(cx, name)
    answer, local = Local(value, True, name), cx.names.get(name)
    outer = local.value if local and local.assignable else None
    # As with `=`, a name that is already in use takes the answer.
    if outer and outer.type._replace(optional=False) == value.type._replace(optional=False):
        if outer.type.optional or not value.type.optional:
            store(cx, outer, value, node.place)
            cx.present |= set() if value.type.optional else {name}
            answer = cx.names[name]
        else:
            answer.hides = local
    cx.names[name] = answer
    hand_outward(cx, answer, node.place)


def chooser_at(cx: Context, node: Node) -> Value:
    chooser = cx.expr(node)
    if chooser.type not in (thing(cx.game.kinds["fighter"]), thing(cx.game.kinds["side"])):
        raise mismatch(node, chooser.type, "a fighter or a side")
    return pinned(cx, chooser, node.place)


def side_of(cx: Context, chooser: Value) -> Value:
    fighter = cx.game.kinds["fighter"]
    return stored(fighter.fields["side"], chooser) if chooser.type.kind is fighter else chooser


def chosen(
    cx: Context, chooser: Value, name: Word, options: Collection, default: Node | None, place: Place
) -> Value:
    offered = options
    options, favourite = _on_trial(cx, side_of(cx, chooser), offered)
    with cx.note("choice", name, place, who=chooser) as note, cx.scope(chooser=chooser):
        pick = new_pick(cx, options.type, name, place)
        ask = code.Ask(slug(name), chooser, [], cx.variable("answer", None), place)
        with (
            cx.never_rolling("The options of a choice cannot roll dice.", place, "Roll on the line before."),
            cx.branch(ask.options),
        ):
            listed = snapshot(cx, options, place)
            with members(cx, listed, place) as member:
                cx.tell("option", name, place, value=member.item)
        cx.emit(ask)
        with cx.when(op("!=", ask.answer, NONE)):
            pick_nth(cx, pick, listed, ask.answer, place)
        if favourite:
            with cx.when(op("and", op("not", pick.found), op("!=", favourite.expr, NONE))):
                cx.tell("urging", name, place, who=chooser, value=favourite)
                _take_if_offered(cx, pick, options, favourite, place)
                cx.tell("urged", name, place, value=flag(pick.found))
        wishes = [answers.get(slug(name)) or answers.get(ANYTHING, []) for answers in cx.game.policies]
        # Where each preference looks at every option, test them all just once.
        if all(map(_weighs_all, itertools.chain(*wishes, [default] if default else []))):
            options = snapshot(cx, options, place)
        policies = code.Switch(stored(cx.game.kinds["side"].fields["policy"], side_of(cx, chooser)).expr, {})
        cx.emit(policies)
        with cx.setting(role="policy"):
            for row, preferences in enumerate(wishes):
                for preference in preferences:
                    with cx.branch(policies.cases.setdefault(row, [])):
                        _prefer(cx, pick, options, name, preference)
            if default:
                _prefer(cx, pick, options, name, default)
        with cx.when(op("not", pick.found)):
            pick_best(cx, pick, options, name, None, place)
        note.values["value"] = pick.item
    return picked(cx, pick, offered, place)


def _weighs_all(preference: Node) -> bool:
    return isinstance(wish := preference.parts[0], Word) or wish.form == "order"


def _prefer(cx: Context, pick: Pick, options: Collection, name: Word, preference: Node) -> None:
    wish, among, condition = preference.parts
    place = preference.place
    with (
        cx.game.report,
        cx.when(op("not", pick.found)),
        cx.when(truth(cx, condition) if condition else 1),
        cx.scope(),
    ):
        cx.present |= proven(cx, condition, True) if condition else frozenset()
        options = filtered(cx, options, name, among)
        if isinstance(wish, Word):
            options = snapshot(cx, options, place)
            count, position = counted(cx, options, place, copies=False), cx.variable("position")
            with cx.when(op("<", 1, count)):
                drawn = cx.variable("drawn", None)
                cx.emit(code.Roll(drawn, Dice(1, range(1, 3)), {"sides": count}, place, pick=True))
                cx.set(position, op("-", drawn, 1))
            pick_nth(cx, pick, options, position, place)
        elif wish.form == "order":
            pick_best(cx, pick, options, name, wish, place)
        else:
            value = pinned(cx, cx.expr(wish, options.type), place)
            item = fitted(value._replace(type=value.type._replace(optional=False)), options.type, wish)
            _take_if_offered(cx, pick, options, item._replace(type=value.type), place)


def _take_if_offered(cx: Context, pick: Pick, options: Collection, item: Value, place: Place) -> None:
    with cx.when(contains(cx, options, item)):
        pick.take(cx, item, place)


def _on_trial(cx: Context, side: Value, options: Collection) -> tuple[Collection, Value | None]:
    kind = options.type.kind
    if kind is None or kind.role != "table":
        return options, None
    if kind not in cx.game.trials:
        sides = cx.game.kinds["side"].shape
        cx.game.trials[kind] = Variable("favourite", sides, False), Variable("withheld", kind.shape, False)
    favourites, withheld = cx.game.trials[kind]
    favourite = cx.pinned(op("-", Load(favourites, side.parts), 1))

    def allowed(item: Value, _: Index) -> code.Expr:
        return op("or", op("not", Load(withheld, item.parts)), op("==", item.expr, favourite))

    return options._replace(filters=(allowed, *options.filters)), Value(options.type, (favourite,))
