"""Checks a whole ruleset, reporting every error in one run."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.checker import actions
from rulewright.checker.attachments import attach_parts, check_answers, declare_policies
from rulewright.checker.calls import BUILT_IN_ACTIONS
from rulewright.checker.conditions import declare_timer
from rulewright.checker.declarations import Declarations, Layer
from rulewright.checker.futile import warn_of_futile_parts
from rulewright.checker.game import Game, Option, Routine
from rulewright.checker.idle import warn_of_hidden_values, warn_of_misspelt_kinds, warn_of_unused_names
from rulewright.checker.kinds import declare_conditions, declare_kinds, declare_option, parameters_of
from rulewright.checker.maneuvers import declare_maneuvers
from rulewright.checker.modifiers import compiled_value, stat_routine
from rulewright.checker.reach import warn_of_unreachable_tiers
from rulewright.checker.tables import fill_tables, name_rows
from rulewright.diagnostics import NOWHERE, Report, error
from rulewright.program.model import slug


def check_rules(
    layers: list[Layer], options: list[Option], die: Sequence[int] | None, report: Report
) -> Game:
    game = Game(Declarations(layers, report), report, die)
    with game.budget.watched(report):
        _check(game, options)
    # After an error, much would only seem to be unused.
    if not report.failed:
        warn_of_unused_names(game)
        warn_of_hidden_values(game)
        warn_of_unreachable_tiers(game)
        warn_of_futile_parts(game)
    return game


def _check(game: Game, options: list[Option]) -> None:
    warn_of_misspelt_kinds(game)
    declare_kinds(game)
    declare_conditions(game)
    for option in options:
        with game.report:
            declare_option(game, option)
    name_rows(game)
    _declare_routines(game)
    declare_maneuvers(game)
    declare_policies(game)
    _survey(game)
    attach_parts(game)
    fill_tables(game)
    _compile_everything(game)
    check_answers(game)


def _declare_routines(game: Game) -> None:
    for category, table in (("value", game.values), ("action", game.actions), ("result", game.results)):
        for name, node, _, _ in game.declarations.of(category):
            with game.report:
                if category == "action" and (name in game.values or name in (*BUILT_IN_ACTIONS, "maneuver")):
                    raise error("duplicate", f"`{name}` already means something.", name.place, "Rename it.")
                parameters = [] if category == "result" else parameters_of(game, *node.parts[-2:])
                table[name] = Routine(
                    node.form, name, parameters, node.parts[-1], category == "action" and bool(node.parts[0])
                )
            if name not in table:
                game.declarations.doubtful.add(slug(name))


def _survey(game: Game) -> None:
    """Notes what any rule may give or offer, since rules that are compiled earlier depend on it."""
    for category in game.declarations.categories:
        for declaration in game.declarations.of(category):
            for node in (each for root in (declaration.node, *declaration.changes) for each in root.walk()):
                if node.form == "becomes":
                    with game.report:
                        declare_timer(game, node)
                elif node.form == "chooses":
                    name = node.parts[1].parts[0]
                    game.choices.setdefault(slug(name), name.place)
                elif node.form == "may":
                    game.choices.setdefault(slug(declaration.name), declaration.name.place)


def _compile_everything(game: Game) -> None:
    """Even what nothing calls, so that an error cannot hide until homebrew calls it."""
    stats = [stat_routine(game, field) for kind in game.kinds.values() for field in kind.fields.values()]
    for routine in (*game.values.values(), *filter(None, stats), *game.results.values()):
        compiled_value(game, routine, routine.name.place)
    for action in game.actions.values():
        actions.compiled_action(game, action, frozenset(), action.name.place)
    actions.compiled_legality(game, NOWHERE)
    actions.compiled_payment(game, NOWHERE)
    actions.compiled_perform(game, None, frozenset(), NOWHERE)
