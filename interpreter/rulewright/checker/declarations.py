"""Gathers declarations by name, and lays homebrew over its base."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from rulewright.diagnostics import Diagnostic, Place, Report, RulesError, error, nearest, suggest
from rulewright.program.model import plural, slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Node, Word

BUILT_IN_KINDS = ("fighter", "side", "fight", "maneuver")
_BUILT_IN_POLICIES = ("sensible", "random")
_CATEGORIES = {"enumeration": "kind", "record": "kind", "pool": "value", "signature": "every"}
# Rows are filed under their kind's name, so no kind may have one of these.
NOT_ROWS = {
    "kind",
    "value",
    "action",
    "every",
    "result",
    "condition",
    "rule",
    "modifier",
    "stacking",
    "policy",
}


class Layer(NamedTuple):
    """The files of a ruleset, or of one homebrew."""

    declarations: list[Node]
    tables: list[Mapping]


class Declaration(NamedTuple):
    """`changes` are laid over `node` in order. A row from YAML is a `table_row` node of label and cells."""

    name: Word
    node: Node
    changes: list[Node]
    layer: int


def _identity(node: Node) -> tuple[str, Word]:
    first, second = node.parts[0], node.parts[1] if len(node.parts) > 1 else None
    if node.form in ("row", "table_row"):
        assert isinstance(second, Word)
        return str(first), second
    if node.form == "signature":
        return "every", Word.at("every maneuver", node.place)
    if node.form == "modifier" and first is None:
        hint = 'Write it like `modifier "High ground" to ...`.'
        raise error("misplaced", "This modifier needs a label, for the trace to show.", node.place, hint)
    return _CATEGORIES.get(node.form, node.form), node.parts[node.form == "action"]


def _modify_the_same(one: Node, other: Node) -> bool:
    """`to skill` and `to skill of fighter` may well."""
    owners = {one.parts[2], other.parts[2]} - {None}
    return one.parts[1] == other.parts[1] and len(owners) < 2


def _claimed_as(category: str, node: Node) -> str:
    """Modifiers that share a label are told apart by what they modify."""
    return (
        f"{category} to {' of '.join(filter(None, node.parts[1:3]))}" if node.form == "modifier" else category
    )


class Declarations:
    def __init__(self, layers: list[Layer], report: Report) -> None:
        self._found: dict[str, dict[str, list[Declaration]]] = {}
        self._layers = layers
        self._replaced: dict[tuple[str, str], Word] = {}
        # Words of declarations that did not parse. Not finding one of these is no news.
        self.doubtful: set[str] = set()
        for number, layer in enumerate(layers):
            # A removal makes room for the same file's own version, wherever it is written.
            for node in sorted(layer.declarations, key=lambda node: node.form != "remove"):
                with report:
                    self._take(node, number)
            for table in layer.tables:
                for heading, rows in table.items():
                    with report:
                        self._take_table(heading, rows, number, report)
        self._warn_of_misspelt_policies(report)

    def of(self, category: str) -> list[Declaration]:
        return [each for same_name in self._found.get(category, {}).values() for each in same_name]

    def named(self, name: str) -> list[tuple[str, Declaration]]:
        return [
            (category, each) for category, found in self._found.items() for each in found.get(slug(name), [])
        ]

    def is_added(self, category: str, name: str) -> bool:
        """Whether homebrew brought this in, rather than replacing something."""
        found = self._found.get(category, {}).get(slug(name), [])
        return any(each.layer for each in found) and (category, slug(name)) not in self._replaced

    @functools.cached_property
    def spellings(self) -> dict[str, list[Place]]:
        """Where each name and label is written."""
        words = [
            part
            for layer in self._layers
            for declaration in layer.declarations
            for node in declaration.walk()
            for part in node.parts
            if isinstance(part, Word)
        ]
        words += [
            label
            for layer in self._layers
            for table in layer.tables
            for rows in table.values()
            for label in rows
        ]
        found: dict[str, list[Place]] = {}
        for word in words:
            found.setdefault(slug(word), []).append(word.place)
        return found

    def lone_likeness(self, word: str, from_yaml: Iterable[Word]) -> Place | None:
        """A near spelling that is written just once. The slip may be there, in the declaration."""
        lone = {slug(each): each.place for each in from_yaml if slug(each) not in self.spellings}
        lone |= {name: places[0] for name, places in self.spellings.items() if len(places) == 1}
        near = nearest(slug(word), (name for name in lone if name != slug(word)))
        return lone[near] if near else None

    @property
    def categories(self) -> list[str]:
        return list(self._found)

    @property
    def row_categories(self) -> list[str]:
        return [category for category in self._found if category not in NOT_ROWS]

    def _warn_of_misspelt_policies(self, report: Report) -> None:
        """Every side would play by the built-in policy, and nothing else would show it."""
        policies = self._found.get("policy", {})
        unwritten = [name for name in _BUILT_IN_POLICIES if name not in policies]
        for name, node, _, layer in self.of("policy"):
            near = nearest(slug(name), unwritten)
            # `sensible_2` and `randomly` are meant.
            if near and not layer and near not in slug(name) and node.parts[1] != near:
                message = f"`{name}` is a new policy, so the built-in `{near}` stays in use."
                report.warn("unused", message, name.place, f"Did you mean `{near}`?")

    def _take(self, node: Node, layer: int) -> None:
        if node.form == "broken":
            self.doubtful.update(map(slug, re.findall(r"\w+", node.place.text)))
            self.doubtful.update(map(slug, re.findall(r'"([^"\n]*)"', node.place.text)))
            # The rows of a table that is not YAML.
            self.doubtful.update(map(slug, re.findall(r"(?m)^([^:\n]*):", node.place.text)))
        elif node.form == "remove":
            category, name = _CATEGORIES.get(node.parts[0], node.parts[0]), node.parts[1]
            for each in self._existing(category, name, "remove"):
                self._claim(_claimed_as(category, each.node), name)
            self._claim(category, name)
            del self._found[category][slug(name)]
        elif node.form in ("replace", "change"):
            self._overlay(node.form, node.parts[0], layer)
        elif node.form != "extends":
            self._add(node, layer)

    def _add(self, node: Node, layer: int) -> None:
        category, name = _identity(node)
        if not slug(name):
            raise error("syntax", "A label needs a letter or a digit in it.", name.place, "Rename it.")
        same_name = self._found.setdefault(category, {}).setdefault(slug(name), [])
        for earlier in same_name:
            # Any file may give a kind more fields, and one label may modify several things.
            if node.form == "kind" and earlier.node.form in ("kind", "record"):
                earlier.changes.append(node)
                return
            if node.form != "modifier" or _modify_the_same(node, earlier.node):
                hint = "Put `replace` in front to use this one instead." if earlier.layer < layer else ""
                message = f"There is already a {category} called `{name}`."
                raise error("duplicate", message, name.place, hint or "Rename one.", earlier.name.place)
        same_name.append(Declaration(name, node, [], layer))

    def _overlay(self, verb: str, node: Node, layer: int) -> None:
        category, name = _identity(node)
        if (verb, category) == ("replace", "policy") and name in _BUILT_IN_POLICIES and not self.named(name):
            self._claim(category, name)
            self._add(node, layer)
            return
        same_name = self._existing(category, name, verb)
        if node.form == "modifier" and len(same_name) > 1:
            targets = ", ".join(f"`{_claimed_as('', each.node).strip()}`" for each in same_name)
            same_name = [each for each in same_name if _modify_the_same(node, each.node)]
            if len(same_name) != 1:
                message = f"Several modifiers are called `{name}`: {targets}."
                raise error("ambiguous", message, node.parts[1].place, "Say which one this replaces.")
        if verb == "replace":
            for each in (same_name[0].node, node):
                self._claim(_claimed_as(category, each), name)
            siblings = self._found[category][slug(name)]
            siblings[siblings.index(same_name[0])] = Declaration(name, node, [], layer)
        elif node.form in ("row", "policy") and (like := node.parts[2 if node.form == "row" else 1]):
            hint = "Write `replace`, to make it like another."
            raise error("misplaced", "`change` keeps all that it does not restate.", like.place, hint)
        elif node.form in ("row", "policy"):
            self._claim(category, name)
            same_name[0].changes.append(node)
        else:
            hint = "Write `replace`, with the whole of it."
            raise error("misplaced", "`change` works on rows, maneuvers and policies.", name.place, hint)

    def _existing(self, category: str, name: Word, verb: str) -> list[Declaration]:
        found = self._found.get(category, {})
        if slug(name) in found:
            return found[slug(name)]
        self._claim(category, name)
        known = [each.name for each in self.of(category)]
        hint = suggest(name, known, plural(category)) or suggest(category, self._found)
        if slug(name) in self.doubtful:
            raise RulesError([])
        if not hint or category in hint.split("`"):
            hint = "Remove this line." if verb == "remove" else f"To add it, leave out `{verb}`."
        raise error("unknown-name", f"There is no {category} called `{name}` to {verb}.", name.place, hint)

    def _claim(self, category: str, name: Word) -> None:
        """Which of two edits won would otherwise hang on the order of files."""
        first = self._replaced.setdefault((category, slug(name)), name)
        if first is not name:
            message = f"Two places replace, change or remove the {category} `{name}`."
            raise error("conflict", message, name.place, "Merge them, or leave one out.", first.place)

    def _take_table(self, heading: Word, rows: Mapping, layer: int, report: Report) -> None:
        kinds = [*BUILT_IN_KINDS, *(each.name for each in self.of("kind"))]
        headings = {spelling: kind for kind in kinds for spelling in (kind, plural(kind))}
        headings["profiles"] = "fighter"
        if heading not in headings:
            if not {slug(heading), slug(heading)[:-1]} & self.doubtful:
                hint = suggest(heading, headings) or "Declare it in a .rules file with `kind`."
                report.add(Diagnostic("unknown-name", f"No kind is called `{heading}`.", heading.place, hint))
            self.doubtful.update(map(slug, rows))
            return
        if headings[heading] in NOT_ROWS:
            # The kind's own name is reported.
            return
        for label, cells in rows.items():
            with report:
                self._add(
                    Node("table_row", [Word.at(headings[heading], heading.place), label, cells], label.place),
                    layer,
                )
