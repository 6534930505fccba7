"""Stripped Gears in plain Python: an independent check on the ruleset, and its speed baseline.

Given the same stream of numbers, the ruleset and this package must play the same fight.
"""

import random

from .bout import Bout
from .policies import POLICIES
from .robots import BLUE, RED, Robot

__all__ = ["OPTIONS", "SCENARIOS", "fight"]

UNAIDED = {"command": 0, "tactics": 0, "perception": 0}
BRUISER = {"chassis": "heavy", "weapon": "club"}
SCENARIOS = {
    "exchange": {"red": (RED, UNAIDED), "blue": (BLUE, UNAIDED)},
    "duel": {"red": (RED, {}), "blue": (BLUE, {})},
    "tag-team": {
        "red_1": (RED, {}),
        "red_2": (RED, BRUISER),
        "blue_1": (BLUE, {}),
        "blue_2": (BLUE, BRUISER),
    },
}

# The first value is the default.
OPTIONS = {
    "opening_favor": ("performance", "appearance", "none"),
    "armor": ("killing_only", "both"),
    "gobble": ("width_and_height", "height_only"),
    "meter": ("carries", "stops_at_zero"),
}
DEFAULTS = {name: values[0] for name, values in OPTIONS.items()}
WINNERS = {RED: "red", BLUE: "blue", 0: "draw"}


def fight(
    scenario, uniform=random.random, policies=("sensible", "sensible"), *, overrides=None, hazard=0, log=None,
    round_limit=30, **options,
):  # fmt: skip
    """Plays one fight and returns its winner, rounds, favor and the final state of each fighter.

    `policies` names red's and blue's. The exchange ignores it, since its declarations are fixed.
    `overrides` changes any keyword of `Robot`, as in {"red.weapon": "chainsaw", "blue.mount": "head"}.
    `hazard` is extra shock for every Slam. A list given as `log` gets (round, fighter, maneuver, target)
    for each declaration.
    """
    for name, value in options.items():
        if value not in OPTIONS.get(name, ()):
            raise ValueError(f"unknown option {name}={value}")
    cast, limit = SCENARIOS[scenario], round_limit
    if scenario == "exchange":
        # These two policies open with exactly the moves that the exchange calls for.
        policies, limit = ("sensible", "showboat"), 1
        options.setdefault("opening_favor", "none")
    if overrides:
        cast = {name: (side, dict(figures)) for name, (side, figures) in cast.items()}
        for key, value in overrides.items():
            name, figure = key.split(".")
            cast[name][1][figure] = value

    players = {RED: POLICIES[policies[0]](uniform), BLUE: POLICIES[policies[1]](uniform)}
    robots = [Robot(name, side, players[side], **figures) for name, (side, figures) in cast.items()]
    options = DEFAULTS | options
    opening = options.pop("opening_favor")
    bout = Bout(robots, uniform, log, hazard=hazard, **options)
    if opening == "performance":
        bout.perform()
    elif opening == "appearance":
        bout.pose()
    bout.scout()
    winner = bout.play(limit)
    return {
        "winner": WINNERS[winner],
        "rounds": bout.round,
        "favor": bout.favor,
        "fighters": {robot.name: robot.report() for robot in robots},
    }
