"""What a notebook hands to the API."""

import numpy as np
import pytest
import rulewright


def test_numpy_values_do_as_plain_ones():
    bet = rulewright.scenario("wager")
    assert bet.run(seed=np.int64(3)).to_dict() == bet.run(seed=3).to_dict()
    assert bet.simulate(np.int64(100), seed=np.int64(3)).to_dict() == bet.simulate(100, seed=3).to_dict()
    for skills in (np.arange(1, 4), np.linspace(1, 3, 3)):
        swept = rulewright.sweep(bet, {"a.skill": skills})
        assert swept.to_dict() == rulewright.sweep(bet, {"a.skill": "1..3"}).to_dict()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: rulewright.scenario("wager", policies="random"), "dictionaries"),
        (lambda: rulewright.scenario("wager").run(seed="one"), "whole number"),
        (rulewright.check, "Name a path"),
    ],
)
def test_the_wrong_sort_of_argument_is_wrong_usage(ask, words):
    with pytest.raises(rulewright.UsageError, match=words):
        ask()
