"""Turns the events of a traced run into steps."""

from __future__ import annotations

from collections import Counter
from typing import Any

from rulewright.api.telling.sums import Sum, fact_of, of_kind, spaced, value_of
from rulewright.api.telling.trace import Fact, Step, as_words
from rulewright.evaluator.tracing import Event
from rulewright.program.model import slug

_LEAD_INS = {"amount": "change to ", "replacement": "new "}
# Even a quiet action shows these.
_ALWAYS_TOLD = ("say", "condition", "choice", "roll", "contest", "rule", "action", "maneuver")


def narrated(events: list[Event]) -> list[Step]:
    return _Narrator().steps(events)


def _lead_ins(change: Event) -> tuple[str, ...]:
    return tuple(f"{words}{spaced(change.note.label)}: " for words in _LEAD_INS.values())


def _as_one(working: Step, change: Step) -> Step:
    """A change to a stat, on one line with the formula behind it."""
    amount, equals, formula = working.text.partition(": ")[2].partition(" = ")
    reason = (
        f", by {amount}{equals}{formula}"
        if working.text.startswith(_LEAD_INS["amount"])
        else equals + formula
    )
    facts = [*working.facts, *change.facts]
    kind = "roll" if working.kind == "roll" else change.kind
    return Step(
        kind, change.text + reason, change.place, facts, working.children, working.detail and change.detail
    )


def _possessive(owner: str) -> str:
    return "" if owner == "fight" else f"{owner}' " if owner.endswith("s") else f"{owner}'s "


def _hush(steps: list[Step]) -> None:
    for step in steps:
        if step.kind not in _ALWAYS_TOLD:
            step.detail = True
            _hush(step.children)


def _given(event: Event) -> str:
    """An action's parameters. Fighters and rows speak for themselves; the rest need their names."""
    values = (event.values or {}).items()
    shown = [
        as_words(value) if isinstance(value, str) else f"{spaced(name)} {as_words(value)}"
        for name, value in values
        if value
    ]
    return ", ".join(shown)


