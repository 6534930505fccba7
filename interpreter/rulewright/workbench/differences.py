"""Writes what was edited in a ruleset as the homebrew that has the same effect."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.api.authoring.showing import text_of
from rulewright.api.loading.rulesets import Ruleset
from rulewright.diagnostics import error
from rulewright.program.model import slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Node


def differences(before: Ruleset, after: Ruleset) -> str:
    old, new = _by_name(before), _by_name(after)
    labels = {
        (category, slug(each.name)): each.name
        for category in before.game.declarations.categories
        for each in before.game.declarations.of(category)
    }
    parts: list[str] = []
    for key in dict.fromkeys([*new, *old]):
        removal = f'remove {key[0]} "{labels.get(key)}"'
        parts += _restated(after, old.get(key, []), new.get(key, []), removal)
    return "\n\n".join(parts)


def _by_name(ruleset: Ruleset) -> dict[tuple[str, str], list[Node]]:
    """One name can have several blocks of a kind, or several modifiers."""
    found: dict[tuple[str, str], list[Node]] = {}
    declarations = ruleset.game.declarations
    for category in declarations.categories:
        for each in declarations.of(category):
            found.setdefault((category, slug(each.name)), []).extend([each.node, *each.changes])
    return found


def _content(node: Node) -> object:
    return node.parts[2] if node.form == "table_row" else node.place.text.rstrip()


def _restated(after: Ruleset, old: list[Node], new: list[Node], removal: str) -> Iterator[str]:
    had, has = list(map(_content, old)), list(map(_content, new))
    if all(each in has for each in had):
        yield from (as_rules(after, each) for each in new if _content(each) not in had)
    elif len(old) == len(new) == 1:
        cells = _changed_cells(old[0], new[0])
        yield f"change {as_rules(after, cells)}" if cells else f"replace {as_rules(after, new[0])}"
    else:
        yield removal
        yield from (as_rules(after, each) for each in new)


def _changed_cells(old: Node, new: Node) -> Node | None:
    """A row of only its new cells, unless it lost some or is now like another."""
    had, has = _content(old), _content(new)
    if not (isinstance(had, Mapping) and isinstance(has, Mapping)):
        return None
    if set(had) - set(has) or had.get("like") != has.get("like"):
        return None
    cells = Mapping.at(has.place, {key: each for key, each in has.items() if had.get(key) != each})
    return Node(new.form, [*new.parts[:2], cells], new.place)


def as_rules(ruleset: Ruleset, node: Node) -> str:
    cells = _content(node)
    for key, value in cells.items() if isinstance(cells, Mapping) else []:
        if isinstance(value, Mapping):
            hint = "Give it one value, or make your own copy of the game with `rulewright new ruleset`."
            raise error("shape", f"A .rules file cannot give `{key}` part by part.", key.place, hint)
    return text_of(ruleset, node)
