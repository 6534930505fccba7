"""`list`: the rulesets, or what one of them holds."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright import resources
from rulewright.api.loading import files, folders, rulesets
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset, homebrew_paths, load
from rulewright.api.playing.scenarios import read_scenario
from rulewright.api.telling.results import Printable
from rulewright.checker.game import Routine
from rulewright.checker.kinds import description_of
from rulewright.diagnostics import misuse, printable
from rulewright.syntax.schema import read_checked
from rulewright.syntax.tree import Node

Entry = dict[str, Any]


@dataclass(repr=False)
class Listing(Printable):
    title: str
    sections: dict[str, list[Entry]]

    def to_dict(self) -> dict[str, Any]:
        return dict(self.sections)

    def __str__(self) -> str:
        parts = [self.title] if self.title else []
        for heading, entries in self.sections.items():
            names = [str(entry.get("usage", entry["name"])) for entry in entries]
            if not any(entry.get("description") for entry in entries):
                lines = textwrap.wrap(
                    ", ".join(name.replace(" ", "\0") for name in names),
                    100,
                    initial_indent="  ",
                    subsequent_indent="  ",
                    break_on_hyphens=False,
                )
            else:
                width = min(34, max(map(len, names)))
                lines = [
                    _beside(name, entry.get("description", ""), width)
                    for name, entry in zip(names, entries, strict=True)
                ]
            parts += ["\n".join([heading.capitalize(), *lines]).replace("\0", " ")] if entries else []
        return printable("\n\n".join(parts))


def _beside(name: str, description: str, width: int) -> str:
    """A name too long for its column has its description on the next line."""
    margin = " " * (width + 4)
    text = textwrap.fill(description, 110, initial_indent=margin, subsequent_indent=margin)
    if len(name) > width and text:
        return f"  {name}\n{text}"
    return f"  {name:<{width}}  {text.lstrip()}".rstrip()


def _described(folder: Path, name: str) -> Entry:
    manifest = read_checked(files.read(folder / folders.MANIFEST), "ruleset")
    return {"name": name, "description": str(manifest.get("description", manifest["name"]))}


def listing(name: PathLike | None = None, homebrew: Any = None) -> Listing:
    """With no name, the bundled rulesets."""
    if name is None and homebrew:
        return _contents(load(None, homebrew_paths(homebrew)))
    if name is None:
        found = [each for each in sorted(resources.RULESETS.iterdir()) if each.is_dir()]
        gallery = {"description": "Mechanics of other games, each a small ruleset to start from."}
        return Listing(
            "",
            {
                "rulesets": [
                    _described(each, each.name)
                    if folders.is_ruleset(each)
                    else {"name": each.name, **gallery}
                    for each in found
                ]
            },
        )
    path = folders.located(name)
    if path.is_dir() and not folders.is_ruleset(path) and not folders.is_homebrew(path):
        inside = [_described(each, each.relative_to(path).as_posix()) for each in folders.rulesets_in(path)]
        if not inside:
            raise misuse(f"There are no rules in `{name}`.", "`rulewright list` names the bundled rulesets.")
        return Listing("", {"scenarios": inside, "options": [], "maneuvers": []})
    return _contents(rulesets.ruleset(path, homebrew))


def _routine(routine: Routine) -> Entry:
    usage = (
        f"{routine.name}({', '.join(each.name for each in routine.parameters)})"
        if routine.parameters
        else routine.name
    )
    return {
        "name": str(routine.name),
        "usage": str(usage),
        "description": description_of(routine.body if isinstance(routine.body, Node) else None),
    }


def _contents(ruleset: Ruleset) -> Listing:
    game = ruleset.game
    policies = game.kinds["side"].fields["policy"].type.kind
    stats = [
        field
        for kind in game.kinds.values()
        if kind.role != "table" and kind.name != "option"
        for field in kind.fields.values()
    ]
    sections: dict[str, list[Entry]] = {
        "scenarios": [
            {"name": name, "description": str(read_scenario(path).get("description", ""))}
            for name, path in ruleset.files("scenarios").items()
        ],
        "options": [
            {
                "name": name,
                "usage": f"{name}={'|'.join(dict.fromkeys([each.default, *each.values]))}",
                "values": list(map(str, each.values)),
                "default": str(each.default),
                "description": each.description,
            }
            for name, each in game.options.items()
        ],
        "results": [{"name": str(name)} for name in game.results],
        "maneuvers": [{"name": str(each.label), "description": each.description} for each in game.maneuvers],
        "policies": [{"name": name} for name in (policies.labels if policies else [])],
        "choices": [{"name": name} for name in game.choices],
        "stats": [
            {"name": f"{field.owner.name}.{field.name}", "type": str(field.type)}
            for field in stats
            if " " not in field.name and field.name not in game.conditions
        ],
        "conditions": [
            {"name": str(each.name), "description": description_of(each.node.parts[2])}
            for each in game.declarations.of("condition")
        ],
        "events": [_routine(each) for each in game.actions.values()],
        "values": [_routine(each) for each in game.values.values()],
        "modifiers": [
            {"name": str(each.name), "usage": f"{each.name} (to {each.node.parts[1]})"}
            for each in game.declarations.of("modifier")
        ],
        "rules": [
            {"name": str(each.name), "description": description_of(each.node.parts[-1])}
            for each in game.declarations.of("rule")
        ],
        "tables": [
            {"name": kind.name, "rows": kind.labels, "description": ", ".join(kind.labels)}
            for kind in game.kinds.values()
            if kind.labels and kind.name != "maneuver"
        ],
        "profiles": [{"name": str(each.name)} for each in game.declarations.of("fighter")],
    }
    return Listing(
        ". ".join(
            str(ruleset.manifest[key]).rstrip(".") for key in ("name", "credit") if key in ruleset.manifest
        )
        + ".",
        sections,
    )
