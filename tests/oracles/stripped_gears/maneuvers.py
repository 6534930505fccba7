"""Every maneuver, each with its own needs, follow-up choices, pool and effect."""

from .robots import (
    CLUB,
    HAND,
    HEAD,
    LEFT_ARM,
    LOCATION_OF,
    REACH,
    RIGHT_ARM,
    RIGHT_LEG,
    TORSO,
    UNARMED,
)

# Tags are bits, so that one test covers a robot's whole declaration.
(
    ATTACK, DEFENSE, WEAPON, SHARP, ARM, LEG, BOTH_LEGS, UPRIGHT, TRAVEL, GRAPPLE, UNBLOCKABLE, RUSH, LUNGE,
) = (1 << bit for bit in range(13))  # fmt: skip

# The limbs that swing a weapon, by mount.
MOUNT_LIMBS = (LEG, LEG, ARM, ARM, 0, 0, ARM)


class Move:
    """A maneuver as one robot declared it."""

    __slots__ = (
        "blow", "called", "detail", "difficulty", "maneuver", "match", "penalty", "robot", "rolled", "tags",
        "target",
    )  # fmt: skip

    def __init__(self, maneuver, robot, target):
        self.maneuver, self.robot, self.target = maneuver, robot, target
        self.tags = maneuver.tags
        self.rolled = maneuver.rolled
        self.penalty = maneuver.penalty
        self.called = maneuver.called
        self.difficulty = maneuver.difficulty
        self.match = None
        robot.moves.append(self)
        robot.tags |= self.tags


def able(me, tags, target, reach=REACH):
    """What the tags demand. It is asked on declaring and again on resolving, as much can change between."""
    if me.partner and tags & (ATTACK | DEFENSE | LEG):
        return False
    if tags & ATTACK and not (target.up and -reach <= me.position - target.position <= reach):
        return False
    if tags & WEAPON and not (me.arms or me.legs) and me.in_use()[0] is UNARMED:
        return False
    return not (
        (tags & ARM and not me.arms)
        or (tags & LEG and not me.legs)
        or (tags & BOTH_LEGS and me.legs < 2)
        or (tags & UPRIGHT and me.downed)
        or (tags & SHARP and not me.in_use()[0].sharp)
    )


def gobble(match, victims):
    """Spends a set on breaking others. Their width needs no test: the queue lets wider sets act first."""
    dice = match.width
    if len(victims) > 1:
        victims.sort(key=lambda victim: (-victim.width, -victim.height))
    for victim in victims:
        if victim.height <= match.height:
            eaten = min(dice, victim.width - 1)
            dice -= eaten
            victim.shrink(eaten)


def tier(width):
    return min(width, 4) - 1


class Maneuver:
    """The defaults describe a free melee roll that does weapon damage."""

    name = ""
    tags = cost = penalty = difficulty = 0
    rolled = True
    called = None

    def legal(self, me, target):
        tags = self.tags
        if me.drive < self.cost or tags & me.tags & TRAVEL:
            return False
        reach = REACH + me.speed if tags & TRAVEL else REACH
        return self.needs(me, target) and able(me, tags, target, reach)

    def needs(self, me, target):
        return True

    def declare(self, me, move):
        pass

    def pool(self, me, target):
        return me.melee_pool

    def resolve(self, me, move, match, bout):
        killing, shock = move.blow
        move.target.take_blow(LOCATION_OF[match.height], killing, shock, bout.armor_stops_shock)


class Attack(Maneuver):
    name, tags = "Attack", ATTACK | WEAPON


class Defense(Maneuver):
    cannot_stop = 0

    def resolve(self, me, move, match, bout):
        telling = ATTACK | self.cannot_stop
        incoming = [
            other
            for enemy in me.enemies
            for other in enemy.sets
            if other.move and other.move.target is me and other.move.tags & telling == ATTACK
        ]
        gobble(match, incoming)


class Dodge(Defense):
    name, tags = "Dodge", DEFENSE | LEG

    def pool(self, me, target):
        return me.dodge_pool


class Block(Defense):
    name, tags, cannot_stop = "Block", DEFENSE | ARM, UNBLOCKABLE


class Travel(Maneuver):
    name, tags = "Move", TRAVEL | LEG | UPRIGHT

    def declare(self, me, move):
        ways = ("toward", "away") if me.spare_at is None else ("toward", "away", "fetch")
        move.detail = me.policy.way(me, ways)
        move.rolled = me.policy.sprint(me, move.target)
        self.go(me, move, me.speed)

    def pool(self, me, target):
        return me.athletics_pool

    def resolve(self, me, move, match, bout):
        self.go(me, move, 5 * match.width)

    def go(self, me, move, feet):
        if move.detail == "away":
            me.position -= feet * me.heading(move.target)
        else:
            me.approach(me.spare_at if move.detail == "fetch" else move.target.position, feet)


