"""Sets a scenario's fighters, sides and options into a checked game, giving a program to run."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import Any, NamedTuple

from rulewright import limits
from rulewright.checker.budget import limit_cells, measured
from rulewright.checker.cells import Cells
from rulewright.checker.context import Context, Local
from rulewright.checker.game import Compiled, Game
from rulewright.checker.modifiers import compiled_value, result_of
from rulewright.checker.routines import body_result, called
from rulewright.checker.storage import copied, store, typed
from rulewright.checker.tables import cells_in, fill_member, laid_over
from rulewright.checker.tiers import Span, check_spans
from rulewright.diagnostics import Diagnostic, Place, Report, error, nearest, suggest
from rulewright.program.code import Block, State
from rulewright.program.model import (
    FRACTION,
    RANGE,
    Field,
    Kind,
    Names,
    Program,
    Value,
    member_at,
    plural,
    slug,
    stored,
)
from rulewright.syntax.data import Mapping
from rulewright.syntax.parser import parse_expression, parse_statements
from rulewright.syntax.tree import Node, Word

_REPORTABLE = ("number", "fraction", "flag", "thing", "set")


class Setting(NamedTuple):
    """One change to a scenario, such as `mel.combat` = `5`. `option.x` and `red.policy` are paths too."""

    path: Word
    value: Any
    written: Word  # the part of the path that the user wrote


class _Member(NamedTuple):
    name: str
    group: Word  # as the scenario wrote it, before any copies were numbered
    cells: dict[Word, Any]
    side: int = 0


class _Cast:
    def __init__(self, game: Game, scenario: Mapping) -> None:
        self.game = game
        self.sides: list[_Member] = []
        self.fighters: list[_Member] = []
        lone = scenario.get("fighters", {})
        for name, side in [*scenario.get("sides", {}).items(), *((name, None) for name in lone)]:
            if side and "fighters" not in side and (near := nearest("fighters", side)):
                key = next(each for each in side if each == near)
                if near not in game.kinds["side"].fields:
                    raise game.unknown(key, f"A side has no `{key}`.", ["fighters"])
            self.sides.append(_Member(str(name), name, cells_in(game, side, "fighters")))
            for label, entry in (
                side.get("fighters", {}) if side is not None else {name: lone[name]}
            ).items():
                with game.report:
                    self._enlist(label, entry)
        for members in (self.sides, self.fighters):
            seen: dict[str, _Member] = {}
            for member in members:
                first = seen.setdefault(slug(member.name), member)
                if first is not member:
                    raise error(
                        "duplicate",
                        f"Two {'sides' if members is self.sides else 'fighters'} are called `{member.name}`.",
                        member.group.place,
                        "Rename one.",
                        first.group.place,
                    )

    def _enlist(self, label: Word, entry: Any) -> None:
        like = entry.get("like") if isinstance(entry, Mapping) else entry
        if like and slug(like) not in self.game.profiles:
            known = [each.name for each in self.game.declarations.of("fighter")]
            raise self.game.unknown(like, f"No profile is called `{like}`.", known, "profiles")
        profile = self.game.profiles[slug(like)] if like else {}
        cells = laid_over(profile, cells_in(self.game, entry, "like", "copies"))
        copies = entry.get("copies") if isinstance(entry, Mapping) else None
        if len(self.fighters) + int(copies or 1) > limits.FIGHTERS:
            raise error(
                "limit",
                f"A scenario holds at most {limits.FIGHTERS:,} fighters.",
                (copies or label).place,
                "Use fewer.",
            )
        names = [f"{label}_{number + 1}" for number in range(int(copies))] if copies else [str(label)]
        self.fighters += [_Member(name, label, dict(cells), len(self.sides) - 1) for name in names]


def cast_of(scenario: Mapping) -> list[Word]:
    sides = scenario.get("sides", {})
    enlisted = [name for side in sides.values() if side for name in side.get("fighters", {})]
    return [*sides, *enlisted, *scenario.get("fighters", {})]


def build_program(
    game: Game, scenario: Mapping, settings: list[Setting], questions: dict[str, Word]
) -> Program:
    """`questions` are the results to work out: each a result's name, or a formula."""
    game.report, game.cast = Report(), cast_of(scenario)
    with game.budget.watched(game.report):
        return _program(game, scenario, settings, questions)


