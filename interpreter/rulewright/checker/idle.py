"""Warns of what is written and then plays no part."""

from __future__ import annotations

from rulewright.checker.declarations import BUILT_IN_KINDS
from rulewright.checker.game import Condition, Game
from rulewright.diagnostics import Report, suggest
from rulewright.program.model import Field, slug


def warn_of_unused_names(game: Game) -> None:
    for place, (hint, nearby) in game.given.items():
        if place not in game.used and not game.report.is_full(place, "warning"):
            hint = hint or suggest(place.text, nearby) or "Use it, or remove the line."
            game.report.warn("unused", f"`{place.text}` is given a value that nothing uses.", place, hint)


def warn_of_misspelt_kinds(game: Game) -> None:
    """`kind figther:` declares a table, and the errors that follow are all on other lines."""
    for name, node, changes, _ in game.declarations.of("kind"):
        if node.form == "kind" and name not in BUILT_IN_KINDS and not game.declarations.of(name):
            others = [each.name for each in game.declarations.of("kind") if each.name != name]
            hint = suggest(name, [*BUILT_IN_KINDS, *others])
            if hint and len(game.declarations.spellings[slug(name)]) == 1 + len(changes):
                game.report.warn("unused", f"`{name}` is a table with no rows and no use.", name.place, hint)


def warn_of_hidden_values(game: Game) -> None:
    for name, value in game.values.items():
        owner = value.parameters[0].type if value.parameters else None
        if owner and owner.form == "thing" and owner.kind and name in owner.kind.fields:
            message = f"`{value.parameters[0].name}.{name}` means the stat, and never this value."
            game.report.warn("ambiguous", message, value.name.place, "Rename one, or modify the stat.")


def warn_of_idle_conditions(game: Game, written: set[Field], homebrew_only: bool, report: Report) -> None:
    """Scenarios set and read conditions too, and examples read them, so this waits for all of those."""
    homes = {
        part.home.field
        for parts in (*game.modifiers.values(), *game.hooks.values())
        for part in parts
        if isinstance(part.home, Condition)
    }
    for name, (field, _) in game.conditions.items():
        if homebrew_only and not game.declarations.is_added("condition", name):
            continue
        if field not in written:
            hint = f"Write `... becomes {name}` where it happens, or remove it."
            report.warn("idle-condition", f"Nothing ever becomes `{name}`.", field.place, hint)
        elif field not in game.read and field not in homes:
            hint = f"Give it a modifier or a hook, or test `... is {name}` in a rule."
            report.warn("idle-condition", f"Being `{name}` changes nothing.", field.place, hint)
