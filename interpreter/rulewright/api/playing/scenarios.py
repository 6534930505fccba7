"""Scenarios: found by name, changed by `--set` and the like, and made ready to run."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable
from collections.abc import Mapping as Changes
from pathlib import Path
from typing import Any

from rulewright.api.loading import files, folders
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset, homebrew_paths, load
from rulewright.api.loading.units import is_filed, whole_of
from rulewright.api.playing.running import Runnable
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import as_words
from rulewright.checker.scenario import Setting, build_program
from rulewright.diagnostics import RulesError, Source, UsageError, error, misuse, suggest
from rulewright.syntax.data import Mapping, read_yaml
from rulewright.syntax.schema import read_checked
from rulewright.syntax.tree import Word

# Each way of changing a scenario: its key in a file, its flag, and the path that it stands for.
_CHANGES = (
    ("options", "--option", "option.{}"),
    ("policies", "--policy", "{}.policy"),
    ("set", "--set", "{}"),
)
_OF_EXAMPLES = {"examples", "expect", "finally"}
_MERGED = ("fight", "options", "policies", "set")


def overlaid(base: Mapping, changes: Mapping) -> Mapping:
    merged = Mapping.at(base.place, {**base, **changes})
    for key in merged:
        if key in _MERGED and key in base and key in changes:
            merged[key] = Mapping.at(
                base[key].place,
                {**{k: v for k, v in base[key].items() if k not in changes[key]}, **changes[key]},
            )
    if "sides" in changes or "fighters" in changes:
        return Mapping.at(
            changes.place,
            {key: each for key, each in merged.items() if key not in ("sides", "fighters") or key in changes},
        )
    return merged


def _typed_in(flag: str, name: str, value: Any) -> tuple[Word, Word]:
    """A change from the command line or Python, as if read from a file, so that errors can point at it."""
    words = ", ".join(map(as_words, value)) if isinstance(value, list | tuple) else as_words(value)
    place = Source(flag, f"{name}={words}").whole()
    return Word.at(str(name), place._replace(end=len(str(name)))), Word.at(
        words.strip(), place._replace(start=len(str(name)) + 1)
    )


class Scenario(Runnable):
    """Who fights under which rules. `run`, `odds` and `simulate` all answer from it."""

    def __init__(
        self, ruleset: Ruleset, spec: Mapping, name: str = "", questions: dict[str, Word] | None = None
    ) -> None:
        self.ruleset = ruleset
        self.spec = spec
        self.name = name
        self._questions = questions
        results = spec.get("results", [Word.at(each, spec.place) for each in ruleset.game.results])
        asked = {str(each): results[each] if isinstance(results, Mapping) else each for each in results}
        settings = [
            Setting(Word.at(path.format(key), key.place), value, key)
            for heading, _, path in _CHANGES
            for key, value in spec.get(heading, {}).items()
        ]
        # What is typed in wins over the file, under whichever heading.
        settings.sort(key=lambda each: each.written.place.source.name.startswith("--"))
        played = overlaid(
            Mapping.at(spec.place, {key: each for key, each in ruleset.manifest.items() if key == "play"}),
            spec,
        )
        try:
            super().__init__(
                build_program(ruleset.game, played, settings, asked if questions is None else questions)
            )
        except RulesError as problem:
            if problem.diagnostics and all(
                each.place.source.name.startswith("--") for each in problem.diagnostics
            ):
                raise UsageError(problem.diagnostics) from None
            raise

    def __reduce__(self) -> tuple[object, ...]:
        return Scenario, (self.ruleset, self.spec, self.name, self._questions)

    def __repr__(self) -> str:
        return f"<scenario {self.ruleset.name}/{self.name}>"

    @property
    def sides(self) -> list[str]:
        return self.program.names.members[self.ruleset.game.kinds["side"]]

    @property
    def policies(self) -> dict[str, str]:
        """Each side's policy, if the game has any choices to make."""
        field = self.ruleset.game.kinds["side"].fields["policy"]
        rows = [self.program.state[field.variables[0].cell((slot,))] for slot in range(len(self.sides))]
        names = field.type.kind.labels if field.type.kind and self.ruleset.game.choices else []
        return {side: names[row] for side, row in zip(self.sides, rows, strict=True) if names}

    def find(self, wanted: str, seed: int | None = None) -> Fight:
        """A fight in which a maneuver, rule, tier, modifier or condition of that name comes up."""
        from rulewright.api.playing.searching import find

        return find(self, wanted, seed)

    def changed(
        self,
        overrides: Changes[str, Any] | None = None,
        options: Changes[str, Any] | None = None,
        policies: Changes[str, str] | None = None,
    ) -> Scenario:
        """The same scenario with other stats, options or policies. The rules are not read again."""
        spec = _with_changes(self.spec, overrides, options, policies)
        return Scenario(self.ruleset, spec, self.name, self._questions)

    def changed_by(self, flag: str, overrides: Changes[str, Any]) -> Scenario:
        """As `changed`, with errors that point at `flag` rather than at `--set`."""
        spec = _with_changes(self.spec, overrides, None, None, flag)
        return Scenario(self.ruleset, spec, self.name, self._questions)


def _with_changes(
    spec: Mapping,
    overrides: Changes[str, Any] | None,
    options: Changes[str, Any] | None,
    policies: Changes[str, str] | None,
    source: str = "",
) -> Mapping:
    changes = Mapping.at(spec.place)
    for (heading, flag, _), given in zip(_CHANGES, (options, policies, overrides), strict=True):
        if not isinstance(given, Changes | None):
            raise misuse(f"Overrides, options and policies are dictionaries, not {given!r}.")
        if given:
            changes[Word.at(heading, spec.place)] = Mapping.at(
                spec.place, (_typed_in(source or flag, *each) for each in given.items())
            )
    return overlaid(spec, changes)


