"""Past a limit, rules are refused with a place, within 2 GB of memory. At a realistic size they play."""

import multiprocessing
import sys

import pytest
import rulewright
from checker import extremes as x
from checker.chunks import write
from rulewright import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Caps the address space.")

WAYS = {
    "run": lambda scenario: str(scenario.run(seed=1)),
    "odds": lambda scenario: scenario.odds(exact=True, seconds=60),
    "simulate": lambda scenario: scenario.simulate(100, seed=1, jobs=1),
}
# The files, a size that plays, a size that does not, and part of the refusal.
CASES = [
    (x.file_bytes, limits.FILE_BYTES, limits.FILE_BYTES + 1, "over 1,000,000 bytes"),
    (x.brackets, 20, 5_000, "more than 100 deep"),
    (x.long_sum, 50, 5_000, "more than 100 deep"),
    (x.yaml_nesting, 1, 100_000, "more than 100 deep"),
    (x.aliases, 2, 30, "more than 200,000 values"),
    (x.call_chain, 40, 1_000, "more than 60 deep"),
    (x.calls_and_nesting, 8, 40, "more than 400 deep"),
    (x.calls_and_nesting_outermost_first, 8, 40, "more than 400 deep"),
    (x.calls_and_questions, 4, 20, "more than 400 deep"),
    (x.early_exits, 50, 2_000, "more than 400 deep"),
    (x.many_arguments, 50, 2_000, "more than 400 deep"),
    (x.many_requirements, 50, 2_000, "more than 400 deep"),
    (x.doubling_calls, 6, 50, "more than 100,000 times"),
    (x.doubling_tiers, 4, 50, "more than 200,000 phrases"),
    (x.chained_rules, 3, 30, "more than 100,000 times"),
    (x.many_short_chains, 1, 100, "too many different orders"),
    (x.dice, limits.DICE, limits.DICE + 1, "limit of 1,000 in a roll"),
    (x.dice_in_play, limits.DICE, 10**12, "limit of 1,000 in a roll"),
    (x.sides, limits.SIDES, 10**12, "10,000 sides"),
    (x.pool_faces, 20, limits.POOL_FACES + 1, "at most 100 faces"),
    (x.group, 6, 31, "at most 30 rolls"),
    (x.endless_dice, 2, 1, "never stop rolling"),
    (x.division, 1, 0, "zero"),
    (x.large_number, limits.LARGEST_NUMBER, limits.LARGEST_NUMBER + 1, "4,611,686,018,427,387,903"),
    (x.overflow, 60, 61, "4,611,686,018,427,387,903"),
    (x.passes, 1_000, limits.PASSES + 1, "10,000"),
    (x.loops_in_loops, 30, 9_000, "more than 2,000,000 steps"),
    (x.runs_in_runs, 10, 1_000, "more than 2,000,000 steps"),
    (x.fighters, limits.FIGHTERS, 10**12, "at most 1,000 fighters"),
    (x.records, limits.RECORDS, limits.RECORDS + 1, "from 1 to 100"),
    (x.records_and_fighters, 4, limits.FIGHTERS, "at most 200,000 numbers"),
    (x.lists_of_records, 2, limits.FIGHTERS, "at most 200,000 numbers"),
    (x.table_cells, 50, 3_000, "at most 200,000 numbers"),
]


def _cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))


def _errors(folder):
    """What `check` finds; or if nothing, what each way of playing does."""
    if found := rulewright.check(folder).errors:
        return {"check": found}
    scenario, errors = rulewright.scenario(folder), {}
    for name, way in WAYS.items():
        try:
            way(scenario)
        except rulewright.RulesError as problem:
            errors[name] = problem.diagnostics
    return errors


@pytest.fixture(scope="module")
def capped():
    with pytest.MonkeyPatch.context() as patch:
        # BLAS reserves address space for each core, which would make the cap depend on the machine.
        patch.setenv("OPENBLAS_NUM_THREADS", "1")
        with multiprocessing.get_context("spawn").Pool(1, _cap_memory) as pool:
            yield pool


@pytest.fixture
def errors_in(capped, tmp_path):
    return lambda files: capped.apply_async(_errors, [write(tmp_path, files)]).get(timeout=120)


@pytest.mark.parametrize(
    ("files", "size"), [pytest.param(each[0], each[1], id=each[0].__name__) for each in CASES]
)
def test_a_realistic_size_plays(files, size, errors_in):
    assert errors_in(files(size)) == {}


@pytest.mark.parametrize(
    ("files", "size", "said"), [pytest.param(each[0], *each[2:], id=each[0].__name__) for each in CASES]
)
def test_too_much_is_refused_with_a_place(files, size, said, errors_in):
    errors = errors_in(files(size))
    assert list(errors) in (["check"], list(WAYS))
    for first, *_ in errors.values():
        assert said in first.message
        assert first.place.source.name.endswith((".rules", ".yaml"))
        # A file that is too long is not read, and so has no line to show.
        assert first.place.text or files is x.file_bytes


def test_errors_past_the_limit_are_left_out(errors_in):
    assert len(errors_in(x.misspellings(150))["check"]) == limits.DIAGNOSTICS


def test_a_file_of_syntax_errors_is_given_up_on(errors_in):
    assert len(errors_in(x.game("value = \n" * 1_000))["check"]) == limits.SYNTAX_ERRORS
