"""Rounding and whole numbers."""

import math

from flint import arb

from quizgen.maths import numbers
from quizgen.maths.arrays import each, pairwise
from quizgen.maths.functions.operators import divide, multiply, number, whole
from quizgen.maths.numbers import Value
from quizgen.maths.table import function


def to_places(x: Value, places: int) -> Value:
    scale = numbers.power_of_ten(places)
    return numbers.nearest_whole(number(x) * scale) / scale


@function("round", whole="inherit")
def _round(x: Value, decimals: Value = 0) -> Value:
    """The nearest number with so many decimals. Halves go away from zero."""
    places = whole(decimals, "the number of decimals")
    if not places:
        return each(lambda entry: numbers.nearest_whole(number(entry)), x)
    return each(lambda entry: to_places(entry, places), x)


@function("floor", whole="always")
def _floor(x: Value) -> Value:
    """The largest whole number that is at most x."""
    return each(lambda entry: numbers.floor(number(entry)), x)


@function("ceil", whole="always")
def _ceil(x: Value) -> Value:
    """The smallest whole number that is at least x."""
    return each(lambda entry: -numbers.floor(-number(entry)), x)


@function("int", whole="always")
def _int(x: Value) -> Value:
    """The whole part of x. A true condition gives 1, and a false one 0."""
    return each(lambda n: numbers.floor(abs(number(n))) * numbers.order(number(n), 0), x)


@function("gcd", whole="always")
def _gcd(a: Value, b: Value) -> Value:
    """The greatest common divisor."""
    return pairwise(lambda m, n: math.gcd(whole(m, "gcd's a"), whole(n, "gcd's b")))(a, b)


@function("radians")
def _radians(x: Value) -> Value:
    """Degrees, as radians."""
    return multiply(x, arb.pi() / 180)


@function("degrees")
def _degrees(x: Value) -> Value:
    """Radians, as degrees."""
    return divide(x, arb.pi() / 180)
