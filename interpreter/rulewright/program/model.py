"""What a ruleset declares: kinds of thing, their fields, and the types of values."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.diagnostics import Place
from rulewright.program.code import NONE, Block, Expr, Extent, Load, Size, Sizes, State, Variable, element, op


@functools.lru_cache(maxsize=10_000)
def slug(label: str) -> str:
    """`Medium blade`, `medium-blade` and `medium_blade` are one name."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", label.casefold())))


def plural(name: str) -> str:
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if re.search("(s|x|ch|sh)$", name) else "s")


class Kind:
    """A kind of thing. Its `role` says where its members come from:

    table: rows that never change. cast: the scenario's fighters or sides. single: the fight, or the
    options. record: made and removed in play, in `capacity` slots for each member of `owner`.
    """

    def __init__(self, name: str, role: str, place: Place) -> None:
        self.name = name
        self.role = role
        self.place = place
        self.fields: dict[str, Field] = {}
        self.rows: dict[str, int] = {}
        self.labels: list[str] = []
        self.extent = Extent(name)
        self.owner: Kind | None = None
        self.capacity = 0
        self.exists: Variable | None = None

    @property
    def shape(self) -> tuple[Size, ...]:
        if self.role == "record":
            return (*(self.owner.shape if self.owner else ()), self.capacity)
        return () if self.role == "single" else (self.extent,)

    @property
    def title(self) -> Field | None:
        """The field that a record goes by in a trace: its first, if that is a row of a table."""
        first = next(iter(self.fields.values()), None) if self.role == "record" else None
        named = first and first.type.kind and first.type == thing(first.type.kind) and not first.per
        return first if named and first and first.type.kind and first.type.kind.role == "table" else None

    def add_row(self, label: str) -> int:
        self.rows[slug(label)] = len(self.labels)
        self.labels.append(str(label))
        return len(self.labels) - 1


class Type(NamedTuple):
    """`form` is number, fraction, flag, thing, dice, range, pool, set or list; or, in formulas only,
    sets, contest, marks, text or none."""

    form: str
    kind: Kind | None = None
    optional: bool = False
    faces: range = range(0)

    @property
    def width(self) -> int:
        """How many numbers one value takes."""
        return {"fraction": 2, "range": 2, "set": 2, "contest": 6, "text": 0}.get(self.form, 1)

    @property
    def elements(self) -> tuple[Size, ...]:
        """A pool holds a count for each face, and a list a flag for each member of its kind."""
        if self.form in ("pool", "sets"):
            return (len(self.faces),)
        return self.kind.shape if self.kind and self.form == "list" else ()

    def __str__(self) -> str:
        name = self.kind.name if self.kind else ""
        text = {
            "number": "a whole number",
            "flag": "yes or no",
            "thing": f"{'an' if name[:1] in 'aeiou' else 'a'} {name}",
            "list": f"a list of {plural(name)}",
            "pool": f"a pool of d{self.faces[-1]}" if self.faces and self.faces[0] == 1 else "a pool of dice",
            "sets": "a list of sets",
            "dice": "dice waiting to be rolled",
            "text": "text",
            "none": "none",
        }.get(self.form, f"a {self.form}")
        return f"{text} or none" if self.optional else text


NUMBER, FRACTION, FLAG = Type("number"), Type("fraction"), Type("flag")
DICE, RANGE, SET, TEXT, NOTHING = Type("dice"), Type("range"), Type("set"), Type("text"), Type("none")


def thing(kind: Kind, optional: bool = False) -> Type:
    return Type("thing", kind, optional)


class Value(NamedTuple):
    """The code for a value. A pool or a list has one part: an array, less its last indices."""

    type: Type
    parts: tuple[Expr, ...]
    # For a record, its slot as array indices; for text, the text.
    extra: Any = None

    @property
    def expr(self) -> Expr:
        return self.parts[0]


