"""The rules and YAML that the reference pages show are accepted as they stand."""

import pytest
import rulewright
from pages import written_in

MANIFEST, TABLES, SCENARIO, EXAMPLE, ERRATUM = written_in("yaml", "files.md")
STANDS_ALONE = "format: 1\nruleset: {}\n"


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def errors(path):
    return [each for each in rulewright.check(path).to_dict()["diagnostics"] if each["severity"] == "error"]


@pytest.fixture
def game(tmp_path):
    write(tmp_path / "ruleset.yaml", MANIFEST)
    write(tmp_path / "language.rules", "\n".join(written_in("rules", "language.md")))
    return tmp_path


def test_the_rules_of_the_language_page_are_one_ruleset(game):
    assert errors(game) == []
    listed = rulewright.listing(game).to_dict()
    assert [each["name"] for each in listed["maneuvers"]] == ["Swing", "Haymaker"]


def test_the_homebrew_of_the_language_page_checks(tmp_path):
    (homebrew,) = written_in("homebrew", "language.md")
    assert errors(write(tmp_path / "house.rules", homebrew)) == []


def test_the_tables_and_the_scenario_play_under_those_rules(game):
    write(game / "tables.yaml", TABLES)
    write(game / "scenarios" / "alley.yaml", SCENARIO)
    assert errors(game) == []
    results = rulewright.scenario(game).run(seed=1).to_dict()["results"]
    assert list(results) == ["winner", "rounds"]
    assert results["winner"] in ("gang", "law", "draw")


def test_the_example_passes(tmp_path):
    example = write(tmp_path / "example.yaml", STANDS_ALONE.format("punkapocalyptic") + EXAMPLE)
    report = rulewright.test(example).to_dict()
    assert (report["passed"], report["failed"]) == (1, 0)


def test_the_erratum_is_listed_and_carried_on_from(game):
    write(game / "erratum.rules", "action wound:\n    injury = 3 * d6\n    fight.rounds = injury\n")
    fight = "fighters: {a: {skill: 1}, b: {skill: 1}}\nplay: wound()\ndice: 5\nfinally: {rounds: 14}\n"
    write(game / "examples" / "erratum.yaml", f"{fight}expect:\n{ERRATUM}")
    report = rulewright.test(game).to_dict()
    assert (report["passed"], report["failed"], len(report["errata"])) == (1, 0, 1)
