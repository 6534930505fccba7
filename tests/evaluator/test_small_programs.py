"""Each program of small_programs.txt gives its hand-worked odds in every mode."""

import functools
from fractions import Fraction
from pathlib import Path

import pytest
from evaluator.agreement import assert_exact_floats, assert_exact_fractions, assert_simulated
from evaluator.enumeration import odds_of, traced_endings
from same_dice import batch_results
from tiny_games import tiny_game

_, *CHUNKS = Path(__file__).with_name("small_programs.txt").read_text(encoding="utf-8").split("\n== ")
PROGRAMS = {name: lines for name, *lines in map(str.splitlines, CHUNKS)}
PRELUDE = PROGRAMS.pop("Prelude")
every_program = pytest.mark.parametrize("name", PROGRAMS)


def value_of(word):
    if word.lstrip("-")[0].isdigit():
        return Fraction(word)
    return {"yes": True, "no": False}.get(word, word)


def chances_of(text):
    chances = {}
    for group in text.split("; "):
        values, _, chance = group.partition(" = ")
        chances |= dict.fromkeys(map(value_of, values.split(", ")), Fraction(chance or 1))
    assert sum(chances.values()) == 1, text
    return chances


@functools.cache
def loaded(name):
    lines = PROGRAMS[name]
    questions = dict(line[2:].split(" => ") for line in lines if line.startswith("? "))
    keys = dict(line[2:].split(": ", 1) for line in lines if line.startswith("| "))
    if "sides" not in keys:
        keys.setdefault("fighters", "{ann: {}, bob: {}, cat: {}}")
    results = "".join(f"\n  q{n}: '{formula}'" for n, formula in enumerate(questions))
    keys |= {"play": "main(ann, bob)", "results": results}
    manifest = keys.pop("manifest", "")
    rules = "\n".join(line for line in PRELUDE + lines if not line.startswith(("? ", "| ")))
    scenario = tiny_game(rules, "\n".join(f"{key}: {value}" for key, value in keys.items()), manifest)
    return scenario, {f"q{n}": chances_of(odds) for n, odds in enumerate(questions.values())}


@every_program
def test_every_sequence_of_dice_traced(name):
    scenario, expected = loaded(name)
    found = traced_endings(scenario, rarest=Fraction(1, 50_000))
    # Only a loop with a cycle has sequences too long to follow.
    left_out = 1 - sum(each.chance for each in found)
    assert left_out < 0.01
    for result, chances in odds_of(found).items():
        assert chances.keys() == expected[result].keys(), result
        assert all(0 <= p - chances[value] <= left_out for value, p in expected[result].items()), result


@every_program
def test_exact_odds(name):
    assert_exact_fractions(*loaded(name))
    assert_exact_floats(*loaded(name))


@every_program
def test_simulated_odds(name):
    assert_simulated(*loaded(name))


@every_program
def test_rows_of_a_batch_replay_with_their_seeds(name):
    scenario, _ = loaded(name)
    assert batch_results(scenario, 20) == [scenario.run(seed=fight).results for fight in range(20)]
