"""Everything that a ruleset declares, by name: the checker's symbol table, and then its result."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from rulewright.checker.budget import Budget, Bulk, Exhausted
from rulewright.checker.declarations import Declarations
from rulewright.diagnostics import Place, Report, RulesError, error, suggest
from rulewright.program import code
from rulewright.program.model import Field, Kind, Type, Value, slug
from rulewright.syntax.tree import Node, Word


class Parameter(NamedTuple):
    name: Word
    type: Type
    default: Node | None = None


class Routine(NamedTuple):
    """An action, value, pool or result. A stat with modifiers is a value whose body is its field."""

    form: str
    name: Word
    parameters: list[Parameter]
    body: Node | Field
    quiet: bool = False


class Compiled:
    """A routine as a procedure."""

    def __init__(self, name: str) -> None:
        self.procedure = code.Procedure(name)
        self.arguments: list[Value] = []
        self.result: Value | None = None
        self.is_value = False
        self.rolls = False
        self.secret: Field | None = None
        self.failed = False
        self.none_is: str | None = None


class Condition(NamedTuple):
    """It holds while its own field or any timer is set. Timers are keyed by edge and action."""

    field: Field
    timers: dict[tuple[str, str], Field]


class Part(NamedTuple):
    """A modifier or a hook. One written inside a maneuver or a condition applies only to that `home`.

    With a `holder`, it applies to that parameter of the maneuver, for as long as it is being performed.
    """

    label: str
    node: Node
    home: Maneuver | Condition | None = None
    holder: Parameter | None = None


class Maneuver:
    def __init__(self, label: Word) -> None:
        self.label = label
        self.row = 0
        self.like = ""
        # By parameter, who has that role while it is performed. Only the holders of its parts are flagged.
        self.flags: dict[str, code.Variable] = {}
        # For each test of a flag, the part and whom it asks about.
        self.flag_tests: dict[code.If, tuple[Part, code.Expr]] = {}
        # Its compiled bodies, each with the arguments that it reads.
        self.performances: list[tuple[code.Block, list[Value]]] = []
        self.description = ""
        self.cells: dict[Word, Any] = {}
        # Each is keyed by what a maneuver `like` this one restates to replace it, and its line.
        self.requirements: dict[tuple[Hashable, int], Node] = {}
        self.costs: dict[str, Node] = {}
        self.parts: dict[tuple[Hashable, int], tuple[str, Node]] = {}
        self.body: list[Node] = []


class Option(NamedTuple):
    name: Word
    values: list[Word]
    default: Word
    description: str


class Game:
    def __init__(self, declarations: Declarations, report: Report, die: Sequence[int] | None) -> None:
        self.declarations = declarations
        self.report = report
        self.die = die
        self.kinds: dict[str, Kind] = {}
        self.plurals: dict[str, Kind] = {}
        self.options: dict[str, Option] = {}
        self.conditions: dict[str, Condition] = {}
        # How many `fighters` and `sides` every scenario must have, where the ruleset says.
        self.numbers: dict[str, int] = {}
        # The fighters and sides of the scenario that is being checked, as it writes them.
        self.cast: list[Word] = []
        self.profiles: dict[str, dict[Word, Any]] = {}
        # The stats that start from others, each after those that it reads.
        self.working_order: list[Field] = []
        self.values: dict[str, Routine] = {}
        self.actions: dict[str, Routine] = {}
        self.results: dict[str, Routine] = {}
        self.signature: list[Parameter] = []
        self.maneuvers: list[Maneuver] = []
        # Keyed by the name of a value, or by `kind.field`.
        self.modifiers: dict[str, list[Part]] = {}
        self.stackings: dict[str, Node] = {}
        # Keyed by the name of an action, `maneuver`, or a maneuver's slug in quotes.
        self.hooks: dict[str, list[Part]] = {}
        self.policies: list[dict[str, list[Node]]] = []
        self.choices: dict[str, Place] = {}
        # What `try` sets, for each kind that a choice offers: the row, plus one, that each side takes
        # whenever it can; and the rows that no other side may take. All zeros, they cost nothing.
        self.trials: dict[Kind, tuple[code.Variable, code.Variable]] = {}
        # For each optional rule, the sides that may not use it.
        self.barred: dict[str, code.Variable] = {}
        self.read: set[Field] = set()
        self.written: set[Field] = set()
        # Where `=` first gives a name, with a hint and the names nearby, for if it is never `used`.
        self.given: dict[Place, tuple[str, list[str]]] = {}
        self.used: set[Place] = set()
        # Each tier's figure, lowest and highest number, and place.
        self.tiers: list[tuple[code.Expr, int, int, Place]] = []
        # Tests with an error in them. What they were meant to guard is taken as guarded.
        self.faulty_tests: set[Node] = set()
        self.budget = Budget()
        self.bulks: dict[code.Procedure, Bulk] = {}

        self.compiled: dict[Hashable, Compiled] = {}
        self.compiling: dict[Hashable, str] = {}
        self.reachable_hooks: dict[str, frozenset[Node]] = {}
        # Dice that tables and stats hold. Such a value is its position here.
        self.dice: dict[str, int] = {}
        self.dice_cases: dict[int, code.Block] = {}
        self.dice_total = code.Variable("rolled")
        self.constants: dict[tuple[Type, Node], tuple[int, ...]] = {}
        # The cells of every table.
        self.state: code.State = {}

    def unknown(
        self, word: Word, message: str, known: Iterable[str], noun: str = "", hint: str = ""
    ) -> RulesError:
        if slug(word) in self.declarations.doubtful:
            return RulesError([])
        if self.report.is_full(word.place):
            raise Exhausted("There are too many errors to go on.", word.place)
        hint = suggest(word, known, noun) or hint or "Check its spelling, or declare it."
        options = [each for option in self.options.values() for each in (option.name, *option.values)]
        likeness = self.declarations.lone_likeness(word, [*self.cast, *options])
        return error("unknown-name", message, word.place, hint, likeness)

    def kind(self, name: Word) -> Kind:
        if name not in self.kinds:
            raise self.unknown(name, f"No kind is called `{name}`.", self.kinds, "kinds")
        return self.kinds[name]
