"""What goes wrong only in play is an error with a place, in every mode."""

import pytest
from rulewright import RulesError
from tiny_games import tiny_game

PRELUDE = """\
kind fight:
    n: number = 0
    share: fraction = 1
kind location:
    span: range
location "Leg":
    span = 1
record omen, up to 1:
    strength: number = 1
result n = fight.n
result share = fight.share
action main:
    fight.n = d2
"""
MODES = {
    # Its first draw is over a half, so the d2 shows 2.
    "traced": lambda game: game.run(seed=0),
    "floats": lambda game: game.odds(exact=True),
    "fractions": lambda game: game.odds(exact=True, fractions=True),
    "simulated": lambda game: game.simulate(50, seed=0, jobs=1),
}
# Each goes wrong when the d2 shows 2, and only then.
MISHAPS = [
    ("overflow", "fight.n = fight.n * 4000000000000000000"),
    ("overflow", "fight.n = -4611686018427387902 - fight.n"),
    ("overflow", "repeat 70 times: fight.n = fight.n * fight.n"),
    ("overflow", "repeat 70 times: fight.share = fight.share / fight.n"),
    ("division-by-zero", "fight.n = 6 // (fight.n - 2)"),
    ("division-by-zero", "fight.share = 6 / (fight.n - 2)"),
    ("division-by-zero", "fight.n = remainder(6, fight.n - 2)"),
    ("division-by-zero", "if fight.n > 1: unused = 6 // (fight.n - 2)"),
    ("endless", "repeat while fight.n is 2: fight.share = 1"),
    ("endless", "repeat while fight.n > 1: fight.n = d2 + 1"),
    ("limit", "repeat fight.n times: new omen()"),
    ("limit", "fight.n = (fight.n * 5000 - 4999)d2"),
    ("gap", "spot = look_up(locations, fight.n)"),
]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("code", "line"), MISHAPS)
def test_a_mishap_points_at_its_line(code, line, mode):
    game = tiny_game(f"{PRELUDE}    {line}")
    with pytest.raises(RulesError) as caught:
        MODES[mode](game)
    (problem,) = caught.value.diagnostics
    assert (problem.code, problem.place.line) == (code, PRELUDE.count("\n") + 1)


def test_a_formula_may_hold_yaml_escapes():
    scenario = r"""
        fighters: {ann: {}}
        results: {nobody: "first(who in fighters where who is not ann) otherwise \"draw\""}
    """
    assert tiny_game("action main: stop", scenario).run(seed=0).results == {"nobody": "draw"}
