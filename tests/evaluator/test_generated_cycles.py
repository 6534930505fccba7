"""A random program, repeated over a few states, against plain Python that moves the odds on pass by pass."""

import functools
import json
from collections import Counter, defaultdict

import pytest
from evaluator.agreement import assert_simulated
from evaluator.enumeration import endings
from evaluator.generator import Shape, generated
from evaluator.plain_play import starter
from evaluator.seeding import programs
from hypothesis import note
from tiny_games import tiny_game

SHAPE = Shape(4, 2, 2, 12, frozenset(["hooks", "modifiers", "contests", "choices"]))
# Remainders keep the states few, and make them come round again.
RULES = """
kind fight:
    rounds: number = 0
action cycle(hero, villain):
    repeat {} while d3 <= (2 if fight.tally is 1 else 1):
        main(hero, villain)
        fight.tally, fight.score, fight.luck = remainder(fight.tally, 3), remainder(fight.score, 2), 1
        for each who in fighters:
            who.hp, who.grit = remainder(who.hp, 2), remainder(who.grit, 2)
            who.wounds[arm], who.wounds[leg] = 0, remainder(who.wounds[leg], 2)
"""


def wrap_round(fight, fighters):
    fight.tally, fight.score, fight.luck = fight.tally % 3, fight.score % 2, 1
    for who in fighters:
        who.hp, who.grit, who.wounds = who.hp % 2, who.grit % 2, {"arm": 0, "leg": who.wounds["leg"] % 2}


def state_of(names):
    fight, fighters = names["fight"], names["fighters"]
    return (fight.tally, fight.score, fight.passes, fight.luck), *(
        (who.hp, who.grit, who.alert, who.foe and fighters.index(who.foe), *who.wounds.items())
        for who in fighters
    )


def restored(names, state):
    fight, fighters = names["fight"], names["fighters"]
    fight.tally, fight.score, fight.passes, fight.luck = state[0]
    for who, (hp, grit, alert, foe, *wounds) in zip(fighters, state[1:], strict=True):
        who.hp, who.grit, who.alert, who.wounds = hp, grit, alert, dict(wounds)
        who.foe = None if foe is None else fighters[foe]
    return names


def expected_odds(python, limit):
    start = starter(python)

    @functools.cache
    def successors(state):
        def one_pass(pick):
            names = restored(start(pick), state)
            names["main"]()
            wrap_round(names["fight"], names["fighters"])
            return state_of(names)

        return [(each.results, float(each.chance)) for each in endings(one_pass)]

    results = functools.cache(lambda state: restored(start(None), state)["results"]())
    odds, running = defaultdict(Counter), {state_of(start(None)): 1.0}
    for rounds in range(limit + 1):
        following = Counter()
        for state, p in running.items():
            going = 0 if rounds == limit else 2 / 3 if state[0][0] == 1 else 1 / 3
            for name, value in (results(state) | {"rounds": min(rounds, 5)}).items():
                odds[name][value] += p * (1 - going)
            for successor, chance in successors(state) if going else []:
                following[successor] += p * going * chance
        running = following
    return odds


# After 80 passes, less than 1e-14 is still running.
@pytest.mark.parametrize(
    ("head", "limit"), [("", 80), ("counting fight.rounds", 80), ("up to 4 times counting fight.rounds", 4)]
)
@programs(4)
def test_loops_with_cycles(head, limit, seed):
    game = generated(seed, SHAPE)
    spec, expected = json.loads(game.scenario), expected_odds(game.python, limit)
    spec["play"] = "cycle(f0, f1)"
    if head:
        spec["results"]["rounds"] = "min(fight.rounds, 5)"
    else:
        del expected["rounds"]
    note(f"{game.rules}\n{spec}")
    scenario = tiny_game(game.rules + RULES.format(head), json.dumps(spec))
    for fractions in (False, True):
        odds = scenario.odds(fractions, exact=True, seconds=120)
        for name, chances in expected.items():
            for value in {*chances, *(each.value for each in odds[name].outcomes)}:
                assert odds[name][value] == pytest.approx(chances[value], abs=1e-11), (name, value)
    assert_simulated(
        scenario, {name: {v: min(p, 1) for v, p in each.items()} for name, each in expected.items()}
    )
