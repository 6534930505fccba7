"""Mangles bundled files. Whatever comes of it must be a diagnostic or a result, never a traceback.

`python -m checker.fuzzing SECONDS [FIRST_SEED]`, run in tests/, prints each kind of crash with its seed.
"""

import contextlib
import functools
import itertools
import random
import re
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import rulewright
from rulewright import RulesError, resources
from rulewright.api.loading import folders

TOKEN = re.compile(r'"[^"\n]*"|\w+|[-+<>=!/]=?|\S')
ODDITIES = [
    *"()[]{}:,.;\"'#=-+*/!&|?%@`~\\\t\n\0\u00a0\u2028\u201c\u00e9\u00b2\u0663\U0001f3b2\ufeff",
    *["none", "yes", "no", "fight", "fighters", "sides", "maneuver", "result", "chooser", "option", "stop"],
    *["0", "-1", "1.5", "1/0", "1-2", "3:1", "010", "5+", "50%", "1000", "4611686018427387903", "9" * 5000],
    *["d6", "3d", "0d6", "1d1!", "d[]", "d[-1,0]", "2d6kh3", "pool(2d6)", "sets(pool(3d6))", "1 to 3"],
    *['""', '"x"', '"{"', "[]", "{}", "[[a]]", "{a: {b: c}}", "&a", "*a", "<<:", "---", '"\\0"', "a.b.c"],
]
NUMBERS = ["0", "1", "2", "7", "-3", "99", "0.5", "d4", "3000000000", "4611686018427387903"]
PHRASE = re.compile(r"\b[a-z_]+(?:\.[a-z_]+)*(?:\([^()\n]*\))?")


@functools.cache
def originals():
    """By ruleset, the text of each file."""
    return {
        folder: {
            file.relative_to(folder): file.read_text(encoding="utf-8")
            for file in sorted([*folder.rglob("*.rules"), *folder.rglob("*.yaml")])
        }
        for folder in folders.rulesets_in(resources.RULESETS)
    }


def _replaced(pattern, text, choices, chance):
    found = list(re.finditer(pattern, text))
    if not found:
        return text
    old = chance.choice(found)
    return text[: old.start()] + chance.choice(choices(old[0]) or [""]) + text[old.end() :]


def mangled(text, other, chance):
    """`other` is a second file, to take parts from. The later edits tend to leave the syntax sound."""
    pattern, choices = chance.choice(
        [
            (TOKEN, lambda old: ["", f"{old} {old}", old.upper()]),
            (TOKEN, lambda old: ODDITIES),
            (TOKEN, lambda old: [old + each for each in ODDITIES]),
            (TOKEN, lambda old: TOKEN.findall(other)),
            (r"(?m)^ *", lambda old: [old[2:], old[4:], f"{old}  ", f"{old}    "]),
            (r"(?s).\Z", lambda old: [other, other[: chance.randrange(len(other))]]),
            (r".*\n", lambda old: ["", old * 2]),
            (r"(?m)^\S.*\n(?: .*\n)*", lambda old: ["", old * 2, f"replace {old}", f"change {old}"]),
            (r"(?<=  )\S.*", lambda old: re.findall(r"(?<=  )\S.*", text + other)),
            (r"(?<=[:=] )[^,}\n]+", lambda old: [*ODDITIES, *re.findall(r"(?<=[:=] )[^,}\n]+", other)]),
            (r"\b\d+\b", lambda old: NUMBERS),
            (
                r" (?:[-+*/<>]|[-+<>]?=|//) ",
                lambda old: [f" {each} " for each in ["+", "-", "*", "/", "//", "<", ">", "=", "+="]],
            ),
            (PHRASE, lambda old: PHRASE.findall(text)),
            (r"(?<=[(=] )\w+|(?<=[(.])\w+", lambda old: re.findall(r"(?<=[(.])\w+", text)),
        ]
    )
    return _replaced(pattern, text, choices, chance)


def _play(folder, homebrew, chance):
    scenario = chance.choice(sorted(folder.glob("scenarios/*.yaml")))
    for way in (
        lambda ready: str(ready.run(seed=1)),
        lambda ready: str(ready.simulate(40, seed=1, jobs=1)),
        lambda ready: str(ready.odds(exact=True, seconds=0.1)),
    ):
        with contextlib.suppress(RulesError):
            way(rulewright.scenario(scenario, homebrew=homebrew))


def tried(seed, scratch):
    """Checks one mangled ruleset, and plays it if it passes. Gives `refused` or `played`."""
    chance = random.Random(seed)
    original, texts = chance.choice(list(originals().items()))
    if chance.random() < 0.4:
        original, texts = chance.choice([each for each in originals().items() if len(each[1]) > 10])
    name = chance.choices(list(texts), [4 if each.suffix == ".rules" else 1 for each in texts])[0]
    others = [text for each in originals().values() for at, text in each.items() if at.suffix == name.suffix]
    text = texts[name]
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        text = mangled(text, chance.choice(others), chance)
    folder = scratch / original.name
    shutil.rmtree(folder, ignore_errors=True)
    for at, written in (texts | {name: text}).items():
        # The other examples and homebrew would only take time.
        if at == name or at.parent.name not in ("examples", "homebrew"):
            (folder / at).parent.mkdir(parents=True, exist_ok=True)
            (folder / at).write_text(written, encoding="utf-8")
    homebrew = [folder / name] if name.parent.name == "homebrew" else []
    checked = rulewright.check(folder, homebrew=homebrew)
    assert str(checked) and all(each.place.source.name for each in checked.diagnostics)
    if not checked.ok:
        return "refused"
    _play(folder, homebrew, chance)
    return "played"


def main(seconds, first=0):
    tally, deadline = Counter(), time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as scratch:
        for seed in itertools.takewhile(lambda _: time.monotonic() < deadline, itertools.count(first)):
            try:
                tally[tried(seed, Path(scratch))] += 1
            except Exception as crash:
                last = traceback.extract_tb(crash.__traceback__)[-1]
                kind = f"{type(crash).__name__} at {Path(last.filename).name}:{last.lineno}"
                if kind not in tally:
                    print(f"seed {seed}: {kind}: {str(crash)[:200]}", flush=True)
                tally[kind] += 1
    print(dict(tally))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
