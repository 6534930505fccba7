"""The options that ECharts draws odds, rankings and sweeps from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from nicegui import ui

from rulewright.api.balancing.estimates import Figure, chances_of
from rulewright.api.balancing.sweeps import Sweep
from rulewright.api.balancing.verdicts import Tried
from rulewright.api.telling.results import Odds
from rulewright.api.telling.trace import as_words

Options = dict[str, Any]
ACCENT, _SAVED, _WARM, _RULED = "#2f5fd0", "#b9c1cf", "#e0793a", "#eceff4"
_MOST_BARS = 40
_HALO = {"textBorderColor": "#fff", "textBorderWidth": 3}
_PERCENT = {
    "type": "value",
    "axisLabel": {"formatter": "{value}%"},
    "splitLine": {"lineStyle": {"color": _RULED}},
}


def chart(options: Options, height: int) -> ui.echart:
    return ui.echart(options, renderer="svg").style(f"height: {height}px").classes("chart")


def title_of(figure: Figure) -> str:
    title = (f"Average {figure.result}" if figure.is_mean else figure.label).replace("_", " ")
    return title[:1].upper() + title[1:]


def _chart(trigger: str = "axis", bottom: int = 4, **parts: Any) -> Options:
    return {
        "animation": False,
        "textStyle": {"fontFamily": "Roboto, sans-serif"},
        # Drawn rather than made of HTML, so that no name in a ruleset can become markup.
        "tooltip": {"trigger": trigger, "renderMode": "richText", "confine": True},
        "grid": {"left": 4, "right": 48, "top": 10, "bottom": bottom, "containLabel": True},
        **parts,
    }


def _categories(labels: Sequence[Any], **more: Any) -> Options:
    lines = {"axisTick": {"show": False}, "axisLine": {"lineStyle": {"color": _SAVED}}}
    return (
        {"type": "category", "data": list(map(str, labels)), "axisLabel": {"color": "#414b5e"}} | lines | more
    )


def _bars(name: str, chances: Sequence[float], colour: str, labelled: bool) -> Options:
    return {
        "type": "bar",
        "name": name,
        # As text, which keeps the 0 of 47.0.
        "data": [f"{100 * each:.1f}" for each in chances],
        "itemStyle": {"color": colour, "borderRadius": 2},
        "barGap": "10%",
        "barMaxWidth": 28,
        "label": {"show": labelled, "position": "right", "formatter": "{c}%", "color": "#5b6577", **_HALO},
    }


def _runs(result: str, versions: list[Odds]) -> list[list[Any]]:
    """A long run of numbers is gathered into bars, less any tail too thin to see."""
    outcomes = [each for odds in versions for each in odds[result].outcomes]
    peak = max(each.p for each in outcomes)
    thick = [each.value for each in outcomes if each.p >= peak / 300]
    values = sorted({each.value for each in outcomes if min(thick) <= each.value <= max(thick)})
    if all(isinstance(each, int) for each in values) and values[-1] - values[0] < 10 * _MOST_BARS:
        values = list(range(values[0], values[-1] + 1))
    step = math.ceil(len(values) / _MOST_BARS)
    return [values[at : at + step] for at in range(0, len(values), step)]


def odds_chart(result: str, now: Odds, saved: Odds | None, sides: list[str]) -> tuple[Options, int]:
    versions, numeric = [now, saved] if saved else [now], now[result].numeric
    if numeric:
        groups = _runs(result, versions)
    else:
        groups = [[each.outcome] for each in chances_of(result, versions, sides)[:_MOST_BARS]]
    labels = [" to ".join(dict.fromkeys(as_words(group[at]) for at in (0, -1))) for group in groups]
    series = []
    for odds, name, colour in zip(versions, ("Now", "Saved"), (ACCENT, _SAVED), strict=False):
        chances = {each.value: each.p for each in odds[result].outcomes}
        sums = [sum(chances.get(value, 0) for value in group) for group in groups]
        series.append(_bars(name, sums, colour, not numeric))
    if numeric:
        options = _chart(xAxis=_categories(labels), yAxis=_PERCENT | {"splitNumber": 3}, series=series)
        options["grid"]["right"] = 4
        if any(float(bar) > 75 for each in series for bar in each["data"]):
            options["yAxis"] |= {"max": 100, "interval": 25}
        return options, 135
    options = _chart(xAxis=_PERCENT | {"max": 100}, yAxis=_categories(labels, inverse=True), series=series)
    return options, 40 + 38 * len(labels)


def ranking_chart(tried: Tried) -> tuple[Options, int]:
    ranking = [each for each in tried.ranking if each.uses]
    bars = _bars("Wins", [each.win_rate for each in ranking], _SAVED, True)
    bars["data"] = [
        {"value": value, "itemStyle": {"color": ACCENT if each is tried.subject else _SAVED}}
        for value, each in zip(bars["data"], ranking, strict=True)
    ]
    even = {"silent": True, "symbol": "none", "label": {"show": False}, "lineStyle": {"color": _WARM}}
    bars["markLine"] = even | {"data": [{"xAxis": 50}]}
    names = _categories([each.name for each in ranking], inverse=True)
    return _chart(xAxis=_PERCENT | {"max": 100}, yAxis=names, series=[bars]), 50 + 22 * len(ranking)


def heat_map(sweep: Sweep, figure: Figure) -> tuple[Options, int]:
    across, *down = sweep.axes
    rows = down[0].values if down else [""]
    values = [figure.of(point.odds).value for point in sweep.points]
    values = [round(each, 2) if figure.is_mean else round(100 * each, 1) for each in values]
    low, high = (min(values), max(values)) if figure.is_mean else (0, 100)
    even = {"itemStyle": {"borderColor": "#1d2433", "borderWidth": 2}}
    cells = [
        {
            "value": [*divmod(at, len(rows)), f"{value:.{1 + figure.is_mean}f}"],
            **(even if point is sweep.even else {}),
        }
        for at, (point, value) in enumerate(zip(sweep.points, values, strict=True))
    ]
    # Drawn last, so that its neighbours do not cover its outline.
    cells.sort(key=lambda cell: "itemStyle" in cell)
    named = {"nameLocation": "middle", "nameGap": 28, "nameTextStyle": {"color": "#414b5e"}}
    options = _chart(
        "item",
        xAxis=_categories(across.values, name=across.name, **named),
        yAxis=_categories(rows, name=down[0].name if down else "", **named),
        visualMap={
            "min": low,
            "max": high if high > low else low + 1,
            "orient": "horizontal",
            "left": "center",
            "bottom": 0,
            "itemHeight": 180,
            "itemWidth": 10,
            "text": [f"{end:g}{'' if figure.is_mean else '%'}" for end in (high, low)],
            "inRange": {"color": ["#eb9a62", "#f7f5f0", "#7399ee"]},
        },
        series=[
            {
                "type": "heatmap",
                "name": figure.label,
                "data": cells,
                "label": {"show": len(across.values) <= 12, "color": "#1d2433"},
                "itemStyle": {"borderColor": "#fff", "borderWidth": 1},
            }
        ],
    )
    options["grid"] |= {"left": 30, "right": 8, "bottom": 60}
    return options, 110 + min(420, 44 * len(rows))
