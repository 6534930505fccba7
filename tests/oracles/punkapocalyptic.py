"""Punkapocalyptic close combat in plain Python, written apart from the interpreter and its ruleset.

Fed the same random numbers, both must play the same fight, so the order of the draws matters throughout.
This is also the speed baseline, which is why dice are rolled inline.
"""

import random
from collections import namedtuple
from fractions import Fraction
from heapq import heappop, heappush
from itertools import product

ACTIONS = 2
LAST_ROUND = 20
POLICIES = ("sensible", "random")
FIGHT, DISENGAGE, ASSAULT, ADVANCE, HOLD = range(5)

# Weapons, armor and mutations are already counted in, since no fight changes them.
Profile = namedtuple(
    "Profile",
    "combat agility strength penetration toughness armor move support may_delay dog berserker",
    defaults=(10, 1, True, False, False),
)
RABIOSA = Profile(3, 5, 4, 2, 3, 4)
MEL = Profile(7, 5, 6, 3, 4, 4, support=2, dog=True)
GANGER = Profile(5, 5, 5, 2, 3, 1)
BEAST = Profile(6, 1, 9, 3, 6, 3, support=2, may_delay=False, berserker=True)
MONGRELMORPH = Profile(4, 7, 4, 2, 3, 0, move=15, may_delay=False)


def numbered(name, profile, count):
    return {f"{name}_{number}": profile for number in range(1, count + 1)}


# Each side is its name, its starting position in cm and its fighters in listed order.
SCENARIOS = {
    "duel": (("rabiosa", 0, {"rabiosa": RABIOSA}), ("mel", 20, {"mel": MEL})),
    "brawl": (
        ("gangers", 0, {"mel": MEL, **numbered("ganger", GANGER, 4)}),
        ("mutards", 30, {"beast": BEAST, **numbered("mongrelmorph", MONGRELMORPH, 4)}),
    ),
    # The other two never make sides alternate, and are too lopsided to compare policies.
    "mirror": (("red", 0, numbered("red", GANGER, 5)), ("blue", 30, numbered("blue", GANGER, 5))),
}


class Fighter:
    __slots__ = ("downed", "dying", "listed", "name", "position", "side", *Profile._fields)

    def __init__(self, name, side, listed, position, profile):
        self.name = name
        self.side = side
        self.listed = listed
        self.position = position
        self.downed = self.dying = False
        (
            self.combat, self.agility, self.strength, self.penetration, self.toughness, self.armor,
            self.move, self.support, self.may_delay, self.dog, self.berserker,
        ) = profile  # fmt: skip


def resistance(victim, striker):
    armor = victim.armor - striker.penetration
    return victim.toughness + armor if armor > 0 else victim.toughness


def pick(options, uniform):
    """A forced choice draws nothing."""
    return options[int(uniform() * len(options))] if len(options) > 1 else options[0]


def nearest_then_softest(me, enemies):
    best = enemies[0]
    if len(enemies) > 1:
        here = me.position
        nearest, softest = abs(best.position - here), resistance(best, me)
        for enemy in enemies[1:]:
            distance = abs(enemy.position - here)
            if distance <= nearest:
                value = resistance(enemy, me)
                if distance < nearest or value < softest:
                    best, nearest, softest = enemy, distance, value
    return best


def support(me, allies, enemies, add_up):
    here = me.position
    bonuses = [ally.support for ally in allies if ally.position == here and ally is not me]
    if not bonuses:
        return 0
    for enemy in enemies:
        if enemy.dog and enemy.position == here:
            bonuses.remove(max(bonuses))
            break
    return sum(bonuses) if add_up else max(bonuses, default=0)


def turn_order(first, second, roll_off, uniform):
    """Returns the order, and the leading side if there was a roll-off.

    Sorting is stable, so the listed order settles whatever the keys leave tied.
    """
    if not roll_off or {f.agility for f in first}.isdisjoint([f.agility for f in second]):
        return sorted(first + second, key=lambda f: -f.agility), None
    lead = 0
    while not lead:
        lead = int(uniform() * 10) - int(uniform() * 10)
    if lead < 0:
        first, second = second, first
    if len(first) == 1 == len(second):
        return first + second, first[0].side
    keys = {}
    for side in (first, second):
        seen = []
        for fighter in side:
            keys[fighter] = (-fighter.agility, seen.count(fighter.agility))
            seen.append(fighter.agility)
    return sorted(keys, key=keys.get), first[0].side


def with_delays(order, leader, roll_off, at_random, uniform):
    """Yields fighters as their Turns come, asking each about delaying only when its time has come."""
    waiting, seen = [], []
    for me in order:
        while waiting and -waiting[0][0] > me.agility:
            yield heappop(waiting)[-1]
        # Places were dealt when the round began, so those Downed since still hold theirs.
        line = (me.side, me.agility)
        place = seen.count(line) if roll_off else 0
        seen.append(line)
        if at_random[me.side] and me.may_delay and me.agility > 1 and not me.downed:
            agility_round = int(uniform() * me.agility) + 1
            if agility_round < me.agility:
                heappush(waiting, (-agility_round, place, me.side != leader, me.side, me.listed, me))
                continue
        yield me
    while waiting:
        yield heappop(waiting)[-1]


def wound(striker, victim, active, standing, uniform):
    defence = int(uniform() * 10) + 1 + resistance(victim, striker)
    blow = int(uniform() * 10) + 1 + striker.strength
    if blow > defence or (blow == defence and striker is active):
        if victim.berserker and not victim.dying:
            victim.dying = True
        else:
            victim.downed = True
            standing[victim.side].remove(victim)


