"""Success tiers, and the check that spans of numbers leave no gap and do not overlap."""

from __future__ import annotations

import itertools
from typing import NamedTuple

from rulewright import limits
from rulewright.checker.context import STATEMENTS, Context, handles
from rulewright.checker.storage import noted, whole
from rulewright.diagnostics import Diagnostic, Place, Report, error, suggest
from rulewright.dice.notation import whole_number
from rulewright.program.code import Expr, op
from rulewright.program.model import number
from rulewright.syntax.tree import Node

OPEN = limits.LARGEST_NUMBER


class Span(NamedTuple):
    low: int
    high: int
    place: Place


def check_spans(spans: list[Span], noun: str, report: Report) -> None:
    if backwards := [span for span in spans if span.low > span.high]:
        for span in backwards:
            report.add(Diagnostic("gap", "This runs backwards.", span.place, "Put the lower number first."))
        return
    ordered = sorted(spans, key=lambda span: span[:2])
    for below, above in zip(itertools.accumulate(ordered, _further), ordered[1:], strict=False):
        if above.low <= below.high:
            message = f"Two {noun}s cover {min(above.high, below.high) if above.low == -OPEN else above.low}."
            report.add(
                Diagnostic("overlap", message, above.place, "Give it to one of them.", see_also=below.place)
            )
        elif above.low > below.high + 1:
            missing = f"{below.high + 1}" + (f" to {above.low - 1}" if above.low > below.high + 2 else "")
            report.add(
                Diagnostic("gap", f"No {noun} covers {missing}.", above.place, f"Widen a {noun}, or add one.")
            )


def _further(one: Span, other: Span) -> Span:
    return other if other.high > one.high else one


def span_of(node: Node) -> Span:
    ends = [whole_number(part.text.replace(" ", ""), part.place) for part in _whole_ends(node)]
    return Span(
        -OPEN if node.form == "or_less" else ends[0], OPEN if node.form == "or_more" else ends[-1], node.place
    )


def _whole_ends(node: Node) -> list[Node]:
    if "." in node.text:
        raise error(
            "type", "Tiers are marked with whole numbers.", node.place, "Round the figure that they go by."
        )
    return node.parts


def tier_label(tier: Node) -> str:
    return str(tier.parts[1] or tier.parts[0].text)


@handles(STATEMENTS, "tiers")
def _tiers(cx: Context, node: Node) -> None:
    measure, *tiers = node.parts
    spans = [span_of(tier.parts[0]) for tier in tiers]
    check_spans(spans, "tier", cx.game.report)
    level: Expr = 0
    with cx.game.report, cx.note("measure", measure.text, measure.place) as note, cx.setting(explaining=True):
        level = noted(cx, note, number(whole(cx, measure))).expr
    above: list[Node] | None = None
    for tier, span in zip(tiers, spans, strict=True):
        cx.game.tiers.append((level, *span))
        reached = op(
            "and",
            1 if span.low == -OPEN else op("<=", span.low, level),
            1 if span.high == OPEN else op("<=", level, span.high),
        )
        with cx.game.report, cx.when(reached), cx.scope():
            above = [
                each for statement in flattened(tier.parts[2].parts) for each in _expanded(statement, above)
            ]
            with cx.note("tier", tier_label(tier), tier.place, value=number(level)):
                cx.statements(above)


def flattened(statements: list[Node]) -> list[Node]:
    return [
        each
        for statement in statements
        for each in (statement.parts if statement.form == "line" else [statement])
    ]


def _expanded(statement: Node, above: list[Node] | None) -> list[Node]:
    if statement.form != "as_above":
        return [statement]
    if above is None:
        raise error(
            "misplaced", "There is no tier above this one.", statement.place, "Write out what happens."
        )
    for change in statement.parts[0].parts if statement.parts[0] else []:
        name, value = change.parts
        nodes = [node for each in above for node in each.walk()]
        named = [label for node in nodes if (label := _amount_named(node))]
        given = next((node for node in nodes if node.form == "assign" and _amount_named(node) == name), None)
        if name not in named:
            hint = (
                suggest(name or "", named)
                or "Name an amount in the tier above, as in `shock: 1`, and restate it here."
            )
            raise error(
                "unknown-name", f"The tier above has no `{name or value.text}` to change.", change.place, hint
            )
        above = [_restated(each, name, value, given) for each in above]
    return above


def _amount_named(node: Node) -> str | None:
    if node.form == "assign" and len(node.parts[0].parts) == 1:
        return str(node.parts[0].text)
    return node.parts[0] if node.form == "argument" else None


def _restated(node: Node, name: str, value: Node, given: Node | None) -> Node:
    """Once a line has `given` the name, those that work on from it, as in `amount = amount * 2`, stay."""
    if _amount_named(node) == name and (
        given in (None, node)
        or not any(each.form == "name" and each.text == name for each in node.parts[1].walk())
    ):
        return Node(
            node.form,
            [node.parts[0], Node("exprs", [value], value.place) if node.form == "assign" else value],
            node.place,
        )
    return Node(
        node.form,
        [_restated(part, name, value, given) if isinstance(part, Node) else part for part in node.parts],
        node.place,
    )
