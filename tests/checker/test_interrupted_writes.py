"""Ctrl-C in the middle of a write leaves the folder as it was."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from rulewright.cli import commands


@pytest.mark.parametrize("before", [{}, {"out.md": "An earlier version."}], ids=["new", "replaced"])
@pytest.mark.parametrize("line", ["book gallery/risk -o", "check gallery/risk --output"])
def test_no_half_file_is_left(line, before, tmp_path, monkeypatch):
    write_text = Path.write_text
    for name, text in before.items():
        write_text(tmp_path / name, text)

    def interrupted(path, text, **how):
        write_text(path, text[:5], **how)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_text", interrupted)
    result = CliRunner().invoke(commands, [*line.split(), str(tmp_path / "out.md")])
    assert (result.exit_code, result.stderr.strip()) == (1, "Aborted!")
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == before
