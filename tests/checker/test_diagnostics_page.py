"""docs/diagnostics.md has an entry for every code, and its examples do as it says."""

import ast
import re
import shlex
from pathlib import Path

import pytest
import rulewright
from checker.chunks import write
from click.testing import CliRunner
from rulewright.cli import commands

PAGE = (Path(__file__).parents[2] / "docs" / "diagnostics.md").read_text(encoding="utf-8")
GAME = re.search(r"^```text\n(.*?)^```", PAGE, re.S | re.M)[1].splitlines()
ENTRIES = dict(re.findall(r"^### (\S+)\n(?:(?!^#).)*?^```diff\n(.*?)^```", PAGE, re.S | re.M))
COMMANDS = {"In play": ["check --strict .", "run . --seed 1"], "Tests and commands": ["test --no-save ."]}
# For each way to make a diagnostic, which of its arguments is the code.
MAKERS = {"error": 0, "warn": 0, "Diagnostic": 0, "check": 1, "Check": 1}


def codes_in_the_source():
    for file in Path(rulewright.__file__).parent.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(text)) if re.search(rf"({'|'.join(MAKERS)})\(", text) else []:
            if isinstance(call, ast.Call):
                at = MAKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
                for given in call.args[at : at + 1] if at is not None else []:
                    literals = (each.value for each in ast.walk(given) if isinstance(each, ast.Constant))
                    yield from (each for each in literals if isinstance(each, str))


def laid_out(lines):
    """The files that some lines stand for, and any commands among them."""
    files, typed, name, encoding = {}, [], "more.rules", None
    for line in lines:
        if heading := re.fullmatch(r"# (\S+)(?:, saved as (\S+))?", line):
            name, encoding = heading.groups()
        elif line.startswith("$ rulewright "):
            typed.append(line.removeprefix("$ rulewright "))
        else:
            files[name] = files.get(name, b"") + f"{line}\n".encode(encoding or "utf-8")
    return files, typed


def followed(code, sign, folder):
    """The codes that one side of an entry draws, and whether every command succeeded."""
    files, typed = laid_out(line[1:] for line in ENTRIES[code].splitlines() if line[0] in (" ", sign))
    write(folder, laid_out(GAME)[0] | files)
    section = re.findall(r"^## (.*)", PAGE[: PAGE.index(f"### {code}\n")], re.M)[-1]
    runs = [
        CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)
        for line in typed or COMMANDS.get(section, ["check --strict ."])
    ]
    said = "\n".join(each.output for each in runs)
    drawn = re.findall(r"(?:error|warning|notice): .*? \[([a-z-]+)\](?:$|%0A)", said, re.M)
    return set(drawn), all(each.exit_code == 0 for each in runs), said


def test_the_entries_are_the_codes_that_the_source_can_raise():
    assert sorted(re.findall(r"^### (.*)", PAGE, re.M)) == sorted(ENTRIES) == sorted({*codes_in_the_source()})


@pytest.mark.parametrize("code", ENTRIES)
def test_the_wrong_example_draws_its_code(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn, succeeded, said = followed(code, "-", tmp_path)
    assert (drawn, succeeded) == ({code}, code == "coverage"), said


@pytest.mark.parametrize("code", ENTRIES)
def test_the_right_example_is_clean(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn, succeeded, said = followed(code, "+", tmp_path)
    assert (drawn, succeeded) == (set(), True), said
