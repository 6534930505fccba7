"""Heroic Combat (GURPS) in plain Python, written apart from the interpreter and its ruleset.

Fed the same random numbers, both must play the same fight, so the order of the draws matters throughout.
This is also the speed baseline, which is why dice are rolled inline and fixed numbers are worked out once.
"""

import random
from collections import namedtuple
from functools import cache
from itertools import product

LAST_ROUND = 50
POLICIES = ("random_orders", "random", "sensible")
OPTIONS = {
    "defence": ("skill", "active"),
    "damage_rolls": ("once", "per_hit"),
    "injury_rounding": ("total", "per_hit"),
    "tie": ("miss", "hit"),
}

# Melee attack, ranged attack, defence, and how many times its Move the side may cover.
TACTICS = (
    ALL_OUT_OFFENSIVE := (4, 4, -4, 5),
    OFFENSIVE := (2, 2, -2, 5),
    NEUTRAL := (0, 0, 0, 5),
    DEFENSIVE := (-2, -2, 2, 4),
    ALL_OUT_DEFENSIVE := (-4, -4, 4, 3),
    AIMED_SHOOTING := (-2, 3, -2, 1),
)

# Wounding multipliers are counted in halves so that injury stays in whole numbers.
WOUNDING = {"crushing": 2, "cutting": 3, "impaling": 4}

# A stone weapon has the armor divisor (0.5).
Attack = namedtuple(
    "Attack", "skill dice adds kind stone shots half_range max_range", defaults=(False, 0, 0, 0)
)
Fighter = namedtuple(
    "Fighter",
    "figures hp speed move size dr crushing_dr dodge melee missile shield db fatigue_cost ht fp",
    defaults=(None, 0, 0, 1, 11, 11),
)

SWORDSMAN = Fighter(
    figures=1, hp=12, speed=5.5, move=3, size=0, dr=4, crushing_dr=4, dodge=9,
    melee=(Attack(14, 1, 2, "cutting"), Attack(14, 1, 1, "impaling")),
    shield=14, db=2, fatigue_cost=3,
)  # fmt: skip
BANDIT = Fighter(
    figures=1, hp=13, speed=6, move=6, size=0, dr=3, crushing_dr=1, dodge=10,
    melee=(Attack(14, 1, 2, "cutting"), Attack(14, 1, 2, "impaling")),
    missile=Attack(13, 1, 0, "impaling", shots=3, half_range=195, max_range=300),
)  # fmt: skip
TROGLODYTES = Fighter(
    figures=10, hp=12, speed=6, move=6, size=0, dr=1, crushing_dr=1, dodge=10,
    melee=(Attack(12, 2, -1, "cutting", stone=True),),
    missile=Attack(14, 1, 0, "impaling", stone=True, shots=1, half_range=18, max_range=30),
)  # fmt: skip
OGRES = Fighter(
    figures=8, hp=16, speed=5, move=6, size=1, dr=2, crushing_dr=2, dodge=8,
    melee=(Attack(10, 2, 2, "crushing"),),
    missile=Attack(10, 2, -1, "impaling", shots=1, half_range=24, max_range=40),
)  # fmt: skip

# The sides' names, their fighters and the yards between them.
SCENARIOS = {
    "duel": (("swordsman", "bandit"), (SWORDSMAN, BANDIT), 15),
    "ogres": (("troglodytes", "ogres"), (TROGLODYTES, OGRES), 70),
}


