"""Follows the tutorial and the README from top to bottom, as their readers would.

A `console` block is a command and an excerpt of its output, and says `exit=1` if the command fails. Any other
block starts with a comment that names a file. A `diff` edits that file, and the rest replace it.
"""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from pages import blocks
from rulewright.cli import commands

SAMPLED = re.compile(r"(\d+\.\d+%?)")
# The page and this run sample 5,000 fights each. These allow four standard errors of their gap.
POINTS_ALLOWED = 4
MEAN_ALLOWED = 0.2


def close(shown, printed):
    allowed = POINTS_ALLOWED if shown.endswith("%") else MEAN_ALLOWED
    return abs(float(shown.rstrip("%")) - float(printed.rstrip("%"))) <= allowed


def squeezed(text):
    """Alignment is not compared, since it follows the width of sampled figures."""
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def line_fits(shown, printed):
    pieces = SAMPLED.split(shown)
    words = [".*".join(map(re.escape, piece.split("..."))) for piece in pieces[::2]]
    found = re.fullmatch(SAMPLED.pattern.join(words), printed)
    return found is not None and all(map(close, pieces[1::2], found.groups()))


def fits(shown, printed):
    """A line of `...` stands for any number of lines, and `...` within a line for any text."""
    if not shown:
        return not printed
    if shown[0] == "...":
        return any(fits(shown[1:], printed[skipped:]) for skipped in range(len(printed) + 1))
    return bool(printed) and line_fits(shown[0], printed[0]) and fits(shown[1:], printed[1:])


def type_in(block):
    command, excerpt = block.text.split("\n", 1)
    prompt, program, *arguments = shlex.split(command)
    assert (prompt, program) == ("$", "rulewright")
    if arguments[0] == "try":
        arguments += ["--jobs", "1"]
    done = CliRunner().invoke(commands, arguments, catch_exceptions=False)
    told = f"{command}\n{done.output}"
    assert done.exit_code == int(block.note.removeprefix("exit=") or 0), told
    assert fits(squeezed(excerpt), squeezed(done.output)), told


def save(block):
    heading, *lines = block.text.splitlines(keepends=True)
    assert heading.startswith("# "), f"This block names no file:\n{block.text}"
    path = Path(heading[2:].strip())
    text = block.text
    if block.language == "diff":
        before = "".join(line[1:] for line in lines if line[0] != "+")
        after = "".join(line[1:] for line in lines if line[0] != "-")
        text = path.read_text(encoding="utf-8")
        assert text.count(before) == 1, block.text
        text = text.replace(before, after)
    path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("page", "written"),
    [("tutorial.md", ["leg-sweep.rules", "leg-sweep.yaml"]), ("../README.md", ["headbutt.rules"])],
)
def test_the_page_can_be_followed(page, written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page):
        # `.ci/run` runs the commands that set up.
        if block.language != "sh":
            (type_in if block.language == "console" else save)(block)
    assert sorted(path.name for path in tmp_path.iterdir()) == written


@pytest.mark.parametrize(
    ("excerpt", "verdict"),
    [
        ("fair\nwins 51.0% of all\nuses 1.00", True),
        ("...\nwins 54.0% ...\n...", True),
        ("...\nwins 56.0% ...\n...", False),
        ("...\nuses 1.50", False),
        ("strong\n...", False),
        ("fair\nuses 1.00", False),
        ("fair", False),
    ],
)
def test_an_excerpt_fits_only_the_output_that_it_shows(excerpt, verdict):
    assert fits(squeezed(excerpt), squeezed("fair\n\n  wins   51.0% of all\n  uses 1.00\n")) is verdict
