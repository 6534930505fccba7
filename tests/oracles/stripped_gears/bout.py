"""The course of a fight: the opening, the rounds and the favor meter."""

from .maneuvers import ATTACK, DEFENSE, GRAPPLE, PLAIN_ATTACK, WEAPON, Move, able
from .robots import BLUE, LOCATION_OF, MOUNT_GRAPPLE, MOUNT_PENALTY, MOUNT_SHOCK, RED, TOP_FACE

FACES_DOWN = range(10, 0, -1)


class Match:
    """A set of matching dice, and the move that it was given to, if any."""

    __slots__ = ("height", "move", "robot", "width")

    def __init__(self, robot, width, height):
        self.robot, self.width, self.height, self.move = robot, width, height, None

    def shrink(self, dice):
        self.width -= dice
        if self.width < 2:
            self.robot.sets.remove(self)


class Bout:
    def __init__(self, robots, uniform, log, armor, gobble, meter, hazard):
        self.robots, self.uniform, self.log, self.hazard = robots, uniform, log, hazard
        self.armor_stops_shock = armor == "both"
        self.stops_at_zero = meter == "stops_at_zero"
        # A defense only wins ties, unless its width does not matter: then it goes before everything else.
        self.defense_lead = 1000 if gobble == "height_only" else 1
        self.red = [robot for robot in robots if robot.side == RED]
        self.blue = [robot for robot in robots if robot.side == BLUE]
        for robot in robots:
            robot.enemies = self.blue if robot.side == RED else self.red
        self.favor = self.round = 0
        self.first_limb_open = True

    def roll(self, dice):
        """How many dice show each face. Index 0 is unused."""
        uniform = self.uniform
        counts = [0] * 11
        for _ in range(min(dice, 10)):
            counts[int(uniform() * 10) + 1] += 1
        return counts

    def widest(self, dice):
        width = max(self.roll(dice))
        return width if width > 1 else 0

    def gain(self, side, points):
        lead = self.favor * side
        self.favor = side * min(lead + points, 0 if self.stops_at_zero and lead < 0 else 10)

    def perform(self):
        lead, star = 0, {RED: (0, 0), BLUE: (0, 0)}
        for robot in self.robots:
            counts = self.roll(robot.social_pool)
            lead += robot.side * (sum(counts) - counts.count(1))
            width = max(counts)
            if width > star[robot.side][0]:
                star[robot.side] = width, max(robot.style, robot.realism)
        if lead:
            side = RED if lead > 0 else BLUE
            self.gain(side, min(5, sum(star[side])))

    def pose(self):
        score = {RED: 0, BLUE: 0}
        for robot in self.robots:
            score[robot.side] = max(score[robot.side], self.widest(max(robot.style, robot.realism)))
        margin = score[RED] - score[BLUE]
        self.gain(RED if margin > 0 else BLUE, min(5, abs(margin)))

    def scout(self):
        for robot in self.robots:
            enemy = robot.policy.target(robot, robot.enemies)
            if self.widest(robot.perception) > max(enemy.style, enemy.realism):
                enemy.scouted = True

    def declare(self, me):
        policy = me.policy
        enemies = [enemy for enemy in me.enemies if enemy.up]
        me.picks = 1
        while me.picks:
            me.picks -= 1
            target = policy.target(me, enemies) if len(enemies) > 1 else enemies[0]
            maneuver = policy.maneuver(me, target)
            me.drive -= maneuver.cost
            maneuver.declare(me, Move(maneuver, me, target))
            if self.log is not None:
                self.log.append((self.round, me.name, maneuver.name, target.name))

    def pool(self, me, rolled):
        """The number of dice that she gets, after her handler has spent Command."""
        mount = me.in_use()[1]
        dice = None
        for move in rolled:
            target = move.target
            pool = move.maneuver.pool(me, target)
            if move.tags & (ATTACK | DEFENSE):
                pool += 4 - target.arms - target.legs
            if move.tags & GRAPPLE:
                pool += MOUNT_GRAPPLE[mount]
            if dice is None or pool < dice:
                dice = pool
        penalty = len(rolled) - 1 + me.tripped
        for move in me.moves:
            penalty += move.penalty
        if me.downed and me.tags & (ATTACK | DEFENSE):
            penalty += 1
        if me.tags & WEAPON:
            penalty += MOUNT_PENALTY[mount]
        if penalty and me.command:
            spent = me.policy.command(min(penalty, me.command))
            me.command -= spent
            penalty -= spent
        dice += me.aim - penalty
        me.aim = 0
        return min(dice, 10)

    def roll_and_assign(self, me):
        rolled = [move for move in me.moves if move.rolled]
        if not rolled:
            return
        dice = self.pool(me, rolled)
        if dice <= 0:
            return
        policy = me.policy
        master = me.tactics > 0 and policy.master_die()
        dice -= master
        hard = [TOP_FACE[move.called] for move in rolled if move.called is not None][:dice]
        counts = self.roll(dice - len(hard))
        for face in hard:
            counts[face] += 1
        if master:
            me.tactics -= 1
            counts[policy.face(counts, rolled)] += 1

        faces = [face for face in FACES_DOWN if counts[face] > 1]
        faces.sort(key=counts.__getitem__, reverse=True)
        me.sets = [Match(me, counts[face], face) for face in faces]
        for move in rolled:
            free = [match for match in me.sets if not match.move and match.height >= move.difficulty]
            if free:
                move.match = policy.assign(move, free)
                move.match.move = move

    def next_batch(self):
        """The fastest waiting sets. Widths change as the round goes on, so sorting once would not do."""
        batch, best = [], 0
        for robot in self.robots:
            for match in robot.sets:
                if match.move:
                    speed = match.width * 32 + match.height * 2
                    if match.move.tags & DEFENSE:
                        speed += self.defense_lead
                    if speed > best:
                        batch, best = [match], speed
                    elif speed == best:
                        batch.append(match)
        return batch

    def resolve(self, batch):
        # Everything is checked before anything happens, so that equal sets cannot spoil each other.
        ready = []
        for match in batch:
            me, move = match.robot, match.move
            me.sets.remove(match)
            if able(me, move.tags, move.target):
                ready.append(match)
                if move.tags & ATTACK:
                    weapon, mount = me.in_use()
                    killing, shock = weapon.damage(match.width)
                    move.blow = killing, shock + MOUNT_SHOCK[mount]
        landed = False
        for match in ready:
            me, move = match.robot, match.move
            astray = move.called is not None and move.called != LOCATION_OF[match.height]
            (PLAIN_ATTACK if astray else move.maneuver).resolve(me, move, match, self)
            if move.tags & ATTACK:
                landed = True
                me.best_hit = max(me.best_hit, match.width * 16 + match.height)
                target = move.target
                if target.sets:
                    spare = next((other for other in target.sets if not other.move), None)
                    (spare or target.policy.lose(target.sets)).shrink(1)
        if landed:
            self.take_stock()

    def take_stock(self):
        maimed = set()
        for robot in self.robots:
            if not robot.up:
                robot.sets = ()
                robot.end_pin()
            if robot.arms + robot.legs < 4:
                maimed.add(robot.side)
        if maimed and self.first_limb_open:
            self.first_limb_open = False
            if len(maimed) == 1:
                self.gain(-maimed.pop(), 1)

    def judge_round(self):
        favor, hit = {RED: 0, BLUE: 0}, {RED: 0, BLUE: 0}
        for robot in self.robots:
            side = robot.side
            if robot.favor > favor[side]:
                favor[side] = robot.favor
            if robot.best_hit > hit[side]:
                hit[side] = robot.best_hit
        if favor[RED] != favor[BLUE]:
            side = RED if favor[RED] > favor[BLUE] else BLUE
            self.gain(side, favor[side])
        elif not favor[RED] and hit[RED] != hit[BLUE]:
            self.gain(RED if hit[RED] > hit[BLUE] else BLUE, 1)

    def play(self, limit):
        """Plays the rounds and returns the winning side, or 0 for a draw."""
        robots = self.robots
        by_sense = sorted(robots, key=lambda robot: robot.sense)
        red_up = blue_up = True
        while red_up and blue_up and self.round < limit:
            self.round += 1
            for robot in robots:
                robot.moves, robot.sets = [], ()
                robot.tags = robot.favor = robot.best_hit = 0
            for robot in by_sense:
                if robot.up:
                    self.declare(robot)
            for robot in robots:
                self.roll_and_assign(robot)
                robot.tripped, robot.shoved = False, None
            while batch := self.next_batch():
                self.resolve(batch)
            self.judge_round()
            standing = [robot.side for robot in robots if robot.up]
            red_up, blue_up = RED in standing, BLUE in standing

        winner = (self.favor > 0) - (self.favor < 0) if red_up and blue_up else red_up - blue_up
        if winner:
            winners, losers = (self.red, self.blue) if winner == RED else (self.blue, self.red)
            self.gain(winner, sum(len(robot.ruined_limbs()) for robot in losers) // len(winners))
        return winner