def _program(game: Game, scenario: Mapping, settings: list[Setting], questions: dict[str, Word]) -> Program:
    report, fighter, side = game.report, game.kinds["fighter"], game.kinds["side"]
    with report:
        cast = _Cast(game, scenario)
    report.raise_errors()
    for kind, listed in ((fighter, cast.fighters), (side, cast.sides)):
        if (wanted := game.numbers.get(plural(kind.name), len(listed))) != len(listed):
            where = next((key for key in scenario if key in ("sides", "fighters")), scenario).place
            message = f"These rules are for {wanted} {plural(kind.name)}, not {len(listed)}."
            report.add(Diagnostic("shape", message, where, "Add or remove some."))
    here = Word.at("fight", scenario.place)
    members = {
        game.kinds["option"]: [_Member("option", here, {})],
        game.kinds["fight"]: [_Member("fight", here, cells_in(game, scenario.get("fight")))],
        side: cast.sides,
        fighter: cast.fighters,
    }
    slots = {kind: {slug(each.name): at for at, each in enumerate(members[kind])} for kind in (side, fighter)}
    kinds = [
        *game.kinds.values(),
        *(field.type.kind for kind in members for field in kind.fields.values() if field.type.kind),
    ]
    sizes = {kind.extent: len(slots.get(kind, kind.labels)) for kind in kinds}
    limit_cells(game.kinds.values(), sizes)
    cells = Cells(game, dict(game.state), slots)
    for setting in settings:
        with report:
            _apply(cells, members, setting)
    for field, places in cells.moved_ranges.items():
        _check_ranges(cells, field, places)
    unset = defaultdict[Field, list[Value]](list)
    for kind, listed in members.items():
        for slot, member in enumerate(listed):
            at = (slot,) * len(kind.shape)
            who = "The fight" if kind.role == "single" else f"`{member.name}`"
            for field in fill_member(cells, kind, at, member.cells, who, member.group.place):
                unset[field].append(member_at(kind, at))
            if kind is fighter:
                cells.state[fighter.fields["side"].variables[0].cell(at)] = member.side
    setup = _setup(game, unset)
    play, results = _play(game, scenario.get("play"), questions, slots)
    report.raise_errors()
    measured([*setup, *play], game.bulks, scenario.place)
    _share_denominators(game, cells.state)
    names = Names({kind: [each.name for each in members[kind]] for kind in slots}, list(game.dice))
    return Program(setup, play, results, cells.state, sizes, names)


def _setup(game: Game, unset: dict[Field, list[Value]]) -> Block:
    cx = Context(game, Compiled("setup"), "value")
    for field in game.working_order:
        for member in unset.get(field, []):
            with game.report, cx.setting(subject=member):
                store(cx, stored(field, member), typed(cx, field.default, field.type), field.place)
    return cx.block


def _play(
    game: Game, play: Word | None, questions: dict[str, Word], slots: dict[Kind, dict[str, int]]
) -> tuple[Block, dict[str, Value]]:
    cx = Context(game, Compiled("play"), "maneuver")
    cx.names = {
        name: Local(member_at(kind, (slot,))) for kind, named in slots.items() for name, slot in named.items()
    }
    if play:
        with game.report, cx.scope():
            body_result(cx, parse_statements(play.formula).parts, play)
    results = {}
    for name, question in questions.items():
        with game.report, cx.setting(role="value", subject=member_at(game.kinds["fight"], ())):
            cx.compiled.procedure.name, cx.compiled.none_is = name, None
            if question in game.results:
                compiled = compiled_value(game, game.results[question], question.place)
                with cx.setting(in_term=True):
                    value = called(cx, compiled, [], question.place)
            else:
                compiled, formula = cx.compiled, parse_expression(question.formula)
                if (
                    formula.form == "name"
                    and question not in game.kinds["fight"].fields
                    and (near := nearest(question.casefold(), game.results))
                ):
                    # The slip may be in the declaration.
                    message, declared = f"No result is called `{question}`.", game.results[near].name.place
                    raise error("unknown-name", message, question.place, f"Did you mean `{near}`?", declared)
                value = result_of(cx, formula)
            assert value
            results[name] = reportable(cx, value, question.place)._replace(extra=compiled.none_is)
    return cx.block, results


def reportable(cx: Context, value: Value, place: Place) -> Value:
    if value.type.form not in _REPORTABLE:
        raise error("type", f"A result is a number, yes or no, or a named thing, not {value.type}.", place)
    return copied(cx, value, "result", place)


def lone_formula(game: Game, formula: Node) -> Program:
    """A program that needs no fighters, with one result, `total`."""
    game.report = Report()
    cx = Context(game, Compiled("total"), "value")
    results = {}
    with game.budget.watched(game.report), game.report:
        results["total"] = reportable(cx, result_of(cx, formula), formula.place)
        measured(cx.block, game.bulks, formula.place)
    game.report.raise_errors()
    return Program([], cx.block, results, {}, {kind.extent: 0 for kind in game.kinds.values()}, Names({}, []))


