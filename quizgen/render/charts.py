"""Small stand-alone SVG charts from plain numbers, for pages, PDFs and reports."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby

_WIDTH, _HEIGHT = 360, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 350, 24, 162
_INK, _GRID, _DATA = "#44505e", "#d9dee5", "#1f5fa8"
_MOST_LABELS = 12

_Scale = Callable[[float], float]


def bar_chart(
    labels: Sequence[str],
    values: Sequence[float],
    description: str,
    x_label: str = "",
    y_label: str = "",
) -> str:
    """A bar for each value. Screen readers get the description, then the figures."""
    y, marks = _y_axis([0, *values])
    figures = [_figure(value) for value in values]
    band = (_RIGHT - _LEFT) / max(len(values), 1)
    bars, ground = "", y(0)
    for index, value in enumerate(values):
        middle = _LEFT + band * (index + 0.5)
        end = y(value) if _drawable(value) else ground
        bars += f"M{middle:.1f} {ground:.1f}V{end:.1f}"
        if len(values) <= _MOST_LABELS:
            marks += _text(middle, min(end, ground) - 4, figures[index])
    marks += f'<path d="{bars}" stroke="{_DATA}" stroke-width="{min(band * 0.7, 56):.1f}"/>'
    spoken = ", ".join(map(": ".join, zip(labels, figures, strict=True)))
    return _svg(marks + _names(tuple(labels), band), f"{description}. {spoken}", x_label, y_label)


@lru_cache(maxsize=256)
def _names(labels: tuple[str, ...], band: float) -> str:
    """Under the bars: every name, or as many as there is room for."""
    every = math.ceil(len(labels) / _MOST_LABELS) or 1
    return "".join(
        _text(_LEFT + band * (index + 0.5), _BOTTOM + 15, _shortened(labels[index], band * every))
        for index in range(0, len(labels), every)
    )


def curve_chart(
    xs: Sequence[float],
    ys: Sequence[float],
    description: str,
    x_label: str = "",
    y_label: str = "",
) -> str:
    """A line through the points, with a gap wherever one is not finite."""
    y, marks = _y_axis(ys)
    x = _scale(xs[0], xs[-1], _LEFT, _RIGHT)
    for tick in _ticks(xs[0], xs[-1], 6):
        if xs[0] <= tick <= xs[-1]:
            marks += _text(x(tick), _BOTTOM + 15, _figure(tick, 6))
    line = "".join(
        "M" + " ".join(f"{x(a):.1f} {y(b):.1f}" for a, b in run)
        for finite, run in groupby(zip(xs, ys, strict=True), lambda point: _drawable(point[1]))
        if finite
    )
    marks += f'<path d="{line}" fill="none" stroke="{_DATA}" stroke-width="2.5"/>'
    return _svg(marks, description, x_label, y_label)


def _drawable(value: float) -> bool:
    """Finite, with room left to round an axis outwards."""
    return abs(value) < 1e300


def _y_axis(values: Sequence[float]) -> tuple[_Scale, str]:
    finite = [value for value in values if _drawable(value)] or [0]
    whole = all(value % 1 == 0 for value in finite)
    return _grid(tuple(_ticks(min(finite), max(finite), 4, least=1 if whole else 0)))


@lru_cache(maxsize=256)
def _grid(ticks: tuple[float, ...]) -> tuple[_Scale, str]:
    y = _scale(ticks[0], ticks[-1], _BOTTOM, _TOP)
    lines = "".join(f"M{_LEFT} {y(tick):.1f}H{_RIGHT}" for tick in ticks)
    labels = "".join(_text(_LEFT - 5, y(tick) + 4, _figure(tick, 6)) for tick in ticks)
    return y, f'<path d="{lines}" stroke="{_GRID}"/><g text-anchor="end">{labels}</g>'


def _ticks(low: float, high: float, most: int, least: float = 0) -> list[float]:
    """Round numbers from below `low` to above `high`, at least `least` apart."""
    if math.isclose(low, high, abs_tol=1e-300):
        high = low + (abs(low) or 1)
    rough = max(high / most - low / most, least)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough * 0.8)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _scale(low: float, high: float, start: float, end: float) -> _Scale:
    return lambda value: start + (value - low) / (high - low or 1) * (end - start)


def _figure(value: float, digits: int = 3) -> str:
    figure = f"{value:.0f}" if 10**digits / 2 <= abs(value) < 1e6 else f"{value:.{digits}g}"
    return figure.replace("-", "−").replace("inf", "∞").replace("nan", "")


def _shortened(label: str, width: float) -> str:
    room = max(int(width / 6), 3)
    return label if len(label) <= room else label[: room - 1] + "…"


def _text(x: float, y: float, text: str, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{more}>{escape(text)}</text>'


def _svg(marks: str, description: str, x_label: str, y_label: str) -> str:
    if x_label:
        marks += _text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, x_label)
    if y_label:
        marks += _text(4, 11, y_label, ' text-anchor="start"')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img" aria-label="{escape(description)}" '
        f'font-size="12" text-anchor="middle" fill="{_INK}">{marks}</svg>'
    )
