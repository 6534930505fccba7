"""Each chunk under cases/ draws exactly the diagnostics that are written beside its lines."""

from pathlib import Path

import pytest
import rulewright
from checker.chunks import checked, chunks, described
from rulewright import resources
from tiny_games import tiny_game

CASES = [
    pytest.param(chunk, id=f"{path.stem}: {chunk.title}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for chunk in chunks(path)
]


@pytest.mark.parametrize("chunk", CASES)
def test_case(chunk, tmp_path):
    diagnostics = checked(tmp_path, chunk.files).diagnostics
    assert described(tmp_path, diagnostics) == chunk.expected
    assert bool(diagnostics) != chunk.title.startswith("Fine:")
    assert all(each.hint for each in diagnostics)


def test_a_diagnostic_shows_its_line_and_a_declaration_that_may_be_the_slip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = "value raech(fighter) = 2\nvalue far(fighter) = reach(fighter) > 1\n"
    assert str(checked(tmp_path, {"case.rules": rules})).splitlines() == [
        "tiny/case.rules:2:22: error: No action or value is called `reach`. [unknown-name]",
        " 2 | value far(fighter) = reach(fighter) > 1",
        "   |                      ^^^^^",
        " See also tiny/case.rules:1:7",
        " 1 | value raech(fighter) = 2",
        "   |       ^^^^^",
        " Did you mean `raech`?",
        "",
        "1 error, 0 warnings.",
    ]


def test_only_strict_checking_fails_on_a_warning(tmp_path):
    found = checked(tmp_path, {"case.rules": "condition dazed\n"})
    assert [each.severity for each in found.diagnostics] == ["warning"]
    assert found.ok
    assert not rulewright.check(tmp_path, strict=True).ok


def test_bundled_rules_draw_no_warning():
    found = rulewright.check(resources.RULESETS, strict=True)
    assert found.ok, str(found)


def test_a_default_may_name_a_stat_that_is_declared_later():
    rules = """
        kind fighter:
            hp: number = max_hp
            max_hp: number = size * 2
            size: number = 4
        action main: stop
    """
    assert tiny_game(rules, "fighters: {ann: {}}\nresults: {hp: ann.hp}").run().results == {"hp": 8}
