"""Reads the starting value of each stat, option and policy, under the name that `--set` takes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.trace import as_words
from rulewright.program.model import Field, Kind, Value

_SETTABLE = ("number", "fraction", "flag", "thing", "list", "dice")
OPTIONS, POLICIES = "option", "policy"


class Stat(NamedTuple):
    owner: str
    name: str
    form: str
    choices: tuple[str, ...]
    value: str

    @property
    def path(self) -> str:
        return f"{self.owner}.{self.name}"


def members_of(scenario: Scenario, kind: Kind) -> list[str]:
    return [kind.name] if kind.role == "single" else scenario.program.names.members.get(kind, kind.labels)


def choices_for(scenario: Scenario, field: Field) -> tuple[str, ...]:
    if field.type.form == "flag":
        return "yes", "no"
    labels = members_of(scenario, field.type.kind) if field.type.kind else []
    return *labels, *(["none"] if field.type.optional else [])


def value_at(scenario: Scenario, field: Field, at: tuple[int, ...]) -> str:
    program, kind = scenario.program, field.type.kind
    if kind and field.type.form == "list":
        cells = [field.variables[0].cell((*at, slot)) for slot in range(len(members_of(scenario, kind)))]
    else:
        cells = [variable.cell(at) for variable in field.variables]
    if field.type.form not in _SETTABLE or not all(cell in program.state for cell in cells):
        return ""
    value = program.names.shown(Value(field.type, ()), [program.state[cell] for cell in cells])
    return ", ".join(value) if isinstance(value, list) else as_words(value)


def is_settable(scenario: Scenario, field: Field) -> bool:
    """Not the interpreter's own bookkeeping, nor what only play can make."""
    of_records = any(kind and kind.role == "record" for kind in (field.type.kind, field.per))
    is_built_in = " " in field.name or field.name in scenario.ruleset.game.conditions
    return not (
        of_records or is_built_in or (field.owner.role == "cast" and field.name in ("side", "fighters"))
    )


def stats_of(scenario: Scenario) -> Iterator[Stat]:
    for name in ("fighter", "side", "fight", OPTIONS):
        kind = scenario.ruleset.game.kinds[name]
        fields = [
            each
            for each in kind.fields.values()
            if is_settable(scenario, each) and each.type.form in _SETTABLE
        ]
        for slot, owner in enumerate(members_of(scenario, kind)):
            for field in fields:
                at = (slot,) * len(kind.shape)
                parts = enumerate(members_of(scenario, field.per)) if field.per else []
                cells = {f"{field.name}.{part}": (*at, row) for row, part in parts} or {field.name: at}
                for stat, where in cells.items():
                    value = value_at(scenario, field, where)
                    yield Stat(str(owner), str(stat), field.type.form, choices_for(scenario, field), value)
