"""Which rules, maneuvers, modifiers and tiers the examples reach."""

from __future__ import annotations

from typing import Any

from rulewright.api.loading.folders import Texts
from rulewright.api.loading.rulesets import Ruleset
from rulewright.diagnostics import Diagnostic, Place
from rulewright.evaluator.tracing import Event
from rulewright.program.code import Note, statements_in

_NOUNS = {"rule": "rule", "hook": "rule", "maneuver": "maneuver", "modifier": "modifier", "tier": "tier"}


def under_test(ruleset: Ruleset) -> list[Texts]:
    """Homebrew answers only for what it writes itself."""
    return ruleset.homebrew or [ruleset.base]


def _key(note: Note) -> tuple[str, int, str]:
    """One piece of text counts once, however many maneuvers inherit it or rulesets load it."""
    return note.place.source.name, note.place.start, note.kind


class Coverage:
    def __init__(self) -> None:
        self._written: dict[tuple[str, int, str], Note] = {}
        self._reached: set[tuple[str, int, str]] = set()

    def expect(self, ruleset: Ruleset) -> None:
        own = {source for texts in under_test(ruleset) for source in texts.rules}
        everything = [each for compiled in ruleset.game.compiled.values() for each in compiled.procedure.body]
        for note in statements_in(everything):
            if isinstance(note, Note) and note.kind in _NOUNS and note.place.source in own:
                self._written.setdefault(_key(note), note)

    def reach(self, events: list[Event]) -> None:
        for event in events:
            self._reached.add(_key(event.note))
            self.reach(event.children)

    @property
    def missed(self) -> list[tuple[str, str, Place]]:
        notes = [self._written[key] for key in sorted(self._written.keys() - self._reached)]
        return [(_NOUNS[note.kind], note.label, note.place) for note in notes]

    def notices(self) -> list[Diagnostic]:
        return [
            Diagnostic("coverage", f"No example reaches the {noun} `{label}`.", place, severity="notice")
            for noun, label, place in self.missed
        ]

    def to_dict(self) -> dict[str, Any]:
        missed = [{"kind": noun, "name": label, **place.to_dict()} for noun, label, place in self.missed]
        return {"total": len(self._written), "reached": len(self._written) - len(missed), "missed": missed}

    def __str__(self) -> str:
        missed, total = self.missed, len(self._written)
        tally = f"Examples reach {total - len(missed)} of {total} rules, maneuvers, modifiers and tiers."
        lines = [f"  {place}: {noun} {label}" for noun, label, place in missed]
        return "\n".join([tally + (" Not reached:" if missed else ""), *lines])
