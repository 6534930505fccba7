"""A ruleset, read and checked together with any homebrew."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from rulewright import resources
from rulewright.api.loading import folders
from rulewright.api.loading.files import YAML_SUFFIXES, bundled, files_in, real, shown
from rulewright.api.loading.folders import PathLike, Texts
from rulewright.checker.calls import BUILT_IN_ACTIONS
from rulewright.checker.declarations import Layer
from rulewright.checker.game import Game, Option
from rulewright.checker.rules import check_rules
from rulewright.diagnostics import Diagnostic, Report, RulesError, error, misuse, suggest
from rulewright.dice.notation import read_dice
from rulewright.program.model import slug
from rulewright.syntax.data import Data, Mapping, read_yaml
from rulewright.syntax.parser import parse_file, parse_statements
from rulewright.syntax.schema import read_checked
from rulewright.syntax.tree import Node, Word


class Ruleset:
    """Raises RulesError, with every error found, unless the rules are sound."""

    def __init__(self, base: Texts, homebrew: list[Texts], report: Report | None = None) -> None:
        report = report or Report()
        self.base = base
        self.homebrew = homebrew
        self.name = folders.bundled_name(base.path) or shown(base.path)
        assert base.manifest
        layers = [_layer(texts, report) for texts in (base, *homebrew)]
        self.manifest: Mapping = Mapping.at(base.manifest.whole())
        faces: Sequence[int] | None = range(1, 7)
        try:
            self.manifest = read_checked(base.manifest, "ruleset")
            die = self.manifest.get("die")
            faces = read_dice(die, die.place, None).faces if die else None
        except RulesError as problem:
            if problem.diagnostics[0].code == "format":
                raise
            # The rules are still checked, with a stand-in for the die and no word on missing options.
            layers[0].declarations.append(Node("broken", [], base.manifest.whole()))
            for diagnostic in problem.diagnostics:
                report.add(diagnostic)
        options = _options(self.manifest, report)
        faulty = self.manifest.get("options", {}).keys() - {each.name for each in options}
        layers[0].declarations.extend(Node("broken", [], name.place) for name in faulty)
        self.game: Game = check_rules(layers, options, faces, report)
        self.game.numbers = {
            key: int(self.manifest[key]) for key in ("fighters", "sides") if key in self.manifest
        }
        with self.game.budget.watched(report), report:
            _check_play(self.game, self.manifest.get("play"))
        report.raise_errors()
        self.warnings: list[Diagnostic] = report.diagnostics

    def __reduce__(self) -> tuple[object, ...]:
        return Ruleset, (self.base, self.homebrew)

    def __repr__(self) -> str:
        return f"<ruleset {self.name}>"

    def files(self, folder: str) -> dict[str, Path]:
        """The files under `scenarios` or `examples`, by name. Homebrew's own hide its base's."""
        return {
            path.stem: path
            for each in (self.base, *self.homebrew)
            for path in files_in(each.path / folder, YAML_SUFFIXES)
        }

    @functools.cached_property
    def title(self) -> str:
        return str(self.manifest["name"])


def _layer(texts: Texts, report: Report) -> Layer:
    declarations = [node for source in texts.rules for node in parse_file(source, report)]
    for node in declarations:
        if node.form == "extends" and texts.manifest:
            hint = "Move this file out of the ruleset's folder, or into a `homebrew` folder inside it."
            report.add(
                Diagnostic(
                    "misplaced", "Homebrew cannot sit among its ruleset's own files.", node.place, hint
                )
            )
    tables = []
    for source in texts.tables:
        with report:
            # A scenario or an example that is saved beside homebrew is not one of its tables.
            if not (isinstance(data := read_yaml(source), Mapping) and "ruleset" in data):
                _refuse_other_yaml(data)
                tables.append(read_checked(source, "table", data))
            continue
        declarations.append(Node("broken", [], source.whole()))
    return Layer(declarations, tables)


def _refuse_other_yaml(data: Data) -> None:
    """One error, where the table's schema would give one for each line."""
    for key, value in data.items() if isinstance(data, Mapping) else []:
        if isinstance(value, Word) and value:
            message = f"`{key}` holds no rows, and every YAML file beside rules is read as a table."
            hint = (
                "An example or a scenario needs a `ruleset:`, or to be in `examples` or `scenarios`. "
                "Keep other YAML in another folder."
            )
            raise error("shape", message, key.place, hint)