def _apply(cells: Cells, members: dict[Kind, list[_Member]], setting: Setting) -> None:
    path, game = setting.path, cells.game
    steps, start = [], path.place.start - path.index(setting.written)
    for step in path.split("."):
        inside = path.place.start <= start < path.place.end
        steps.append(
            Word.at(
                step.strip(),
                path.place._replace(start=start, end=start + len(step)) if inside else path.place,
            )
        )
        start += len(step) + 1
    table = game.plurals.get(steps[0])
    if table and table.role == "table" and len(steps) > 2:
        steps, members = steps[1:], {kind: [] for kind in members}
    if len(steps) not in (2, 3):
        raise error("usage", f"`{path}` does not name a stat.", path.place, "Write it like `mel.combat`.")
    owner, key = slug(steps[0]), steps[1]
    value = Mapping.at(path.place, {steps[2]: setting.value}) if steps[2:] else setting.value
    fighter, side = game.kinds["fighter"], game.kinds["side"]
    named = {
        kind: [each for each in listed if owner in (slug(each.name), slug(each.group))]
        for kind, listed in members.items()
    }
    if named[side] and not named[fighter]:
        named[fighter] = [each for each in members[fighter] if members[side][each.side] is named[side][0]]
    if key == "policy" and named[fighter] and not named[side]:
        named[side] = [members[side][named[fighter][0].side]]
    kinds = [kind for kind in reversed(members) if named[kind]]
    if kinds:
        kind = next((kind for kind in kinds if slug(key) in kind.fields), kinds[0])
        field = cells.field(kind, key)
        if steps[2:] and not field.per:
            raise error("usage", f"`{key}` has no parts.", steps[2].place)
        for member in named[kind]:
            earlier = member.cells.get(Word.at(field.name, key.place))
            if isinstance(value, Mapping) and field.per and earlier is not None:
                others = (
                    earlier
                    if isinstance(earlier, Mapping)
                    else {Word.at(row, key.place): earlier for row in cells.rows(field.per)}
                )
                member.cells[Word.at(field.name, key.place)] = Mapping.at(path.place, {**others, **value})
            else:
                member.cells[Word.at(field.name, key.place)] = value
        return
    tables = [kind for kind in ([table] if table else game.kinds.values()) if owner in kind.rows]
    tables = [kind for kind in tables if slug(key) in kind.fields] or tables[:1]
    if not tables:
        known = [each.name for listed in reversed(members.values()) for each in listed]
        hint = suggest(owner, [row for kind in game.kinds.values() for row in kind.rows]) or suggest(
            owner, known, "names"
        )
        raise error(
            "unknown-name",
            f"No fighter, side or row is called `{steps[0]}`.",
            steps[0].place,
            suggest(owner, known) or hint,
            game.declarations.lone_likeness(owner, game.cast),
        )
    if tables[1:]:
        hint = f"Say which, as in `{plural(tables[0].name)}.{path}`."
        raise error(
            "ambiguous",
            f"Both a {tables[0].name} and a {tables[1].name} are called `{owner}`.",
            path.place,
            hint,
        )
    field, row = cells.field(tables[0], key), tables[0].rows[owner]
    cells.fill(field, (row,), value)
    if field.type == RANGE and not field.per:
        cells.moved_ranges.setdefault(field, {})[row] = path.place


def _check_ranges(cells: Cells, field: Field, places: dict[int, Place]) -> None:
    """Once all are set, since moving a border takes a change on each side of it."""
    last = [*places.values()][-1]
    lows, highs = field.variables
    spans = [
        Span(cells.state[lows.cell((row,))], cells.state[highs.cell((row,))], places.get(row, last))
        for row in field.owner.rows.values()
    ]
    check_spans(spans, field.owner.name, cells.game.report)


def _share_denominators(game: Game, state: State) -> None:
    """Dividing by one number for all worlds is many times faster than dividing by a column."""
    for field in (
        field for kind in game.kinds.values() for field in kind.fields.values() if field.type == FRACTION
    ):
        tops, bottoms = field.variables
        pairs = [(tops.cell(at), cell) for at, cell in bottoms.known_cells() if cell in state]
        common = math.lcm(*(state[bottom] for _, bottom in pairs))
        for top, bottom in pairs if common < 10_000 else []:
            state[top], state[bottom] = state[top] * (common // state[bottom]), common
