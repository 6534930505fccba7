"""`list` and `show`: what a ruleset holds, and the text of one rule."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright import resources
from rulewright.api import files, folders
from rulewright.api.folders import PathLike
from rulewright.api.results import Printable
from rulewright.api.rulesets import Ruleset, homebrew_paths, load
from rulewright.api.scenarios import read_scenario
from rulewright.checker.game import Routine
from rulewright.checker.kinds import description_of
from rulewright.diagnostics import misuse, printable, suggest
from rulewright.program.model import slug
from rulewright.syntax.data import Mapping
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
                    textwrap.fill(
                        f"  {name:<{width}}  {entry.get('description', '')}",
                        110,
                        subsequent_indent=" " * (width + 4),
                    )
                    for name, entry in zip(names, entries, strict=True)
                ]
            parts += ["\n".join([heading.capitalize(), *lines]).replace("\0", " ")] if entries else []
        return printable("\n\n".join(parts))


def _described(folder: Path, name: str) -> Entry:
    manifest = read_checked(files.read(folder / folders.MANIFEST), "ruleset")
    return {"name": name, "description": str(manifest.get("description", manifest["name"]))}


def listing(name: PathLike | None = None, homebrew: Any = None) -> Listing:
    """With no name, the bundled rulesets."""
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
            raise misuse(f"There are no rules in `{name}`.")
        return Listing("", {"scenarios": inside, "options": [], "maneuvers": []})
    return _contents(load(path, homebrew_paths(homebrew)))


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
        "values": [_routine(each) | {"description": ""} for each in game.values.values()],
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


@dataclass(repr=False)
class Shown(Printable):
    rules: list[Entry]

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.rules}

    def __str__(self) -> str:
        return printable(
            "\n\n".join(
                f"# {Path(each['file']).name}, line {each['line']}\n{each['text']}" for each in self.rules
            )
        )


def show(ruleset: Ruleset, name: str) -> Shown:
    """Everything of that name, in the words of the rules language even if it was written in YAML."""
    declarations = ruleset.game.declarations
    found = declarations.named(name)
    if not found:
        known = [each.name for category in declarations.categories for each in declarations.of(category)]
        raise misuse(
            f"`{ruleset.name}` has nothing called `{name}`.",
            suggest(name, known) or f"`rulewright list {ruleset.name}` names what it has.",
        )
    return Shown(
        [
            {"kind": category, "name": str(each.name), **node.place.to_dict(), "text": _text(ruleset, node)}
            for category, each in found
            for node in (each.node, *each.changes)
        ]
    )


def _text(ruleset: Ruleset, node: Node) -> str:
    if node.form != "table_row":
        return node.place.text.rstrip()
    kind, label, cells = node.parts
    cells = cells if isinstance(cells, Mapping) else {}
    lines = [f'    "{cells["description"]}"'] if "description" in cells else []
    for key, value in cells.items():
        field = ruleset.game.kinds[kind].fields.get(slug(key))
        if field and not isinstance(value, Mapping):
            quoted = field.type.kind or field.type.form == "range"
            items = [
                f'"{each}"' if quoted and each != "none" else str(each)
                for each in (value if isinstance(value, list) else [value])
            ]
            lines.append(f"    {field.name} = {', '.join(items) or 'none'}")
    like = f' like "{cells["like"]}"' if "like" in cells else ""
    return "\n".join([f'{kind} "{label}"{like}{":" if lines else ""}', *lines])
