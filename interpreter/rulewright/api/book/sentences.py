"""Statements, as the lines of a rulebook."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.api.book.calls import FOLLOW
from rulewright.api.book.english import capitalised, possessive, quoted, sentence
from rulewright.api.book.formulas import Formulas
from rulewright.api.book.parts import Line
from rulewright.api.telling.sums import spaced
from rulewright.checker.tiers import OPEN, _expanded, flattened, span_of
from rulewright.syntax.tree import Node, Word

# Longer than this, a condition and its one effect read better apart.
_ONE_LINE = 110


def span_in_words(low: int, high: int) -> str:
    if low == -OPEN:
        return f"up to {high}"
    return f"{low}+" if high == OPEN else str(low) if low == high else f"{low}\u2013{high}"


def tier_name(tier: Node) -> str:
    span = span_in_words(*span_of(tier.parts[0])[:2])
    return f"{tier.parts[1]} ({span})" if tier.parts[1] else capitalised(span)


class Sentences:
    def __init__(self, words: Formulas) -> None:
        self.words = words

    def lines(self, statements: Iterable[Node]) -> list[Line]:
        found: list[Line] = []
        for node in flattened(list(statements)):
            told = getattr(self, f"_{node.form}", lambda *_, node=node: node.text)(*node.parts)
            found += [Line(sentence(capitalised(told)))] if isinstance(told, str) else told
        return found

    def definition(self, body: Node) -> list[Line]:
        """A value that is one formula needs no `the result is`."""
        steps = [each for each in flattened(body.parts) if self.lines([each])] if body.form == "block" else []
        formula = steps[0].parts[0] if [each.form for each in steps] == ["return_"] else body
        if formula.form == "block":
            return self.lines(steps)
        return [Line(sentence(capitalised("true if " * self.words.is_test(formula) + self.words(formula))))]

    def _under(self, opening: str, block: Node) -> list[Line]:
        inner = self.lines(block.parts)
        if len(inner) == 1 and not inner[0].children and len(opening + inner[0].text) < _ONE_LINE:
            return [Line(f"{opening}: {inner[0].text}")]
        return [Line(f"{opening}:", inner)] if inner else []

    def _bare(self, formula: Node) -> str | list[Line]:
        if formula.form == "text":
            return []
        if formula.form == "call" and formula.parts[0] in self.words.game.actions:
            name, given = formula.parts
            return self.words.calls.told(
                name, [each.parts for each in given.parts] if given else [], lead=FOLLOW
            )
        return f"add {self.words(formula)}" if formula.form == "new" else self.words(formula)

    def _assign(self, targets: Node, values: Node) -> list[Line]:
        paired = len(targets.parts) == len(values.parts)
        pairs = zip(targets.parts, values.parts, strict=True) if paired else [(targets, values)]
        told = [
            self._declare(target.parts[0], target, value)
            if target.form == "name"
            else f"{self.words(target)} becomes {self.words(value)}"
            for target, value in pairs
        ]
        return [Line(sentence(capitalised("; ".join(told))))]

    def _declare(self, name: Word, _: Node, value: Node) -> str:
        return f"let {self.words.calls.spelt(name)} be {self._answer(value)}"

    def _answer(self, formula: Node) -> str:
        return "whether " * self.words.is_test(formula) + self.words(formula)

    def _adjust(self, target: Node, sign: Word, amount: Node) -> str:
        pattern = "add {} to {}" if sign == "+=" else "take {} from {}"
        words = self.words(amount)
        return pattern.format(f"({words})" if amount.form == "conditional" else words, self.words(target))

    def _becomes(self, who: Node, condition: Word, duration: Node | None) -> str:
        lasting = ""
        if duration:
            edge, following, number, action = map(self.words, duration.parts)
            lasting = " ".join(filter(None, [f" until the {edge} of the", following, number, action]))
        return f"{self.words(who)} becomes {spaced(condition)}{lasting}"

    def _stops_being(self, who: Node, condition: Word) -> str:
        return f"{self.words(who)} is no longer {spaced(condition)}"

    def _chooses(self, who: Node, source: Node, _: Node | None) -> str:
        name, among, _ = source.parts
        if among and among.form == "yes_or_no":
            return f"{self.words(who)} chooses yes or no for {spaced(name)}"
        return f"{self.words(who)} chooses {self.words.offer(source)}"

    def _say(self, _: Word) -> list[Line]:
        """Commentary is for the trace. It changes nothing at the table."""
        return []

    _priority = _say

    def _discard(self, what: Node) -> str:
        return f"remove {self.words(what)}"

    def _return_(self, result: Node) -> str:
        return f"the result is {self._answer(result)}"

    def _stop(self) -> str:
        return "nothing more happens"

    def _cancel(self) -> str:
        return "it does not happen"

    def _may(self, who: Node, cost: Node | None = None) -> str:
        return f"{self.words(who)} may {f'pay {self.words(cost)} to use this' if cost else 'decline this'}"

    def _if_(self, test: Node, block: Node, otherwise: Node | None, opening: str = "If") -> list[Line]:
        condition = f"{opening} {self.words(test)}"
        lines = self._under(condition, block)
        if otherwise is None:
            return lines
        lines = lines or [Line(f"{condition}: Nothing happens.")]
        if otherwise.form == "if_":
            test, block, rest = otherwise.parts
            return lines + self._if_(test, block, rest, "Otherwise, if")
        return lines + self._under("Otherwise", otherwise)

    def _for_each(self, source: Node, order: Node | None, together: Word | None, block: Node) -> list[Line]:
        ordered = f", in order of {self.words.order(source.parts[0], order)}" if order else ""
        return self._under(
            f"For each {self.words(source)}{ordered}{', ties together' * bool(together)}", block
        )

    def _then_each(self, block: Node) -> list[Line]:
        return self._under("Then, for each of them", block)

    def _repeat(
        self, up_to: Word | None, times: Node | None, _: Node, how: Word | None, test: Node, block: Node
    ) -> list[Line]:
        count = f" {'up to ' * bool(up_to)}{self.words(times)} times" if times else ""
        return self._under(f"Repeat{count}" + (f" {how} {self.words(test)}" if how else ""), block)

    def _tiers(self, measure: Node, *tiers: Node) -> list[Line]:
        lines, above = [], None
        for tier in tiers:
            above = [
                each for statement in flattened(tier.parts[2].parts) for each in _expanded(statement, above)
            ]
            inner = self.lines(above)
            if any(each.children or re.match("If|Otherwise|For each", each.text) for each in inner):
                lines.append(Line("", inner, tier_name(tier)))
            else:
                text = " ".join(each.text for each in inner) or "Nothing happens."
                lines.append(Line(text, lead=tier_name(tier)))
        return [Line(f"By {self.words(measure)}:", lines)]

    def trigger(self, timing: Word, event: Word, test: Node | None) -> str:
        name = (
            "any maneuver"
            if event == "maneuver"
            else quoted(event if event.quoted else self.words.term(event))
        )
        return f"{capitalised(timing)} {name}" + (f", if {self.words(test)}" if test else "")

    def _hook(
        self, timing: Word, event: Word, whose: Word | None, test: Node | None, block: Node
    ) -> list[Line]:
        only = f", for the {spaced(whose)}" if whose else ""
        return self._under(self.trigger(timing, event, test) + only, block)

    def modifier(self, node: Node) -> tuple[str, str, str]:
        """Its effect, what it applies to, and when."""
        _, target, owner, effect, source, test, stack = node.parts
        when = [f"for each {self.words(source)}"] if source else []
        when += [f"if {self.words(test)}"] if test else []
        if stack:
            rule, condition = self.words.game.stackings[stack].parts[1:]
            limit = self.words(rule) + (f" if {self.words(condition)}" if condition else "")
            when.append(f"(stacks as {spaced(stack)}: {limit})")
        return (
            self.words(effect),
            (f"{possessive(spaced(owner))} " if owner else "") + self.words.term(target),
            " ".join(when),
        )

    def _modifier(self, *parts: Node) -> list[Line]:
        effect, target, when = self.modifier(Node("modifier", list(parts), parts[3].place))
        return [Line(sentence(f"{effect} to {target} {when}".strip()), lead=str(parts[0] or ""))]
