"""Replays a worked example and compares its figures."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulewright.api.playing.running import Stopped, forced_dice
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Fact, as_words
from rulewright.api.validation.figures import canonical, same
from rulewright.diagnostics import Diagnostic, Place, error, suggest
from rulewright.program.model import slug
from rulewright.syntax.data import Mapping
from rulewright.syntax.tree import Word

_WAYS = "Add `expect:`, `finally:`, `balance:` or `invariants:`."


class Erratum(NamedTuple):
    """A figure that the source prints and the rules do not give."""

    example: str
    figure: str
    printed: str
    rules: str
    reason: str
    place: Place

    def to_dict(self) -> dict[str, Any]:
        return {
            **{key: str(value) for key, value in self._asdict().items() if key != "place"},
            **self.place.to_dict(),
        }


class Replay(NamedTuple):
    fight: Fight
    failures: list[Diagnostic]
    errata: list[Erratum]


def is_yes(word: Word | None) -> bool:
    if word is not None and canonical(word) not in ("yes", "no"):
        raise error("type", f"`{word}` is not yes or no.", word.place)
    return word is not None and canonical(word) == "yes"


class _Script:
    """Answers choices from an example's lists. `any`, or a list that has run out, leaves it to the policy."""

    def __init__(self, choices: dict[Word, Any]) -> None:
        self.queues = {
            _path(key): deque(each if isinstance(each, list) else [each]) for key, each in choices.items()
        }

    def __call__(self, name: str, who: str, options: list[Any], place: Place) -> int | None:
        queue = self.queues.get(f"{slug(who)}.{name}") or self.queues.get(name)
        if not queue or not options or (answer := queue.popleft()) == "any":
            return None
        for position, option in enumerate(options):
            if same(answer, option):
                return position
        hint = f"The options are: {', '.join(map(as_words, options))}."
        raise error("example", f"{who} cannot choose `{answer}` here.", answer.place, hint, place)

    def unused(self) -> Iterator[Diagnostic]:
        for name, queue in self.queues.items():
            if queue:
                yield Diagnostic(
                    "example", f"The choice `{name}` never came up for `{queue[0]}`.", queue[0].place
                )


def _path(name: str) -> str:
    return ".".join(map(slug, name.split(".")))


def played(
    scenario: Scenario, example: Mapping, overwrites: dict[int, int] | None = None
) -> tuple[Fight, list[Diagnostic], list[Diagnostic]]:
    """The fight that an example's dice and choices give, what stopped it, and the answers left over."""
    dice = example.get("dice")
    forced = (
        None
        if dice is None and "seed" in example
        else forced_dice(each.place for each in (dice if isinstance(dice, list) else [dice] if dice else []))
    )
    script, stopped = _Script(example.get("choices", {})), []
    try:
        fight = scenario.replay(int(example.get("seed", 0)), forced, script, overwrites)
    except Stopped as problem:
        fight, stopped = problem.fight, problem.diagnostics
    return fight, stopped, list(script.unused())


def ran_out(stopped: list[Diagnostic]) -> bool:
    return bool(stopped) and stopped[0].code == "forced-dice" and "ran out" in stopped[0].message


def replay(scenario: Scenario, example: Mapping) -> Replay:
    """Carrying on from a printed figure changes all that follows, so each such erratum costs a run."""
    overwrites: dict[int, int] = {}
    while True:
        fight, stopped, unused = played(scenario, example, overwrites)
        comparison = _Comparison(scenario.name, fight, overwrites)
        if not comparison.follows(example.get("expect", [])):
            continue
        short = ran_out(stopped)
        if is_yes(example.get("unfinished")):
            ended = [
                Diagnostic(
                    "example",
                    "This is marked unfinished, but its dice last to the end.",
                    example["unfinished"].place,
                )
            ]
            stopped = [] if short else stopped or ended
        if not stopped and not short:
            for name, expected in example.get("finally", {}).items():
                comparison.compare(name, expected, Fact(name, fight.results[name]))
        elif "finally" in example and not stopped:
            stopped = [
                Diagnostic("example", "An unfinished fight has no `finally`.", example["finally"].place)
            ]
        # Whatever went wrong first is the cause of the rest.
        failures = comparison.failures or stopped or comparison.missing or unused
        if not (failures or example.get("expect") or example.get("finally")):
            failures = [Diagnostic("example", "This example expects nothing.", example.place, _WAYS)]
        return Replay(fight, failures, comparison.errata)


