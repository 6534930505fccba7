"""One fight as a tree that folds, in which each number leads to its rule."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from nicegui import ui

from rulewright.api.playing.running import Stopped
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Fight
from rulewright.api.telling.trace import Step, as_words
from rulewright.diagnostics import Place
from rulewright.workbench.jobs import QUICK, Job, worked_out
from rulewright.workbench.origins import Origins
from rulewright.workbench.widgets import FIELD, box, button, in_words

# Vue's {{ }} writes text, never markup.
_LINE = """
<div :class="['step', props.node.kind]"><template v-for="[text, place] in props.node.pieces"
><a v-if="place !== null" role="link" :data-place="place">{{ text }}</a><span v-else>{{ text }}</span
></template><a class="source" role="link" :data-place="props.node.place">rule</a></div>
"""
_CLICK = """(event) => {
    const place = event.target.dataset.place;
    if (place !== undefined) { event.stopPropagation(); emit(Number(place)); }
}"""
# A browser crawls past this many lines.
_MOST_STEPS = 20_000
_OPEN_AT_FIRST = 40


class TracePanel:
    def __init__(self, go_to: Callable[[Place], None]) -> None:
        self._scenario: Scenario | None = None
        self._places: list[Place] = []
        with box("bar"):
            self._seed = ui.number("Seed", value=1, precision=0, on_change=self._play).props(FIELD)
            self._seed.classes("narrow")
            button("Another fight", lambda: self._seed.set_value((self._seed.value or 0) + 1), "casino")
            self._verbose = ui.checkbox("Every detail", on_change=self._play).props("dense")
        self._job = Job()
        self._outcome = ui.label().classes("heading")
        self._body = box("trace").on(
            "click.capture", lambda at: go_to(self._places[at.args]), js_handler=_CLICK
        )

    def show(self, scenario: Scenario) -> None:
        if scenario is not self._scenario:
            self._scenario = scenario
            self._play()

    def _play(self) -> None:
        self._job.start(self._draw)

    async def _draw(self) -> None:
        scenario, seed = self._scenario, int(self._seed.value or 0)
        if scenario is None:
            return
        outcome, nodes, self._places = await worked_out(QUICK, lambda _: self._played(scenario, seed))
        self._outcome.text = outcome
        with self._body.clear():
            tree = ui.tree(nodes).props("dense no-transition")
            tree.add_slot("default-header", _LINE)
            tree.expand([node["id"] for node in itertools.islice(_walk(nodes), _OPEN_AT_FIRST)])

    def _played(self, scenario: Scenario, seed: int) -> tuple[str, list[dict[str, Any]], list[Place]]:
        fight: Fight
        try:
            fight = scenario.run(seed)
            outcome = ", ".join(f"{name}: {as_words(value)}" for name, value in fight.results.items())
        except Stopped as problem:
            fight, outcome = problem.fight, f"Stopped. {in_words(problem.diagnostics[0])}"
        origins, numbers = Origins(scenario.ruleset.game), itertools.count()
        places: dict[Place, int] = {}

        def index(place: Place | None) -> int | None:
            return None if place is None else places.setdefault(place, len(places))

        def nodes_of(steps: list[Step]) -> Iterator[dict[str, Any]]:
            for step in steps:
                pieces = list(origins.pieces(step))
                if step.detail and not self._verbose.value:
                    yield from nodes_of(step.children)
                elif (number := next(numbers)) < _MOST_STEPS:
                    yield {
                        "id": str(number),
                        "kind": step.kind,
                        "place": index(step.place),
                        "pieces": [[text, index(place)] for text, place in pieces],
                        "children": list(nodes_of(step.children)),
                    }

        nodes = list(nodes_of(fight.trace))
        cut = f" (its first {_MOST_STEPS:,} lines)" if next(numbers) > _MOST_STEPS else ""
        return outcome + cut, nodes, list(places)


def _walk(nodes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        yield node
        yield from _walk(node["children"])
