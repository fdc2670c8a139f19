"""Carry each step as a ball that holds every honest rounding of it."""

from functools import lru_cache
from typing import NamedTuple

from flint import arb, fmpq

from quizgen.maths import MathsError, Precision, Value
from quizgen.maths.arrays import each, flatten, shape_of
from quizgen.maths.evaluation import Scope
from quizgen.maths.functions.rounding import to_places
from quizgen.maths.numbers import power_of_ten
from quizgen.maths.tree import Call, Const, Node
from quizgen.spec import Problem
from quizgen.variant.reworking import rework

# A ball that is narrower than this share of its size is only the arithmetic's own error.
_NOISE = 1e-60


class Working(NamedTuple):
    """The calculation as honest students do it, for answers of one precision."""

    results: Scope  # each step, from its rounded inputs
    kept: Scope  # the same, rounded in turn for later steps; and the givens
    unstable: set[str]  # steps that such rounding can leave undefined


@lru_cache(maxsize=256)
def half_unit(places: int) -> arb:
    return arb(0, power_of_ten(-places) / 2)


def roughened(value: Value, precision: Precision) -> Value:
    """The value, widened to hold itself rounded to this precision or any finer one."""

    def widen(entry: Value) -> Value:
        if type(entry) is arb:
            return entry + half_unit(precision.places(entry))
        if type(entry) is not fmpq or entry == 0:
            return entry
        places = precision.places(entry)
        units = entry * power_of_ten(places)
        return entry if type(units) is fmpq and units.q == 1 else entry + half_unit(places)

    return each(widen, value) if type(value) is list else widen(value)


def centre(entry: Value) -> Value:
    """The number or formula, without the width that rounding gave it."""
    if type(entry) is arb:
        return entry.mid()
    if type(entry) is Call:
        return Call(entry.function, tuple(map(centre, entry.args)))
    if type(entry) is Const and type(ball := entry.value) is arb:
        return Const(ball.mid()) if ball.rad() > _NOISE * abs(ball) else entry
    return entry


def as_written(value: Value, *precisions: Precision) -> Value:
    """The value, rounded to the finest of these."""

    def write(entry: Value) -> Value:
        if type(entry) not in (arb, fmpq):
            return entry
        return to_places(entry, max(precision.places(entry) for precision in precisions))

    return each(write, value)


def _is_roundable(value: Value) -> bool:
    return type(value) in (arb, fmpq, int) or isinstance(value, Node)


def work(problem: Problem, exact: Scope, precision: Precision) -> Working:
    """The sheet says to keep one digit more than it asks for."""
    working, keep = Working(dict(exact), dict(exact), set()), precision.finer()
    widened: set[str] = set()
    for step in problem.steps:
        if step.whole or step.choices or not (expression := step.expression):
            continue
        result = exact[step.name]
        if not widened.isdisjoint(expression.names) and any(map(_is_roundable, flatten(result))):
            try:
                ball = rework(expression, working.kept)
                if shape_of(ball) != shape_of(result):
                    raise MathsError("rounding changes the shape")
                result = working.results[step.name] = ball
            except MathsError:
                if not expression.uses_sympy:  # which may get round what plain rules can't
                    working.unstable.add(step.name)
        kept = working.kept[step.name] = roughened(result, keep)
        if kept is not exact[step.name]:
            widened.add(step.name)
    return working
