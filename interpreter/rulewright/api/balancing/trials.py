"""`try`: how strong a maneuver is, when one side uses it whenever it can.

Every candidate is tried in the same batches. Each fight first draws which one is on trial, and for
which side, so the rules are specialised once and the seats are swapped at random.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.api.balancing.mirrors import mirror_match, with_equal_sides
from rulewright.api.balancing.verdicts import Refusal, Standing, Tried
from rulewright.api.loading import files, folders
from rulewright.api.loading.folders import PathLike
from rulewright.api.loading.rulesets import Ruleset, homebrew_paths, load
from rulewright.api.playing.running import Runnable, whole_seed, whole_setting
from rulewright.api.playing.scenarios import Scenario, scenario
from rulewright.api.playing.simulation import Progress, simulated
from rulewright.diagnostics import NOWHERE, Place, misuse, suggest
from rulewright.dice.notation import Dice
from rulewright.exact.solve import Tallies
from rulewright.limits import FIGHTS
from rulewright.optimiser.watch import watched
from rulewright.program import code
from rulewright.program.code import NONE, Block, Expr, Load, Variable, op
from rulewright.program.model import NUMBER, Kind, Value, slug, stored

FIGHTS_EACH = 4_000
# The one that was asked about gets this many times the fights of each of the others.
_EMPHASIS = 5
# A longer ranking is neither read nor worth the wait.
_MOST_RANKED = 60


class _Candidate(NamedTuple):
    label: str
    kind: Kind | None  # None for an optional rule
    is_new: bool


def _candidates(ruleset: Ruleset) -> list[_Candidate]:
    game, declarations = ruleset.game, ruleset.game.declarations
    kinds = sorted(game.trials, key=lambda kind: kind.name != "maneuver")
    found = [
        _Candidate(label, kind, declarations.is_added(kind.name, label))
        for kind in kinds
        for label in kind.labels
    ]
    rules = [each.name for each in declarations.of("rule") if slug(each.name) in game.barred]
    return found + [_Candidate(str(label), None, declarations.is_added("rule", label)) for label in rules]


class _Arena(Runnable):
    """Each result pairs the candidate on trial, the first being the one asked about, with a count."""

    def __init__(self, match: Scenario, name: str) -> None:
        self._recipe = match, name
        self.game, program = match.ruleset.game, match.program
        everything = _candidates(match.ruleset)
        subject = _named(everything, name, match.ruleset)
        rivals = subject.kind or next((each.kind for each in everything), None)
        others = [each for each in everything if each is not subject and each.kind is rivals]
        self.candidates = [subject, *sorted(others, key=lambda each: each.is_new)[:_MOST_RANKED]]
        self.trial, self.seat = Variable("trial", local=False), Variable("seat", local=False)
        self.counters: dict[str, Variable] = {}
        self.tiers: dict[str, str] = {}
        self.refusals: dict[str, Place] = {}
        self._uses = self._counter("uses")
        self._urging, self._blamed = Variable("urging", local=False), Variable("blamed", local=False)

        state = dict(program.state)
        for each in (each for each in everything if each.is_new):
            if each.kind:
                state[self.game.trials[each.kind][1].cell((each.kind.rows[slug(each.label)],))] = 1
            else:
                state |= {
                    self.game.barred[slug(each.label)].cell((side,)): 1 for side in range(len(match.sides))
                }
        winner = program.results["winner"]

        def outcome(seat: Expr) -> Expr:
            won = op("select", op("==", self._side(winner), seat), 1, -1)
            return op("select", op("==", winner.expr, NONE), 0, won)

        play = [
            *self._drawing(len(match.sides)),
            *watched(program.play, self._watch),
            code.Set(self._counter("outcome"), outcome(self.seat), True),
            code.Set(self._counter("first seat"), outcome(0), True),
        ]
        results = {name: Value(NUMBER, (self.trial, counter)) for name, counter in self.counters.items()}
        super().__init__(program._replace(setup=[], play=play, state=state, results=results))

    def __reduce__(self) -> tuple[object, ...]:
        return _Arena, self._recipe

    def _counter(self, name: str) -> Variable:
        return self.counters.setdefault(name, Variable(name, local=False))

    def _side(self, who: Value) -> Expr:
        fighter = self.game.kinds["fighter"]
        return stored(fighter.fields["side"], who).expr if who.type.kind is fighter else who.expr

    def _drawing(self, sides: int) -> Block:
        lots = (0,) * _EMPHASIS + tuple(range(1, len(self.candidates)))
        granting: dict[int, Block] = {}
        for position, (label, kind, _) in enumerate(self.candidates):
            switch = self.game.trials[kind][0] if kind else self.game.barred[slug(label)]
            granting[position] = [
                code.Set(Load(switch, (self.seat,)), kind.rows[slug(label)] + 1 if kind else 0, False)
            ]
        return [
            code.Roll(self.trial, Dice(1, lots), {}, NOWHERE),
            code.Roll(self.seat, Dice(1, tuple(range(sides))), {}, NOWHERE),
            code.Switch(self.trial, granting),
        ]

    def _watch(self, note: code.Note, around: tuple[code.Note, ...]) -> Iterator[tuple[Variable, Expr]]:
        subject = self.candidates[0]
        if note.kind == "choice":
            picked, ours = note.values["value"], op("==", self._side(note.values["who"]), self.seat)
            if picked.type.kind in self.game.trials:
                favourite = Load(self.game.trials[picked.type.kind][0], (self.seat,))
                used = op("and", op("!=", picked.expr, NONE), op("==", op("+", picked.expr, 1), favourite))
                yield self._uses, op("and", ours, used)
            elif subject.kind is None and slug(note.label) == slug(subject.label):
                yield self._uses, op("and", op("and", ours, picked.expr), op("==", self.trial, 0))
        elif note.kind in ("urging", "urged", "unmet", "working"):
            yield from self._watch_refusals(note, around)
        elif note.kind == "tier":
            for home in (
                each for each in around if each.kind in ("maneuver", "rule") and each.label == subject.label
            ):
                actor = next(iter(home.values.values()), None)
                self.tiers[f"tier {note.label}"] = note.label
                yield (
                    self._counter(f"tier {note.label}"),
                    op("==", self._side(actor), self.seat) if actor else 1,
                )

    def _watch_refusals(
        self, note: code.Note, around: tuple[code.Note, ...]
    ) -> Iterator[tuple[Variable, Expr]]:
        """While the subject is urged, blames each unmet requirement and `return no`, or else the choice."""
        subject, urging, blamed = self.candidates[0], self._urging, self._blamed
        reached: Expr = urging if subject.kind else op("==", self.trial, 0)
        if note.kind == "urging":
            is_subject = subject.kind is note.values["value"].type.kind
            yield urging, op("==", self.trial, 0) if is_subject else 0
            return
        if note.kind == "urged":
            reached = op("and", urging, op("not", op("or", note.values["value"].expr, op("<", 0, blamed))))
        elif note.kind == "working":
            if note.place.text != "no" or not subject.kind:
                return
        elif note.label != subject.label or any(each.kind == "value" for each in around):
            return
        self.refusals[f"unmet {note.place}"] = note.place
        yield self._counter(f"unmet {note.place}"), reached
        if note.kind == "urged":
            yield from ((each, op("-", 0, each)) for each in (urging, blamed))
        else:
            yield blamed, reached

    def verdict(self, tallies: Tallies, match: Scenario, seed: int) -> Tried:
        def total(name: str, position: int) -> int:
            return sum(
                count * fights for (trial, count), fights in tallies[name].items() if trial == position
            )

        def ends(position: int, outcome: int) -> int:
            return int(tallies["outcome"].get((position, outcome), 0))

        standings = [
            Standing(each.label, ends(at, 1), ends(at, -1), ends(at, 0), total("uses", at))
            for at, each in enumerate(self.candidates)
        ]
        refusals = [Refusal(place, total(name, 0)) for name, place in self.refusals.items()]
        refusals = sorted((each for each in refusals if each.times), key=lambda each: -each.times)
        tiers = {label: total(name, 0) for name, label in self.tiers.items()}
        parent = next((each.like for each in self.game.maneuvers if each.label == standings[0].name), "")
        others = [each for each in match.ruleset.files("scenarios") if each != match.name]
        won, lost = (
            sum(fights for (_, end), fights in tallies["first seat"].items() if end == wanted)
            for wanted in (1, -1)
        )
        return Tried(
            standings[0],
            standings,
            tiers,
            refusals,
            f"{match.ruleset.name}/{match.name}",
            match.policies,
            seed,
            next((each for each in standings if each.name == parent), None),
            others,
            Standing(match.sides[0], int(won), int(lost), 0, 0),
        )


def _named(candidates: list[_Candidate], name: str, ruleset: Ruleset) -> _Candidate:
    matching = [each for each in candidates if slug(each.label) == slug(name) or (not name and each.is_new)]
    if matching and (name or len(matching) == 1):
        return matching[0]
    if name and ruleset.game.declarations.named(name):
        hint = "Make it a choice with `may pay` or `may decline`, or see its effect with `compare`."
        raise misuse(f"Nobody ever chooses `{name}`, so it cannot be given to one side.", hint)
    labels = [each.label for each in matching or candidates]
    message = (
        f"`{ruleset.name}` has no maneuver, tactic or reaction called `{name}`."
        if name
        else "Name what to try."
    )
    rivals = [
        each.label for each in matching or candidates if matching or each.kind in (candidates[0].kind, None)
    ]
    raise misuse(message, suggest(name, labels) or suggest(name, rivals, "choices"))


def trial(
    maneuver: str,
    homebrew: PathLike | Iterable[PathLike] | None = None,
    match: Scenario | PathLike | None = None,
    fights: int = FIGHTS_EACH,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
    **changes: Mapping[str, Any] | None,
) -> Tried:
    """Tries a maneuver, tactic or optional rule: `Riposte` with `homebrew`, or `stripped-gears/Trip`.

    `fights` is for each one that it is ranked beside. `changes` are as for `Scenario.changed`.
    """
    added = homebrew_paths(homebrew)
    home, _, name = maneuver.rpartition("/")
    if os.path.exists(maneuver) and folders.is_homebrew(Path(maneuver)):
        added, home, name = [*added, Path(maneuver)], "", ""
    elif home and not (os.path.exists(home) or files.bundled(home)) and (added or match):
        home, name = "", maneuver
    if not (home or added or match):
        home = "." if folders.is_ruleset(Path()) or folders.is_homebrew(Path()) else ""
    if not (home or added or match):
        hint = f'Write `try "{name}" --with FILE`, or `try RULESET/{name}` with its name or folder.'
        raise misuse(f"Which game is `{name}` from?", hint)
    if (
        isinstance(match, str)
        and re.fullmatch(r"[\w-]+", match)
        and (home or added)
        and not os.path.exists(match)
    ):
        match = f"{home or load(None, added).base.path}/{match}"
    played = (
        (match if isinstance(match, Scenario) else scenario(match, homebrew=added))
        if match
        else mirror_match(load(folders.game_at(home) if home else None, added))
    )
    winner = played.program.results.get("winner")
    if winner is None or not winner.type.kind or winner.type.kind.role != "cast" or len(played.sides) != 2:
        raise misuse(f"`{played.name}` needs two sides and a `winner` to try anything in.")
    each, seed = whole_setting("The number of fights", fights, FIGHTS // 100), whole_seed(seed)

    def tried_in(fight: Scenario) -> Tried:
        fight = fight.changed(**changes) if any(changes.values()) else fight
        arena = _Arena(fight, name)
        total = each * (len(arena.candidates) + _EMPHASIS - 1)
        return arena.verdict(simulated(arena, total, seed, jobs, None, progress), fight, seed)

    tried = tried_in(played)
    if not (match or changes.get("overrides")) and tried.is_uneven and (copied := with_equal_sides(played)):
        tried = tried_in(copied)
        tried.copied = True
    return tried
