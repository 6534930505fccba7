"""Formulas, in words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from rulewright.api.telling.sums import spaced
from rulewright.checker.book_entry import GAP, check_phrase
from rulewright.checker.game import Game, Parameter
from rulewright.program.model import FLAG, plural
from rulewright.syntax.tree import Node, Word

_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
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
    "paren": "({0})",
    "or_": "{0} or {1}",
    "and_": "{0} and {1}",
    "conditional": "{0} if {1}, otherwise {2}",
    "otherwise": "{0}, or failing that {1}",
    "pierced": "{0} pierced by {1}",
    "stopped": "{0} stopped by {1}",
    "index": "{0} at {1}",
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
    ("abs", 1): "the size of ({0})",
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
    "any": "there is a {each}",
    "count": "the count of each {each}",
    "every": "every {each}",
    "first": "the first {each}",
    "best": "the {each}",
    "all": "{what} for every {each}",
    "sum": "the total of {what} over each {each}",
    "min": "the lowest {what} of any {each}",
    "max": "the highest {what} of any {each}",
}


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def title_of(name: str) -> str:
    return capitalised(spaced(name))


def _article(text: str) -> str:
    return re.sub(r"^there is a (?=[aeiou])", "there is an ", text)


class Formulas:
    """`phrases` are the ruleset's own words for its actions and values."""

    def __init__(self, game: Game, phrases: Mapping[Word, Word]) -> None:
        self.game = game
        self.routines = game.values | game.actions
        for name, phrase in phrases.items():
            check_phrase(game, name, phrase)
        self.phrases = {str(name): str(phrase) for name, phrase in phrases.items()}

    def __call__(self, node: Node | str | None) -> str:
        if not isinstance(node, Node):
            return spaced(node or "")
        if node.form in _PATTERNS:
            return _PATTERNS[node.form].format(*map(self, node.parts))
        # A form with no wording of its own, such as a number, is best as it was written.
        return str(getattr(self, f"_{node.form}", lambda *_: node.text)(*node.parts))

    def term(self, name: str) -> str:
        """A phrase with no gaps is another name for its action, value or cost."""
        phrase = self.phrases.get(name, "")
        return phrase if phrase and not GAP.search(phrase) else spaced(name)

    def _name(self, name: Word) -> str:
        return spaced(name)

    def _text(self, text: Word) -> str:
        return str(text)

    def _exprs(self, *items: Node) -> str:
        return listed(map(self, items))

    _targets = _exprs

    def _order(self, *keys: Node) -> str:
        return ", then ".join(map(self, keys))

    def _member(self, owner: Node, name: Word) -> str:
        if owner.text == "option":
            return f"the {spaced(name)} option"
        whose = "the fight" if owner.text == "fight" else self(owner)
        return f"{whose}'{'' if whose.endswith('s') else 's'} {spaced(name)}"

    def _sign(self, sign: Word, operand: Node) -> str:
        return _SIGNS.get(sign, sign) + self(operand)

    def _adds(self, amount: Node) -> str:
        return self(amount)

    def _arithmetic(self, left: Node, sign: Word, right: Node) -> str:
        one, other = self._term_of_sum(left), self._term_of_sum(right)
        if sign == "//":
            return f"({one} \u00f7 {other}, rounded down)"
        return f"{one} {_SIGNS.get(sign, sign)} {other}"

    def _term_of_sum(self, node: Node) -> str:
        """Without brackets, `the lower of 2 and aim + 1` would have two readings."""
        words = self(node)
        return f"({words})" if node.form in ("call", "query") and not words.endswith(")") else words

    def _cost(self, amount: Node, stat: Word) -> str:
        return f"{self(amount)} {self.term(stat)}"

    def _compare(self, left: Node, sign: Word, right: Node) -> str:
        return f"{self(left)} {_COMPARISONS[sign]} {self(right)}"

    def _is_(self, left: Node, negated: Word | None, right: Node) -> str:
        if right.form == "none":
            return f"{self(left)} {'exists' if negated else 'is none'}"
        # `option.x is "own_turn"` names a value, where other labels are shown as written.
        other = spaced(self(right)) if left.text.startswith("option.") else self(right)
        tag = self.game.kinds["maneuver"].fields.get(right.text)
        tagged = "tagged " if tag and tag.type == FLAG and left.text.endswith("maneuver") else ""
        return f"{self(left)} is {'not ' if negated else ''}{tagged}{other}"

    def _has(self, owner: Node, verb: Word, item: Node) -> str:
        return f"{self(owner)} {'has' if verb == 'has' else 'does not have'} {self(item)}"

    def _not_(self, operand: Node) -> str:
        if operand.form == "query" and operand.parts[0] == "any":
            return f"there is no {self(operand.parts[2])}"
        return f"not {self(operand)}" if operand.form in ("name", "paren") else f"not ({self(operand)})"

    def _dice(self, number: Node | None, dice: Word) -> str:
        if number is None:
            return str(dice)
        return f"{self(number)} dice" if dice.lower() == "d" else f"{self(number)}{dice}"

    def _source(self, name: Word, among: Node | None, test: Node | None) -> str:
        within = f" in {self(among)}" if among and among.text != plural(name) else ""
        return f"{spaced(name)}{within}" + (f" where {self(test)}" if test else "")

    def _query(self, name: Word, what: Node | None, source: Node, order: Node | None) -> str:
        text = _article(_QUERIES[name].format(what=self(what), each=self(source)))
        return f"{text}, by {self(order)}" if order else text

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

    def _method(self, owner: Node, name: Word, arguments: Node | None) -> str:
        first = Node("argument", [None, owner], owner.place)
        return self._call(
            name, Node("arguments", [first, *(arguments.parts if arguments else [])], owner.place)
        )

    def _call(self, name: Word, arguments: Node | None) -> str:
        given = [each.parts for each in arguments.parts] if arguments else []
        if name in self.routines:
            return self._routine(name, self.routines[name].parameters, given)
        words = [self._argument(*each) for each in given]
        if (name, len(words)) in _BUILT_IN:
            return _BUILT_IN[name, len(words)].format(*words)
        if name in ("min", "max"):
            return f"the {'lowest' if name == 'min' else 'highest'} of {listed(words)}"
        return f"{spaced(name)} ({', '.join(words)})"

    def _routine(self, name: str, parameters: list[Parameter], given: list[list[Node]]) -> str:
        values = {str(key or parameters[at].name): value for at, (key, value) in enumerate(given)}
        things = {str(each.name) for each in parameters if each.type.form in ("thing", "list")}

        def filled(gap: re.Match[str], value: Node | None) -> str:
            """Brackets show where a formula ends and the phrase goes on: `gains (actor's style) favor`."""
            form, goes_on = value.form if value else "", gap.end() < len(gap.string)
            runs_on = form == "conditional" or (gap[1] not in things and form not in ("number", "paren"))
            return f"({self(value)})" if runs_on and goes_on else self(value)

        if phrase := self.phrases.get(name):
            kept = _OPTIONAL.sub(lambda part: part[1] * (set(GAP.findall(part[1])) <= set(values)), phrase)
            defaults = {str(each.name): each.default for each in parameters}
            text = GAP.sub(lambda gap: filled(gap, values.get(gap[1], defaults[gap[1]])), kept)
            # What a phrase leaves out is still told, unless it is only passed along under its own name.
            rest = [
                self._argument(key, value)
                for key, value in values.items()
                if key not in GAP.findall(kept) and value.text != key
            ]
            return f"{text} ({', '.join(rest)})" if rest else text
        words = [self._argument(None if key in things else key, value) for key, value in values.items()]
        return spaced(name) + (f" ({', '.join(words)})" if words else "")
