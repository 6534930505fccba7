"""The long work that is asked for with a button: trying a maneuver, and sweeping."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from nicegui import ui

from rulewright.api.balancing.sweeping import sweep
from rulewright.api.balancing.sweeps import Sweep
from rulewright.api.balancing.trials import FIGHTS_EACH, trial
from rulewright.api.balancing.verdicts import Tried
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.playing.simulation import Progress
from rulewright.diagnostics import Place, RulesError
from rulewright.program.model import slug
from rulewright.workbench.charts import chart, heat_map, ranking_chart, title_of
from rulewright.workbench.jobs import LONG, Job, worked_out
from rulewright.workbench.projects import path_of
from rulewright.workbench.stats import Stat, stats_of
from rulewright.workbench.widgets import FIELD, UNCHECKED, box, button, in_words, picker

_Result = TypeVar("_Result")
_FIRST_TRIAL = 200
_FIGHTS_A_POINT = 4_000
_SECONDS_A_POINT = 0.3


class _Experiment:
    def __init__(self, about: str) -> None:
        self._scenario: Scenario | None = None
        self._job = Job()
        self._stop_button.bind_visibility_from(self._job, "is_running")
        self._note = ui.label(about).classes("note")
        self._body = box("stack")

    @property
    def is_ready(self) -> bool:
        return self._scenario is not None

    def _buttons(self, verb: str, start: Callable[[], None]) -> None:
        button(verb, start, main=True)
        self._stop_button = button("Stop", self._stop)

    def outdate(self) -> None:
        if self._job.is_running:
            self._note.text = "Cancelled by an edit."
        self._job.cancel()
        self._scenario = None
        self._body.classes(add="stale")

    def _stop(self) -> None:
        if self._job.is_running:
            self._note.text = "Stopped."
        self._job.cancel()

    def _start(
        self, draw: Callable[[_Result], None], *stages: Callable[[Scenario, Progress], _Result]
    ) -> None:
        scenario = self._scenario

        async def run() -> None:
            assert scenario
            try:
                # Copying checks the rules again, which gives this thread a ruleset of its own.
                own = await worked_out(
                    LONG, lambda _: Scenario(copy.copy(scenario.ruleset), scenario.spec, scenario.name)
                )
                for stage in stages:
                    found = await worked_out(LONG, functools.partial(stage, own), self._job.show)
                    with self._body.clear().classes(remove="stale"):
                        draw(found)
            except RulesError as problem:
                first = problem.diagnostics[0]
                file = Path(first.place.source.name)
                where = f" ({file.name}:{first.place.line})" if file.suffix else ""
                self._note.text = in_words(first) + where

        self._note.text = "Working..." if scenario else UNCHECKED
        if scenario:
            self._job.start(run)


class TrialPanel(_Experiment):
    def __init__(self, go_to: Callable[[Place], None]) -> None:
        self._go_to = go_to
        self._places: dict[str, Place] = {}
        with box("bar"):
            self._maneuver = picker("Maneuver", []).classes("grow")
            self._buttons("Try", self.start)
        super().__init__("One side uses it whenever it is legal, and it is ranked beside the others.")

    def show(self, scenario: Scenario) -> None:
        self._scenario, game = scenario, scenario.ruleset.game
        rules = [each for each in game.declarations.of("rule") if slug(each.name) in game.barred]
        chosen = [each for kind in game.trials for each in game.declarations.of(kind.name)]
        self._places = {str(each.name): [each.node, *each.changes][-1].place for each in (*chosen, *rules)}
        labels = list(dict.fromkeys([*self._places, *(each for kind in game.trials for each in kind.labels)]))
        kept = self._maneuver.value if self._maneuver.value in labels else next(iter(labels), None)
        self._maneuver.set_options(labels, value=kept)

    def pick(self, path: Path | None, cursor: int) -> None:
        """The one under the cursor, or else the nearest in that file."""
        here = {label: each for label, each in self._places.items() if path_of(each.source) == path}
        if here:
            self._maneuver.value = min(
                here, key=lambda at: max(here[at].start - cursor, cursor - here[at].end)
            )

    def start(self) -> None:
        def stage(fights: int) -> Callable[[Scenario, Progress], Tried]:
            return lambda match, progress: trial(name, match=match, fights=fights, jobs=1, progress=progress)

        name = self._maneuver.value
        if name:
            self._start(self._draw, stage(_FIRST_TRIAL), stage(FIGHTS_EACH))
        else:
            self._note.text = "This game has no maneuvers to try."

    def _draw(self, tried: Tried) -> None:
        subject, fights = tried.subject, sum(each.fights for each in tried.standings)
        self._note.text = (
            f"{fights:,} fights in which one side, picked at random, uses a maneuver whenever it can. "
            "Draws are left out."
        )
        with box("result"):
            ui.label(f"{subject.name}: {tried.verdict}").classes("figure verdict")
            if subject.uses:
                ui.label(f"Wins {subject}, used {subject.uses_per_fight:.2f} times a fight.")
            if tried.tiers:
                ui.label(", ".join(f"{name} {p:.1%}" for name, p in tried.tiers.items())).classes("note")
            for place, _ in [] if subject.uses else tried.refusals:
                reason = ui.label(f"In its way: {place.text}").classes("link")
                reason.on("click", functools.partial(self._go_to, place))
        if any(each.uses for each in tried.standings):
            with box("result"):
                ui.label("Wins, for the side that favours each").classes("heading")
                chart(*ranking_chart(tried))
        if unused := [each.name for each in tried.standings if not each.uses]:
            ui.label(f"Never used: {', '.join(unused)}.").classes("note")


class SweepPanel(_Experiment):
    def __init__(self) -> None:
        self._stats: dict[str, Stat] = {}
        with box("axes"):
            self._axes = [self._axis("Across"), self._axis("Up")]
        with box("bar"):
            self._result = picker("Result", []).classes("grow")
            self._buttons("Sweep", self.start)
        super().__init__("Values are a range like 8..16, one with a step like 8..16:2, or a list.")

    def _axis(self, label: str) -> tuple[ui.select, ui.input]:
        name = picker(label, [], with_input=True, new_value_mode="add-unique", clearable=True)
        values = ui.input(f"Values {label.lower()}").props(FIELD)
        name.on_value_change(lambda event: values.set_value(self._around(event.value)))
        return name, values

    def _around(self, path: str) -> str:
        stat = self._stats.get(path)
        if stat and stat.form == "number" and stat.value:
            middle = int(stat.value)
            # Rules may divide by a stat that is never 0.
            return f"{middle - 2 if middle < 0 else max(min(1, middle), middle - 2)}..{middle + 2}"
        return ", ".join(stat.choices) or stat.value if stat else ""

    def show(self, scenario: Scenario) -> None:
        self._scenario, known = scenario, self._stats
        self._stats = {each.path: each for each in stats_of(scenario)}
        if list(known) != list(self._stats):
            numbers = [each for each in self._stats.values() if each.form == "number" and each.value != "0"]
            rivals = [each.path for each in numbers if each.name == numbers[0].name]
            for (name, _), path in zip(self._axes, [*rivals, None, None], strict=False):
                name.set_options(list(self._stats), value=name.value if name.value in self._stats else path)
        results = sorted(scenario.program.results, key=lambda name: name != "winner")
        kept = self._result.value if self._result.value in results else next(iter(results), None)
        self._result.set_options(results, value=kept)

    def start(self) -> None:
        vary = {str(name.value): values.value for name, values in self._axes if name.value}
        result = self._result.value

        def stage(scenario: Scenario, progress: Progress) -> Sweep:
            return sweep(
                scenario,
                vary,
                result=result,
                fights=_FIGHTS_A_POINT,
                seconds=_SECONDS_A_POINT,
                jobs=1,
                progress=progress,
            )

        self._start(self._draw, stage)

    def _draw(self, found: Sweep) -> None:
        figure = (found.rivals or found.figures)[0]
        outlined = " The outlined cell is the closest to even." if found.even else ""
        fights = max(point.odds.fights or 0 for point in found.points)
        self._note.text = (f"{fights:,} simulated fights for each cell." if fights else "Exact.") + outlined
        with box("result"):
            ui.label(title_of(figure) + ("" if figure.is_mean else " (%)")).classes("heading")
            chart(*heat_map(found, figure)).classes("heat")