def defences(fighter, active):
    """The numbers that a fighter defends with in melee and against missiles."""
    skill = max(attack.skill for attack in fighter.melee)
    if active:
        block = 3 + fighter.shield // 2 + fighter.db if fighter.shield else 0
        return max(fighter.dodge, block, 3 + skill // 2 + fighter.db), max(fighter.dodge, block)
    shield = fighter.shield + fighter.db
    return max(skill, shield), shield if fighter.shield else int(2 * fighter.speed)


def against(attack, target, modifier):
    """An attack on one target: its lead over the defence, dice, adds, the DR it meets and wounding."""
    dr = target.crushing_dr if attack.kind == "crushing" else target.dr
    if attack.stone:
        dr = 2 * dr or 1
    return attack.skill + modifier, attack.dice, attack.adds, dr, WOUNDING[attack.kind]


def average_injury(mode):
    _, dice, adds, dr, wounding = mode
    penetration = sum(max(0, sum(faces) + adds - dr) for faces in product(range(1, 7), repeat=dice))
    return penetration * wounding / (2 * 6**dice)


def morale_marks(fighter):
    """The HP at or under which each check is due. The last is never reached by a living side."""
    if fighter.figures == 1:
        return fighter.hp * 2 // 3, fighter.hp // 3, 0
    return fighter.figures * 2 // 3 * fighter.hp, fighter.figures // 3 * fighter.hp, 0


def ratio_bonus(own, other):
    if own <= other:
        return 0
    if own < 2 * other:
        return 2 if 2 * own < 3 * other else 4
    return 6 if own < 3 * other else 8 if own < 5 * other else 10


def range_penalty(yards):
    return 0 if yards <= 5 else -3 if yards <= 20 else -7 if yards <= 100 else -11 if yards <= 500 else -15


class Side:
    """One side's fixed numbers against one enemy."""

    def __init__(self, fighter, enemy, policy, active):
        melee_defence, ranged_defence = defences(enemy, active)
        missile = fighter.missile
        melee_modifier = enemy.size - fighter.size - melee_defence
        self.modes = [against(mode, enemy, melee_modifier) for mode in fighter.melee]
        self.best_mode = max(self.modes, key=average_injury)
        self.missile = missile and against(missile, enemy, enemy.size - ranged_defence)
        self.shots, self.half_range, self.max_range = missile[-3:] if missile else (0, 0, 0)
        self.marks = morale_marks(fighter)
        self.pool = fighter.figures * fighter.hp
        self.figures, self.each, self.move = fighter.figures, fighter.hp, fighter.move
        self.ht, self.fp, self.fatigue_cost = fighter.ht, fighter.fp, fighter.fatigue_cost
        self.sensible, self.erratic = policy == "sensible", policy == "random"
        # Closing to melee would throw away the shots that a careless enemy fails to return.
        self.stop_at = self.half_range if self.sensible and missile else 1


@cache
def prepare(scenario, policies, fighters, **options):
    for name, value in options.items():
        if value not in OPTIONS.get(name, ()):
            raise ValueError(f"unknown option {name}={value}")
    if not set(policies) <= set(POLICIES):
        raise ValueError(f"unknown policy in {policies}")
    names, usual, distance = SCENARIOS[scenario]
    first, second = fighters or usual
    active = options.get("defence") == "active"
    sides = Side(first, second, policies[0], active), Side(second, first, policies[1], active)
    least_margin = 0 if options.get("tie") == "hit" else 1
    roll_each = options.get("damage_rolls") == "per_hit"
    round_each = options.get("injury_rounding") == "per_hit"
    return names, sides, distance, least_margin, roll_each, round_each


def injury(uniform, mode, hits, spent, roll_each, round_each):
    """Rolls the damage of an attack that hit. A spent missile has flown past its half-damage range."""
    _, dice, adds, dr, wounding = mode
    halves = 0
    for _ in range(hits if roll_each else 1):
        damage = int(uniform() * 6) + dice + adds
        for _ in range(1, dice):
            damage += int(uniform() * 6)
        if spent:
            damage //= 2
        if damage > dr:
            wound = (damage - dr) * wounding
            halves += wound - wound % 2 if round_each else wound
    return (halves if roll_each else halves * hits) // 2


def fight(
    scenario, uniform=random.random, policies=("random_orders", "random_orders"), fighters=None, **options
):
    """Plays one fight. `fighters` replaces the scenario's pair; the sides keep their names and distance."""
    names, sides, distance, least_margin, roll_each, round_each = prepare(
        scenario, tuple(policies), fighters and tuple(fighters), **options
    )
    first, second = sides
    hp = [first.pool, second.pool]
    fp = [first.fp, second.fp]
    living = [first.figures, second.figures]
    marks_passed = [0, 0]
    tactics = [NEUTRAL, NEUTRAL]
    out = [False, False]
    # Each entry is the actor, its enemy, the actor's fixed numbers and its bonus for initiative.
    first_leads = (0, 1, first, 2), (1, 0, second, 0)
    second_leads = (1, 0, second, 2), (0, 1, first, 0)

    def attack(me, foe, mode, bonus, shots):
        """The injury that one contest deals, with no shots meaning melee."""
        figures = living[me]
        if figures > living[foe]:
            bonus += ratio_bonus(figures, living[foe])
        # The ones that each die adds cancel between the two rolls.
        margin = (
            mode[0] + bonus - tactics[foe][2]
            - int(uniform() * 6) - int(uniform() * 6) - int(uniform() * 6)
            + int(uniform() * 6) + int(uniform() * 6) + int(uniform() * 6)
        )  # fmt: skip
        if margin < least_margin:
            return 0
        hits = 1 + margin // 4
        attacks = figures * shots or figures
        if attacks > 2:
            hits = hits * ((4 * attacks + 4) // 5) // 2
        if shots and hits > attacks:
            hits = attacks
        return injury(uniform, mode, hits, shots and distance > sides[me].half_range, roll_each, round_each)

    def land(me, side, amount):
        if int(uniform() * 6) + int(uniform() * 6) + int(uniform() * 6) + 3 <= side.ht:
            amount = amount // 2 or 1
        hp[me] -= amount
        living[me] = -(-hp[me] // side.each)
        out[me] = hp[me] <= 0

    rounds = 0
    while rounds < LAST_ROUND:
        rounds += 1
        for me, foe, side, _ in first_leads:
            if side.sensible:
                # Attack is bought with as much defence, so a tactic mostly sets the fight's pace.
                stall = hp[me] > hp[foe] and not 1 < distance <= side.max_range
                tactic = ALL_OUT_DEFENSIVE if stall else ALL_OUT_OFFENSIVE
            else:
                tactic = TACTICS[int(uniform() * 6)]
            if tactic is AIMED_SHOOTING and not 1 < distance <= side.max_range:
                tactic = NEUTRAL
            tactics[me] = tactic

        lead = 0
        while not lead:
            lead = int(uniform() * 6) - int(uniform() * 6)
        order = first_leads if lead > 0 else second_leads

        if distance > 1:
            taken = [0, 0]
            strides = [tactics[0][3], tactics[1][3]]
            for me, foe, side, bonus in order:
                if distance <= side.max_range:
                    shots = min(side.shots, strides[me] + 1)
                    if side.erratic:
                        shots = int(uniform() * (shots + 1))
                    if shots:
                        strides[me] -= shots - 1
                        bonus += tactics[me][1] + range_penalty(distance)
                        taken[foe] = attack(me, foe, side.missile, bonus, shots)
            for me, _, side, _ in order:
                if taken[me]:
                    land(me, side, taken[me])
            if out[0] or out[1]:
                break

            for me, _, side, _ in order:
                move = side.move if 3 * fp[me] >= side.fp else (side.move + 1) // 2
                yards = min(move * strides[me], max(0, distance - side.stop_at))
                distance -= int(uniform() * (yards + 1)) if side.erratic and yards else yards

        if distance == 1:
            taken = [0, 0]
            for me, foe, side, bonus in order:
                mode = side.best_mode
                if side.erratic and len(side.modes) > 1:
                    mode = side.modes[int(uniform() * len(side.modes))]
                taken[foe] = attack(me, foe, mode, bonus + tactics[me][0], 0)
            for me, _, side, _ in order:
                if taken[me]:
                    land(me, side, taken[me])
            if out[0] or out[1]:
                break

        for me, _, side, _ in order:
            if hp[me] <= side.marks[marks_passed[me]]:
                marks_passed[me] = 2 if hp[me] <= side.marks[1] else 1
                out[me] = int(uniform() * 6) + int(uniform() * 6) + int(uniform() * 6) + 3 <= 9
        if out[0] or out[1]:
            break

        if int(uniform() * 6) + 1 <= 2:
            for me, _, side, _ in order:
                fp[me] -= side.fatigue_cost
                if fp[me] < 0:
                    # Every figure is equally tired, so each one pays from the shared pool.
                    hp[me] -= min(side.fatigue_cost, -fp[me]) * living[me]
                    living[me] = -(-hp[me] // side.each)
                    out[me] = hp[me] <= 0 or fp[me] <= -side.fp
            if out[0] or out[1]:
                break

    return {
        "winner": "draw" if out[0] == out[1] else names[out[0]],
        "rounds": rounds,
        "distance": distance,
        "hp": {names[0]: hp[0], names[1]: hp[1]},
        "fp": {names[0]: fp[0], names[1]: fp[1]},
    }
