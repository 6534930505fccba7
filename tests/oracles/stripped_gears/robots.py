"""A robot's figures, her state during a fight, and how damage fills her boxes."""

from collections import namedtuple

LOCATIONS = ("left_leg", "right_leg", "left_arm", "right_arm", "torso", "head")
LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, TORSO, HEAD = range(6)
LIMBS = (LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM)
BOXES = (5, 5, 5, 5, 10, 4)
TOP_FACE = (1, 2, 4, 6, 9, 10)
LOCATION_OF = (None, LEFT_LEG, RIGHT_LEG, LEFT_ARM, LEFT_ARM, RIGHT_ARM, RIGHT_ARM, TORSO, TORSO, TORSO, HEAD)
REACH = 5

# Sides double as signs, since the favor meter counts red as positive.
RED, BLUE = 1, -1

# `damage` turns a set's width into killing and shock.
Weapon = namedtuple("Weapon", "name hands sharp damage")
UNARMED = Weapon("unarmed", 0, False, lambda width: (0, width))
CLUB = Weapon("club", 1, False, lambda width: (0, width + 1))
BLADE = Weapon("blade", 1, True, lambda width: (width + 1, 1))
CHAINSAW = Weapon("chainsaw", 2, True, lambda width: (width + 1, width))
WEAPONS = {weapon.name: weapon for weapon in (UNARMED, CLUB, BLADE, CHAINSAW)}

# A mount is the location that a weapon is built into, or HAND for one that is held.
HAND = 6
MOUNTS = {name: mount for mount, name in enumerate((*LOCATIONS, "hand"))}
MOUNT_PENALTY = (1, 1, 0, 0, 3, 3, 0)
MOUNT_SHOCK = (1, 1, 0, 0, 0, 0, 0)
MOUNT_GRAPPLE = (0, 0, 0, 0, 1, 1, 0)

# Speed, weight, armor.
CHASSIS = {"light": (20, 150, 0), "medium": (15, 300, 1), "heavy": (10, 700, 2)}


class Robot:
    """One fighter, together with what her handler has left to spend."""

    __slots__ = (
        "aim", "armor", "arms", "athletics_pool", "best_hit", "command", "difficulty_to_escape", "dodge_pool",
        "downed", "drive", "empty", "enemies", "escape_pool", "favor", "killing", "legs", "melee_pool",
        "mount", "moves", "name", "partner", "perception", "picks", "pinned", "policy", "position", "realism",
        "removed", "scouted", "sense", "sets", "shoved", "side", "social", "social_pool", "spare", "spare_at",
        "speed", "style", "tactics", "tags", "taunts", "tripped", "up", "weapon", "weight",
    )  # fmt: skip

    def __init__(
        self, name, side, policy, *, body=4, coordination=4, sense=4, charm=4, melee=4, dodge=4, athletics=4,
        escape_artist=4, social=4, style=2, realism=2, chassis="medium", weapon="blade", mount="hand",
        spare="unarmed", position=None, command=2, tactics=2, perception=5, drive=3,
    ):  # fmt: skip
        self.name, self.side, self.policy = name, side, policy
        self.melee_pool = body + melee
        self.dodge_pool = coordination + dodge
        self.athletics_pool = body + athletics
        self.escape_pool = max(coordination + escape_artist, body + melee)
        self.social_pool = charm + social
        self.difficulty_to_escape = max(body, melee)
        self.sense, self.social, self.style, self.realism = sense, social, style, realism
        self.speed, self.weight, self.armor = CHASSIS[chassis]
        self.weapon, self.spare = WEAPONS[weapon], WEAPONS[spare]
        self.mount = HAND if self.weapon is UNARMED else MOUNTS[mount]
        if position is None:
            position = 0 if side == RED else REACH
        self.position = position
        # Only a dropped spare has a place of its own.
        self.spare_at = None
        self.command, self.tactics, self.perception, self.drive = command, tactics, perception, drive
        # Shock is whatever is neither empty nor killing, so it needs no list of its own.
        self.empty = list(BOXES)
        self.killing = [0] * 6
        self.removed = ()
        self.arms = self.legs = 2
        self.up = True
        self.downed = self.pinned = self.tripped = self.scouted = False
        self.partner = self.shoved = None
        self.aim = self.taunts = self.favor = self.best_hit = self.tags = self.picks = 0
        self.moves = self.sets = self.enemies = ()

    def in_use(self):
        """The weapon and mount that she strikes with: bare limbs, once her weapon is out of action."""
        mount = self.mount
        if self.arms >= self.weapon.hands if mount == HAND else self.empty[mount]:
            return self.weapon, mount
        return UNARMED, HAND

    def has_free_hand(self):
        weapon, mount = self.in_use()
        taken = weapon.hands if mount == HAND else mount in (LEFT_ARM, RIGHT_ARM)
        return self.arms > taken

    def hold(self, weapon):
        """What she takes in a free hand is only a spare while she has a weapon of her own."""
        if self.weapon is UNARMED:
            self.weapon = weapon
        else:
            self.spare, self.spare_at = weapon, None

    def reaches(self, other):
        return -REACH <= self.position - other.position <= REACH

    def heading(self, other):
        """The direction from her to `other`. On a shared spot she faces the way her team started."""
        gap = other.position - self.position
        return self.side if gap == 0 else 1 if gap > 0 else -1

    def approach(self, goal, feet):
        gap = goal - self.position
        if gap > REACH:
            self.position += min(feet, gap - REACH)
        elif gap < -REACH:
            self.position -= min(feet, -gap - REACH)

    def end_pin(self):
        other = self.partner
        if other:
            self.partner = other.partner = None
            self.pinned = other.pinned = False

    def take_blow(self, location, killing, shock, armor_stops_shock=False):
        """Weapon damage, which armor reduces but never to nothing."""
        killing = max(0, killing - self.armor)
        if armor_stops_shock:
            shock = max(0, shock - self.armor)
        self.hurt(location, killing, shock if killing or shock else 1)

    def hurt(self, location, killing, shock):
        empty = self.empty
        room = BOXES[location] - self.killing[location]
        free = empty[location]
        if killing:
            taken = min(killing, room)
            killing -= taken
            room -= taken
            free = max(0, free - taken)
        if shock <= free:
            free -= shock
            shock = 0
        else:
            worsened = min(shock - free, room)
            shock -= free + worsened
            room -= worsened
            free = 0
        self.killing[location] = BOXES[location] - room
        empty[location] = free
        if not free:
            self.legs = (empty[LEFT_LEG] > 0) + (empty[RIGHT_LEG] > 0)
            self.arms = (empty[LEFT_ARM] > 0) + (empty[RIGHT_ARM] > 0)
            if location >= TORSO:
                self.up = False
            if (killing or shock) and location != TORSO:
                self.hurt(TORSO, killing, shock)

    def ruined_limbs(self):
        return [limb for limb in LIMBS if self.killing[limb] == BOXES[limb]]

    def report(self):
        killing, empty = self.killing, self.empty
        return {
            "shock": {name: BOXES[at] - empty[at] - killing[at] for at, name in enumerate(LOCATIONS)},
            "killing": dict(zip(LOCATIONS, killing, strict=True)),
            "position": self.position,
            "weapon": self.weapon.name,
            "drive": self.drive,
        }
