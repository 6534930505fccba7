"""Commands as a user types them, and a game small enough to work out on paper."""

import json
import shlex
from pathlib import Path

from click.testing import CliRunner
from rulewright.cli import commands

# `a` wins if d6 + skill + bonus beats 6, so with a total of n her chance is n in 6.
WAGER = {
    "ruleset.yaml": "format: 1\nname: Wager\nplay: bet()\noptions:\n  table: {values: [fair, kind]}\n",
    "wager.rules": """\
kind fighter:
    skill: number = 2
    charm: charm = "Twig"
kind charm:
    bonus: number
kind fight:
    score: number = 0
value luck(fighter) = fighter.skill + fighter.charm.bonus + (1 if option.table is "kind" else 0)
action bet:
    fight.score = d6 + luck(first(fighter in fighters))
result winner = first(side in sides) if fight.score > 6 else best(side in sides by lowest side.rank)
result score = fight.score
value rank(side) = 1 if side is first(other in sides) else 0
""",
    "charms.yaml": 'charms:\n  Twig: {bonus: 0}\n  "=Horseshoe()": {bonus: 1}\n',
    "scenarios/bet.yaml": "fighters: {a: {}, b: {}}\n",
}


def write(folder, texts):
    for name, text in texts.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8")


def typed(line, status=0):
    """Any exception that would reach a user as a traceback fails the test."""
    done = CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def said(line, status=0):
    return typed(line, status).stdout


def answer(line, status=0):
    """With --json, the whole of standard output must parse."""
    return json.loads(said(f"{line} --json", status))


def chances(result):
    return {each["value"]: each["p"] for each in result["outcomes"]}
