"""What a sweep gives back: a table, a chart, CSV or JSON."""

from __future__ import annotations

import csv
import functools
import io
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.api.balancing.axes import Axis
from rulewright.api.balancing.estimates import Figure, aligned, method_in_words, method_of
from rulewright.api.telling.results import Odds, Printable
from rulewright.diagnostics import printable

_BAR_WIDTH = 40
_SHADES = " \u2591\u2592\u2593\u2588"
_MARK = "\u25c0"


class Point(NamedTuple):
    values: tuple[Any, ...]  # one for each axis
    odds: Odds


def _shade(share: float) -> str:
    return _SHADES[min(len(_SHADES) - 1, int(share * len(_SHADES)))]


def _inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, and make a date of `1/3` or `3-4`."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    is_plain = text[:1].isalpha() or not text
    return text if is_plain else f"'{text}"


@dataclass(repr=False)
class Sweep(Printable):
    axes: list[Axis]
    points: list[Point]
    figures: list[Figure]
    # The chances that an even fight makes equal, or the one mean that it makes zero.
    rivals: list[Figure]

    def _tilt(self, point: Point) -> float | None:
        """Draws are left out, or a fight that nobody wins would be the most even of all."""
        values = [each.of(point.odds).value for each in self.rivals]
        if len(values) == 1:
            return abs(values[0])
        return (max(values) - min(values)) / sum(values) if any(values) else None

    @functools.cached_property
    def even(self) -> Point | None:
        """The point at which the fight is closest to even, unless none is closer than another."""
        tilts = [
            (round(tilt, 9), at) for at, tilt in enumerate(map(self._tilt, self.points)) if tilt is not None
        ]
        if not tilts or (min(tilts)[0] == max(tilts)[0] > 0):
            return None
        return self.points[min(tilts)[1]]

    def _at(self, point: Point) -> dict[str, Any]:
        return {each.name: value for each, value in zip(self.axes, point.values, strict=True)}

    def _mark(self, point: Point, words: str = "") -> str:
        return _MARK + words if point is self.even else ""

    def to_dict(self) -> dict[str, Any]:
        wanted = dict.fromkeys(each.result for each in self.figures)
        return {
            **method_of([point.odds for point in self.points]),
            "vary": [{"name": each.name, "values": each.values} for each in self.axes],
            "points": [
                {
                    "at": self._at(point),
                    "method": point.odds.method,
                    "results": {name: point.odds[name].to_dict() for name in wanted},
                }
                for point in self.points
            ],
            "closest_to_even": self._at(self.even) if self.even else None,
        }

    def to_csv(self) -> str:
        heads = [f"{each.label}{end}" for each in self.figures for end in ("", " low", " high")]
        rows: list[list[Any]] = [[*(each.name for each in self.axes), *heads, "method", "closest to even"]]
        for point in self.points:
            numbers = [round(number, 10) for each in self.figures for number in each.of(point.odds)]
            rows.append([*point.values, *numbers, point.odds.method, "yes" if point is self.even else "no"])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
        return text.getvalue()

    def __str__(self) -> str:
        rows = [[*(each.name for each in self.axes), *(each.label for each in self.figures), ""]]
        rows += [
            [
                *map(str, point.values),
                *(each.shown(point.odds) for each in self.figures),
                self._mark(point, " closest to even"),
            ]
            for point in self.points
        ]
        return self._with_notes(aligned(rows, [len(rows[0]) - 1]))

    def chart(self) -> str:
        """The first figure as bars or, over two axes, as a heat map."""
        figure = (self.rivals or self.figures)[0]
        values = [figure.of(point.odds).value for point in self.points]
        low, high = (min(0, *values), max(0, *values)) if figure.is_mean else (0, 1)
        shares = [(value - low) / (high - low or 1) for value in values]
        if len(self.axes) == 2:
            return self._with_notes(self._heat_map(figure, shares, low, high))
        zero = round(-low / (high - low or 1) * _BAR_WIDTH)
        rows = [[self.axes[0].name, figure.label, "", ""]]
        for point, share in zip(self.points, shares, strict=True):
            start, stop = sorted((zero, round(share * _BAR_WIDTH)))
            bar = (" " * start + _SHADES[-1] * (stop - start)).ljust(_BAR_WIDTH, "\u00b7")
            rows.append(
                [str(point.values[0]), figure.shown(point.odds), bar, self._mark(point, " closest to even")]
            )
        return self._with_notes(aligned(rows, (2, 3)))

    def _heat_map(self, figure: Figure, shares: list[float], low: float, high: float) -> list[str]:
        down, across = self.axes
        texts = [figure.shown(point.odds) for point in self.points]
        width, count = max(map(len, texts)), len(across.values)
        cells = [
            f"{_shade(share) * 2}{text:>{width}}{self._mark(point):1}"
            for point, share, text in zip(self.points, shares, texts, strict=True)
        ]
        rows = [[f"{down.name} \\ {across.name}", *(f"{value} " for value in across.values)]]
        rows += [[str(value), *cells[at * count : (at + 1) * count]] for at, value in enumerate(down.values)]
        ends = [f"{end:.3g}" if figure.is_mean else f"{end:.0%}" for end in (low, high)]
        return [f"{figure.label}, shaded from {ends[0]} [{_SHADES}] to {ends[1]}", "", *aligned(rows, ())]

    def _lopsided(self) -> str:
        """Says so if the even point lies outside the sweep."""
        values = [[each.of(point.odds).value for each in self.rivals] for point in self.points]
        for at, rival in enumerate(self.rivals if len(self.rivals) > 1 else []):
            if all(row[at] > max(row[:at] + row[at + 1 :]) + 1e-9 for row in values):
                return f"`{rival.label}` is the likeliest at every point."
        return ""

    def _with_notes(self, lines: list[str]) -> str:
        at = ", ".join(f"{name}={value}" for name, value in self._at(self.even).items()) if self.even else ""
        notes = [
            f"{_MARK} Closest to even: {at}." if at else "",
            self._lopsided(),
            method_in_words([point.odds for point in self.points]),
        ]
        return printable("\n".join([*lines, "", *filter(None, notes)]))
