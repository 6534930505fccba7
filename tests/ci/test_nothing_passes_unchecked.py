"""Examples that look as if they expect something must fail when it is not so."""

import pytest
import rulewright
from coin_game import example, in_a_folder_with_the_game, write  # noqa: F401

ALWAYS = "invariants: {Sound: 1 < 2}\n"
UNMET = {
    "dice that do not fit": (ALWAYS + "dice: 7", "cannot show 7"),
    "dice that run out": (ALWAYS + "choices: {maneuver: Jab}", "ran out"),
    "a comment in a formula": (
        "invariants:\n  Sound: |\n    1 < 2  # so far\n    and 2 < 1",
        "does not hold",
    ),
    "the end of the fight": ("play: ann.hp = -5\ninvariants: {Sound: ann.hp > 0}", "after the fight"),
    "a sign in what is said": ('play: say "down to {-3}"\nexpect: [{says: down to 3}]', "not down to 3"),
    "an empty item": ("seed: 1\nexpect: [{}]", "should not be empty"),
    "a shared figure": (
        "play: ann.hp = 3\nfinally: {ann.hp: 9}\nexamples: [{finally: {1 < 2: yes}}]",
        "not 9",
    ),
    "a name with two meanings": (
        "fighters: {victim: {}, bob: {}}\nplay: hurt(bob, 1)\n"
        "invariants: {Sound: {after: hurt, holds: victim.hp < 9}}",
        "is both",
    ),
}


@pytest.mark.parametrize("name", UNMET)
def test_it_fails(name):
    text, words = UNMET[name]
    example(text)
    assert words in str(rulewright.test("game", save=False).to_dict()["failures"])


def test_a_loose_example_is_followed_as_far_as_it_fits():
    example(ALWAYS + "dice: 7\nloose: yes")
    assert rulewright.test("game").passed == 1