def _check_play(game: Game, play: Word | None) -> None:
    """Its fighters are only known with a scenario, but what it calls is known now."""
    for statement in parse_statements(play.formula).walk() if play else []:
        call = statement.parts[0] if statement.form == "bare" else statement
        if call is not statement and call.form in ("call", "name"):
            name = call.parts[0]
            if name not in (*game.actions, *BUILT_IN_ACTIONS):
                raise game.unknown(name, f"No action is called `{name}`.", game.actions, "actions")


def _options(manifest: Mapping, report: Report) -> list[Option]:
    options = []
    for name, entry in manifest.get("options", {}).items():
        with report:
            values = entry.get("values", [])
            if not values and "default" not in entry:
                raise error(
                    "shape",
                    f"The option `{name}` needs `values:` or a `default:`.",
                    name.place,
                    "Write `default: no`, or `values: [one, other]`.",
                )
            if len(set(map(slug, values))) < len(values):
                raise error(
                    "duplicate", f"The option `{name}` lists a value twice.", values.place, "Keep one."
                )
            options.append(
                Option(name, values, entry.get("default") or values[0], str(entry.get("description", "")))
            )
    return options


def load(path: Path | None, homebrew: Iterable[Path] = ()) -> Ruleset:
    """`path` may itself be homebrew, or None if `homebrew` says which ruleset it is for."""
    report = Report()
    paths = [*([path] if path and not folders.is_ruleset(path) else []), *homebrew]
    distinct = {real(each): each for each in paths}
    added = [
        folders.read_texts(each, report)
        for whole, each in distinct.items()
        # A file is read once, even if its folder is named as well.
        if whole.parent not in distinct or whole.is_dir()
    ]
    report.raise_errors()
    base = path if path and folders.is_ruleset(path) else None
    for texts in added:
        for named, place in folders.bases_of(texts):
            base = base or named
            # A designer's own copy of a bundled game takes that game's homebrew too.
            if named.resolve() != base.resolve() and named.resolve().name != base.resolve().name:
                message = f"This homebrew is for `{place.text}`, not `{base.resolve().name}`."
                raise error("wrong-base", message, place, "Change what it extends, or leave it out.")
    if base is None:
        raise misuse("Name a ruleset, or some homebrew for one.")
    texts = folders.read_texts(base, report)
    # Without a file, all that it declares would be reported as missing.
    report.raise_errors()
    return Ruleset(texts, added, report)


def homebrew_paths(homebrew: PathLike | Iterable[PathLike] | None) -> list[Path]:
    listed = [] if homebrew is None else homebrew if isinstance(homebrew, list | tuple) else [homebrew]
    return [_homebrew_at(os.fspath(each)) for each in listed]  # type: ignore[arg-type]


def _homebrew_at(name: str) -> Path:
    if (name and os.path.exists(name)) or bundled(name):
        return folders.located(name)
    near = [str(each) for each in files_in(Path(name).parent, [".rules"])]
    near += [
        str(folders.bundled_name(each)) for each in sorted(resources.RULESETS.glob("*/homebrew/*.rules"))
    ]
    named = [each for each in near if Path(each).stem == Path(name).stem]
    raise misuse(f"There is no homebrew at `{name}`.", suggest(named[0] if named else name, near, "nearest"))


def ruleset(name: PathLike, homebrew: PathLike | Iterable[PathLike] | None = None) -> Ruleset:
    """Loads a bundled ruleset, a ruleset's folder, or homebrew with its base."""
    path = folders.located(name)
    if path.is_dir() and not folders.is_ruleset(path) and (inside := list(folders.rulesets_in(path))):
        example = folders.bundled_name(inside[0]) or shown(inside[0])
        raise misuse(f"`{name}` holds several rulesets.", f"Name one, such as `{example}`.")
    return load((path.is_file() and folders.owner_of(path)) or path, homebrew_paths(homebrew))
