"""A seeded sample of the names in bundled files, each misspelt in turn, is caught at its line."""

import random

import pytest
from checker.misspelling import outcome, slips


@pytest.fixture(scope="module")
def everything():
    return list(slips())


def format_of(slip):
    if slip.file.suffix == ".rules":
        return "homebrew" if slip.file.parent.name == "homebrew" else "rules"
    if slip.file.parent == slip.folder:
        return "manifest" if slip.file.name == "ruleset.yaml" else "tables"
    return slip.file.parent.name


@pytest.mark.parametrize("format", ["rules", "homebrew", "manifest", "tables", "scenarios", "examples"])
def test_a_misspelt_use(format, everything):
    uses = [each for each in everything if not each.declares and format_of(each) == format]
    sample = random.Random(1).sample(uses, 12)
    assert outcome(sample[0], letter="") == "missed", "The sound file draws a diagnostic."
    assert [str(each) for each in sample if outcome(each) != "here"] == []


def test_a_misspelt_default_policy(everything):
    policies = [each for each in everything if each.declares and each.place.text == "sensible"]
    assert {outcome(each) for each in policies} == {"here"}
