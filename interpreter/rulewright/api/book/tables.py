"""A ruleset's options, stats, tables and profiles."""

from __future__ import annotations

from typing import Any

from rulewright.api.book.english import capitalised, title_of
from rulewright.api.book.formulas import Formulas
from rulewright.api.book.origins import Origins
from rulewright.api.book.parts import Card, Row, Table
from rulewright.api.book.sentences import span_in_words
from rulewright.api.telling.stored import cell_in_words
from rulewright.api.telling.sums import spaced
from rulewright.checker.declarations import Declaration
from rulewright.checker.game import Game
from rulewright.checker.kinds import description_of
from rulewright.program.model import RANGE, Field, Kind, Names, plural, slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Node


def trimmed(title: str, headings: list[str], rows: list[Row]) -> list[Table]:
    """The table without its empty columns, or nothing if it has no rows."""
    kept = [at for at in range(len(headings)) if any(row.cells[at] for row in rows)]
    rows = [Row([row.cells[at] for at in kept], row.mark) for row in rows]
    return [Table(title, [headings[at] for at in kept], rows)] if rows else []


def cell(game: Game, field: Field, row: int) -> str:
    if field.type == RANGE and not field.per:
        return span_in_words(*(game.state[each.cell((row,))] for each in field.variables))
    return cell_in_words(field, (row,), game.state, Names({}, list(game.dice)))


def row_description(lineage: list[Declaration]) -> str:
    """A row's own, as last changed."""
    for node in reversed([lineage[0].node, *lineage[0].changes] if lineage else []):
        cells = node.parts[-1]
        if text := cells.get("description") if isinstance(cells, Mapping) else description_of(cells or None):
            return str(text)
    return ""


def field_notes(game: Game, kind: Kind) -> dict[str, str]:
    blocks = [
        node
        for each in game.declarations.of("kind")
        if each.name == kind.name
        for node in (each.node, *each.changes)
    ]
    return {
        node.parts[1]: str(node.parts[-1] or "")
        for block in blocks
        for node in block.walk()
        if node.form == "field" and node.parts[1:]
    }


def options(game: Game) -> list[Table]:
    rows = []
    for option in game.options.values():
        others = ", ".join(spaced(each) for each in option.values if slug(each) != slug(option.default))
        rows.append(Row([title_of(option.name), spaced(option.default), others, option.description]))
    return trimmed("", ["Option", "Standard", "Or", "What it settles"], rows)


def stats(words: Formulas, origins: Origins) -> list[Table]:
    found = []
    for kind in (words.game.kinds[name] for name in ("fighter", "side", "fight")):
        rows = [
            Row([capitalised(words.term(name)), words(field.default), note], origins.at(field.place))
            for name, note in field_notes(words.game, kind).items()
            if not (field := kind.fields[name]).quiet and (field.default or note)
        ]
        found += trimmed(title_of(kind.name), ["Stat", "Starts at", "Notes"], rows)
    return found


def tags(words: Formulas, origins: Origins) -> list[Table]:
    kind, rows = words.game.kinds["maneuver"], []
    for name, note in field_notes(words.game, kind).items():
        usual = words(kind.fields[name].default)
        usual = "" if usual in ("0", "no", "none") else usual
        if note or usual:
            rows.append(
                Row([capitalised(words.term(name)), note, usual], origins.at(kind.fields[name].place))
            )
    return trimmed("Tags and figures on the cards", ["Name", "Meaning", "Unless given"], rows)


def tables(words: Formulas, origins: Origins) -> list[Table]:
    game, found = words.game, []
    for kind in game.kinds.values():
        if kind.role != "table" or kind.name == "maneuver" or not origins.lineage("kind", kind.name):
            continue
        rows = [
            Row(
                [
                    label,
                    *(cell(game, field, row) for field in kind.fields.values()),
                    row_description(origins.lineage(kind.name, label)),
                ],
                origins.mark(kind.name, label) or origins.at(kind.place),
            )
            for row, label in enumerate(kind.labels)
        ]
        names = {name: capitalised(words.term(name)) for name in kind.fields}
        notes = [f"{names[name]}: {note}" for name, note in field_notes(game, kind).items() if note]
        title = title_of(kind.name if kind.name.endswith("is") else plural(kind.name))
        headings = [title_of(kind.name), *names.values(), "Notes"]
        # A bare list of names says nothing that the rules which use them do not.
        found += [
            each._replace(note=" ".join(notes))
            for each in trimmed(title, headings, rows)
            if len(each.headings) > 1
        ]
    return found


def profiles(words: Formulas, origins: Origins) -> list[Card]:
    def written(data: Any) -> str:
        if isinstance(data, Mapping):
            return ", ".join(f"{key} {written(each)}" for key, each in data.items())
        if isinstance(data, list):
            return ", ".join(map(written, data))
        return words(data) if isinstance(data, Node) else str(data)

    return [
        Card(
            str(each.name),
            origins.mark("fighter", each.name),
            row_description([each]),
            figures=[
                (capitalised(words.term(key)), written(data))
                for key, data in words.game.profiles[slug(each.name)].items()
            ],
        )
        for each in words.game.declarations.of("fighter")
    ]