class _Comparison:
    def __init__(self, example: str, fight: Fight, overwrites: dict[int, int]) -> None:
        self.example = example
        self.overwrites = overwrites
        self.facts = [(fact, step) for root in fight.trace for step, fact in root.all_facts()]
        self.failures: list[Diagnostic] = []
        self.missing: list[Diagnostic] = []
        self.errata: list[Erratum] = []

    def follows(self, expected: list[Mapping]) -> bool:
        """Each figure is the next of its name after those of the item before. False asks for another run."""
        start = 0
        for item in expected:
            start = self._past_line(start, {_path(name) for name in item})
            found = {
                name: next(
                    (at for at in range(start, len(self.facts)) if self.facts[at][0].name == _path(name)), -1
                )
                for name in item
            }
            for name, at in sorted(found.items(), key=lambda each: (each[1] < 0, each[1])):
                if at < 0:
                    names = [fact.name for fact, _ in self.facts]
                    hint = (
                        "It comes earlier, but not again."
                        if _path(name) in names
                        else suggest(name, names) or "`run --facts` lists the figures of a fight."
                    )
                    self.missing.append(
                        Diagnostic("example", f"No `{name}` comes up from here on.", name.place, hint)
                    )
                    return True
                fact, step = self.facts[at]
                self.compare(name, item[name], fact, step.text)
                if not self.failures and self._carries_on(item[name], fact):
                    return False
            if self.failures:
                break
            start = max(found.values(), default=start - 1) + 1
        return True

    def _past_line(self, start: int, names: set[str]) -> int:
        """An item that names a figure again means the next line that has it, for all of its figures."""
        step = self.facts[start - 1][1] if start else None
        same_line = [at for at, (_, each) in enumerate(self.facts) if each is step]
        return (
            same_line[-1] + 1
            if any(self.facts[at][0].name in names for at in same_line if at < start)
            else start
        )

    def compare(self, name: Word, expected: Any, fact: Fact, line: str = "") -> None:
        ruled = expected["rules"] if isinstance(expected, Mapping) else expected
        hint = f"The trace says: {line}" if line else ""
        if isinstance(expected, Mapping) and same(expected["printed"], fact.value):
            message = f"This is no longer an erratum: the rules give `{name}` as printed."
            self.failures.append(Diagnostic("example", message, expected["printed"].place, hint))
        elif not same(ruled, fact.value):
            message = f"`{name}` is {as_words(fact.value)}, not {as_words(ruled)}."
            self.failures.append(Diagnostic("example", message, ruled.place, hint))
        elif isinstance(expected, Mapping):
            self.errata.append(
                Erratum(self.example, name, expected["printed"], ruled, expected["reason"], name.place)
            )

    def _carries_on(self, expected: Any, fact: Fact) -> bool:
        if (
            not isinstance(expected, Mapping)
            or not is_yes(expected.get("carry_on"))
            or fact.serial in self.overwrites
        ):
            return False
        printed = canonical(expected["printed"])
        number = {"yes": 1, "no": 0}.get(printed) if isinstance(printed, str) else printed
        if fact.serial is None or not isinstance(fact.value, int) or number is None or number % 1:
            hint = "Put the erratum on the whole number that this is worked out from."
            raise error(
                "example",
                f"A replay cannot carry on from another `{fact.name}`.",
                expected["carry_on"].place,
                hint,
            )
        self.overwrites[fact.serial] = int(number)
        return True