def ruleset_for(file: Path, spec: Mapping, homebrew: Iterable[Path] = ()) -> Ruleset:
    """The ruleset that a scenario or an example names, or whose folder it is in."""
    name = spec.get("ruleset")
    home = folders.named_from(name, name.place, file.parent) if name else folders.owner_of(file)
    if home is None:
        hint = "Add `format: 1` and `ruleset: NAME`, or put it in a ruleset's folder."
        raise error(
            "no-base",
            "This does not say which ruleset it is for.",
            spec.place._replace(end=spec.place.start + 1),
            hint,
        )
    # What is filed in a homebrew's own folders is played under it, however it is reached.
    whole = whole_of(file) if is_filed(file) or not name else None
    own = [whole] if whole and not folders.is_ruleset(whole) else []
    named = folders.homebrew_named(file, without_parts_of(own, spec, file)["with"])
    return load(home, [*own, *named, *homebrew])


def without_parts_of(loaded: Iterable[Path], spec: Mapping, path: Path) -> Mapping:
    """The file, with only the homebrew under `with` that `loaded` does not already hold."""
    held = {each.resolve() for each in loaded}

    def lacks(named: Path) -> bool:
        real = files.real(named)
        return not (real in held or (os.path.isfile(real) and real.parent in held))

    lacking = [each for each in spec.get("with", []) if lacks(path.parent / each)]
    return Mapping.at(spec.place, {**spec, "with": lacking})


def read_scenario(path: Path) -> Mapping:
    return _scenario_in(files.read(path))


@functools.lru_cache(maxsize=64)
def _scenario_in(source: Source) -> Mapping:
    """Remembered, since many examples start from one scenario."""
    return read_checked(source, "scenario")


def _found(reference: PathLike, homebrew: list[Path]) -> tuple[Ruleset, dict[str, Path]]:
    """The files of the scenario that is named, or of all of a ruleset's."""
    name = os.fspath(reference)
    if (
        os.path.isfile(name)
        and Path(name).suffix.lower() in files.YAML_SUFFIXES
        and Path(name).name != folders.MANIFEST
    ):
        file = Path(name)
        if isinstance(data := read_yaml(files.read(file)), Mapping) and _OF_EXAMPLES & set(data):
            raise misuse(f"`{name}` is an example, not a scenario.", f"`rulewright test {name}` replays it.")
        return ruleset_for(file, read_scenario(file), homebrew), {file.stem: file}
    home, wanted = name, None
    if not (os.path.exists(name) or files.bundled(name)):
        if Path(name).suffix.lower() in files.YAML_SUFFIXES:
            near = map(str, files.files_in(Path(name).parent, files.YAML_SUFFIXES))
            hint = suggest(name, near, "files there") or "Give its path from the current folder."
            raise misuse(f"There is no file at `{name}`.", hint)
        if name in (each.stem for each in files.files_in(Path("scenarios"), files.YAML_SUFFIXES)):
            home, wanted = ".", name
        elif "/" in name.strip("/"):
            home, _, wanted = name.rstrip("/").rpartition("/")
        elif " " in name and files.bundled(name.split()[0] if name.strip() else ""):
            raise misuse(f"There is no scenario at `{name}`.", f"Did you mean `{'/'.join(name.split())}`?")
    path = folders.game_at(home, wanted)
    if path.is_dir() and not folders.is_ruleset(path) and not folders.is_homebrew(path):
        inside = [
            f"{home.rstrip('/')}/{each.relative_to(path).as_posix()}" for each in folders.rulesets_in(path)
        ]
        hint = suggest(name if wanted else "", inside, "choices") or "`rulewright list` names the rulesets."
        raise misuse(f"There is no scenario at `{name}`.", hint)
    ruleset = load((path.is_file() and folders.owner_of(path)) or path, homebrew)
    scenarios = ruleset.files("scenarios")
    if wanted in scenarios or (wanted is None and scenarios):
        return ruleset, {wanted: scenarios[wanted]} if wanted else scenarios
    raise misuse(
        f"`{home}` has no scenario{f' called `{wanted}`' if wanted else ''}.",
        suggest(wanted or "", scenarios) or _choices(home, scenarios),
    )


def _choices(home: PathLike, scenarios: Iterable[str]) -> str:
    names = [f"{os.fspath(home).rstrip('/')}/{each}" for each in scenarios]
    return suggest("", names, "scenarios") or "Write one in its `scenarios` folder."


def scenarios_at(name: PathLike) -> list[Scenario]:
    """The scenario that is named, or all of a ruleset's."""
    ruleset, paths = _found(name, [])
    return [Scenario(ruleset, read_scenario(path), each) for each, path in paths.items()]


def scenario(
    name: PathLike,
    overrides: Changes[str, Any] | None = None,
    options: Changes[str, Any] | None = None,
    policies: Changes[str, str] | None = None,
    homebrew: PathLike | Iterable[PathLike] | None = None,
) -> Scenario:
    """Loads a scenario file, or `ruleset/scenario`, or the only scenario of a ruleset."""
    ruleset, paths = _found(name, homebrew_paths(homebrew))
    if len(paths) > 1:
        raise misuse(f"`{name}` has {len(paths)} scenarios.", _choices(name, paths))
    [path] = paths.values()
    return Scenario(ruleset, _with_changes(read_scenario(path), overrides, options, policies), path.stem)
