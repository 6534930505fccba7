"""Dice expressions on their own, such as `4d6kh3`."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rulewright.api.playing.running import Runnable
from rulewright.api.telling.results import Fight, Odds
from rulewright.checker.rules import check_rules
from rulewright.checker.scenario import lone_formula
from rulewright.diagnostics import Report, RulesError, Source, UsageError, misuse
from rulewright.dice.notation import read_dice
from rulewright.syntax.parser import parse_expression
from rulewright.syntax.tree import Node

_HOW = "Write dice like `3d6`, `d20+5` or `4d6kh3`."
_COMPARISONS = {
    ">=": "at least",
    "<=": "at most",
    ">": "more than",
    "<": "less than",
    "==": "exactly",
    "!=": "other than",
}


class Expression(Runnable):
    def __init__(self, text: str, die: Sequence[int] | None) -> None:
        self._recipe = text, die
        if not isinstance(text, str):
            raise misuse(f"Dice are written as text, not as {text!r}.", _HOW)
        if not text.strip():
            raise misuse("There are no dice here.", _HOW)
        try:
            formula = parse_expression(Source("dice", text.strip()).whole(), counting=True)
            super().__init__(lone_formula(check_rules([], [], die, Report()), formula))
        except RulesError as problem:
            # Past a limit the request was understood. Anything else is a slip in how it was typed.
            hit_a_limit = problem.diagnostics[0].code in ("limit", "endless-dice", "division-by-zero")
            first = problem.diagnostics[0]
            if "ruleset.yaml" in first.hint:
                first = replace(first, hint=f"{first.hint[:-1]}, and name it with `--ruleset`.")
            raise (
                problem
                if hit_a_limit
                else UsageError(
                    [replace(first, hint=_HOW if first.code == "unknown-name" else first.hint or _HOW)]
                )
            ) from None
        self.reading = _in_words(formula, die)
        if formula.form == "dice" and (counted := re.fullmatch(r"(\d*[dD]\d+)([<>]=?\d+)", formula.text)):
            self.reading += f". To test their total instead, write ({counted[1]}){counted[2]}"

    def __reduce__(self) -> tuple[object, ...]:
        return Expression, self._recipe


def _in_words(node: Node, die: Sequence[int] | None, outermost: bool = True) -> str:
    if node.form == "dice" and node.parts[0] is None:
        words = read_dice(node.parts[1], node.place, die).in_words()
        return words if outermost else f"({words})"
    if node.form == "compare":
        left, right = (_in_words(node.parts[at], die, False) for at in (0, 2))
        return f"whether the total of {left} is {_COMPARISONS[node.parts[1]]} {right}"
    if node.form == "dice_group":
        totals = "; ".join(_in_words(each, die) for each in node.parts[0].parts)
        kept = read_dice(f"d6{node.parts[1]}", node.place, None).in_words().split(", ")[1]
        return f"of the totals ({totals}), {kept}"
    pieces, position, source = [], node.place.start, node.place.source.text
    for part in (each for each in node.parts if isinstance(each, Node)):
        pieces += [source[position : part.place.start], _in_words(part, die, False)]
        position = part.place.end
    return (" " if node.form == "arithmetic" else "").join(
        filter(
            None,
            map(
                str.strip if node.form == "arithmetic" else str, [*pieces, source[position : node.place.end]]
            ),
        )
    )


@functools.lru_cache(maxsize=256)
def expression(text: str, ruleset: str | None = None) -> Expression:
    if ruleset is None:
        return Expression(text, None)
    from rulewright.api.loading import rulesets

    return Expression(text, rulesets.ruleset(ruleset).game.die)


def roll(
    dice: str,
    seed: int | None = None,
    forced: str | Iterable[int | str] | None = None,
    ruleset: str | None = None,
) -> Fight:
    """Rolls a dice expression. `ruleset` lends its die to `3d`."""
    rolled = expression(dice, ruleset)
    return rolled.replay(seed) if forced is None else rolled.run(seed, forced)


def odds(dice: str, fractions: bool = False, ruleset: str | None = None, **how: Any) -> Odds:
    """The odds of a dice expression. `how` is as for `Scenario.odds`."""
    return expression(dice, ruleset).odds(fractions, **how)
