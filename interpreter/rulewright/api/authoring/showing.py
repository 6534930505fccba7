"""`show`: the text of anything that `list` names, ready to copy into homebrew."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rulewright.api.loading import files, rulesets
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.telling.results import Printable
from rulewright.checker.declarations import Declaration
from rulewright.diagnostics import NOWHERE, Place, misuse, printable, suggest
from rulewright.program.model import slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Node

Entry = dict[str, Any]
_BUILT_IN_POLICIES = {
    "sensible": "# It takes each choice's default.",
    "random": "policy random:\n    choose anything: at random",
}


@dataclass(repr=False)
class Shown(Printable):
    """Unless it has a `note`, each text is homebrew once `replace` is put before it."""

    rules: list[Entry]

    def to_dict(self) -> dict[str, Any]:
        return {"rules": self.rules}

    def __str__(self) -> str:
        parts = []
        for each in self.rules:
            where = f"{Path(each['file']).name}, line {each['line']}" if each["file"] else ""
            comments = filter(None, [where, each.get("about"), each.get("note")])
            parts.append("\n".join([*(f"# {comment}" for comment in comments), each["text"]]))
        return printable("\n\n".join(parts))


def show(
    ruleset: Ruleset | PathLike, name: str, homebrew: PathLike | Iterable[PathLike] | None = None
) -> Shown:
    """Everything of that name, in the words of the rules language even if it was written in YAML."""
    rules = ruleset if isinstance(ruleset, Ruleset) else rulesets.ruleset(ruleset, homebrew)
    # As `list` prints them: `strike(attacker, defender)`, `edition=first|second`, `Heavy (to attack)`.
    for wanted in dict.fromkeys([name, re.split(r"[(=]", name)[0].strip()]):
        declared = rules.game.declarations.named(wanted)
        found = [entry for category, each in declared for entry in _declared(rules, category, each)]
        if found := [*(found or _holders(rules, wanted)), *_beside_the_rules(rules, wanted)]:
            return Shown(found)
    known = [each.name for _, each in _declarations(rules)] + [*rules.game.options, *rules.game.choices]
    known += [f"{kind.name}.{field}" for kind in rules.game.kinds.values() for field in kind.fields]
    raise misuse(
        f"`{rules.name}` has nothing called `{name}`.",
        suggest(name, known) or f"`rulewright list {rules.name}` names what it has.",
    )


def _entry(kind: str, name: str, place: Place, text: str, **remarks: str) -> Entry:
    return {"kind": kind, "name": str(name), **place.to_dict(), "text": text, **remarks}


def _declarations(ruleset: Ruleset) -> list[tuple[str, Declaration]]:
    declarations = ruleset.game.declarations
    return [(category, each) for category in declarations.categories for each in declarations.of(category)]


def _declared(ruleset: Ruleset, category: str, declaration: Declaration, **remarks: str) -> Iterator[Entry]:
    name, node, changes = declaration.name, declaration.node, declaration.changes
    if category == "kind" and changes:
        # Replacing a kind drops all of its blocks, so they are shown as one.
        head = node.place.text.partition(":")[0]
        blocks = [_fields(each) for each in (node, *changes)]
        yield _entry(category, name, node.place, "\n".join([f"{head}:", *blocks]), **remarks)
        return
    yield _entry(category, name, node.place, text_of(ruleset, node), **remarks)
    for change in changes:
        note = "Homebrew lays this over it."
        yield _entry(category, name, change.place, f"change {text_of(ruleset, change)}", note=note)


def _fields(kind: Node) -> str:
    first, _, rest = kind.place.text.partition(":")[2].partition("\n")
    lines = [first.strip(), textwrap.dedent(rest).rstrip()]
    return textwrap.indent("\n".join(filter(None, lines)), "    ")


def _holders(ruleset: Ruleset, name: str) -> Iterator[Entry]:
    """A stat, a choice or a listed row is replaced with the declaration that holds it."""
    game, parts = ruleset.game, []
    owner, _, stat = name.rpartition(".")
    for kind in game.kinds.values():
        field = kind.fields.get(slug(stat))
        if field and slug(owner) in ("", kind.name) and kind.name != "option":
            parts.append((field.place, f"{kind.name}.{field.name} is {field.type}.", True))
        if slug(name) in kind.rows:
            parts.append((kind.place, f"{name} is one of these.", False))
    if slug(name) in game.choices:
        parts.append((game.choices[slug(name)], f"The choice `{slug(name)}` is made here.", False))
    for place, about, is_stat in parts:
        holders = [
            (category, each)
            for category, each in _declarations(ruleset)
            if any(_within(place, node.place) for node in (each.node, *each.changes))
        ]
        for category, each in holders[:1]:
            yield from _declared(ruleset, category, each, about=about)
        if is_stat and not holders:
            yield _entry("stat", name, NOWHERE, f"# {about}", note="Built in.")


def _within(inner: Place, outer: Place) -> bool:
    return inner.source is outer.source and outer.start <= inner.start < outer.end


def _beside_the_rules(ruleset: Ruleset, name: str) -> Iterator[Entry]:
    for each, path in ruleset.files("scenarios").items():
        if slug(each) == slug(name):
            source = files.read(path)
            note = f"A scenario. Homebrew replaces it with a scenarios/{path.name} of its own."
            yield _entry("scenario", each, source.whole(), source.text.rstrip(), note=note)
    for option in ruleset.game.options.values():
        if slug(option.name) == slug(name.removeprefix("option.")):
            cells = {
                "description": option.description,
                "values": option.values and f"[{', '.join(option.values)}]",
                "default": option.default,
            }
            text = "\n".join(
                [f"{option.name}:", *(f"  {key}: {each}" for key, each in cells.items() if each)]
            )
            note = f"An option. Set it with --option {option.name}=VALUE."
            yield _entry("option", option.name, option.name.place, text, note=note)
    written = [slug(each.name) for each in ruleset.game.declarations.of("policy")]
    if name in _BUILT_IN_POLICIES and name not in written:
        note = f"Built in. Homebrew writes its own `policy {name}:`, with no `replace`."
        yield _entry("policy", name, NOWHERE, _BUILT_IN_POLICIES[name], note=note)


def text_of(ruleset: Ruleset, node: Node) -> str:
    if node.form != "table_row":
        return node.place.text.rstrip()
    kind, label, cells = node.parts
    cells = cells if isinstance(cells, Mapping) else {}
    description = " ".join(cells.get("description", "").replace('"', "'").split())
    lines = [f'    "{description}"'] if description else []
    for key, value in cells.items():
        field = ruleset.game.kinds[kind].fields.get(slug(key))
        if field and isinstance(value, Mapping):
            parts = ", ".join(f"{part}: {each}" for part, each in value.items())
            lines.append(f"    # Only YAML can give its {field.name}: {{{parts}}}")
        elif field:
            listed = field.type.kind and field.type.form == "list" and isinstance(value, str)
            items = value if isinstance(value, list) else value.split(",") if listed else [value]
            quoted = field.type.kind or field.type.form == "range"
            written = [
                f'"{each.strip()}"' if quoted and each != "none" else _as_rules(field.type.form, each)
                for each in items
                if each
            ]
            lines.append(f"    {field.name} = {', '.join(written) or 'none'}")
    like = f' like "{cells["like"]}"' if "like" in cells else ""
    has_block = any(not line.lstrip().startswith("#") for line in lines)
    return "\n".join([f'{kind} "{label}"{like}{":" if has_block else ""}', *lines])


def _as_rules(form: str, cell: str) -> str:
    """YAML has spellings that rules do not: `true`, `off`, `3:1`."""
    if form == "flag":
        return "yes" if cell.lower() in ("yes", "true", "on") else "no"
    return cell.replace(":", "/") if form == "fraction" else str(cell)