class Aim(Maneuver):
    """Always legal, so it is also the way to pass."""

    name, rolled = "Aim", False

    def declare(self, me, move):
        if len(me.moves) == 1:
            me.aim = min(2, me.aim + 1)


class CalledShot(Maneuver):
    name, tags, penalty = "Called Shot", ATTACK | WEAPON, 1

    def declare(self, me, move):
        move.called = me.policy.location(range(6))


class MultipleAction(Maneuver):
    name, rolled = "Multiple Action", False

    def legal(self, me, target):
        return not me.moves

    def declare(self, me, move):
        me.picks = me.policy.count(me, move.target)


class Draw(Maneuver):
    name, tags, rolled, penalty = "Draw", ARM, False, 1

    def needs(self, me, target):
        return me.spare is not UNARMED and (me.spare_at is None or abs(me.spare_at - me.position) <= REACH)

    def declare(self, me, move):
        me.weapon, me.mount, me.spare, me.spare_at = me.spare, HAND, UNARMED, None


class Pin(Maneuver):
    name, tags = "Pin", ATTACK | ARM | GRAPPLE | UNBLOCKABLE

    def declare(self, me, move):
        move.detail = me.policy.standing()
        move.penalty = int(move.detail)

    def resolve(self, me, move, match, bout):
        target = move.target
        if not me.partner and not target.partner:
            me.partner, target.partner, target.pinned = target, me, True
            if not move.detail:
                me.downed = target.downed = True


class Escape(Maneuver):
    name, tags = "Escape", GRAPPLE

    def needs(self, me, target):
        return me.pinned

    def declare(self, me, move):
        move.difficulty = me.partner.difficulty_to_escape

    def pool(self, me, target):
        return me.escape_pool

    def resolve(self, me, move, match, bout):
        if me.pinned:
            me.end_pin()


class Release(Maneuver):
    name, rolled = "Release", False

    def needs(self, me, target):
        return me.partner is not None and not me.pinned

    def declare(self, me, move):
        me.end_pin()


class Restrain(Maneuver):
    name, tags = "Restrain", ATTACK | ARM | GRAPPLE

    def declare(self, me, move):
        move.detail = me.policy.limbs((ARM, LEG))

    def resolve(self, me, move, match, bout):
        target = move.target
        held = move.detail
        if MOUNT_LIMBS[target.in_use()[1]] == held:
            held |= WEAPON
        gobble(match, [other for other in target.sets if other.move and other.move.tags & held])


class Shove(Maneuver):
    name, tags = "Shove", ATTACK | ARM | RUSH | LUNGE

    def needs(self, me, target):
        return not me.in_use()[0].sharp

    def resolve(self, me, move, match, bout):
        me.shoved = move.target
        move.target.position += 5 * me.heading(move.target)


class Stand(Maneuver):
    name, tags, rolled, penalty = "Stand", LEG, False, 1

    def needs(self, me, target):
        return me.downed

    def declare(self, me, move):
        me.downed = False


class Tackle(Maneuver):
    name, tags, penalty = "Tackle", ATTACK | WEAPON | LEG | BOTH_LEGS | UPRIGHT | RUSH | LUNGE, 1

    def resolve(self, me, move, match, bout):
        super().resolve(me, move, match, bout)
        me.downed = move.target.downed = True


class Charge(Maneuver):
    name, tags, cost = "Charge", ATTACK | WEAPON | TRAVEL | LEG | BOTH_LEGS | UPRIGHT | RUSH, 1

    def declare(self, me, move):
        run = move.detail = Move(MOVE, me, move.target)
        run.detail = "toward"
        MOVE.go(me, run, me.speed)

    def resolve(self, me, move, match, bout):
        run = move.detail.match
        if run and run.width > 1:
            killing, shock = move.blow
            move.blow = killing + tier(run.width) - 1, shock + tier(run.width)
        super().resolve(me, move, match, bout)