class _Narrator:
    def __init__(self) -> None:
        # Rolls that some line has already shown.
        self.told: set[int] = set()

    def steps(self, events: list[Event]) -> list[Step]:
        steps: list[Step] = []
        for event in events:
            told = getattr(self, f"_{event.note.kind}", self._untold_rolls)(event)
            if event.note.kind == "change" and told and steps and steps[-1].text.startswith(_lead_ins(event)):
                told = [_as_one(steps.pop(), told[0])]
            steps += told
        bare = [step for step in steps if step.kind == "action" and ":" not in step.text] if steps[1:] else []
        if len(bare) < 2:
            return steps
        totals, seen = Counter(step.text for step in bare), Counter[str]()
        for step in bare:
            if totals[step.text] > 1:
                seen[step.text] += 1
                step.text += f" {seen[step.text]}"
        return steps

    def _untold_rolls(self, event: Event) -> list[Step]:
        """Tests, policies and values work in silence, but no roll goes unseen."""
        if event.rolls and not self.told.issuperset([each.serial for each in event.rolls]):
            return self.steps(event.children)
        return []

    def _roll(self, event: Event) -> list[Step]:
        if event.serial in self.told or event.throw is None:
            return []
        self.told.add(event.serial)
        total = f" = {event.throw.total}" if event.note.kind == "roll" and len(event.throw.thrown) > 1 else ""
        return [
            Step("roll", f"rolls {event.throw}{total}", event.note.place, [Fact("roll", event.throw.total)])
        ]

    _pool = _roll

    def _working(self, event: Event) -> list[Step]:
        if event.values is None:
            return self._untold_rolls(event)
        note, value, working = event.note, value_of(event), Sum(self.told)
        formula = working.formula(event, slug(note.label))
        label, shown = _LEAD_INS.get(note.kind, "") + spaced(note.label), as_words(value)
        if note.kind == "test":
            text = f"{formula}: {shown}"
        elif not working.terms or not (working.calculates or working.notable):
            text = f"{label}: {shown}"
        elif isinstance(value, list) and not working.calculates:
            text = f"{label}: {formula}"
        else:
            text = f"{label}: {shown} = {formula}"
        counts = not (working.calculates or working.notable) and note.place.text.startswith(
            ("count(", "sum(", "successes(")
        )
        revised = event.values.get("before", value) != value
        telling = working.notable or working.calculates or counts or revised or isinstance(value, list)
        named = note.kind not in (*_LEAD_INS, "measure")
        facts = [*working.facts, fact_of(slug(note.label), event)] if named else working.facts
        kind = "roll" if event.rolls else note.kind
        if not (named or telling or kind == "roll"):
            return working.asides
        detail = kind != "roll" and (note.quiet or not telling)
        return [*self._untold_rolls(event), Step(kind, text, note.place, facts, working.asides, detail)]

    _penetration = _amount = _replacement = _test = _measure = _working

    def _running(self, event: Event) -> list[Step]:
        text = f"{spaced(event.note.label)} is now {as_words(value_of(event))}"
        return [
            Step("working", text, event.note.place, [fact_of(slug(event.note.label), event)], detail=True)
        ]

    def _contest(self, event: Event) -> list[Step]:
        name, values, steps = slug(event.note.label), event.values or {}, []
        for child in event.children:
            steps += self._arm(child, name) if child.note.kind == "arm" else self._untold_rolls(child)
        outcome = "a tie" if values else "unfinished"
        if values.get("winner"):
            outcome = f"{values['winner']} wins " + (
                f"by {values['won_by']}" if values["won_by"] else "the tie"
            )
        text = f"{spaced(event.note.label)}: {outcome}"
        return [
            Step(
                "contest",
                text,
                event.note.place,
                [Fact(f"{name}.{key}", value) for key, value in values.items()],
                steps,
            )
        ]

    def _arm(self, event: Event, contest: str) -> list[Step]:
        if event.values is None:
            return self._untold_rolls(event)
        who, working = event.values["who"], Sum(self.told)
        name = f"{contest}.{slug(who)}"
        roll, *target = of_kind(event, "base")
        text = f"{who}: {value_of(roll)} = {working.formula(roll, name)}"
        if target:
            text = f"{who}: margin {value_of(event)}, rolling {working.formula(roll, name)}"
            text += f" = {value_of(roll)}" if "[total" not in text else ""
            working.calculates = False
            needed = working.formula(target[0], name)
            text += f" under {value_of(target[0])} = {needed}" if working.calculates else f" under {needed}"
            working.facts += [fact_of(f"{name}.roll", roll), fact_of(f"{name}.target", target[0])]
        return [
            *self._untold_rolls(event),
            Step("roll", text, event.note.place, [*working.facts, fact_of(name, event)], working.asides),
        ]

    def _action(self, event: Event) -> list[Step]:
        note, children, given = event.note, self.steps(event.children), _given(event)
        title = note.label if note.kind == "maneuver" else spaced(note.label).capitalize()
        facts = [Fact("performs", note.label)] if note.kind == "maneuver" else []
        facts += [Fact(f"{slug(note.label)}.{name}", value) for name, value in (event.values or {}).items()]
        if note.quiet:
            _hush(children)
        inside = [step for child in children for step in child.walk()]
        hidden = note.quiet or (note.kind == "action" and all(step.detail for step in inside))
        return [Step(note.kind, f"{title}: {given}" if given else title, note.place, facts, children, hidden)]

    _maneuver = _action

    def _rule(self, event: Event) -> list[Step]:
        note, children = event.note, self.steps(event.children)
        hidden = note.kind == "hook" or all(step.detail for child in children for step in child.walk())
        return [
            Step(
                "rule",
                note.label,
                note.place,
                [Fact("rule", note.label)] if note.kind == "rule" else [],
                children,
                hidden,
            )
        ]

    _hook = _rule

    def _tier(self, event: Event) -> list[Step]:
        label = event.note.label
        text = f"Tier: {label}" + (
            f" ({value_of(event)})" if event.values and label != str(value_of(event)) else ""
        )
        return [Step("tier", text, event.note.place, [Fact("tier", label)], self.steps(event.children))]

    def _choice(self, event: Event) -> list[Step]:
        if event.values is None:
            return []
        who, value, label = event.values["who"], value_of(event), event.note.label
        facts = [Fact(f"{slug(who)}.{slug(label)}", value)] if event.options else []
        text = f"{who} chooses {spaced(label)}: {as_words(value)}"
        return [
            Step("choice", text, event.note.place, facts, detail=len(event.options) < 2 or value is False)
        ]

    def _change(self, event: Event) -> list[Step]:
        values: dict[str, Any] = event.values or {}
        if not values:
            return []
        path = [values["owner"], event.note.label, *([values["per"]] if "per" in values else [])]
        before, after = as_words(values["before"]), as_words(values["value"])
        stat = spaced(" ".join(path[1:2] + [f"({each})" for each in path[2:]]))
        text = f"{_possessive(path[0])}{stat}: {before} -> {after}"
        fact = fact_of(".".join(map(slug, path)), event)
        return [Step("change", text, event.note.place, [fact], detail=event.note.quiet or before == after)]

    def _condition(self, event: Event) -> list[Step]:
        values: dict[str, Any] = event.values or {}
        who, name = values["owner"], event.note.label
        verb = "is" if values["value"] else "is no longer"
        text = f"{who} {verb} {spaced(name)} {spaced(values.get('lasting', ''))}"
        return [
            Step(
                "condition",
                text.rstrip(),
                event.note.place,
                [Fact(f"{slug(who)}.{slug(name)}", values["value"])],
            )
        ]

    def _say(self, event: Event) -> list[Step]:
        text = event.note.label
        for gap, value in (event.values or {}).items():
            text = text.replace(gap, as_words(value))
        return [Step("say", text, event.note.place, [Fact("says", text)])]
