import re
from pathlib import Path

import click
import pytest
import rulewright
from rulewright.cli import commands
from typed_in import answer, said

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS, PYTHON = ((DOCS / name).read_text(encoding="utf-8") for name in ("commands.md", "python.md"))
NOTATION = COMMANDS.partition("## Dice expressions")[2]


def flags(command):
    inner = command.commands.values() if isinstance(command, click.Group) else []
    own = {flag for each in command.params if isinstance(each, click.Option) for flag in each.opts}
    return own.union(*map(flags, inner))


@pytest.mark.parametrize("name", commands.commands)
def test_every_command_and_flag_is_documented(name):
    assert f"[`{name} " in COMMANDS
    assert flags(commands.commands[name]) <= set(re.findall(r"`(--?[a-z-]+)", COMMANDS))


def test_every_documented_flag_exists():
    assert set(re.findall(r"`(--[a-z-]+)", COMMANDS)) <= flags(commands)


@pytest.mark.parametrize("line", re.findall(r"(?m)^rulewright ((?:compare|sweep) .*)", COMMANDS))
def test_the_examples_run(line):
    assert "Exact" in said(f"{line} --exact --seconds 60")


def test_all_of_the_notation_rolls():
    written = [each for cell in re.findall(r"(?m)^\| (`.*?`) \|", NOTATION) for each in cell.split("`")[1::2]]
    assert len(written) > 25
    for each in written:
        lender = "--ruleset punkapocalyptic" if each == "3d" else ""
        assert "total" in answer(f"roll '{each}' {lender} --seed 1")["results"]


def test_the_python_page_runs_and_names_everything(capsys):
    exec(re.search(r"```python\n(.*?)```", PYTHON, re.DOTALL)[1], {})
    assert "Result: winner" in capsys.readouterr().out
    assert [name for name in rulewright.__all__ if name.islower() and f"`{name}(" not in PYTHON] == []
