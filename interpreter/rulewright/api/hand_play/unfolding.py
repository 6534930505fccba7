"""The lines of a fight that is still going on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator

from rulewright.api.hand_play.asking import HERE
from rulewright.api.telling.trace import Step
from rulewright.diagnostics import printable


def told(trace: list[Step]) -> dict[Hashable, tuple[str, str]]:
    """Each line's kind and text, under a key that it keeps as the fight goes on.

    One trace is not the start of the next: `Round` becomes `Round 1`, and a quiet step may come to matter.
    """
    seen = Counter[Hashable]()

    def lines(steps: list[Step], depth: int) -> Iterator[tuple[Hashable, tuple[str, str]]]:
        for step in steps:
            # A contest is told from its outcome down, so it waits until it has one.
            if step.place is HERE.place or (step.kind == "contest" and not step.facts):
                continue
            origin = step.place, step.kind
            seen[origin] += 1
            if not step.detail:
                yield (origin, seen[origin]), (step.kind, printable("  " * depth + step.text))
            yield from lines(step.children, depth + (not step.detail))

    return dict(lines(trace, 0))