class Field:
    def __init__(self, name: str, type: Type, owner: Kind, place: Place, per: Kind | None = None) -> None:
        self.name = name
        self.type = type
        self.owner = owner
        self.place = place
        self.per = per
        self.quiet = False
        self.secret = False
        self.fixed = owner.role == "table"
        self.default: Any = None
        shape = (*owner.shape, *(per.shape if per else ()), *type.elements)
        self.variables = tuple(
            Variable(f"{owner.name}.{name}", shape, local=False) for _ in range(type.width)
        )


class Program(NamedTuple):
    """One scenario, ready to run: `setup` once, then `play`, which leaves the `results`."""

    setup: Block
    play: Block
    results: dict[str, Value]
    state: State
    sizes: Sizes
    names: Names


class Names(NamedTuple):
    """Turns the numbers of the core language back into what users call them."""

    members: dict[Kind, list[str]]
    dice: list[str]

    def shown(self, value: Value, numbers: Sequence[int]) -> Any:
        type = value.type
        if type.form == "number":
            return numbers[0]
        if type.form == "thing" and type.kind:
            if numbers[0] == NONE:
                return value.extra if isinstance(value.extra, str) else None
            if numbers[1:] and (title := type.kind.title) and title.type.kind:
                owner = self.member(type.kind, numbers[0]).rpartition(type.kind.name)[0]
                return owner + self.member(title.type.kind, numbers[1])
            return self.member(type.kind, numbers[0])
        if type.form == "fraction":
            ratio = Fraction(numbers[0], numbers[1] or 1)
            return ratio.numerator if ratio.denominator == 1 else ratio
        if type.form in ("pool", "sets"):
            counts = list(zip(type.faces, numbers, strict=True))
            if type.form == "sets":
                return [f"{count}x{face}" for face, count in counts if count > 1]
            return [face for face, count in counts for _ in range(count)]
        if type.form == "list" and type.kind:
            return [self.member(type.kind, slot) for slot, held in enumerate(numbers) if held]
        if type.form == "set":
            return None if numbers[0] == NONE else f"{numbers[0]}x{numbers[1]}"
        if type.form == "dice":
            return self.dice[numbers[0]]
        if type.form == "marks":
            return value.extra * min(numbers[0], 200)
        if type.form == "contest" and type.kind:
            return None if numbers[0] == NONE else self.member(type.kind, numbers[0])
        if type.form == "range":
            return f"{numbers[0]} to {numbers[1]}"
        if type.form in ("text", "none"):
            return value.extra
        return bool(numbers[0]) if type.form == "flag" else numbers[0]

    def member(self, kind: Kind, slot: int) -> str:
        if kind.role == "single":
            return kind.name
        if kind.role != "record":
            return self.members.get(kind, kind.labels)[slot]
        owner, number = divmod(slot, kind.capacity)
        return (f"{self.member(kind.owner, owner)}'s " if kind.owner else "") + f"{kind.name} {number + 1}"


def address(value: Value) -> tuple[Expr, ...]:
    """Where a thing's fields are in their arrays."""
    kind = value.type.kind
    assert kind
    if isinstance(value.extra, tuple):
        return value.extra
    if kind.owner:
        owner = op("//", value.expr, kind.capacity)
        return owner, op("-", value.expr, op("*", owner, kind.capacity))
    return () if kind.role == "single" else (value.expr,)


def member_at(kind: Kind, at: tuple[Expr, ...]) -> Value:
    if kind.owner:
        return Value(thing(kind), (op("+", op("*", at[0], kind.capacity), at[1]),), at)
    return Value(thing(kind), at or (0,))


def array_at(value: Value, at: tuple[Expr, ...]) -> Load:
    """An element of a pool or a list."""
    array = value.expr
    if isinstance(array, Load):
        return Load(array.array, array.at + at)
    assert isinstance(array, Variable)
    return Load(array, at)


def stored(field: Field, owner: Value, per: Value | None = None) -> Value:
    """A field as it is kept, before any modifier."""
    at = address(owner) + (address(per) if per else ())
    return Value(field.type, tuple(element(variable, at) for variable in field.variables))


def number(expr: Expr) -> Value:
    return Value(NUMBER, (expr,))


def flag(expr: Expr) -> Value:
    return Value(FLAG, (expr,))


def text(words: str) -> Value:
    return Value(TEXT, (), words)
