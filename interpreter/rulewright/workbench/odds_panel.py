"""The chosen scenario's odds, against those of the saved version."""

from __future__ import annotations

from nicegui import ui

from rulewright.api.estimates import figures_of
from rulewright.api.results import Odds
from rulewright.workbench.charts import chart, odds_chart
from rulewright.workbench.widgets import box


def _method(odds: Odds) -> str:
    return f"{odds.fights:,} simulated fights" if odds.fights else "exact"


class OddsPanel:
    def __init__(self) -> None:
        self._body = box("stack odds")
        self._shown: tuple[Odds | None, Odds | None] = None, None

    def clear(self) -> None:
        self._shown = None, None
        self._body.clear()

    def dim(self, is_stale: bool) -> None:
        self._body.classes("stale" if is_stale else "", remove="stale")

    def show(self, now: Odds, saved: Odds | None, sides: list[str]) -> None:
        self.dim(False)
        if self._shown[0] is now and self._shown[1] is saved:
            return
        self._shown = now, saved
        with self._body.clear():
            with box("bar legend"):
                ui.label(f"{'Now' if saved else 'Odds'}: {_method(now)}").classes("key now")
                if saved:
                    ui.label(f"Saved: {_method(saved)}").classes("key saved")
            for name, found in now.results.items():
                alike = saved and name in saved.results and saved[name].numeric == found.numeric
                self._result(name, now, saved if alike else None, sides)

    @staticmethod
    def _result(name: str, now: Odds, saved: Odds | None, sides: list[str]) -> None:
        figure = figures_of(name, [now, saved] if saved else [now], sides)[0]
        with box("result"):
            with box("bar"):
                ui.label(figure.label.replace("_", " ")).classes("heading grow")
                ui.label(figure.shown(now)).classes("figure")
                if saved:
                    new, old = figure.of(now), figure.of(saved)
                    change = new.value - old.value
                    # A difference inside the sampling error is not coloured as news.
                    is_clear = abs(change) > (new.margin**2 + old.margin**2) ** 0.5 + 1e-9
                    text = f"{change:+.2f}" if figure.is_mean else f"{100 * change:+.1f} points"
                    ui.label(text).classes("shift moved" if is_clear else "shift")
            chart(*odds_chart(name, now, saved, sides))
