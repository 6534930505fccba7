"""The chosen scenario's odds, against those of the saved version."""

from __future__ import annotations

from nicegui import ui

from rulewright.api.balancing.estimates import Figure, figures_of
from rulewright.api.playing.scenarios import Scenario
from rulewright.api.telling.results import Odds
from rulewright.workbench.charts import chart, odds_chart, title_of
from rulewright.workbench.widgets import box

_UNMOVED = (
    "Nothing has moved. A new maneuver counts here once a policy chooses it; "
    "\u201cTry this maneuver\u201d needs no policy."
)


def _method(odds: Odds) -> str:
    return f"{odds.fights:,} simulated fights" if odds.fights else "exact"


def _rounded(figure: Figure, odds: Odds) -> str:
    """No finer than a sample can tell."""
    found = figure.of(odds)
    if figure.is_mean:
        return f"{round(found.value, 2) + 0:.2f}" + (f" \u00b1{found.margin:.2f}" if odds.fights else "")
    return f"{found.value:.1%} \u00b1{100 * found.margin:.1f}" if odds.fights else figure.shown(odds)


def _is_unmoved(now: Odds, saved: Odds) -> bool:
    return now.results.keys() == saved.results.keys() and all(
        abs(each.p - saved[name][each.value]) < 1e-9 for name in now.results for each in now[name].outcomes
    )


class OddsPanel:
    def __init__(self) -> None:
        self._body = box("stack odds")
        self._shown: tuple[Odds | None, Odds | None] = None, None

    def clear(self) -> None:
        self._shown = None, None
        self._body.clear()

    def dim(self, is_stale: bool) -> None:
        self._body.classes("stale" if is_stale else "", remove="stale")

    def show(self, now: Odds, saved: Odds | None, scenario: Scenario) -> None:
        self.dim(False)
        if self._shown[0] is now and self._shown[1] is saved:
            return
        self._shown = now, saved
        with self._body.clear():
            if description := scenario.spec.get("description"):
                ui.label(str(description)).classes("about")
            with box("bar legend"):
                ui.label(f"{'Now' if saved else 'Odds'}: {_method(now)}").classes("key now")
                if saved:
                    ui.label(f"Saved: {_method(saved)}").classes("key saved")
            if saved and _is_unmoved(now, saved):
                ui.label(_UNMOVED).classes("note unmoved")
            for name, found in now.results.items():
                alike = saved and name in saved.results and saved[name].numeric == found.numeric
                self._result(name, now, saved if alike else None, scenario.sides)

    @staticmethod
    def _result(name: str, now: Odds, saved: Odds | None, sides: list[str]) -> None:
        figure = figures_of(name, [now, saved] if saved else [now], sides)[0]
        with box("result"):
            with box("bar"):
                ui.label(title_of(figure)).classes("heading grow")
                ui.label(_rounded(figure, now)).classes("figure")
                if saved:
                    new, old = figure.of(now), figure.of(saved)
                    change = new.value - old.value
                    # A difference inside the sampling error is not coloured as news.
                    is_clear = abs(change) > (new.margin**2 + old.margin**2) ** 0.5 + 1e-9
                    shown = round(change, 2) if figure.is_mean else round(100 * change, 1)
                    text = f"{shown + 0:+.2f}" if figure.is_mean else f"{shown + 0:+.1f} points"
                    ui.label(text).classes("shift moved" if is_clear and shown else "shift")
            chart(*odds_chart(name, now, saved, sides))
