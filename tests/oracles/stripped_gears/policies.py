"""The three ways to play. Each method answers one kind of choice."""

from .maneuvers import (
    AIM,
    ATTACK,
    BLOCK,
    CALLED_SHOT,
    CHARGE,
    DEFENSE,
    DISFIGURING_STRIKE,
    DISMEMBER,
    DISPLAY_KILL,
    DODGE,
    DRAW,
    ESCAPE,
    MANEUVERS,
    MOVE,
    MULTIPLE_ACTION,
    PLAIN_ATTACK,
    RELEASE,
    STAND,
)
from .robots import BOXES, HEAD, LOCATION_OF, REACH, TORSO, UNARMED

FACES = range(1, 11)
ALL_BOXES = sum(BOXES)
ADVANCED = [maneuver for maneuver in MANEUVERS if maneuver.cost]
BASIC_ATTACKS = [maneuver for maneuver in MANEUVERS if maneuver.tags & ATTACK and not maneuver.cost]


class Policy:
    def __init__(self, uniform):
        self.uniform = uniform

    def pick(self, options):
        """A forced choice draws no number."""
        return options[int(self.uniform() * len(options))] if len(options) > 1 else options[0]

    def pick_legal(self, maneuvers, me, target):
        legal = [maneuver for maneuver in maneuvers if maneuver.legal(me, target)]
        return self.pick(legal) if legal else None


class Random(Policy):
    def target(self, me, enemies):
        return self.pick(enemies)

    def maneuver(self, me, target):
        return self.pick_legal(MANEUVERS, me, target)

    def count(self, me, target):
        return self.pick((2, 3))

    def way(self, me, ways):
        return self.pick(ways)

    def yes_or_no(self, *_):
        return self.pick((True, False))

    sprint = standing = master_die = keep_limb = yes_or_no
    location = limbs = Policy.pick

    def command(self, most):
        return self.pick(range(most + 1))

    def face(self, counts, moves):
        return self.pick(FACES)

    def assign(self, move, sets):
        return self.lose(sets)

    def lose(self, sets):
        """A random pick counts from the lowest face up."""
        return self.pick(sorted(sets, key=lambda match: match.height))


def wants_weapon(me):
    return me.spare is not UNARMED and me.weapon is UNARMED and me.arms > 0


def unready(me, target):
    """Whether she has something to put right before she can fight properly."""
    return me.downed or wants_weapon(me) or not me.reaches(target)


def recovery(me, target):
    if me.pinned:
        return ESCAPE
    if me.downed and STAND.legal(me, target):
        return STAND
    if wants_weapon(me):
        if DRAW.legal(me, target):
            return DRAW
        if MOVE.legal(me, target):
            return MOVE
    return None


class Sensible(Policy):
    """Strikes and guards each round, and goes for a head that is already hurt."""

    def target(self, me, enemies):
        here = me.position
        return min(enemies, key=lambda enemy: (max(REACH, abs(enemy.position - here)), enemy.empty[TORSO]))

    def maneuver(self, me, target):
        if not me.moves:
            return MULTIPLE_ACTION
        if maneuver := recovery(me, target):
            return maneuver
        if not me.reaches(target) and MOVE.legal(me, target):
            return MOVE
        if not me.tags & ATTACK:
            if target.empty[HEAD] < BOXES[HEAD] and CALLED_SHOT.legal(me, target):
                return CALLED_SHOT
            if PLAIN_ATTACK.legal(me, target):
                return PLAIN_ATTACK
        if not me.tags & DEFENSE:
            if sum(me.empty) < ALL_BOXES and BLOCK.legal(me, target):
                return BLOCK
            if DODGE.legal(me, target):
                return DODGE
        return AIM

    def count(self, me, target):
        return 3 if unready(me, target) else 2

    def way(self, me, ways):
        return "fetch" if wants_weapon(me) else "toward"

    def sprint(self, me, target):
        return abs(target.position - me.position) > me.speed + REACH

    def standing(self):
        return True

    def master_die(self):
        return True

    def keep_limb(self):
        return True

    def location(self, locations):
        return HEAD if HEAD in locations else locations[0]

    def limbs(self, limbs):
        return limbs[0]

    def command(self, most):
        return most

    def face(self, counts, moves):
        called = [move.called for move in moves if move.called is not None]
        faces = [face for face in FACES if LOCATION_OF[face] in called] if called else FACES
        if 11 - counts.count(0) - counts.count(1) < len(moves):
            # Short of sets, a new pair is worth more than a wider set.
            faces = [face for face in faces if counts[face] == 1] or faces
        return max(reversed(faces), key=counts.__getitem__)

    def assign(self, move, sets):
        if move.called is not None:
            for match in sets:
                if LOCATION_OF[match.height] == move.called:
                    return match
        # A charge leaves the wider set to its run, which decides the extra damage.
        return sets[-1] if move.maneuver is CHARGE else sets[0]

    def lose(self, sets):
        return min(sets, key=lambda match: (match.width, match.height))


class Showboat(Sensible):
    """Never guards, varies her act, and keeps her last Drive point for a finisher."""

    def maneuver(self, me, target):
        if me.partner and not me.pinned:
            return RELEASE if me.aim else AIM
        if not me.moves and unready(me, target):
            return MULTIPLE_ACTION
        if maneuver := recovery(me, target):
            return maneuver
        if not me.reaches(target) and MOVE.legal(me, target):
            return MOVE
        if DISMEMBER.legal(me, target):
            return DISMEMBER
        if target.empty[TORSO] <= 4 and DISPLAY_KILL.legal(me, target):
            return DISPLAY_KILL
        if me.drive >= 3 and DISFIGURING_STRIKE.legal(me, target):
            return DISFIGURING_STRIKE
        if me.drive >= 2 and (maneuver := self.pick_legal(ADVANCED, me, target)):
            return maneuver
        return self.pick_legal(BASIC_ATTACKS, me, target) or AIM

    def count(self, me, target):
        return 2


POLICIES = {"random": Random, "sensible": Sensible, "showboat": Showboat}
