"""What homebrew added, changed and removed."""

from __future__ import annotations

from rulewright.api.loading.rulesets import Ruleset
from rulewright.checker.declarations import Declaration
from rulewright.checker.tables import _like
from rulewright.diagnostics import Place, Report
from rulewright.program.model import slug
from rulewright.syntax.parser import parse_file
from rulewright.syntax.tree import Word

ADDED, CHANGED = "Homebrew", "Changed by homebrew"


class Origins:
    def __init__(self, ruleset: Ruleset) -> None:
        self._phrases = ruleset.manifest.get("book", {}).get("phrases", {})
        self._declarations = ruleset.game.declarations
        self._rules = [source for each in ruleset.homebrew for source in each.rules]
        self._files = {source.name for each in ruleset.homebrew for source in (*each.rules, *each.tables)}

    def at(self, place: Place) -> str:
        return ADDED if place.source.name in self._files else ""

    def lineage(self, category: str, name: str) -> list[Declaration]:
        """A declaration, then each that it is `like`."""
        found = [each for sort, each in self._declarations.named(name) if sort == category][:1]
        parent = found and found[0].node.form in ("row", "table_row") and _like(found[0].node)
        return found + (self.lineage(category, parent) if parent else [])

    def mark(self, category: str, name: str) -> str:
        if self._declarations.is_added(category, slug(name)):
            return ADDED
        nodes = [node for each in self.lineage(category, name) for node in (each.node, *each.changes)]
        return CHANGED if any(self.at(node.place) for node in nodes) else ""

    def phrases(self) -> dict[Word, Word]:
        """The game's own words, less those for what homebrew has rewritten."""
        removed = [name for _, name in self.removed()]
        return {
            name: phrase
            for name, phrase in self._phrases.items()
            if not (name in removed or self.mark("action", name) or self.mark("value", name))
        }

    def removed(self) -> list[tuple[str, str]]:
        nodes = [node for source in self._rules for node in parse_file(source, Report())]
        return [(node.parts[0], node.parts[1]) for node in nodes if node.form == "remove"]
