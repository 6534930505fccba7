"""Reports for CI, and the files that docs/ci.md offers to copy."""

import json
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
import rulewright
import yaml
from coin_game import cli, example, in_a_folder_with_the_game, write  # noqa: F401

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"), re.DOTALL)
ONE_OF_TWO = r"""
    dice: 1
    examples:
      - {name: Right, finally: {winner: ann}}
      - {name: "<b> & 50%, \e[31m\uFFFE\n::error::x", finally: {winner: bob}}
"""


def test_junit_keeps_users_text_as_text():
    example(ONE_OF_TWO)
    done = cli("test", "game", "--format", "junit", "--output", "reports/rules.xml")
    assert done.exit_code == 1
    assert done.output.endswith("1 passed, 1 failed\n")
    (suite,) = ElementTree.parse("reports/rules.xml").getroot()
    right, wrong = suite
    assert (suite.get("tests"), suite.get("failures"), len(right)) == ("2", "1", 0)
    assert wrong.get("name") == "<b> & 50%, \ufffd[31m\ufffd\n::error::x"
    assert wrong.find("failure").get("message") == "`winner` is ann, not bob."


def test_github_keeps_users_text_inside_one_command():
    example(ONE_OF_TWO)
    done = cli("test", "game", "--format", "github")
    annotation, tally = done.output.splitlines()
    properties, _, message = annotation.removeprefix("::error ").partition("::")
    found = dict(each.split("=", 1) for each in properties.split(","))
    assert (done.exit_code, tally) == (1, "1 passed, 1 failed")
    assert (found["file"], found["line"]) == ("game/examples/it.yaml", "4")
    assert found["title"].startswith("<b> & 50%25%2C ")
    assert found["title"].endswith("%0A%3A%3Aerror%3A%3Ax")
    assert "`winner` is ann, not bob." in message


@pytest.mark.parametrize(("flags", "status", "level"), [((), 0, "warning"), (("--strict",), 1, "error")])
def test_only_strict_fails_on_a_warning(flags, status, level):
    clash = "clash = contest victim: 3 under 4 vs victim: d6 under 4"
    write({"brew/mine.rules": f'extends ../game\nrule "Idle" after hurt:\n    {clash}'})
    github, junit = (cli("check", "brew", *flags, "--format", each) for each in ("github", "junit"))
    assert github.exit_code == junit.exit_code == status
    assert f"::{level} file=brew/mine.rules,line=3,col=29," in github.output
    assert bool(ElementTree.fromstring(junit.output).findall(".//failure")) == bool(status)


@pytest.mark.parametrize("command", ["check", "test"])
def test_json_is_the_same_however_it_is_asked_for(command):
    write({"game/slip.rules": "value bonus = powr"})
    printed = cli(command, "game", "--json")
    assert printed.exit_code == 1
    assert "`powr`" in printed.stdout
    assert cli(command, "game", "--format", "json").stdout == printed.stdout
    assert cli(command, "game", "--format", "json", "--output", "out.json").exit_code == 1
    assert json.loads(Path("out.json").read_text()) == json.loads(printed.stdout)


@pytest.mark.parametrize(
    "flags", [("--json", "--format", "junit"), ("--output", "game"), ("--format", "pdf")]
)
def test_wrong_usage_exits_2(flags):
    assert cli("check", "game", *flags).exit_code == 2


def test_the_documented_examples_pass():
    examples = [each for each in BLOCKS if "scenario:" in each]
    write(
        {f"docs/{at}.yaml": f"format: 1\nruleset: heroic-combat\n{each}" for at, each in enumerate(examples)}
    )
    found = rulewright.test("docs")
    assert (found.passed, found.failed) == (2, 0), found


def test_the_hooks_and_the_workflow_pass_good_rules_and_refuse_bad():
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    steps = yaml.safe_load(BLOCKS[-1])["jobs"]["rules"]["steps"]
    lines = [shlex.split(each["entry"]) + each["args"] for each in hooks]
    lines += [shlex.split(each["run"]) for each in steps if each.get("run", "").startswith("rulewright")]
    example("dice: 1\nfinally: {winner: ann}")
    assert [cli(*line[1:]).exit_code for line in lines] == [0] * 4
    example("dice: 1\nfinally: {winer: ann}")
    assert [cli(*line[1:]).exit_code for line in lines] == [1] * 4
