"""Writes a random game twice over: as rules, and as plain Python that means the same.

A formula is a pair, (rules, Python). A block is a pair of lists of lines.
"""

import itertools
import json
import math
import random
from typing import NamedTuple


class Shape(NamedTuple):
    statements: int  # in the main action
    depth: int  # of blocks inside blocks
    fighters: int
    ways: float  # bounds the number of dice sequences
    features: frozenset[str] = frozenset(
        ["lists", "records", "pools", "fractions", "hooks", "modifiers", "contests", "choices", "conditions"]
    )


class Game(NamedTuple):
    rules: str
    scenario: str
    python: str


class Scope(NamedTuple):
    numbers: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()
    # How often this code may run, which multiplies the cost of its dice. Infinite where none may be rolled.
    times: float = 1
    leave: tuple[str, str] = ("stop", "return")
    # Values and modified stats may be read, and actions called, only where that cannot go in a circle.
    derived: bool = True
    calls: bool = True

    def still(self):
        return self._replace(times=math.inf)

    def with_number(self, name):
        return self._replace(numbers=(*self.numbers, name))

    def with_fighter(self, name):
        return self._replace(fighters=(*self.fighters, name))


DECLARATIONS = """\
kind trait is one of "Tough", "Quick", "Sly"
kind limb is one of "Arm", "Leg"
kind fighter:
    hp: number
    grit: number
    skill: number
    alert: flag
    foe: fighter or none
    traits: list of trait
    wounds: number per limb = 0
    hand: pool of d3
kind fight:
    tally: number = 0
    score: number = 1
    passes: number = 0
    luck: number = {luck}
    share: fraction = 1
record trap, up to 2 per fighter:
    victim: fighter
    harm: number
condition dazed
policy sensible:
    choose anything: at random
"""
SETUP = """\
fight = Thing(tally=0, score=1, passes=0, luck={luck}, share=Fraction(1))
fighters = [Fighter(**each, alert=False, foe=None, traits=set(), wounds=dict(arm=0, leg=0), hand=[], traps=[],
                    dazed=False) for each in {stats}]
traits, limbs, firing = ["tough", "quick", "sly"], ["arm", "leg"], set()
"""


def both(rules, python, *parts):
    python = python or rules
    return rules.format(*(each[0] for each in parts)), python.format(*(each[1] for each in parts))


def same(text):
    return str(text), str(text)


def line(rules, python, *parts):
    return tuple([each] for each in both(rules, python, *parts))


def joined(*blocks):
    return tuple([each for block in blocks for each in block[half]] for half in (0, 1))


def under(head, body):
    return joined(head, tuple(["    " + each for each in half] for half in body))


def python_only(*lines):
    return [], list(lines)


