"""The figures behind a chart."""

import math
from dataclasses import dataclass

from flint import arb

from quizgen.maths import MathsError, Value, as_text
from quizgen.maths.arrays import flatten
from quizgen.maths.evaluation import compile_tree
from quizgen.maths.functions.operators import number
from quizgen.maths.numbers import to_float
from quizgen.maths.tree import Node, symbols_in
from quizgen.spec import Chart
from quizgen.variant.solution import Solution

_SEGMENTS = 40
_DEFAULT_SPAN = 10


@dataclass(frozen=True, slots=True)
class Bars:
    title: str
    x_label: str
    y_label: str
    labels: list[str]
    values: list[float]


@dataclass(frozen=True, slots=True)
class Line:
    title: str
    x_label: str
    y_label: str
    xs: list[float]
    ys: list[float]  # nan where the formula is undefined


def plot(chart: Chart, solution: Solution) -> Bars | Line:
    draw = _bars if chart.kind == "bars" else _line
    try:
        return draw(chart, solution, solution.value_of(chart.of), solution.fill(chart.title).plain)
    except MathsError as error:
        raise chart.of.place.error(f"this chart can't be drawn: {error}.") from error


def _floats(value: Value) -> list[float]:
    return [to_float(number(entry)) for entry in flatten(value)]


def _bars(chart: Chart, solution: Solution, value: Value, title: str) -> Bars:
    values = _floats(value)
    names = flatten(solution.value_of(chart.labels)) if chart.labels else range(1, len(values) + 1)
    if len(names) != len(values):
        raise MathsError(f"it has {len(values)} bars and {len(names)} labels")
    labels = [as_text(name, solution.problem.working_precision) for name in names]
    return Bars(title, chart.x_label, chart.y_label, labels, values)


def _line(chart: Chart, solution: Solution, formula: Value, title: str) -> Line:
    if not isinstance(formula, Node) or len(symbols := symbols_in(formula)) != 1:
        raise MathsError("a curve needs one formula in one symbol")
    (symbol,) = symbols.values()
    low, high = symbol.domain.low, symbol.domain.high
    if low is None:
        low = -_DEFAULT_SPAN / 2 if high is None else high - _DEFAULT_SPAN
    ends = [low, low + _DEFAULT_SPAN if high is None else high]
    if chart.range:
        ends = _floats(solution.value_of(chart.range))
    if len(ends) != 2 or not 0 < ends[1] - ends[0] < math.inf:
        raise MathsError("its range must be [low, high]")
    run = compile_tree(formula)

    def height(x: float) -> float:
        try:
            return to_float(run({symbol.name: arb(x)}))
        except MathsError:
            return math.nan

    xs = [ends[0] + (ends[1] - ends[0]) * step / _SEGMENTS for step in range(_SEGMENTS + 1)]
    return Line(title, chart.x_label or symbol.name, chart.y_label, xs, list(map(height, xs)))
