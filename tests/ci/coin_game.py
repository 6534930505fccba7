"""A game small enough that its odds are known by hand, and ways to write it and to run commands on it."""

import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner
from rulewright.cli import commands

# Ann wins a round on 1-2, Bob on 3, and otherwise they go again: Ann wins 2 in 3, after 2 rounds on average.
RULES = """
kind fighter:
    hp: number = 1
    luck: number = 0

kind fight:
    rounds: number = 0

value power(fighter) = 1
modifier "Lucky" to power: +1 when fighter.luck > 0
value over = any(fighter in fighters where fighter.hp <= 0)

maneuver "Jab":
    hurt(target, power(actor))

maneuver "Rest":
    actor.hp += 1

action hurt(victim, amount: number):
    victim.hp -= amount

action round(one, other):
    tiers by d6:
        1 to 2 First: perform("Jab", one, other)
        3 Second: perform("Jab", other, one)

action battle(one, other):
    repeat counting fight.rounds until over: round(one, other)

result winner = first(fighter in fighters where fighter.hp > 0) otherwise "draw"
result rounds = fight.rounds
"""
GAME = {
    "game/ruleset.yaml": "format: 1\nname: Coins",
    "game/coins.rules": RULES,
    "game/scenarios/duel.yaml": "play: battle(ann, bob)\nfighters: {ann: {}, bob: {}}",
}
# Every blow does 2 damage, which takes HP below 0.
HEAVY = 'extends ../game\nrule "Heavy" before hurt: amount += 1\n'


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text).strip("\n") + "\n", encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_folder_with_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(GAME)


def example(text):
    write({"game/examples/it.yaml": text})


def cli(*arguments):
    return CliRunner().invoke(commands, arguments, catch_exceptions=False)
