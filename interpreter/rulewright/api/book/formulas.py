"""Formulas, in words."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulewright.api.book.calls import Calls
from rulewright.api.book.english import article, bracketed, listed, possessive, predicate
from rulewright.api.telling.sums import spaced
from rulewright.checker.game import Game
from rulewright.program.model import FLAG, plural
from rulewright.syntax.tree import Node, Word

_SIGNS = {"*": "\u00d7", "/": "\u00f7", "-": "\u2212"}
_COMPARISONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
}
# Forms whose parts, in words, only need putting in place.
_PATTERNS = {
    "conditional": "{0} if {1}, otherwise {2}",
    "otherwise": "{0}, or failing that {1}",
    "pierced": "{0} pierced by {1}",
    "stopped": "{0} stopped by {1}",
    "weight": "(weighted by {0})",
    "numbers": "{0} to {1}",
    "yes_or_no": "yes or no",
    "key": "{0} {1}",
    "times": "\u00d7 {0}",
    "at_least": "at least {0}",
    "at_most": "at most {0}",
    "best_only": "only the best counts",
    "worst_only": "only the worst counts",
}
# By name and number of arguments.
_BUILT_IN = {
    ("min", 2): "the lower of {0} and {1}",
    ("max", 2): "the higher of {0} and {1}",
    ("clamp", 3): "{0}, kept from {1} to {2}",
    ("abs", 1): "({0}, ignoring its sign)",
    ("remainder", 2): "(what is left when {0} is divided by {1})",
    ("base", 1): "{0} before modifiers",
    ("bonuses", 1): "the bonuses to {0}",
    ("penalties", 1): "the penalties to {0}",
    ("d", 1): "a die of {0} sides",
    ("nth_highest", 2): "die number {1} of {0}, from the highest",
    ("round_down", 1): "({0}, rounded down)",
    ("round_up", 1): "({0}, rounded up)",
    ("round_nearest", 1): "({0}, rounded)",
    ("count", 1): "the number of {0}",
    ("roll", 1): "a roll of {0}",
    ("average", 1): "the average of ({0})",
    ("pool", 1): "a pool of {0}",
    ("sets", 1): "the sets in {0}",
    ("showing", 1): "a die showing {0}",
    ("showing", 2): "{1} dice showing {0}",
    ("successes", 2): "the number of {0} that show {1} or more",
    ("keep_highest", 2): "the highest {1} of {0}",
    ("keep_lowest", 2): "the lowest {1} of {0}",
    ("look_up", 2): "the row of {0} for {1}",
    ("legal", 2): "those that {0} may use on {1}",
    ("pay_for", 3): "{1} pays for {0}",
    ("perform", 3): "{1} performs {0} on {2}",
}
_QUERIES = {
    "any": "there is {a} {each}",
    "count": "the count of every {each}",
    "every": "every {each}",
    "first": "the first {each}",
    "random": "a random {each}",
    "best": "the {each}",
    "all": "{what} for every {each}",
    "sum": "the total of {what} over each {each}",
    "min": "the lowest {what} of any {each}",
    "max": "the highest {what} of any {each}",
}
_TESTS = ("is_", "has", "compare", "and_", "or_", "not_")


class Formulas:
    """`phrases` are the ruleset's own words for its actions, values and stats."""

    def __init__(self, game: Game, phrases: Mapping[Word, Word]) -> None:
        self.game = game
        self.calls = Calls(game, phrases, self)
        self.term = self.calls.term
        self._flags = {
            name for kind in game.kinds.values() for name, field in kind.fields.items() if field.type == FLAG
        }

    def __call__(self, node: Node | str | None) -> str:
        if not isinstance(node, Node):
            return spaced(node or "")
        if node.form in _PATTERNS:
            return _PATTERNS[node.form].format(*map(self, node.parts))
        # What has no wording of its own, such as a number, is best as it was written.
        return getattr(self, f"_{node.form}", lambda *_: None)(*node.parts) or node.text

    def is_test(self, node: Node) -> bool:
        asking = {"call": self.calls.tests, "name": self.calls.tests, "query": {"any", "all"}}
        return node.form in _TESTS or (node.form in asking and node.parts[0] in asking[node.form])

    def order(self, name: str, order: Node) -> str:
        """Among several of `name`, `the highest enemy's agility` is just `the highest agility`."""
        return re.sub(rf"\b(highest|lowest) {re.escape(possessive(spaced(name)))} ", r"\1 ", self(order))

    def _name(self, name: Word, negated: bool = False) -> str:
        if name in self.calls.tests and not self.calls.routines[name].parameters:
            return self.calls.told(name, [], negated)
        return "not " * negated + self.calls.spelt(name)

    def _index(self, owner: Node, key: Node) -> str:
        return self(key) if owner.text in self.game.plurals else f"{self(owner)} for {self(key)}"

    def _text(self, text: Word) -> str:
        return str(text)

    def _exprs(self, *items: Node) -> str:
        return listed(map(self, items))

    _targets = _exprs

    def _order(self, *keys: Node) -> str:
        return ", then ".join(map(self, keys))

    def _paren(self, inner: Node) -> str:
        return bracketed(self(inner))

    def _member(self, owner: Node, name: Word) -> str:
        if owner.text == "option":
            return f"the {spaced(name)} option"
        if owner.form in ("call", "query"):
            return f"the {self.term(name)} of {self(owner)}"
        return f"{possessive('the fight' if owner.text == 'fight' else self(owner))} {self.term(name)}"

    def _sign(self, sign: Word, operand: Node) -> str:
        words = self(operand)
        return _SIGNS.get(sign, sign) + " " * words[:1].isalpha() * (operand.form != "dice") + words

    def _adds(self, amount: Node) -> str:
        return self(amount)

    def _arithmetic(self, left: Node, sign: Word, right: Node) -> str:
        one, other = self._term_of_sum(left), self._term_of_sum(right)
        if sign == "//":
            return f"({one} \u00f7 {other}, rounded down)"
        return f"{one} {_SIGNS.get(sign, sign)} {other}"

    def _term_of_sum(self, node: Node) -> str:
        """Without brackets, `the lower of 2 and aim + 1` would have two readings."""
        return bracketed(self(node)) if node.form in ("call", "query") else self(node)

    def _cost(self, amount: Node, stat: Word) -> str:
        if amount.form == "number":
            return self.term(stat, amount.text)
        return f"{self.term(stat)} equal to {self(amount.parts[0])}"

    def _compare(self, left: Node, sign: Word, right: Node) -> str:
        return f"{self(left)} {_COMPARISONS[sign]} {self(right)}"

    def _is_(self, left: Node, negated: Word | None, right: Node) -> str:
        name, subject = right.text if right.form == "name" else "", self(left)
        if right.form == "none":
            return f"{subject} {'exists' if negated else 'is none'}"
        if name in self.calls.tests and self.calls.routines[name].parameters:
            return self.calls.told(name, [[None, left]], bool(negated))
        if (
            name in self._flags
            and name in self.game.kinds["maneuver"].fields
            and left.text.endswith("maneuver")
        ):
            return f"{subject} is {'not ' if negated else ''}tagged {self.term(name)}"
        if name in self._flags:
            return f"{subject} {predicate(self.term(name), bool(negated))}"
        # `option.x is "own_turn"` names a value, where other labels are shown as written.
        other = spaced(self(right)) if left.text.startswith("option.") else self(right)
        return f"{subject} is {'not ' if negated else ''}{other}"

    def _and_(self, left: Node, right: Node, link: str = "and") -> str:
        """`actor is up and is armed` names its subject once."""
        last, words = left.parts[1] if left.form == f"{link}_" else left, self(right)
        if {last.form, right.form} <= {"is_", "has"} and last.parts[0].text == right.parts[0].text:
            subject = f"{self(right.parts[0])} "
            words = words.removeprefix(subject) if self(last).startswith(subject) else words
        return f"{self(left)} {link} {words}"

    def _or_(self, left: Node, right: Node) -> str:
        return self._and_(left, right, "or")

    def _has(self, owner: Node, verb: Word, item: Node) -> str:
        return f"{self(owner)} {'has' if verb == 'has' else 'does not have'} {self(item)}"

    def _not_(self, operand: Node) -> str:
        if operand.form == "query" and operand.parts[0] == "any":
            return f"there is no {self(operand.parts[2])}"
        if operand.form == "call" and operand.parts[0] in self.calls.tests:
            name, arguments = operand.parts
            return self.calls.told(name, [each.parts for each in arguments.parts] if arguments else [], True)
        if operand.form == "name":
            return self._name(operand.parts[0], True)
        return f"not {bracketed(self(operand))}"

    def _dice(self, number: Node | None, dice: Word) -> str:
        if number is None:
            return str(dice)
        return f"{self(number)} dice" if dice.lower() == "d" else f"{self(number)}{dice}"

    def _source(self, name: Word, among: Node | None, test: Node | None, link: str = "in") -> str:
        plain = among is None or among.text == plural(name) or (test and among.text == "fighters")
        within = "" if plain else f" {link} {self(among)}"
        return spaced(name) + within + (f" {self._clause(spaced(name), test)}" if test else "")

    def offer(self, source: Node) -> str:
        name, among, test = source.parts
        lead = f"{article(name)} " if name in self.game.kinds or (among and among.text == "fighters") else ""
        return lead + self._source(name, among, test, "from")

    def _clause(self, noun: str, test: Node) -> str:
        """`that is standing and whose side is...`, if each part of the test starts with the noun."""
        parts: list[Node] = []
        while test.form == "and_":
            test, last = test.parts
            parts.insert(0, last)
        parts.insert(0, test)
        openings = {f"{noun} ": "that ", f"{possessive(noun)} ": "whose "}
        clauses = [
            pronoun + words.removeprefix(opening)
            for words in (self(each) for each in parts if each.form != "or_")
            for opening, pronoun in openings.items()
            if words.startswith(opening)
        ]
        if len(clauses) == len(parts):
            return " and ".join(clauses)
        return f"where {' and '.join(map(self, parts))}"

    def _query(self, name: Word, what: Node | None, source: Node, order: Node | None) -> str | None:
        if name not in _QUERIES:
            return None
        item, figure = source.parts[0], self(what)
        if name in ("min", "max", "sum") and what and what.form == "member":
            figure = figure.removeprefix(f"{possessive(spaced(item))} ")
        text = _QUERIES[name].format(what=figure, each=self(source), a=article(item))
        if order and order.form == "order":
            return f"{text}, going by {self.order(item, order)}"
        return f"{text} {self(order)}" if order else text

    def _contest(self, first: Node, second: Node, ties: Node | None) -> str:
        tie = "" if ties is None else f"; ties go to {self(ties.parts[0])}" if ties.parts else "; reroll ties"
        return f"a contest of {self(first)} against {self(second)}{tie}"

    def _arm(self, who: Node, score: Node, target: Node | None) -> str:
        return f"{self(who)} ({self(score)}{f' under {self(target)}' if target else ''})"

    def _new(self, kind: Word, arguments: Node | None) -> str:
        given = [self._argument(*each.parts) for each in (arguments.parts if arguments else [])]
        return f"a new {spaced(kind)}" + (f" ({', '.join(given)})" if given else "")

    def _argument(self, name: str | None, value: Node) -> str:
        words = self(value)
        return words if name is None or words == spaced(name) else f"{spaced(name)} {words}"

    def _call(self, name: Word, arguments: Node | None) -> str | None:
        given = [each.parts for each in arguments.parts] if arguments else []
        if name in self.calls.routines:
            return self.calls.told(name, given)
        if name == "abs" and (gap := given[0][1]).form == "arithmetic" and gap.parts[1] == "-":
            return f"the difference between {self(gap.parts[0])} and {self(gap.parts[2])}"
        words = [self._argument(*each) for each in given]
        if (name, len(words)) in _BUILT_IN:
            return _BUILT_IN[name, len(words)].format(*words)
        if name in ("min", "max"):
            return f"the {'lowest' if name == 'min' else 'highest'} of {listed(words)}"
        if name == "perform" and len(words) > 3:
            what = bracketed(words[0]) if given[0][1].form == "conditional" else words[0]
            return f"{words[1]} performs {what} on {words[2]}, with {listed(words[3:])}"
        return None