class Writer:
    def __init__(self, seed, shape):
        self.random = random.Random(seed)
        self.shape = shape
        self.one_of = lambda *options: self.random.choice(options)
        self.serial = itertools.count()
        self.largest = self.one_of(6, 6, 130, 33_000, 2**31 + 5)
        self.bits = math.log2(shape.ways)
        # Dice that can run any number of times draw on a stock, `fight.luck`, which bounds them in play.
        self.luck = self.one_of(0, 2, 3) if self.bits < math.inf else 50
        self.bits -= self.luck
        self.values = []
        self.actions = []
        self.declared = []

    def chance(self, p):
        return self.random.random() < p

    def name(self, stem):
        return f"{stem}_{next(self.serial)}"

    def any_of(self, *options):
        """Each option is a function, or a feature and a function. One that gives None does not fit here."""
        allowed = [each for each in options if callable(each) or each[0] in self.shape.features]
        while True:
            option = self.random.choice(allowed)
            if found := (option if callable(option) else option[1])():
                return found

    def affords(self, scope, ways):
        cost = math.log2(ways) * scope.times
        if scope.times == math.inf or cost > self.bits:
            return False
        self.bits -= cost
        return True

    def constant(self):
        edge = self.one_of(127, 128, 255, 32_767, 32_768, 2**31 - 1, 2**31)
        near = self.chance(0.3) and edge <= self.largest
        return same(self.one_of(edge, -edge, edge - 2) if near else self.random.randint(-3, 5))

    def fighter(self, scope, depth=1):
        known = same(self.random.choice(scope.fighters))
        if depth <= 0 or self.chance(0.6):
            return known
        name = self.name("who")
        inner = scope.still().with_fighter(name)
        test, key = self.test(inner, depth - 1, name), self.stat(inner, same(name))
        where, python = f"{name} in fighters where {{1}}", f"({name} for {name} in fighters if {{1}})"
        rules, python = self.one_of(
            ("{0}.foe", "{0}.foe"),
            (f"first({where})", f"first({python})"),
            (f"best({where} by lowest {{2}})", f"min({python}, key=lambda {name}: {{2}}, default=None)"),
            (f"best({where} by highest {{2}})", f"max({python}, key=lambda {name}: {{2}}, default=None)"),
        )
        return both(f"({rules} otherwise {{0}})", f"({python} or {{0}})", known, test, key)

    def stat(self, scope, who):
        if scope.derived and self.chance(0.2):
            return both("{}.skill", "skill({})", who)
        return self.fighters_cell(who)

    def fighters_cell(self, who):
        limb = self.one_of("arm", "leg")
        if self.chance(0.2):
            return both(f"{{}}.wounds[{limb}]", f"{{}}.wounds['{limb}']", who)
        if self.chance(0.1):
            return both(
                "{0}.wounds[arm if fight.tally > 1 else leg]",
                "{0}.wounds['arm' if fight.tally > 1 else 'leg']",
                who,
            )
        return both("{}." + self.one_of("hp", "grit"), "", who)

    def die(self, scope):
        rules, python, ways = self.one_of(
            ("d2", "sum(dice(1, 2))", 2),
            ("d3", "sum(dice(1, 3))", 3),
            ("2d2", "sum(dice(2, 2))", 4),
            ("2d2kh1", "max(dice(2, 2))", 4),
            ("d[-2,0,0]", "(-2, 0, 0)[pick(3)]", 3),
            ("successes(2d2, 2)", "dice(2, 2).count(2)", 4),
            ("(clamp({0}, 0, 2))d2", "sum(dice(clamp({0}, 0, 2), 2))", 4),
        )
        return self.affords(scope, ways) and both(rules, python, self.number(scope.still(), 0))

    def number(self, scope, depth=2):
        def who():
            return self.fighter(scope.still(), depth)

        def inner():
            return self.number(scope, depth - 1)

        if depth <= 0 or self.chance(0.2):
            return self.any_of(
                self.constant,
                lambda: self.die(scope),
                lambda: same(self.one_of("fight.tally", "fight.score", "fight.passes")),
                lambda: scope.numbers and same(self.random.choice(scope.numbers)),
                lambda: scope.numbers and same(scope.numbers[-1]),
                lambda: self.stat(scope, who()),
                lambda: self.stat(scope, who()),
            )
        divisor = same(self.one_of(2, 3, -2, 7))
        rounding = self.one_of("round_down", "round_up", "round_nearest")
        return self.any_of(
            lambda: both("({} + {})", "", inner(), inner()),
            lambda: both("({} - {})", "", inner(), inner()),
            lambda: both("({} * clamp({}, -3, 4))", "", inner(), inner()),
            lambda: both("({} // {})", "", inner(), divisor),
            lambda: both("remainder({}, {})", "({} % {})", inner(), same(self.one_of(2, 3, 5))),
            lambda: both("({0} // {1} if {1} != 0 else 1)", "", inner(), self.stat(scope, who())),
            lambda: both(self.one_of("min({}, {})", "max({}, {})"), "", inner(), inner()),
            lambda: both(self.one_of("abs({})", "(-{})"), "", inner()),
            lambda: both("({} stopped by {})", "max(0, {} - {})", inner(), both("abs({})", "", inner())),
            lambda: both("({} if {} else {})", "", inner(), self.test(scope, depth - 1), inner()),
            lambda: self.query(scope, depth),
            lambda: (
                scope.derived and self.values and both(self.random.choice(self.values), "", who(), inner())
            ),
            (
                "fractions",
                lambda: both(rounding + "({} / {})", rounding + "(Fraction({}, {}))", inner(), divisor),
            ),
            ("fractions", lambda: both(rounding + "({} * fight.share)", "", inner())),
            ("lists", lambda: both("count({}.traits)", "len({}.traits)", who())),
            ("records", lambda: both(*self.trap_figure(), who())),
            ("pools", lambda: both(*self.pool_figure(), who())),
        )

    def trap_figure(self):
        trap = self.name("snare")
        return self.one_of(
            ("count({}.traps)", "len({}.traps)"),
            (f"sum({trap}.harm for each {trap} in {{}}.traps)", "sum(each.harm for each in {}.traps)"),
            (
                f"count({trap} in traps where {trap}.victim is {{}})",
                "sum(each.victim is {} for owner in fighters for each in owner.traps)",
            ),
        )

    def pool_figure(self):
        match = self.name("match")
        return self.one_of(
            ("{}.hand.total", "sum({}.hand)"),
            ("{}.hand.size", "len({}.hand)"),
            ("{}.hand[2]", "{}.hand.count(2)"),
            ("nth_highest({}.hand, 2)", "sorted([0, 0, *{}.hand])[-2]"),
            ("keep_lowest({}.hand, 2).total", "sum(sorted({}.hand)[:2])"),
            (
                f"sum({match}.width * {match}.height for each {match} in sets({{}}.hand))",
                "sum(each.width * each.height for each in sets({}.hand))",
            ),
        )

    def query(self, scope, depth):
        name = self.name("who")
        inner = scope.still().with_fighter(name)
        test, figure = self.test(inner, depth - 1, name), self.stat(inner, same(name))
        source, items = f"{name} in fighters where {{0}}", f"[{{1}} for {name} in fighters if {{0}}]"
        word = self.one_of("count", "sum", "min", "max")
        if word == "count":
            return both(f"count({source})", f"len({items})", test, figure)
        python = f"sum({items})" if word == "sum" else f"{word}({items}, default=0)"
        return both(f"{word}({{1}} for each {source})", python, test, figure)

    def test(self, scope, depth=1, about=None):
        def who():
            return same(about) if about else self.fighter(scope.still(), depth)

        def comparison():
            left = self.stat(scope, who()) if about else self.number(scope, depth)
            sign = self.one_of("<", "<=", ">", ">=", "==", "!=")
            return both(f"({{}} {sign} {{}})", "", left, self.number(scope, depth - 1))

        def compound():
            form = self.one_of("({} and {})", "({} or {})", "(not ({} and {}))")
            return both(form, "", self.test(scope, depth - 1, about), self.test(scope, depth - 1))

        trait = self.one_of("tough", "quick", "sly")
        return self.any_of(
            comparison,
            comparison,
            comparison,
            lambda: both("(remainder({}, 2) == 0)", "({} % 2 == 0)", self.number(scope, depth)),
            lambda: depth > 0 and compound(),
            lambda: both("({} is not alert)", "(not {}.alert)", who()),
            lambda: both("({} is not {})", "", who(), self.fighter(scope, 0)),
            ("lists", lambda: both(f"({{}} has no {trait})", f"('{trait}' not in {{}}.traits)", who())),
            ("conditions", lambda: both("({} is not dazed)", "(not {}.dazed)", who())),
        )

    def bounded(self, scope):
        return both(f"clamp({{}}, {-self.largest}, {self.largest})", "", self.number(scope))

    def cell(self, scope):
        if self.chance(0.35):
            return same(self.one_of("fight.tally", "fight.score"))
        return self.fighters_cell(self.fighter(scope.still()))

    def change(self, scope):
        def who():
            return self.fighter(scope.still())

        def local():
            names = [each for each in scope.numbers if each.startswith("figure")]
            return names and line(self.random.choice(names) + " = {}", "", self.bounded(scope))

        def lucky():
            roll = line(self.one_of("{} += {}", "{} = {}"), "", self.cell(scope), ("d2", "pick(2) + 1"))
            return under(line("if fight.luck > 0:", ""), joined(line("fight.luck -= 1", ""), roll))

        trait = self.one_of("tough", "quick", "sly")
        return self.any_of(
            local,
            lucky,
            lambda: line("{} = {}", "", self.cell(scope), self.bounded(scope)),
            lambda: line(self.one_of("{} += {}", "{} -= {}"), "", self.cell(scope), self.bounded(scope)),
            lambda: line("{} += {}", "", self.cell(scope), self.die(scope) or same(1)),
            lambda: line("fight.tally, fight.score = fight.score, {}", "", self.bounded(scope)),
            lambda: line("{}.alert = {}", "", who(), self.test(scope)),
            lambda: line("{}.foe = {}", "", who(), who()),
            lambda: self.call(scope),
            lambda: self.call(scope),
            ("lists", lambda: line(f"{{}}.traits += {trait}", f"{{}}.traits.add('{trait}')", who())),
            ("lists", lambda: line(f"{{}}.traits -= {trait}", f"{{}}.traits.discard('{trait}')", who())),
            ("conditions", lambda: line("{} becomes dazed", "{}.dazed = True", who())),
            ("conditions", lambda: line("{} stops being dazed", "{}.dazed = False", who())),
            ("records", lambda: self.trap_change(scope)),
            ("pools", lambda: self.pool_change(scope)),
            (
                "fractions",
                lambda: line(
                    "fight.share = clamp({}, -5, 5) / clamp({}, 1, 4)",
                    "fight.share = Fraction(clamp({}, -5, 5), clamp({}, 1, 4))",
                    self.number(scope, 1),
                    self.number(scope, 1),
                ),
            ),
        )

    def trap_change(self, scope):
        owner, trap = self.fighter(scope, 0), self.name("snare")
        if self.chance(0.7):
            new = ("new trap({}, victim: {}, harm: {})", "{}.traps.append(Thing(victim={}, harm={}))")
            return under(
                line("if count({}.traps) < 2:", "if len({}.traps) < 2:", owner),
                line(*new, owner, self.fighter(scope.still()), self.bounded(scope)),
            )
        head = line(f"for each {trap} in {{}}.traps:", f"for {trap} in list({{}}.traps):", owner)
        spring = line(f"{trap}.victim.hp -= {trap}.harm", "")
        remove = line(f"remove {trap}", f"{{}}.traps.remove({trap})", owner)
        return under(head, joined(spring, under(line(f"if {trap}.harm < 3:", ""), remove)))

    def pool_change(self, scope):
        who, other, face = self.fighter(scope, 0), self.fighter(scope.still()), same(self.one_of(1, 2, 3))
        if self.chance(0.5) and self.affords(scope, 9):
            size = self.number(scope.still(), 0)
            return line(
                "{}.hand = pool((clamp({}, 0, 2))d3)", "{}.hand = dice(clamp({}, 0, 2), 3)", who, size
            )
        rules, python = self.one_of(
            (
                "keep_highest({0}.hand + {1}.hand + showing({2}), 4)",
                "sorted({0}.hand + {1}.hand + [{2}])[-4:]",
            ),
            ("keep_lowest({1}.hand + showing({2}, 2), 3)", "sorted({1}.hand + [{2}] * 2)[:3]"),
            ("{0}.hand - {1}.hand", "less({0}.hand, {1}.hand)"),
        )
        return line("{0}.hand = " + rules, "{0}.hand = " + python, who, other, face)

    def call(self, scope):
        if not (scope.calls and self.actions):
            return None
        call = both(self.random.choice(self.actions), "", self.fighter(scope.still()), self.bounded(scope))
        name = self.name("got")
        if self.chance(0.5):
            return line("{}", "", call)
        return joined(line(name + " = {}", "", call), line("{} += " + name, "", self.cell(scope)))

    def block(self, scope, depth, statements=None):
        parts = []
        for _ in range(statements or self.random.randint(1, 3)):
            kind = self.random.random()
            if kind < 0.15:
                name = self.name("figure")
                parts.append(line(name + " = {}", "", self.bounded(scope)))
                scope = scope.with_number(name)
            elif kind < 0.22:
                name = self.name("who")
                parts.append(line(name + " = {}", "", self.fighter(scope.still(), 2)))
                scope = scope.with_fighter(name)
            else:
                parts.append(self.compound(scope, depth - 1) if depth and kind < 0.6 else self.change(scope))
        return joined(*parts)

    def compound(self, scope, depth):
        return self.any_of(
            lambda: self.branch(scope, depth),
            lambda: self.branch(scope, depth),
            lambda: self.tiers(scope, depth),
            lambda: self.for_each(scope, depth),
            lambda: self.repeat(scope, depth),
            ("contests", lambda: self.contest(scope, depth)),
            ("choices", lambda: self.choice(scope, depth)),
        )

    def branch(self, scope, depth):
        head, body = line("if {}:", "", self.test(scope)), self.block(scope, depth)
        if self.chance(0.25):
            body = joined(body, line(*scope.leave))
        otherwise = [under(line("else:", ""), self.block(scope, depth))] if self.chance(0.5) else []
        return joined(under(head, body), *otherwise)

    def tiers(self, scope, depth):
        name, low = self.name("tier"), self.random.randint(-1, 2)
        spans = [(f"up to {low}", f"{name} <= {low}"), (f"{low + 1}", f"{name} == {low + 1}")]
        spans += [(f"{low + 2} to {low + 3}", f"{low + 2} <= {name} <= {low + 3}")]
        spans += [(f"{low + 4}+", f"{name} >= {low + 4}")]
        head = line("tiers by {}:", f"for {name} in [{{}}]:", self.number(scope, 1))
        arms = spans[self.one_of(0, 1) : self.one_of(3, 4)]
        return under(
            head, joined(*(under(line(f"{a}:", f"if {b}:"), self.block(scope, depth)) for a, b in arms))
        )

    def for_each(self, scope, depth):
        name, group = self.name("who"), self.name("group")
        inner = scope.with_fighter(name)._replace(times=scope.times * self.shape.fighters)
        order, together = self.one_of("", "highest", "lowest"), self.chance(0.4)
        together = together and bool(order)
        test = self.test(inner.still(), 1, name) if self.chance(0.6) else None
        key = self.stat(inner, same(name))
        rules = f"for each {name} in fighters" + (" where {0}" if test else "")
        rules += (f" in order of {order} {{1}}" if order else "") + (", ties together:" if together else ":")
        if order:
            sign = "-" if order == "highest" else ""
            groups = f"visits(fighters, lambda {name}: {{0}}, lambda {name}: {sign}{{1}}, {together})"
        else:
            groups = f"([{name}] for {name} in fighters if {{0}})"
        head = line(rules, f"for {group} in {groups}:", test or same(True), key)
        phases = [self.block(inner, depth) for _ in range(self.one_of(1, 2) if together else 1)]
        members = python_only(f"for {name} in {group}:")
        body = phases[0][0], under(members, phases[0])[1]
        return under(head, joined(body, *(under((["then each:"], members[1]), each) for each in phases[1:])))

    def repeat(self, scope, depth):
        most, done = self.one_of(2, 3, 4), self.name("done")
        inner = scope._replace(times=scope.times * most)
        limit = self.one_of(same(most), both(f"clamp({{}}, -1, {most})", "", self.number(scope.still(), 1)))
        word, counting = self.one_of("", "while", "until"), self.chance(0.3) and scope.times == 1
        rules = "repeat up to {} times" if word else "repeat {} times"
        test = self.test(inner) if word else same(True)
        ending = f" {word} {test[0]}:" if word else ":"
        start = python_only(f"{done} = {limit[1]}", *["fight.passes = 0"] * counting)
        head = line(rules + " counting fight.passes" * counting + ending, f"for _ in range({done}):", limit)
        check = python_only(f"if {'' if word == 'until' else 'not '}{test[1]}: break")
        count = python_only(*["fight.passes += 1"] * counting)
        return joined(start, under(head, joined(check, count, self.block(inner, depth))))

    def contest(self, scope, depth):
        name, one, other = self.name("clash"), self.fighter(scope, 0), self.name("who")
        arms = [both("{} + {}", "", self.die(scope) or same(1), self.number(scope.still(), 1)) for _ in "ab"]
        ties = self.chance(0.5)
        found = line(
            f"{other} = first(rival in fighters where rival is not {{0}}) otherwise {{0}}",
            f"{other} = first(each for each in fighters if each is not {{0}})",
            one,
        )
        held = line(
            f"{name} = contest {{0}}: {{1}} vs {other}: {{2}}" + f", ties to {other}" * ties,
            f"{name} = ({{1}}) - ({{2}})",
            one,
            *arms,
        )
        head = line(f"if {name}.winner is {other}:", f"if {name} {'<=' if ties else '<'} 0:")
        margin = line(f"fight.tally += min({name}.won_by, 9)", f"fight.tally += min(-{name}, 9)")
        return joined(found, held, under(head, joined(margin, self.block(scope.with_fighter(other), depth))))

    def choice(self, scope, depth):
        if not self.affords(scope, self.shape.fighters):
            return None
        name, options = self.name("who"), self.name("options")
        test = self.test(scope.still().with_fighter(name), 1, name)
        offer = line(
            f"{{}} chooses {name} from fighters where {{}}",
            f"{options} = [{name} for {name} in fighters if {{1}}]",
            self.fighter(scope, 0),
            test,
        )
        made = python_only(f"{name} = {options}[pick(len({options}))] if {options} else None")
        body = self.block(scope.with_fighter(name), depth)
        return joined(offer, made, under(line(f"if {name} is not none:", f"if {name}:"), body))

    def modifiers(self, target, scope):
        """Declares some, and gives the Python arguments with which `modified` applies them."""
        lists = {name: [] for name in ("adds", "stacked", "times", "floors", "ceilings")}
        stack, rule = self.name("stack"), self.one_of("best only", "worst only", "at most 2")
        for _ in range(self.random.randint(0, 4) if "modifiers" in self.shape.features else 0):
            effect = self.one_of("adds", "adds", "stacked", "stacked", "times", "floors", "ceilings")
            amount = same(self.one_of(1, 2, 3))
            if effect == "adds":
                amount = both("clamp({}, -4, 4)", "", self.number(scope, 1))
            when = self.test(scope, 1, scope.fighters[0])
            word = {"times": "times ", "floors": "at least -", "ceilings": "at most "}.get(effect, "+")
            text = f'modifier "{self.name("mod")}" to {target}: {word}{amount[0]} when {when[0]}'
            self.declared.append(([text + f" stacks as {stack}" * (effect == "stacked")], []))
            lists[effect].append(f"*([{'-' * (effect == 'floors')}{amount[1]}] if {when[1]} else [])")
        if lists["stacked"]:
            self.declared.append(([f"stacking {stack}: {rule}"], []))
        return ", ".join([f"stacking={rule!r}", *(f"{k}=[{', '.join(v)}]" for k, v in lists.items())])

    def value(self):
        name, scope = self.name("worth"), Scope(("amount",), ("actor",)).still()
        formula, modifiers = self.bounded(scope), self.modifiers(name, scope)
        rules = f"value {name}(actor, amount: number) = {{}}"
        self.declared.append(
            line(rules, f"def {name}(actor, amount): return modified({{}}, {modifiers})", formula)
        )
        self.values.append(name + "({}, {})")

    def hook(self, action, timing, scope):
        """Declares a rule, and gives the Python that fires it."""
        label = self.name("rule")
        scope = scope._replace(leave=("fight.score -= 1", "fight.score -= 1"), calls=False)
        test, body = self.test(scope, 0), self.block(scope, 1)
        if timing == "after":
            last = line("result = min(result + 1, 9)", "")
        else:
            cancel = under(line("if {}:", "", self.test(scope)), line("cancel", "return 0"))
            last = self.one_of(
                line("amount = amount // 2", ""),
                line("actor = actor.foe otherwise actor", "actor = actor.foe or actor"),
                cancel,
            )
        priority = [f"priority {9_999 - next(self.serial)}"], []
        head = line(f'rule "{label}" {timing} {action} when {{}}:', "if {}:", test)
        rules, python = under(head, joined(priority, body, last))
        self.declared.append((rules, []))
        return python_only(*python)

    def action(self):
        name = self.name("deed")
        # With a bound on the dice, an action rolls only from the stock, since any loop may call it.
        times = 1 if self.bits == math.inf else math.inf
        scope = Scope(("amount",), ("actor",), times, ("return 2", "return 2"))
        body = self.block(scope, self.shape.depth - 1, self.random.randint(1, self.shape.statements))
        head = line(f"action {name}(actor, amount: number):", f"def {name}_itself(actor, amount):")
        self.declared.append(under(head, joined(body, line("return {}", "", self.bounded(scope)))))
        most = 2 if "hooks" in self.shape.features else 0
        before, after = (
            [self.hook(name, timing, scope) for _ in range(self.random.randint(0, most))]
            for timing in ("before", "after")
        )
        call = python_only(f"result = {name}_itself(actor, amount)")
        wrapper = joined(*before, call, *after, python_only("return result"))
        self.declared.append(under(python_only(f"def {name}(actor, amount):"), wrapper))
        self.actions.append(name + "({}, {})")

    def game(self):
        names = [f"f{number}" for number in range(self.shape.fighters)]
        stats = [{stat: int(self.constant()[0]) for stat in ("hp", "grit", "skill")} for _ in names]
        modifiers = self.modifiers("skill of fighter", Scope((), ("fighter",), derived=False).still())
        self.declared.append(python_only(f"def skill(fighter): return modified(fighter.skill, {modifiers})"))
        for _ in range(self.random.randint(0, 2)):
            self.value()
        for _ in range(self.random.randint(1, 3)):
            self.action()
        scope = Scope((), ("hero", "villain"))
        # Worlds must differ from the start, or most branches would be settled before play.
        opening = [
            line(f"{cell} += {{}}", "", self.die(scope) or same(1))
            for cell in self.random.sample(["fight.tally", "hero.hp", "villain.grit", "villain.hp"], 2)
        ]
        total = "fight.tally + hero.hp + villain.grit + villain.hp"
        opening.append(
            line(
                "someone = hero if {} else villain",
                "",
                (f"remainder({total}, 2) is 0", f"({total}) % 2 == 0"),
            )
        )
        scope = scope.with_fighter("someone").with_fighter("someone")
        body = joined(*opening, self.block(scope, self.shape.depth, self.shape.statements))
        head = line("action main(hero, villain):", "def main(hero=fighters[0], villain=fighters[-1]):")
        questions = [same("fight.tally"), same("fight.score"), same("fight.share"), same("fight.passes")]
        questions += [
            both("sum({} for each who in fighters)", "sum({} for who in fighters)", figure)
            for figure in (
                same("who.hp * 3 + who.grit"),
                ("who.wounds[arm] - who.wounds[leg]", "who.wounds['arm'] - who.wounds['leg']"),
                ("who.hand.total + count(who.traps)", "sum(who.hand) + len(who.traps)"),
            )
        ]
        questions += [self.number(Scope((), tuple(names)).still()) for _ in range(3)]
        # Asking for less leaves more for the optimiser to drop.
        asked = dict(enumerate(self.random.sample(questions, self.one_of(2, len(questions)))))
        answers = ", ".join(f"r{number}={each[1]}" for number, each in asked.items())
        rules, python = joined(*self.declared, under(head, body))
        scenario = {
            "fighters": dict(zip(names, stats, strict=True)),
            "play": f"main({names[0]}, {names[-1]})",
            "results": {f"r{number}": each[0] for number, each in asked.items()},
        }
        python += [f"{', '.join(names)} = fighters", f"def results(): return dict({answers})"]
        return Game(
            DECLARATIONS.format(luck=self.luck) + "\n".join(rules),
            json.dumps(scenario),
            SETUP.format(luck=self.luck, stats=stats) + "\n".join(python),
        )


def generated(seed, shape):
    return Writer(seed, shape).game()