class Disarm(Maneuver):
    name, tags, cost, penalty = "Disarm", ATTACK | ARM, 1, 1

    def needs(self, me, target):
        return target.weapon is not UNARMED

    def declare(self, me, move):
        target = move.target
        if target.mount != HAND:
            move.penalty += 1
            holding = (target.mount,)
        elif target.weapon.hands == 2:
            holding = (LEFT_ARM, RIGHT_ARM)
        else:
            holding = (RIGHT_ARM if target.empty[RIGHT_ARM] else LEFT_ARM,)
        move.called = me.policy.location(holding)

    def resolve(self, me, move, match, bout):
        target, level = move.target, tier(match.width)
        weapon = target.weapon
        if weapon is UNARMED or (target.mount != HAND and level < 3):
            return
        target.weapon, target.mount = UNARMED, HAND
        target.hurt(move.called, 0, level - 1)
        if level < 3:
            target.spare, target.spare_at = weapon, target.position + match.height * me.heading(target)
        elif me.has_free_hand():
            me.hold(weapon)
        else:
            target.spare, target.spare_at = weapon, me.position
        if weapon.sharp and not any(other.maneuver is DODGE and other.match for other in me.moves):
            me.hurt(LEFT_ARM if me.empty[LEFT_ARM] else RIGHT_ARM, 1, 0)


class DisfiguringStrike(Maneuver):
    name, tags, cost, penalty, called = "Disfiguring Strike", ATTACK | WEAPON | SHARP, 1, 1, HEAD

    def resolve(self, me, move, match, bout):
        move.target.hurt(HEAD, tier(match.width), 0)
        me.favor += tier(match.width)


class Dismember(Maneuver):
    name, tags, cost, penalty = "Dismember", ATTACK | WEAPON, 1, 1

    def loose_limbs(self, target):
        return [limb for limb in target.ruined_limbs() if limb not in target.removed]

    def needs(self, me, target):
        return bool(self.loose_limbs(target))

    def declare(self, me, move):
        move.called = me.policy.location(self.loose_limbs(move.target))

    def resolve(self, me, move, match, bout):
        target, level = move.target, tier(match.width)
        if move.called in target.removed:
            return
        target.removed += (move.called,)
        me.favor += min(level, 2)
        if level > 1 and me.has_free_hand() and me.policy.keep_limb():
            me.hold(CLUB)
        if level > 2:
            target.hurt(TORSO, 2, 0)


class DisplayKill(Maneuver):
    name, tags, cost, penalty = "Display Kill", ATTACK | WEAPON, 1, 1

    def resolve(self, me, move, match, bout):
        was_up, width = move.target.up, match.width
        super().resolve(me, move, match, bout)
        if was_up and not move.target.up:
            me.favor += width + (me.style if width > 2 else 0) + (me.social if width > 3 else 0)


class Slam(Maneuver):
    name, tags, cost, difficulty = "Slam", ATTACK | ARM, 1, 3
    bruised = ((LEFT_ARM, RIGHT_ARM), range(5), range(6))

    def needs(self, me, target):
        return target.weight <= me.weight + 500

    def pool(self, me, target):
        return me.melee_pool + (me.shoved is target) + bool(target.tags & LUNGE)

    def resolve(self, me, move, match, bout):
        target, level = move.target, tier(match.width)
        target.downed = True
        for location in self.bruised[level - 1]:
            target.hurt(location, 0, 1)
        target.hurt(LOCATION_OF[match.height], 0, (level == 3) + bout.hazard)


class Trip(Maneuver):
    name, tags, cost, called = "Trip", ATTACK | LEG, 1, RIGHT_LEG

    def pool(self, me, target):
        return me.melee_pool + (me.shoved is target) + bool(target.tags & RUSH)

    def resolve(self, me, move, match, bout):
        target = move.target
        target.tripped = True
        if match.width > 2:
            target.downed = True
        if match.width > 3:
            target.hurt(LEFT_ARM, 0, 1)
            target.hurt(RIGHT_ARM, 0, 1)


class Taunt(Maneuver):
    name, cost = "Taunt", 1

    def pool(self, me, target):
        return me.social_pool

    def resolve(self, me, move, match, bout):
        if me.taunts < me.realism + tier(match.width) - 1:
            me.taunts += 1
            me.favor += 1


# A random pick counts along this order.
MANEUVERS = (
    PLAIN_ATTACK := Attack(),
    CALLED_SHOT := CalledShot(),
    DODGE := Dodge(),
    BLOCK := Block(),
    AIM := Aim(),
    MULTIPLE_ACTION := MultipleAction(),
    DRAW := Draw(),
    Pin(),
    ESCAPE := Escape(),
    RELEASE := Release(),
    Restrain(),
    MOVE := Travel(),
    STAND := Stand(),
    Shove(),
    Tackle(),
    CHARGE := Charge(),
    Disarm(),
    Trip(),
    Slam(),
    DISFIGURING_STRIKE := DisfiguringStrike(),
    DISMEMBER := Dismember(),
    DISPLAY_KILL := DisplayKill(),
    Taunt(),
)
