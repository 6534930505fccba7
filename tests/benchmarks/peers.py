"""The same questions put to icepool, d20 and tuned plain Python, each in the fastest form found."""

import functools
import random

import icepool
from icepool import d6


def sampled_margin_duel(fights, u=random.random):
    """The share that `a` wins. Dice are inlined, and none is rolled that cannot matter."""
    won = 0
    for _ in range(fights):
        hp_a, hp_b = 12, 13
        while hp_a > 0 and hp_b > 0:
            first, second = int(u() * 6), int(u() * 6)
            lead = int(u() * 6) + int(u() * 6) + int(u() * 6) - int(u() * 6) - int(u() * 6) - int(u() * 6)
            margin = lead + 2 if first > second else lead
            if margin > 0:
                harm = (1 + margin // 4) * (int(u() * 6) * 3 // 2)
                hp_b -= harm // 2 if int(u() * 6) + int(u() * 6) + int(u() * 6) <= 8 else harm
            lead = int(u() * 6) + int(u() * 6) + int(u() * 6) - int(u() * 6) - int(u() * 6) - int(u() * 6)
            margin = lead if second > first else lead - 2
            if margin > 0 and (through := int(u() * 6) - 1) > 0:
                harm = (1 + margin // 4) * through * 2
                hp_a -= harm // 2 if int(u() * 6) + int(u() * 6) + int(u() * 6) <= 8 else harm
        won += hp_b <= 0 < hp_a
    return won / fights


def exact_margin_duel(hp_a, hp_b):
    check = 3 @ d6
    spread, shrugs = check - check, check <= 11

    def harm(edge, each_hit, most):
        hits = spread.map(lambda roll: max(0, 1 + (roll + edge) // 4) if roll + edge > 0 else 0)
        return icepool.map(lambda full, half: min(most, full // 2 if half else full), hits * each_hit, shrugs)

    def exchange(lead):
        to_a = harm(0 if lead < 0 else -2, d6.map(lambda face: 2 * max(0, face - 2)), hp_a)
        return icepool.tupleize(
            to_a, harm(2 if lead > 0 else 0, d6.map(lambda face: 3 * (face - 1) // 2), hp_b)
        )

    # Leaving out the rounds in which nothing happens bounds the length of the fight.
    losses = (d6 - d6).sign().map(exchange).reroll([(0, 0)], depth="inf").simplify()

    def step(a, b):
        return losses.map(lambda x, y: (max(a - x, 0), max(b - y, 0)), star=True) if a and b else (a, b)

    ends = icepool.Die([(hp_a, hp_b)]).map(step, star=True, repeat=hp_a + hp_b)
    return ends.map(lambda a, b: a > 0 == b, star=True).probability(True)


def exact_risk(attackers, defenders):
    @functools.cache
    def defenders_lost(attack, defence):
        compared = min(attack, defence)
        return d6.pool(attack).highest(compared).sort_pair(">", d6.pool(defence).highest(compared)).size()

    def step(a, d):
        if not (a and d):
            return a, d
        at_stake = min(a, d, 2)
        return defenders_lost(min(a, 3), min(d, 2)).map(lambda lost: (a + lost - at_stake, d - lost))

    ends = icepool.Die([(attackers, defenders)]).map(step, star=True, repeat=attackers + defenders)
    return ends.map(lambda a, _: a > 0, star=True).probability(True)


class _AttackLands(icepool.MultisetEvaluator):
    """Goes down the faces, carrying the widest defence so far; None once the attack has landed."""

    def initial_state(self, order, outcomes, *sizes):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder()
        return 1

    def next_state(self, widest, order, face, attack, defence):
        return None if widest is None or attack > max(widest, defence) else max(widest, defence)

    def final_outcome(self, widest, *_):
        return widest is None


def exact_set_duel(attack, defence):
    return _AttackLands()(icepool.d10.pool(attack), icepool.d10.pool(defence)).probability(True)


MEANS = {
    "100d6": lambda: (100 @ d6).mean(),
    "50d20kh25": lambda: icepool.d20.highest(50, 25).mean(),
    "10d10!!kh5": lambda: icepool.d10.explode(depth=12).highest(10, 5).mean(),
}
