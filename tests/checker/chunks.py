"""Small rulesets written as chunks of text, with each expected diagnostic on its offending line.

    --- A title starts a chunk, whose first lines are a .rules file
    value reach(fighter) = fighter.skil  ### unknown-name: The message. | The hint.
    @ scenarios/duel.yaml
    ...

`@` starts another file. Those under `with/` are given as homebrew. A line that holds only `###` and a
diagnostic adds it to the line above. Every chunk is laid over GAME.
"""

import re
from pathlib import Path
from typing import NamedTuple

import rulewright

GAME = {
    "ruleset.yaml": "format: 1\nname: Tiny\ndie: d6\n",
    "game.rules": """\
kind fighter:
    skill: number = 1
    hp: number = 10
    weapon: weapon = "Club"
    rival: fighter or none

kind weapon:
    damage: dice

weapon "Club":
    damage = 1d6

action hurt(victim, amount: number):
    victim.hp -= amount
""",
}


class Chunk(NamedTuple):
    title: str
    files: dict[str, str]
    expected: list[tuple[str, int, str]]


def chunk(title, text):
    files, expected, name = {}, [], "case.rules"
    for line in text.strip("\n").split("\n"):
        if line.startswith("@ "):
            name = line[2:]
            files[name] = ""
            continue
        written, marked, diagnostic = line.partition("### ")
        if written.strip() or not marked:
            files[name] = files.get(name, "") + written.rstrip(" ") + "\n"
        if marked:
            expected.append((name, max(1, files[name].count("\n")), diagnostic))
    return Chunk(title, files, sorted(expected))


def chunks(path):
    pieces = re.split(r"^--- (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [chunk(*pair) for pair in zip(pieces[1::2], pieces[2::2], strict=True)]


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def checked(folder, files):
    folder = write(folder / "tiny", GAME | files)
    return rulewright.check(folder, homebrew=[folder / name for name in files if name.startswith("with/")])


def described(folder, diagnostics):
    """In the form of a chunk's `expected`."""
    return sorted(
        (
            Path(each.place.source.name).resolve().relative_to(folder.resolve() / "tiny").as_posix(),
            each.place.line,
            f"{each.code}: {each.message}" + (f" | {each.hint}" if each.hint else ""),
        )
        for each in diagnostics
    )
