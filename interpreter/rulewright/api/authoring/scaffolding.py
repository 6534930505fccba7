"""`new`: starts a maneuver, a homebrew folder or a ruleset. It writes all or nothing, and over nothing."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.api.authoring import templates
from rulewright.api.loading import files, folders, rulesets
from rulewright.api.loading.folders import PathLike, Texts
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.playing import saving
from rulewright.api.playing.scenarios import Scenario, read_scenario
from rulewright.api.telling.results import Printable
from rulewright.diagnostics import Source, error, misuse, printable
from rulewright.program.model import slug

_STARTER = Path(__file__).with_name("starter")
_COPIED = (".rules", ".md", *files.YAML_SUFFIXES)
# The seeds among which a homebrew's first example is the shortest fight.
_SEEDS = 3


@dataclass(repr=False)
class Started(Printable):
    path: Path
    files: list[Path]
    next: list[list[str]]  # the arguments of each command to run

    def to_dict(self) -> dict[str, Any]:
        return {
            "path": files.shown(self.path),
            "files": [files.shown(each) for each in self.files],
            "next": [shlex.join(["rulewright", *each]) for each in self.next],
        }

    def __str__(self) -> str:
        found = self.to_dict()
        parts = [
            "\n  ".join([heading, *found[key]])
            for heading, key in (("Wrote", "files"), ("Edit it, and then run", "next"))
        ]
        return printable("\n\n".join(parts))


def new_maneuver(
    name: str, ruleset: PathLike | None = None, *, like: str | None = None, to: PathLike | None = None
) -> Started:
    """One file of homebrew for `ruleset`, or for the one in the current folder."""
    rules = _loaded(ruleset)
    name = maneuver_label(rules, name)
    template = templates.maneuver_text(rules, name, like)
    path = _free(_maneuver_file(rules, name, to))
    # Among a ruleset's own files, or in a homebrew folder, it is one more file of theirs.
    member = folders.is_ruleset(path.parent) or _is_homebrew_folder(path.parent)
    text = template.text if member else _extending(rules, path.parent) + template.text
    Ruleset(rules.base, [*rules.homebrew, Texts(path, [Source(files.shown(path), text)], [])])
    with _writing(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, text)
    subject = files.shown(path.parent if member else path)
    if folders.is_ruleset(path.parent):
        steps = [["try", f"{subject}/{name}"]]
    else:
        steps = [["try", name, "--with", subject]] if template.offered else [["compare", subject]]
    return Started(path, [path], [["check", subject], *steps])


def new_homebrew(name: str, ruleset: PathLike | None = None, *, to: PathLike | None = None) -> Started:
    """A folder of homebrew, with an example."""
    rules = Ruleset(_loaded(ruleset).base, [])
    path = _free(Path(to) if to else _named(name, _home_for_homebrew()))
    texts = {"house.rules": _extending(rules, path) + templates.homebrew_text(rules)}
    texts |= _first_example(rules, path / "examples")
    subject = files.shown(path)
    steps = [["check", subject], ["compare", subject], ["test", subject], ["list", subject]]
    return Started(path, _write_folder(path, texts), steps)


def new_ruleset(name: str, *, source: PathLike | None = None, to: PathLike | None = None) -> Started:
    """A small whole game, or a copy of `source`."""
    origin = rulesets.ruleset(source or _STARTER)
    if origin.homebrew:
        raise misuse(f"`{source}` is homebrew.", f"Start from its ruleset: --from {origin.name}")
    path, home = _free(Path(to) if to else _named(name, Path())), origin.base.path
    inside = [each.relative_to(home) for each in sorted(home.rglob("*")) if each.is_file()]
    texts = {
        each.as_posix(): _rehomed(files.read(home / each, home).text, each, Path(name).name)
        for each in inside
        if each.suffix.lower() in _COPIED and not any(part.startswith(".") for part in each.parts)
    }
    subject, scenarios = files.shown(path), list(origin.files("scenarios"))
    played = [f"{subject}/{'duel' if 'duel' in scenarios else each}" for each in scenarios[:1]]
    steps = [[verb, each] for each in played for verb in ("run", "odds")]
    return Started(path, _write_folder(path, texts), [["check", subject], *steps, ["test", subject]])


def maneuver_label(rules: Ruleset, name: str) -> str:
    name, declarations = _label(name), rules.game.declarations
    if any(kind in declarations.row_categories for kind, _ in declarations.named(name)):
        raise misuse(f"`{rules.name}` already has `{name}`.", "Pick another name.")
    return name


def _label(name: str) -> str:
    if not slug(name) or re.search(r'["{}\\]', name) or not name.isprintable():
        hint = 'Use letters, digits and spaces, like "Low Blow". --to says where the file goes.'
        raise misuse(f"`{name}` cannot be a name.", hint)
    return name.strip()


def _is_path(name: str) -> bool:
    return "/" in name or os.sep in name


def _named(name: str, folder: Path) -> Path:
    return Path(name) if _is_path(name) else folder / slug(_label(name)).replace("_", "-")


def _loaded(ruleset: PathLike | None) -> Ruleset:
    if ruleset is None and not (folders.is_ruleset(Path()) or _is_homebrew_folder(Path())):
        games = ", ".join(each for each in folders.bundled_names() if "/" not in each)
        raise misuse("Which ruleset is this for?", f"Add --for and a ruleset's folder, or one of: {games}.")
    return rulesets.ruleset(Path() if ruleset is None else ruleset)


def _is_homebrew_folder(folder: Path) -> bool:
    """Not just a folder that some files of homebrew lie in."""
    return folders.is_homebrew(folder) and any((folder / each).is_dir() for each in ("examples", "scenarios"))


def _home_for_homebrew() -> Path:
    return Path("homebrew") if folders.is_ruleset(Path()) else Path()


def _maneuver_file(rules: Ruleset, name: str, to: PathLike | None) -> Path:
    file = f"{slug(name).replace('_', '-')}.rules"
    if to is None:
        own = [each.path for each in rules.homebrew if _is_homebrew_folder(each.path)]
        return (own[0] if own else _home_for_homebrew()) / file
    if os.path.isdir(to) or os.fspath(to).endswith(("/", os.sep)):
        return Path(to, file)
    if Path(to).suffix.lower() != ".rules":
        raise misuse(f"`{to}` is not the name of a rules file.", f"Did you mean `{Path(to).stem}.rules`?")
    return Path(to)


def _extending(rules: Ruleset, folder: Path) -> str:
    bundled = folders.bundled_name(rules.base.path)
    relative = Path(os.path.relpath(rules.base.path.resolve(), folder.resolve())).as_posix()
    return f"extends {bundled}\n\n" if bundled else f'extends "{relative}"\n\n'


def _first_example(rules: Ruleset, folder: Path) -> dict[str, str]:
    scenarios = [
        Scenario(rules, read_scenario(path), name) for name, path in rules.files("scenarios").items()
    ]
    smallest = min((len(each.program.state) for each in scenarios), default=0)
    texts = [
        saving.as_example(each, each.run(seed), folder)
        for each in scenarios
        if len(each.program.state) == smallest
        for seed in range(_SEEDS)
    ]
    about = (
        "# One fight, recorded. `rulewright test` says when a change to the rules alters it.\n"
        "# Record others with `rulewright run SCENARIO --with FOLDER --save FOLDER/examples/NAME.yaml`.\n"
    )
    # A fight in which nothing comes up would guard nothing.
    texts.sort(key=lambda text: ("expect: []" in text, len(text)))
    return {"examples/first.yaml": about + texts[0]} if texts else {}


def _rehomed(text: str, inner: Path, title: str) -> str:
    """The copy's own homebrew and examples must name the copy, not the original."""
    up = "/".join([".."] * (len(inner.parts) - 1)) or "."
    if inner.as_posix() == folders.MANIFEST:
        written = title if re.fullmatch(r"\w[\w '-]*", title) else json.dumps(title, ensure_ascii=False)
        return re.sub(r"(?m)^name:.*", lambda _: f"name: {written}", text)
    if inner.suffix.lower() == ".rules":
        return re.sub(r"(?m)^extends[ \t].*", f'extends "{up}"', text)
    return text if inner.suffix.lower() == ".md" else re.sub(r"(?m)^ruleset:.*", f"ruleset: {up}", text)


def _free(path: Path) -> Path:
    if os.path.lexists(path):
        raise misuse(f"`{path}` is already there.", "Pick another name, or another place with --to.")
    return path


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        place = Source(files.shown(folder), "").whole()
        raise error("file", f"This folder cannot be made: {problem.strerror}.", place) from None


def _write_folder(path: Path, texts: dict[str, str]) -> list[Path]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        with _writing(path):
            for name, text in texts.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_text(text, encoding="utf-8")
            draft.rename(_free(path))
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return [path / name for name in texts]
