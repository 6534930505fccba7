"""Opposed rolls."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright import limits
from rulewright.checker.context import EXPRESSIONS, FUNCTIONS, Context, handles
from rulewright.checker.rolls import holds_dice
from rulewright.checker.storage import maybe_none, mismatch, noted, pinned, typed, whole
from rulewright.diagnostics import error
from rulewright.program import code
from rulewright.program.code import NONE, Expr, Variable, op
from rulewright.program.model import NUMBER, Type, Value, flag, number, stored, thing
from rulewright.syntax.tree import Node, Word

_KEPT = ("winner", "loser", "first_score", "second_score", "first_dice", "second_dice")
CONTEST_MEMBERS = (*_KEPT, "won_by", "tied")
_UNSEEN = -limits.LARGEST_NUMBER
_ARITHMETIC = ("min", "max", "clamp", "abs", "round_down", "round_up", "round_nearest")


def contest_member(contest: Value, name: str) -> Value:
    first, second = contest.parts[2:4]
    if name == "tied":
        return flag(op("==", first, second))
    if name == "won_by":
        return number(op("max", op("-", first, second), op("-", second, first)))
    part = contest.parts[_KEPT.index(name)]
    return Value(contest.type._replace(form="thing"), (part,)) if name in _KEPT[:2] else number(part)


@handles(EXPRESSIONS, "contest")
def _contest(cx: Context, node: Node, _: Type | None) -> Value:
    *arms, ties = node.parts
    label = cx.naming or "contest"
    with cx.setting(explaining=False, naming=""):
        first = pinned(cx, cx.expr(arms[0].parts[0]), node.place)
        if first.type.form != "thing" or first.type.kind is None:
            raise mismatch(arms[0].parts[0], first.type, "a fighter or a side")
        if first.type.optional:
            raise maybe_none(arms[0].parts[0])
        second = pinned(cx, typed(cx, arms[1].parts[0], first.type), node.place)
        scores, dice = [cx.variable("score") for _arm in arms], [cx.variable("dice") for _arm in arms]
        level = op("==", *scores)
        with cx.note("contest", label, node.place) as note:
            rolls: code.Block = cx.block
            if ties and not ties.parts:
                rolls = []
                cx.emit(code.Loop(rolls, level, [], Variable("pass"), None, ties.place))
            with cx.branch(rolls):
                for arm, who, score, natural in zip(arms, (first, second), scores, dice, strict=True):
                    with cx.game.report:
                        _roll_arm(cx, arm, who, score, natural)
            first_wins = op("<", scores[1], scores[0])
            if ties and ties.parts:
                first_wins = op(
                    "or", first_wins, op("and", level, _favoured(cx, ties.parts[0], first, second, level))
                )
            first_wins = cx.pinned(first_wins)
            places = [op("select", first_wins, a.expr, b.expr) for a, b in ((first, second), (second, first))]
            ranked = [cx.pinned(each if ties else op("select", level, NONE, each)) for each in places]
            contest = Value(Type("contest", first.type.kind, optional=not ties), (*ranked, *scores, *dice))
            note.values = {name: contest_member(contest, name) for name in ("winner", "loser", "won_by")}
    return contest


def _roll_arm(cx: Context, arm: Node, who: Value, score: Variable, natural: Variable) -> None:
    _, roll, target = arm.parts
    with cx.note("arm", "", arm.place, who=who) as note, cx.setting(subject=who, explaining=True):
        dice = _natural_dice(roll)
        cx.set(natural, 0 if dice else _UNSEEN)
        with cx.note("base", "roll", roll.place) as working, cx.rolls_watched() as watched:
            total = noted(cx, working, number(whole(cx, _tallying(roll, dice, natural)))).expr
        if target:
            if not watched.rolls:
                hint = "The dice come first, as in `3d6 under skill`."
                cx.game.report.warn("no-dice", "Nothing is rolled here.", roll.place, hint)
            with cx.note("base", "target", target.place) as working:
                total = op("-", noted(cx, working, number(whole(cx, target))).expr, total, place=arm.place)
        total = noted(cx, note, number(total)).expr
    cx.set(score, total)


def _dice_in(formula: Node, is_added: bool = True) -> Iterator[tuple[Node, bool]]:
    """Each roll that is written in a sum, apart from what is done with it, and whether it is added."""
    form, parts = formula.form, formula.parts
    if not holds_dice(formula):
        return
    if form == "call" and parts[0] in _ARITHMETIC:
        operands = [each.parts[1] for each in parts[1].parts]
        rolling = list(filter(holds_dice, operands))
        if all([*_dice_in(each)] == [(each, True)] for each in operands):
            yield formula, is_added
        # The better of two sums has no dice of its own.
        elif len(rolling) == 1:
            yield from _dice_in(rolling[0], is_added)
    elif form in ("arithmetic", "sign", "paren", "conditional", "pierced", "stopped"):
        for before, part in zip([None, *parts], parts, strict=False):
            if isinstance(part, Node) and not (form == "conditional" and part is parts[1]):
                yield from _dice_in(part, is_added != (before == "-"))
    elif form != "call" or parts[0] in FUNCTIONS:
        yield formula, is_added


def _natural_dice(formula: Node) -> list[Node]:
    """Dice that are taken off are a penalty, unless there are no others."""
    found = list(_dice_in(formula))
    return [node for node, is_added in found if is_added] or [node for node, _ in found]


def _tallying(formula: Node, dice: list[Node], natural: Variable) -> Node:
    """The same formula, in which each of `dice` also adds itself to `natural`."""
    if formula in dice:
        return Node("tallied", [formula, natural], formula.place)
    if not holds_dice(formula):
        return formula
    parts = [_tallying(each, dice, natural) if isinstance(each, Node) else each for each in formula.parts]
    return Node(formula.form, parts, formula.place)


@handles(EXPRESSIONS, "tallied")
def _tallied(cx: Context, node: Node, want: Type | None) -> Value:
    formula, natural = node.parts
    value = pinned(cx, cx.expr(formula, want), node.place)
    if value.type == NUMBER:
        cx.set(natural, op("+", natural, value.expr))
    return value


def natural_roll(cx: Context, contest: Value, name: Word) -> Value:
    dice = contest_member(contest, name)
    message = f"`{name}` needs dice that are written in that arm of the contest."
    cx.check(op("==", dice.expr, _UNSEEN), "dice", message, name.place, "Write the arm like `d20 + skill`.")
    return dice


def _favoured(cx: Context, node: Node, first: Value, second: Value, level: Expr) -> Expr:
    """Whether a tie goes to the first contestant. It may go to one of them, or to the side of one."""
    favourite = cx.expr(node, first.type)
    fighter, side = cx.game.kinds["fighter"], cx.game.kinds["side"]
    if favourite.type.kind is side and first.type == thing(fighter):
        first, second = (stored(fighter.fields["side"], each) for each in (first, second))
    elif favourite.type.kind is not first.type.kind or favourite.type.form != "thing":
        raise error(
            "type", f"A tie cannot go to {favourite.type}.", node.place, "Name a contestant, or a side."
        )
    stranger = op("and", op("!=", favourite.expr, first.expr), op("!=", favourite.expr, second.expr))
    message = "This tie goes to someone who is not in the contest."
    cx.check(op("and", level, stranger), "tie", message, node.place, "Name a contestant, or its side.")
    return op("==", favourite.expr, first.expr)
