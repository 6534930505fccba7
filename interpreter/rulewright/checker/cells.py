"""Reads one table cell or starting stat, from YAML or from rules, as the type of its field."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Mapping as Rows
from fractions import Fraction
from typing import Any

from rulewright.checker.context import Context
from rulewright.checker.game import Compiled, Game
from rulewright.checker.storage import blank, typed
from rulewright.checker.tiers import OPEN
from rulewright.diagnostics import Place, RulesError, error
from rulewright.dice.notation import whole_number
from rulewright.program.code import NONE, State
from rulewright.program.model import Field, Kind, Type, plural, slug, thing
from rulewright.syntax.data import Mapping, Sequence
from rulewright.syntax.parser import parse_expression
from rulewright.syntax.tokens import plain
from rulewright.syntax.tree import Node, Word

_TRUTHS = {"yes": 1, "true": 1, "on": 1, "no": 0, "false": 0, "off": 0}
_NOTHING = ("", "none", "null", "~")
_WHOLE = r"([-+]?[0-9]+)"
_EXAMPLES = {
    "number": "3",
    "dice": "2d6+1",
    "fraction": "1.5` or `3/2",
    "flag": "yes` or `no",
    "range": "3-4`, `10+` or `up to 2",
}


class NotConstant(RulesError):
    """A default that depends on other stats, and so is worked out as a fight is set up."""


class Cells:
    """`cast` names the fighters and sides, once a scenario has."""

    def __init__(self, game: Game, state: State, cast: Rows[Kind, dict[str, int]] | None = None) -> None:
        self.game = game
        self.state = state
        self.cast = cast or {}
        # Where a scenario changes each row of a `range` field.
        self.moved_ranges: dict[Field, dict[int, Place]] = {}

    def rows(self, kind: Kind) -> dict[str, int]:
        return self.cast.get(kind, kind.rows)

    def row(self, kind: Kind, label: Word) -> int:
        if slug(label) not in self.rows(kind):
            known = kind.labels or self.rows(kind)
            raise self.game.unknown(label, f"No {kind.name} is called `{label}`.", known, plural(kind.name))
        return self.rows(kind)[slug(label)]

    def field(self, kind: Kind, key: Word) -> Field:
        name = key if key in kind.fields else slug(key)
        if (kind.name, name) == ("fighter", "side"):
            hint = "List the fighter under that side, in the scenario's `sides`."
            raise error("read-only", "A fighter's side cannot be set.", key.place, hint)
        if name not in kind.fields or " " in name:
            known = [each for each in kind.fields if " " not in each]
            what = (
                "There is no option" if kind.name == "option" else f"{str(thing(kind)).capitalize()} has no"
            )
            known += {
                "table": ["like"],
                "cast": ["like", "copies"] if kind.name == "fighter" else ["fighters"],
            }.get(kind.role, [])
            raise self.game.unknown(key, f"{what} `{key}`.", known, "choices")
        return kind.fields[name]

    def fill(self, field: Field, at: tuple[int, ...], data: Any) -> None:
        """With `data` None, the field is left empty."""
        if isinstance(data, Word):
            self.game.written.add(field)
        if field.per is None:
            self._fill_one(field, at, data)
        elif isinstance(data, Mapping):
            for label, each in data.items():
                self._fill_one(field, (*at, self.row(field.per, label)), each)
        else:
            for row in self.rows(field.per).values():
                self._fill_one(field, (*at, row), data)

    def _fill_one(self, field: Field, at: tuple[int, ...], data: Any) -> None:
        type = field.type
        if type.form in ("list", "pool"):
            counts = [0] * (len(self.rows(type.kind)) if type.kind else len(type.faces))
            for item in self._items(data):
                if type.kind and self._means_all(type.kind, item):
                    counts = [1] * len(counts)
                elif type.kind:
                    slot = self._scalar(thing(type.kind), item)[0]
                    if counts[slot]:
                        message = f"`{item.place.text}` is listed twice, but a list holds it only once."
                        hint = f"To have several, declare `{field.name}: number per {type.kind.name}`."
                        raise error("duplicate", message, item.place, hint)
                    counts[slot] = 1
                elif (face := self._scalar(Type("number"), item)[0]) in type.faces:
                    counts[face - type.faces.start] += 1
                else:
                    raise error("type", f"The dice of this pool have no face {face}.", item.place)
            if not (type.kind and type.kind.owner):
                self.state.update(
                    {field.variables[0].cell((*at, slot)): count for slot, count in enumerate(counts)}
                )
            return
        numbers: Any = blank(type).parts if data is None else self._scalar(type, data)
        self.state.update(
            {variable.cell(at): part for variable, part in zip(field.variables, numbers, strict=True)}
        )

    def _means_all(self, kind: Kind, item: Any) -> bool:
        name = item.text if isinstance(item, Node) else item
        return name == plural(kind.name) and name not in self.rows(kind)

    @staticmethod
    def _items(data: Any) -> list[Any]:
        if data is None or (isinstance(data, Word) and data.lower() in _NOTHING):
            return []
        if isinstance(data, Node):
            return [each for each in (data.parts if data.form == "exprs" else [data]) if each.form != "none"]
        if isinstance(data, Word):
            return [Word.at(each.strip(), data.place) for each in data.strip("[]").split(",") if each.strip()]
        if isinstance(data, Sequence):
            return data
        raise error("type", "A list belongs here, like `[one, another]`.", data.place)

    def _scalar(self, type: Type, data: Any) -> tuple[int, ...]:
        if isinstance(data, Node):
            if data.form == "exprs" and len(data.parts) == 1:
                data = data.parts[0]
            if type.form == "range" and data.form in ("text", "number"):
                return self._scalar(type, data.parts[0])
            if type.form == "range" and data.form in ("arithmetic", "sign"):
                return self._scalar(type, Word.at(data.text, data.place))
            if data.form != "exprs":
                return self._constant(type, data)
        if not isinstance(data, Word):
            raise error("type", f"One value belongs here: {type}.", data.place, "Leave out the others.")
        text = " ".join(plain(data).lower().split())
        if type.optional and text in _NOTHING and not (type.kind and text in self.rows(type.kind)):
            return (NONE,) * type.width
        if type.kind:
            return (self.row(type.kind, data),)
        if type.form == "dice" and text:
            with contextlib.suppress(NotConstant):
                return self._constant(type, parse_expression(data.formula))
        if type.form == "flag" and text in _TRUTHS:
            return (_TRUTHS[text],)
        if type.form == "number" and (found := re.fullmatch(_WHOLE + r"(\.0*)?", text)):
            return (whole_number(found[1], data.place),)
        if type.form == "fraction" and len(text) < 18:
            ratio = re.fullmatch(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?: ?[/:] ?0*([1-9][0-9]*))?", text)
            if ratio:
                return (Fraction(ratio[1]) / int(ratio[2] or 1)).as_integer_ratio()
        if type.form == "range" and (span := _span(text, data)):
            return span
        hint = f"Write it like `{_EXAMPLES[type.form]}`." if type.form in _EXAMPLES else ""
        if re.fullmatch(r"[-+]?\d+,\d+", text):
            hint = "Write numbers with no comma: `1500`, or `1.5`."
        raise error("type", f"{f'`{data}`' if data else 'An empty value'} is not {type}.", data.place, hint)

    def _constant(self, type: Type, node: Node) -> tuple[int, ...]:
        """Remembered, since every fighter of every example starts from the same defaults."""
        if (type, node) not in self.game.constants:
            self.game.constants[type, node] = self._worked_out(type, node)
        return self.game.constants[type, node]

    def _worked_out(self, type: Type, node: Node) -> tuple[int, ...]:
        if any(each.form == "name" and not self._names_a_row(each.parts[0], type) for each in node.walk()):
            hint = "To work it out from other stats, declare a `value`."
            raise NotConstant(error("type", "Only a fixed value belongs here.", node.place, hint).diagnostics)
        parts = typed(Context(self.game, Compiled("cell"), "value"), node, type).parts
        if not all(isinstance(part, int) for part in parts):
            raise error("type", "Only a fixed value belongs here.", node.place, "Roll for it in an action.")
        return tuple(part for part in parts if isinstance(part, int))

    def _names_a_row(self, name: Word, type: Type) -> bool:
        return type.kind is not None and slug(name) in type.kind.rows


def _span(text: str, data: Word) -> tuple[int, int] | None:
    if found := re.fullmatch(rf"{_WHOLE}(?: ?(?:-|to|\.\.) ?{_WHOLE})?", text):
        return whole_number(found[1], data.place), whole_number(found[2] or found[1], data.place)
    if found := re.fullmatch(rf"{_WHOLE} ?(?:\+|or more)", text):
        return whole_number(found[1], data.place), OPEN
    if found := re.fullmatch(rf"up to {_WHOLE}|{_WHOLE} or less", text):
        return -OPEN, whole_number(found[1] or found[2], data.place)
    return None


def may_be_empty(field: Field) -> bool:
    forms = ("flag", "list", "pool", *(("number", "fraction") if field.per else ()))
    return field.type.optional or field.type.form in forms
