"""Rows of tables and fighters' profiles: what each inherits, and the numbers in its cells."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from rulewright.checker.budget import limit_cells
from rulewright.checker.cells import Cells, NotConstant, may_be_empty
from rulewright.checker.declarations import Declaration
from rulewright.checker.defaults import in_working_order, read_by_default
from rulewright.checker.game import Game
from rulewright.checker.tiers import Span, check_spans, flattened
from rulewright.diagnostics import Place, error, suggest
from rulewright.program.code import Variable
from rulewright.program.model import RANGE, Field, Kind, plural, slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Node, Word

_Row = TypeVar("_Row")


def name_rows(game: Game) -> None:
    for category in game.declarations.row_categories:
        for label, node, _, _ in game.declarations.of(category):
            with game.report:
                kind = game.kinds.get(category)
                if kind is None or (kind.role != "table" and category != "fighter"):
                    game.declarations.doubtful.add(slug(label))
                    known = [*game.kinds, "rule", "modifier"]
                    raise game.unknown(node.parts[0], f"There is no table of `{category}`.", known)
                if slug(label) in kind.rows:
                    raise error(
                        "duplicate",
                        f"There is already a {category} called `{label}`.",
                        label.place,
                        "Rename one.",
                    )
                if kind.role == "table":
                    kind.add_row(label)


def inherited(
    game: Game,
    category: str,
    build: Callable[[Declaration, _Row | None], _Row],
    built_in: dict[str, _Row] | None = None,
) -> dict[str, _Row]:
    """Builds each row after the one that it is `like`."""
    declared = {slug(each.name): each for each in game.declarations.of(category)}
    built = {name: row for name, row in (built_in or {}).items() if name not in declared}
    for name in declared:
        line: dict[str, None] = {}
        sound = False
        with game.report:
            while name not in built:
                line[name] = None
                like = _like(declared[name].node)
                if like is None:
                    break
                name = slug(like)
                if name not in declared and name not in built:
                    known = [each.name for each in declared.values()]
                    raise game.unknown(like, f"No {category} is called `{like}`.", known, plural(category))
                if name in line:
                    raise error(
                        "cycle", f"`{like}` ends up being like itself.", like.place, "Write one of them out."
                    )
            sound = name not in game.declarations.doubtful
        if not sound:
            game.declarations.doubtful.update(line)
        parent = built.get(name)
        for name in reversed(line):
            parent = built[name] = build(declared[name], parent)
    return (built_in or {}) | {name: built[name] for name in declared}


def _like(node: Node) -> Word | None:
    like = node.parts[1] if node.form == "policy" else node.parts[2]
    if isinstance(like, Mapping):
        like = like.get("like")
    return like if isinstance(like, Word) and like else None


def give_once(cells: dict[Word, Any], key: Word, value: Any) -> None:
    if key in cells:
        first = next(each for each in cells if each == key)
        raise error("duplicate", f"`{key}` is given twice.", key.place, "Keep one.", first.place)
    cells[key] = value


def cells_in(game: Game, entry: Any, *taken: str) -> dict[Word, Any]:
    """The stats of a YAML entry, less the keys that the format has `taken` for itself."""
    cells: dict[Word, Any] = {}
    for key, value in entry.items() if isinstance(entry, Mapping) else []:
        with game.report:
            if key not in (*taken, "description"):
                give_once(cells, Word.at(slug(key), key.place), value)
    return cells


def laid_over(inherited: dict[Word, Any], own: dict[Word, Any]) -> dict[Word, Any]:
    """Of a `per` field, only the parts that are restated change."""
    parts = {
        key: Mapping.at(value.place, {**inherited[key], **value})
        for key, value in own.items()
        if isinstance(value, Mapping) and isinstance(inherited.get(key), Mapping)
    }
    return inherited | own | parts


def cells_of(game: Game, node: Node) -> dict[Word, Any]:
    if node.form == "table_row":
        cells = node.parts[2] if isinstance(node.parts[2], Mapping) else {}
        return cells_in(game, cells, "like")
    found: dict[Word, Any] = {}
    for statement in flattened(node.parts[3].parts) if node.parts[3] else []:
        with game.report:
            if statement.form == "assign" and [each.form for each in statement.parts[0].parts] == ["name"]:
                give_once(found, statement.parts[0].parts[0].parts[0], statement.parts[1])
            elif statement.form != "bare" or statement.parts[0].form != "text":
                hint = "What it does belongs in a `modifier` or a `rule`."
                raise error(
                    "misplaced", f"A {node.parts[0]} holds only lines like `name = 3`.", statement.place, hint
                )
    return found


def fill_tables(game: Game) -> None:
    def build(declaration: Declaration, parent: dict[Word, Any] | None) -> dict[Word, Any]:
        cells = parent or {}
        for node in (declaration.node, *declaration.changes):
            cells = laid_over(cells, cells_of(game, node))
        return cells

    limit_cells(
        game.kinds.values(),
        defaultdict(lambda: 1, {kind.extent: len(kind.labels) or 1 for kind in game.kinds.values()}),
    )
    game.profiles = inherited(game, "fighter", build)
    reads: dict[Field, set[Variable]] = {}
    for kind in game.kinds.values():
        if kind.name == "maneuver":
            _fill_table(game, kind, {slug(each.label): each.cells for each in game.maneuvers})
        elif kind.role == "table":
            _fill_table(game, kind, inherited(game, kind.name, build))
        else:
            _check_starting_values(game, kind, reads)
    with game.report:
        game.working_order = in_working_order(reads)


def _check_starting_values(game: Game, kind: Kind, reads: dict[Field, set[Variable]]) -> None:
    trial = Cells(game, {})
    at = (0,) * len(kind.shape)
    for field in kind.fields.values():
        with game.report:
            try:
                trial.fill(field, at, field.default)
            except NotConstant:
                if kind.role != "record":
                    reads[field] = read_by_default(game, field)
    for cells in game.profiles.values() if kind.name == "fighter" else []:
        for key, data in cells.items():
            with game.report:
                trial.fill(trial.field(kind, key), at, data)


def _fill_table(game: Game, kind: Kind, rows: dict[str, dict[Word, Any]]) -> None:
    cells = Cells(game, game.state)
    places = {slug(each.name): each.name.place for each in game.declarations.of(kind.name)}
    spans: dict[str, list[Span]] = {}
    for name, row in kind.rows.items():
        given = rows.get(name, {})
        fill_member(cells, kind, (row,), given, f"`{kind.labels[row]}`", places.get(name, kind.place))
        for field in kind.fields.values():
            ends = [game.state.get(variable.cell((row,))) for variable in field.variables]
            if field.type == RANGE and field.name in given and ends[0] is not None and ends[1] is not None:
                spans.setdefault(field.name, []).append(Span(ends[0], ends[1], given[Word(field.name)].place))
    for found in spans.values():
        if len(found) == len(kind.rows):
            check_spans(found, kind.name, game.report)


def fill_member(
    cells: Cells, kind: Kind, at: tuple[int, ...], given: dict[Word, Any], who: str, place: Place
) -> list[Field]:
    """Fills one row, fighter or side, and gives the fields whose defaults are left to work out."""
    report, later = cells.game.report, []
    strangers = [key for key in given if key not in kind.fields or (kind.name, key) == ("fighter", "side")]
    for key in strangers:
        with report:
            cells.field(kind, key)
    for field in kind.fields.values():
        data = given.get(field.name)  # type: ignore[call-overload]
        with report:
            if data is None and field.default is None and not may_be_empty(field):
                # A misspelt key, or a faulty `like`, is reported as itself.
                explained = (
                    suggest(field.name, strangers)
                    or suggest("like", strangers)
                    or slug(who) in cells.game.declarations.doubtful
                )
                if not explained and not (field.fixed and kind.role == "cast"):
                    hint = f"Give it one, or give the field a default, as in `{field.name}: ... = 0`."
                    raise error("missing", f"{who} has no `{field.name}`.", place, hint, field.place)
                continue
            if field.per and isinstance(data, Mapping) and field.default is None and not may_be_empty(field):
                listed = {cells.row(field.per, label) for label in data}
                for label in (label for label, row in cells.rows(field.per).items() if row not in listed):
                    hint = "Give one, or give the field a default."
                    raise error("missing", f"{who} has no `{field.name}` for `{label}`.", data.place, hint)
            try:
                if data is None or isinstance(data, Mapping):
                    cells.fill(field, at, field.default)
            except NotConstant:
                if kind.role == "table" or field.per or field.type.elements:
                    raise
                later.append(field)
            if data is not None:
                cells.fill(field, at, data)
    return later