def take_turn(me, standing, at_random, rules, uniform):
    add_up, support_defender, free_blow = rules
    allies, enemies = standing[me.side], standing[1 - me.side]
    last_turn = me.dying
    actions, bonus, advances = ACTIONS, 0, 0
    while actions and enemies and not me.downed:
        here = me.position
        contact = [enemy for enemy in enemies if enemy.position == here]
        targets = contact or enemies
        target = pick(targets, uniform) if at_random else nearest_then_softest(me, targets)

        if contact:
            maneuver = pick((FIGHT, DISENGAGE), uniform) if at_random else FIGHT
        else:
            run = -(-abs(target.position - here) // me.move)
            if run > actions:
                legal = (ADVANCE, HOLD)
            else:
                legal = (ASSAULT, ADVANCE, HOLD) if run > 1 else (ASSAULT, HOLD)
            maneuver = pick(legal, uniform) if at_random else legal[0]

        if maneuver == FIGHT:
            actions -= 1
        elif maneuver == ASSAULT:
            actions -= run
            bonus = advances + run
            me.position = target.position
        elif maneuver == ADVANCE:
            actions -= 1
            advances += 1
            me.position += me.move if target.position > here else -me.move
            continue
        elif maneuver == DISENGAGE:
            actions -= 1
            advances = 0
            guard = max(contact, key=lambda f: f.agility)
            if int(uniform() * 10) + 1 + me.agility >= int(uniform() * 10) + 1 + guard.agility:
                me.position += me.move if me.side else -me.move
            elif free_blow:
                wound(guard, me, me, standing, uniform)
            continue
        else:
            break

        # Only Fight and Assault get this far, and both end in a Combat roll.
        advances = 0
        mine = int(uniform() * 10) + 1 + me.combat + bonus
        theirs = int(uniform() * 10) + 1 + target.combat
        if len(allies) > 1:
            mine += support(me, allies, enemies, add_up)
        if support_defender and len(enemies) > 1:
            theirs += support(target, enemies, allies, add_up)
        if mine >= theirs:
            wound(me, target, me, standing, uniform)
        else:
            wound(target, me, me, standing, uniform)

    # A dying Berserker that fells the last enemy has won before its Turn can end.
    if last_turn and enemies and not me.downed:
        me.downed = True
        allies.remove(me)


def play(standing, at_random, roll_off, rules, uniform):
    """Returns the number of the round in which the fight stopped."""
    first, second = standing
    for number in range(1, LAST_ROUND + 1):
        order, leader = turn_order(first, second, roll_off, uniform)
        if True in at_random:
            order = with_delays(order, leader, roll_off, at_random, uniform)
        for me in order:
            if me.downed:
                continue
            take_turn(me, standing, at_random[me.side], rules, uniform)
            if not (first and second):
                return number
    return LAST_ROUND


def is_first(value, choices):
    """Refuses a misspelt setting, which would otherwise quietly test the wrong rule."""
    if value not in choices:
        raise ValueError(f"expected one of {choices}, got {value!r}")
    return value == choices[0]


def fight(
    scenario,
    uniform=random.random,
    policies=("sensible", "sensible"),
    *,
    supporters="all",
    support_on="any_turn",
    failed_disengage="action_lost",
    equal_agility="roll_off",
):
    """Plays one fight to its end. `policies` follows the order of the scenario's sides."""
    rules = (
        is_first(supporters, ("all", "best")),
        is_first(support_on, ("any_turn", "own_turn")),
        not is_first(failed_disengage, ("action_lost", "free_blow")),
    )
    roll_off = is_first(equal_agility, ("roll_off", "listed"))
    at_random = (not is_first(policies[0], POLICIES), not is_first(policies[1], POLICIES))
    (first_name, first_at, first_roster), (second_name, second_at, second_roster) = SCENARIOS[scenario]
    first = [Fighter(name, 0, n, first_at, profile) for n, (name, profile) in enumerate(first_roster.items())]
    second = [
        Fighter(name, 1, n, second_at, profile) for n, (name, profile) in enumerate(second_roster.items())
    ]
    everyone = first + second
    rounds = play((first, second), at_random, roll_off, rules, uniform)
    return {
        "winner": "draw" if first and second else first_name if first else second_name,
        "rounds": rounds,
        "fighters": {f.name: {"position": f.position, "downed": f.downed} for f in everyone},
    }


def rabiosa_turn_odds(rabiosa=(3, 3, 3), mel=(6, 4, 4)):
    """Who is Downed when Rabiosa Assaults with one move and then Fights.

    Each argument is the base (combat, strength, toughness), before any gear.
    """
    # She has the Assault bonus and a small blade, he a medium blade; the last term is the armor left.
    her_combat, her_strength, her_resistance = rabiosa[0] + 1, rabiosa[1] + 1, rabiosa[2] + 1
    his_combat, his_strength, his_resistance = mel[0] + 1, mel[1] + 2, mel[2] + 2
    she_falls = he_falls = 0
    # It is her Turn, so every tie goes her way.
    for hers, his, victim, striker in product(range(1, 11), repeat=4):
        if hers + her_combat >= his + his_combat:
            he_falls += striker + her_strength >= victim + his_resistance
        else:
            she_falls += striker + his_strength > victim + her_resistance
    she, he = Fraction(she_falls, 10**4), Fraction(he_falls, 10**4)
    # The bonus lasts, so the second roll repeats the first whenever both still stand.
    neither = 1 - she - he
    return {"rabiosa": she * (1 + neither), "mel": he * (1 + neither), "nobody": neither**2}
