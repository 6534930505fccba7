"""Sorts a ruleset into the sections of its book."""

from __future__ import annotations

from rulewright.api.book import tables
from rulewright.api.book.chances import TierChances
from rulewright.api.book.english import capitalised, listed, sentence, title_of
from rulewright.api.book.formulas import Formulas
from rulewright.api.book.origins import Origins
from rulewright.api.book.parts import Card, Line, Row, Section, Table
from rulewright.api.book.sentences import Sentences
from rulewright.api.loading.rulesets import Ruleset
from rulewright.api.telling.sums import spaced
from rulewright.checker.game import Maneuver, Routine
from rulewright.checker.kinds import description_of
from rulewright.checker.tiers import flattened
from rulewright.program.model import FLAG
from rulewright.syntax.parser import parse_statements
from rulewright.syntax.tree import Node


def sections_of(ruleset: Ruleset) -> list[Section]:
    return [each for each in _Contents(ruleset).sections() if each.lines or each.cards or each.tables]


def card_of(ruleset: Ruleset, maneuver: Maneuver) -> Card:
    return _Contents(ruleset).maneuver(maneuver)


class _Contents:
    def __init__(self, ruleset: Ruleset) -> None:
        self.game, self.origins = ruleset.game, Origins(ruleset)
        self.play = ruleset.manifest.get("play")
        settings = ruleset.manifest.get("book", {})
        self.words = Formulas(self.game, self.origins.phrases())
        self.told = Sentences(self.words)
        self.chances = TierChances(self.game, settings.get("chances", []))

    def sections(self) -> list[Section]:
        game, origins = self.game, self.origins
        return [
            Section("Sequence of play", self._sequence()),
            Section("Options", tables=tables.options(game)),
            Section("Chances", tables=self.chances.overviews()),
            Section(
                "Maneuvers",
                cards=list(map(self.maneuver, game.maneuvers)),
                tables=tables.tags(self.words, origins),
            ),
            Section("Reactions", cards=[self._reaction(each.node) for each in game.declarations.of("rule")]),
            Section(
                "Conditions", cards=[self._condition(each.node) for each in game.declarations.of("condition")]
            ),
            Section("Modifiers", tables=self._modifiers()),
            Section("Tables", tables=tables.tables(self.words, origins)),
            Section("Profiles", cards=tables.profiles(self.words, origins)),
            Section("Stats", tables=tables.stats(self.words, origins)),
            Section("Removed by homebrew", [Line(f"The {sort} {name}.") for sort, name in origins.removed()]),
            Section("Procedures", cards=self._routines("action", game.actions), appendix=True),
            Section("Terms", cards=self._routines("value", game.values), appendix=True),
            Section("Results", cards=self._routines("result", game.results), appendix=True),
        ]

    def _title(self, name: str) -> str:
        return capitalised(self.words.term(name))

    def _sequence(self) -> list[Line]:
        seen: set[str] = set()

        def steps(roots: list[Node]) -> list[Line]:
            lines: list[Line] = []
            for node in (each for root in roots for each in root.walk() if each.form == "call"):
                name = node.parts[0]
                action = self.game.actions.get(name)
                if name in seen or not (action or name == "perform"):
                    continue
                seen.add(name)
                if action is None:
                    inner = steps([each for maneuver in self.game.maneuvers for each in maneuver.body])
                    lines.append(Line("As its card says.", inner, "Maneuver"))
                elif isinstance(action.body, Node):
                    inner, about = steps([action.body]), description_of(action.body)
                    # A quiet action is bookkeeping, unless it is a described step of the whole fight.
                    minor = action.quiet and (bool(action.parameters) or not about)
                    mark = self.origins.mark("action", name)
                    lines += inner if minor else [Line(about, inner, self._title(name), mark)]
            return lines

        return steps([parse_statements(self.play.place)]) if self.play else []

    def maneuver(self, maneuver: Maneuver) -> Card:
        card = Card(str(maneuver.label), self.origins.mark("maneuver", maneuver.label), maneuver.description)
        card.cost = listed(map(self.words, maneuver.costs.values()))
        for name, field in self.game.kinds["maneuver"].fields.items():
            value = tables.cell(self.game, field, maneuver.row)
            if value and field.type == FLAG:
                card.tags.append(self.words.term(name))
            # With no effect to bear on, a figure that is only the default would mislead.
            elif value not in ("", "0") and (maneuver.body or name in maneuver.cells):
                card.figures.append((self._title(name), value))
        parts = [node for _, node in maneuver.parts.values()]
        card.parts = {
            "Requires": [
                Line(sentence(capitalised(self.words(test))), lead=str(label or ""))
                for label, test in (each.parts for each in maneuver.requirements.values())
            ],
            "Modifiers": self.told.lines(each for each in parts if each.form != "hook"),
            "Triggers": self.told.lines(each for each in parts if each.form == "hook"),
            "Effect": self.told.lines(maneuver.body),
            "Terms": self._glossary([*maneuver.requirements.values(), *parts, *maneuver.body]),
        }
        card.chances = self.chances.tables([*maneuver.body, *parts], maneuver)
        return card

    def _glossary(self, rules: list[Node]) -> list[Line]:
        """The descriptions of what a card names but does not explain."""
        calls, found = self.words.calls, {}
        for node in (each for root in rules for each in root.walk()):
            asked = node.parts[2] if node.form == "is_" else node
            name = asked.parts[asked.form == "member"] if asked.form in ("name", "member", "call") else ""
            routine = calls.routines.get(name)
            # A bare name that would need arguments is a local one.
            if not routine or calls.is_phrased(name) or (node.form == "name" and routine.parameters):
                continue
            if isinstance(routine.body, Node) and (about := description_of(routine.body)):
                found[name] = Line(about, lead=self._title(name))
        return list(found.values())

    def _reaction(self, node: Node) -> Card:
        label, timing, event, test, block = node.parts
        offers = [each for each in flattened(block.parts) if each.form == "may"]
        return Card(
            str(label),
            self.origins.mark("rule", label),
            description_of(block),
            listed(self.words(cost) for each in offers for cost in each.parts[1:]),
            parts={
                "When": [Line(sentence(self.told.trigger(timing, event, test)))],
                "Effect": self.told.lines(block.parts),
                "Terms": self._glossary([node]),
            },
            chances=self.chances.tables([block]),
        )

    def _condition(self, node: Node) -> Card:
        name, owner, block = node.parts
        return Card(
            title_of(name),
            self.origins.mark("condition", name),
            description_of(block),
            tags=[f"of a {owner}"] if owner else [],
            parts={"Effect": self.told.lines(block.parts), "Matters to": self._readers(name)},
            chances=self.chances.tables([block]),
        )

    def _readers(self, condition: str) -> list[Line]:
        """Much of what a condition does is written where it is asked about."""
        names = [
            self._title(each.name) if category in ("action", "value") else str(each.name)
            for category in ("maneuver", "rule", "modifier", "action", "value")
            for each in self.game.declarations.of(category)
            if any(
                node.form in ("name", "member") and node.parts[-1] == condition
                for root in (each.node, *each.changes)
                for node in root.walk()
            )
        ]
        return [Line(sentence(listed(dict.fromkeys(names))))] if names else []

    def _modifiers(self) -> list[Table]:
        rows = []
        for each in self.game.declarations.of("modifier"):
            effect, target, when = self.told.modifier(each.node)
            cells = [str(each.name), capitalised(target), effect, capitalised(when) or "Always"]
            rows.append(Row(cells, self.origins.at(each.node.place)))
        rows.sort(key=lambda row: row.cells[1])
        return tables.trimmed("", ["Modifier", "To", "Effect", "When"], rows)

    def _routines(self, category: str, routines: dict[str, Routine]) -> list[Card]:
        cards = []
        for name, routine in sorted(routines.items()):
            if isinstance(body := routine.body, Node):
                given = ", ".join(spaced(each.name) for each in routine.parameters)
                lines = self.told.lines(body.parts) if category == "action" else self.told.definition(body)
                card = Card(
                    self._title(name) + (f" ({given})" if given else ""), self.origins.mark(category, name)
                )
                card.description, card.parts = description_of(body), {"": lines}
                card.chances = self.chances.tables([body])
                cards += [card] if lines or card.description else []
        return cards
