"""Files as editors and word processors save them give the clean file's result, or a message with the fix."""

import codecs
import re
import unicodedata

import pytest
import rulewright
from checker.chunks import write

CLEAN = {
    "game/ruleset.yaml": 'format: 1\nname: "Mêlée"\nplay: main()\noptions:\n  edge: {default: -1}\n',
    "game/game.rules": """\
kind weapon:
    damage: dice
    reach: range
kind fighter:
    habileté: number
    weapon: weapon
kind fight:
    total: number = 0
modifier "King's favour" to habileté: -2 when fighter.weapon is "Roi's épée"
value blow(fighter) = roll(fighter.weapon.damage) + fighter.habileté - option.edge
action main:
    for each fighter:
        fight.total += blow(fighter)
result total = fight.total
""",
    "game/gear.yaml": """\
weapons:
  "Roi's épée":
    damage: 1d2-1
    reach: 1-2
  Two-hander: {damage: 2d6, reach: 3+}
""",
    "game/scenarios/duel.yaml": """\
fighters:
  zoé:
    habileté: -3
    weapon: "Roi's épée"
""",
    "game/examples/one.yaml": """\
dice: 2
expect:
  - {fight.total: -3}
finally:
  zoé.weapon: Roi's épée
  zoé.habileté - 1: -6
""",
    "brew/mine.rules": """\
extends "../game"
rule "Zoé's luck" after main:
    fight.total = fight.total - 10
""",
}
SAVED = {
    "clean": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", "  \n \n"),
    "tabs in rules": lambda text: text.replace("    ", "\t") if re.match("kind|extends", text) else text,
    "accents apart": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', "\u201c\\1\u201d", text).replace("'", "\u2019"),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "minus signs": lambda text: text.replace("-", "\u2212"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "narrow spaces": lambda text: text.replace(" ", "\u202f"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", CLEAN)
def test_a_file_means_the_same_however_it_is_saved(name, way, tmp_path):
    write(tmp_path, CLEAN | {name: SAVED[way](CLEAN[name])})
    tested = rulewright.test(tmp_path / "game")
    assert (tested.passed, tested.failed) == (1, 0), str(tested)
    odds = rulewright.scenario(tmp_path / "game", homebrew=tmp_path / "brew").odds()
    assert {each.value: each.p for each in odds["total"].outcomes} == {-14: 0.5, -13: 0.5}


@pytest.mark.parametrize(
    ("name", "written", "line", "message", "fix"),
    [
        ("gear.yaml", lambda text: text.encode("cp1252"), 2, "not UTF-8", "Save the file as UTF-8"),
        ("game.rules", lambda text: text.encode("cp1252"), 5, "not UTF-8", "Save the file as UTF-8"),
        ("gear.yaml", lambda text: text.replace("  ", "\t"), 2, "tabs", "Use spaces"),
        ("gear.yaml", lambda text: f"```yaml\n{text}```\n", 1, "Markdown", "Delete"),
        ("game.rules", lambda text: text.replace("+=", "\u200b+="), 13, "zero width space", "Delete it"),
        ("gear.yaml", lambda text: text.replace("1d2", "1\u200bd2"), 3, "zero width space", "Delete it"),
        ("gear.yaml", lambda text: text.replace("1-2", "1\u00ad2"), 4, "soft hyphen", "Delete it"),
        ("examples/one.yaml", lambda text: text.replace("- {", "\u2022 {"), 3, "bullet", "`-`"),
        (
            "gear.yaml",
            lambda text: text.replace("3+}", "3+, description: \u201cSlow, sure\u201d}"),
            5,
            "curly",
            "straight",
        ),
    ],
)
def test_one_message_names_the_cause_and_the_fix(name, written, line, message, fix, tmp_path):
    write(tmp_path, CLEAN | {f"game/{name}": written(CLEAN[f"game/{name}"])})
    (found,) = rulewright.check(tmp_path / "game").diagnostics
    assert found.place.source.name.endswith(name) and found.place.line == line
    assert message in found.message and fix in found.hint


def test_yaml_values_mean_what_their_fields_declare(tmp_path):
    rules = """\
kind answer:
    odds: fraction
    price: number
    sure: flag
kind fighter:
    answer: answer
"""
    files = {
        "ruleset.yaml": "format: 1\nname: no\n",
        "game.rules": rules,
        "answers.yaml": "answers:\n  no: {odds: 3:1, price: 010, sure: no}\n  010: {like: no, sure: yes}\n",
        "scenarios/one.yaml": "fighters: {ann: {answer: no}, bob: {answer: 010}}\nresults:\n"
        "  {row: ann.answer, odds: ann.answer.odds, price: ann.answer.price, sure: ann.answer.sure,\n"
        "   other: bob.answer}\n",
    }
    results = rulewright.scenario(write(tmp_path, files)).run().results
    assert results == {"row": "no", "odds": 3, "price": 10, "sure": False, "other": "010"}
