"""Dice expressions against naive enumeration, which follows every die face by face."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
import rulewright
from rulewright import RulesError, UsageError, limits
from rulewright.api.playing.expressions import expression

# Explosions are followed until a branch is this unlikely.
RARE = Fraction(1, 10**13)


def die(faces, again=lambda face: False, always=False):
    """The chance of each face. `again` says which are rerolled, once or `always`."""
    faces = range(1, faces + 1) if isinstance(faces, int) else faces
    if always:
        thrown = [face for face in faces if not again(face)]
    else:
        thrown = [second if again(first) else first for first, second in product(faces, repeat=2)]
    return {face: Fraction(count, len(thrown)) for face, count in Counter(thrown).items()}


def chains(one):
    """An exploding die, as the chance of each run of faces."""
    top, found, run, reach = max(one), {}, (), Fraction(1)
    while reach > RARE:
        found |= {(*run, face): reach * p for face, p in one.items() if face != top}
        run, reach = (*run, top), reach * one[top]
    return found


def over(read, *dice):
    """The odds of `read`, which is given the outcomes of independent dice as a list."""
    odds = Counter()
    for throw in product(*(each.items() for each in dice)):
        odds[read([outcome for outcome, _ in throw])] += math.prod(p for _, p in throw)
    return dict(odds)


def highest(count):
    return lambda faces: sum(sorted(faces)[-count:])


def lowest(count):
    return lambda faces: sum(sorted(faces)[:count])


def counting(test):
    return lambda faces: sum(map(test, faces))


def as_separate_dice(read):
    return lambda runs: read([face for run in runs for face in run])


def compounded(one):
    return over(lambda runs: sum(runs[0]), chains(one))


D4, D6, D8 = die(4), die(6), die(8)
FINITE = {
    "d6": (sum, D6),
    "3d6": (sum, D6, D6, D6),
    "2D6": (sum, D6, D6),
    "0d6": (sum,),
    "d%": (sum, die(100)),
    "4dF": (sum, *[die([-1, 0, 1])] * 4),
    "2d[0,0,1,3]": (sum, *[die([0, 0, 1, 3])] * 2),
    "1d20+5": (lambda d: d[0] + 5, die(20)),
    "d6 - d6": (lambda d: d[0] - d[1], D6, D6),
    "d4 + d6 * 2": (lambda d: d[0] + d[1] * 2, D4, D6),
    "(d4 + 1) * d6": (lambda d: (d[0] + 1) * d[1], D4, D6),
    "-d4": (lambda d: -d[0], D4),
    "d6 / 2": (lambda d: Fraction(d[0], 2), D6),
    "(d8 - 4) // 3": (lambda d: (d[0] - 4) // 3, D8),
    "max(d4, d6)": (max, D4, D6),
    "4d6kh3": (highest(3), *[D6] * 4),
    "4d6k3": (highest(3), *[D6] * 4),
    "4D6KH3": (highest(3), *[D6] * 4),
    "2df": (sum, *[die([-1, 0, 1])] * 2),
    "d6RO<(1+2)": (sum, die(6, lambda face: face <= 2)),
    "{d4,d6}KL1": (min, D4, D6),
    "4d6kl2": (lowest(2), *[D6] * 4),
    "4d6dh1": (lowest(3), *[D6] * 4),
    "4d6dl2": (highest(2), *[D6] * 4),
    "2d20kh": (max, die(20), die(20)),
    "2d6kh5": (sum, D6, D6),
    "3dFkl1": (min, *[die([-1, 0, 1])] * 3),
    "2d6ro<=2": (sum, *[die(6, lambda face: face <= 2)] * 2),
    "2d6ro<2": (sum, *[die(6, lambda face: face == 1)] * 2),
    "d6ro>4": (sum, die(6, lambda face: face in (5, 6))),
    "d6ro3": (sum, die(6, lambda face: face == 3)),
    "2d6rr<=2": (sum, *[die(6, lambda face: face <= 2, always=True)] * 2),
    "4d6rr1kh3": (highest(3), *[die(6, lambda face: face == 1, always=True)] * 4),
    "4d6>=5": (counting(lambda face: face in (5, 6)), *[D6] * 4),
    "4d6>5": (counting(lambda face: face == 6), *[D6] * 4),
    "4d6<3": (counting(lambda face: face in (1, 2)), *[D6] * 4),
    "4d6<=3": (counting(lambda face: face in (1, 2, 3)), *[D6] * 4),
    "3d6ro1>=4": (counting(lambda face: face >= 4), *[die(6, lambda face: face == 1)] * 3),
    "4d6kh2>=5": (lambda d: sum(face >= 5 for face in sorted(d)[2:]), *[D6] * 4),
    "{2d4,1d8}kh1": (lambda d: max(d[0] + d[1], d[2]), D4, D4, D8),
    "{d4,d6,d8}kl2": (lowest(2), D4, D6, D8),
}
ENDLESS = {
    "1d6!": (sum, compounded(D6)),
    "2d6!": (sum, *[compounded(D6)] * 2),
    "2d6!kh1": (as_separate_dice(max), *[chains(D6)] * 2),
    "2d6!kl2": (as_separate_dice(lowest(2)), *[chains(D6)] * 2),
    "2d6!!kh1": (max, *[compounded(D6)] * 2),
    "2d6!>=5": (as_separate_dice(counting(lambda face: face >= 5)), *[chains(D6)] * 2),
    "2d6!!>=8": (counting(lambda face: face >= 8), *[compounded(D6)] * 2),
    "d6ro1!": (sum, compounded(die(6, lambda face: face == 1))),
    "{1d8!,1d6!}kh1": (max, compounded(D8), compounded(D6)),
}
EVERY = FINITE | ENDLESS


def assert_close(found, expected, tolerance):
    chances = {each.value: each.p for each in found.outcomes}
    for value in chances.keys() | expected.keys():
        p = float(expected.get(value, 0))
        assert chances.get(value, 0) == pytest.approx(p, abs=tolerance(p)), value


@pytest.mark.parametrize("dice", EVERY)
def test_odds(dice):
    assert_close(rulewright.odds(dice, exact=True)["total"], over(*EVERY[dice]), lambda p: 1e-11)


@pytest.mark.parametrize("dice", FINITE)
def test_fractions(dice):
    found = rulewright.odds(dice, fractions=True)["total"]
    assert {each.value: each.fraction for each in found.outcomes} == over(*FINITE[dice])


@pytest.mark.parametrize("dice", ENDLESS)
def test_fractions_of_exploding_dice_are_off_by_a_negligible_tail(dice):
    found = {each.value: each.fraction for each in rulewright.odds(dice, fractions=True)["total"].outcomes}
    assert sum(found.values()) == 1
    for value, p in over(*ENDLESS[dice]).items():
        assert abs(found.get(value, 0) - p) < 2 * limits.NEGLIGIBLE, value


def test_no_fraction_is_given_as_the_mean_of_an_endless_roll():
    assert "mean_fraction" not in rulewright.odds("d6!", fractions=True).to_dict()["results"]["total"]


@pytest.mark.parametrize(
    ("dice", "mean"),
    # The k-th lowest of n dice averages k / (n + 1) of the way up the faces.
    [("1000d10000", 1000 * 5000.5), ("600d1000kl300", 1000 * 300 * 301 / 2 / 601 + 300 / 2)],
)
def test_a_roll_with_too_many_totals_to_list_is_sampled(dice, mean):
    found = expression(dice).simulate(10_000, seed=1, jobs=1)["total"]
    # Over five standard errors.
    assert found.mean == pytest.approx(mean, rel=0.003)


@pytest.mark.parametrize("dice", EVERY)
def test_simulation(dice):
    throws, expected = 40_000, over(*EVERY[dice])
    found = expression(dice).simulate(throws, seed=1, jobs=1)["total"]
    assert {each.value for each in found.outcomes} <= expected.keys()
    # Five standard errors, and two throws more for outcomes too rare to be normally distributed.
    assert_close(found, expected, lambda p: 5 * math.sqrt(p * (1 - p) / throws) + 2 / throws)


@pytest.mark.parametrize(
    ("dice", "forced", "total"),
    [
        ("3d6", "1 4 6", 11),
        ("2D6", "2 3", 5),
        ("3d6+2", "=12", 14),
        ("d%", "100", 100),
        ("4dF", "-1 0 1 1", 1),
        ("2d[0,0,1,3]", "3 0", 3),
        ("(d4 + 1) * d6 - d8", "2 5 7", 8),
        ("4d6kh3", "2 6 1 5", 13),
        ("4d6k3", "2 6 1 5", 13),
        ("4d6kl2", "2 6 1 5", 3),
        ("4d6dh1", "2 6 1 5", 8),
        ("4d6dl2", "2 6 1 5", 11),
        ("2d6ro<=2", "2 1 5", 6),
        ("2d6ro<2", "2 1 5", 7),
        ("2d6rr<=2", "2 1 5 3", 8),
        ("2d6!", "6 6 2 3", 17),
        ("2d10x>=9", "9 10 2 8", 29),
        ("2d6!kh1", "6 6 2 3", 6),
        ("2d6!!kh1", "6 6 2 3", 14),
        ("{1d8!,1d6!}kh1", "7 6 2", 8),
        ("8d6>=5", "1 2 3 4 5 6 5 1", 3),
        ("8d6>5", "1 2 3 4 5 6 5 1", 1),
        ("8d6<2", "1 2 3 4 5 6 5 1", 2),
    ],
)
def test_roll_with_forced_dice(dice, forced, total):
    assert rulewright.roll(dice, forced=forced).results == {"total": total}


def test_exploding_on_several_faces():
    # A total of 11 is a 9 and then a 2, or a 10 and then a 1. The mean is 5.5 / (1 - 2/10).
    found = rulewright.odds("d10x>=9", exact=True)["total"]
    assert [found[total] for total in (8, 9, 10, 11)] == pytest.approx([0.1, 0, 0.01, 0.02])
    assert found.mean == pytest.approx(6.875)


def test_a_seed_repeats_a_roll():
    totals = [rulewright.roll("10d100", seed=seed).results["total"] for seed in (1, 1, 2)]
    assert totals[0] == totals[1] != totals[2]


def test_a_ruleset_lends_its_die():
    found = rulewright.odds("3d", fractions=True, ruleset="punkapocalyptic")["total"]
    assert {each.value: each.fraction for each in found.outcomes} == over(sum, *[die(10)] * 3)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("4d6k3", "keep the highest 3"),
        ("2d6ro<2", "reroll less than 2 once"),
        ("2d6!", "as a new die"),
        ("2d6!!", "the same die"),
        ("8d6>=5", "count the dice that show 5 or more"),
    ],
)
def test_the_reading_is_echoed(dice, words):
    assert words in str(rulewright.roll(dice, seed=1))
    assert words in str(rulewright.odds(dice))


@pytest.mark.parametrize("ask", [rulewright.roll, rulewright.odds])
@pytest.mark.parametrize(
    ("dice", "problem", "words"),
    [
        ("2d6r1", UsageError, "`ro1` to reroll once, or `rr1`"),
        ("2d6r<=2", UsageError, "`ro<=2` to reroll once, or `rr<=2`"),
        ("3d", UsageError, "which die"),
        ("2d6x10", UsageError, r"To multiply, write `\*10`"),
        ("4d6d1", UsageError, "`4d6dl1`"),
        ("8d6=6", UsageError, "`8d6==6`"),
        ("{d8,d6}", UsageError, "`kh1`"),
        (20, UsageError, "as text"),
        ("2d6ro", UsageError, "needs a face"),
        ("4d6kh3kl1", UsageError, "second instruction"),
        ("1d1!", RulesError, "never stop"),
        ("1d1!!", RulesError, "never stop"),
        ("d6rr<=6", RulesError, "never stop"),
        ("d6rr<6!", RulesError, "never stop"),
        ("d0", RulesError, "sides"),
        (f"{limits.DICE + 1}d6", RulesError, "limit"),
        (f"d{limits.SIDES + 1}", RulesError, "sides"),
        (f"d6 + {limits.LARGEST_NUMBER + 1}", RulesError, "limit"),
        (f"(d6 + 1) * {limits.LARGEST_NUMBER}", RulesError, "largest number"),
        ("d6 / 0", RulesError, "zero"),
    ],
)
def test_refusals(ask, dice, problem, words):
    with pytest.raises(problem, match=words):
        ask(dice)


def test_the_limits_themselves_are_allowed():
    assert rulewright.roll(f"{limits.DICE}d1").results["total"] == limits.DICE
    assert rulewright.odds(f"d{limits.SIDES}")["total"][limits.SIDES] == pytest.approx(1 / limits.SIDES)


@pytest.mark.parametrize("forced", ["3", "3 4 5", "3 7", "=13"], ids=["few", "many", "face", "total"])
def test_forced_dice_must_fit(forced):
    with pytest.raises((RulesError, UsageError), match="2d6"):
        rulewright.roll("2d6", forced=forced)
