"""What a maneuver or a reaction costs, and who pays."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.checker.choices import side_of
from rulewright.checker.context import Context
from rulewright.checker.storage import whole
from rulewright.program.code import Expr, op
from rulewright.program.model import NUMBER, Field, Value, number, plural, stored
from rulewright.syntax.tree import Node


def _purse(cx: Context, payer: Value, cost: Node) -> tuple[Field, Value]:
    """A stat of the payer or, failing that, of the payer's side."""
    name = cost.parts[1]
    known: list[str] = []
    for owner in (payer, side_of(cx, payer)):
        fields = owner.type.kind.fields if owner.type.kind else {}
        purses = {
            key: field
            for key, field in fields.items()
            if field.type == NUMBER and not (field.fixed or field.per)
        }
        for spelling in (name, plural(name)):
            if spelling in purses:
                return purses[spelling], owner
        known += purses
    raise cx.game.unknown(
        name, f"{str(payer.type).capitalize()} has no `{name}` to pay with.", known, "stats"
    )


def affordable(cx: Context, payer: Value, cost: Node, promised: Iterable[tuple[Value, Node]] = ()) -> Expr:
    """Besides what is already `promised`, by each payer, which may be from the same purse."""
    field, owner = _purse(cx, payer, cost)
    with cx.never_rolling(
        "A cost cannot roll dice.", cost.place, "Require the stat, and take the roll from it."
    ):
        needed = whole(cx, cost.parts[0])
    for other, earlier in promised:
        its_field, its_owner = _purse(cx, other, earlier)
        if its_field is field:
            needed = op(
                "+", needed, op("*", op("==", its_owner.expr, owner.expr), whole(cx, earlier.parts[0]))
            )
    return op("<=", needed, stored(field, owner).expr)


def pay(cx: Context, payments: list[tuple[Value, Node]]) -> None:
    """Each payer's cost, all worked out before any is paid."""
    amounts = [cx.pinned(whole(cx, cost.parts[0])) for _, cost in payments]
    for (payer, cost), amount in zip(payments, amounts, strict=True):
        field, owner = _purse(cx, payer, cost)
        purse = stored(field, owner).expr
        before = cx.pinned(purse)
        cx.set(purse, op("-", before, amount, place=cost.place))
        values = {"owner": owner, "before": number(before), "value": number(purse)}
        cx.tell("change", field.name, cost.place, **values).quiet = field.quiet
