"""Carry each step as a ball that holds every honest rounding of it."""

from functools import lru_cache
from typing import NamedTuple

from flint import arb, fmpq

from quizgen.maths import MathsError, Precision, Value
from quizgen.maths.arrays import each, flatten, shape_of
from quizgen.maths.evaluation import Scope
from quizgen.maths.numbers import power_of_ten
from quizgen.spec import Problem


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


def _is_roundable(value: Value) -> bool:
    return type(value) in (arb, fmpq, int)


def work(problem: Problem, exact: Scope, precision: Precision) -> Working:
    """The sheet says to keep one digit more than it asks for."""
    working, keep = Working(dict(exact), dict(exact), set()), precision.finer()
    for step in problem.steps:
        if step.whole or step.choices or not (expression := step.expression):
            continue
        result = exact[step.name]
        if step.needs and not expression.uses_sympy and any(map(_is_roundable, flatten(result))):
            try:
                ball = expression.run(working.kept)
                if shape_of(ball) != shape_of(result):
                    raise MathsError("rounding changes the shape")
                result = working.results[step.name] = ball
            except MathsError:
                working.unstable.add(step.name)
        working.kept[step.name] = roughened(result, keep)
    return working
