"""Probability, statistics and machine learning."""

from collections.abc import Callable

from flint import arb, fmpq

from quizgen.maths.arrays import columns, each, pairwise, shape_of, vector
from quizgen.maths.functions.elementary import exp, ln
from quizgen.maths.functions.operators import add, divide, multiply, number, subtract
from quizgen.maths.functions.reductions import along, largest
from quizgen.maths.numbers import MathsError, Value, order
from quizgen.maths.table import FUNCTIONS, function
from quizgen.maths.tree import Node
from quizgen.maths.work import spend

_ROOT_TWO = arb(2).sqrt()
_SPECIAL = 100  # operations, for one value of a special function


def _softmax_of(logits: list[Value]) -> Value:
    # Balls have no overflow to guard against, so there is no shift.
    weights = exp(logits)
    return divide(weights, sum(weights))


@function("softmax")
def _softmax(z: Value, axis: Value = -1) -> Value:
    """exp(z) / sum(exp(z)); for a matrix, row by row."""
    result = along(vector(z, "softmax"), axis, _softmax_of)
    return columns(result) if len(shape_of(z)) == 2 and axis in (1, -2) else result


@function("logsumexp")
def _logsumexp(z: Value, axis: Value = None) -> Value:
    """ln(sum(exp(z)))."""
    return along(z, axis, lambda logits: ln(sum(exp(logits))))


@function("sigmoid")
def _sigmoid(x: Value) -> Value:
    """1 / (1 + exp(-x))."""
    return divide(1, add(1, exp(subtract(0, x))))


@function("relu", whole="inherit")
def _relu(x: Value) -> Value:
    """max(x, 0), entry by entry."""
    return largest(x, 0)


@function("xlogy")
def _xlogy(x: Value, y: Value) -> Value:
    """x * ln(y), and 0 where x is 0."""
    return pairwise(
        lambda a, b: multiply(a, ln(b)) if isinstance(a, Node) or order(a, 0) else fmpq(0)
    )(x, y)


@function("normal_cdf")
def _normal_cdf(x: Value) -> Value:
    """The chance that a standard normal variable is below x."""
    return divide(add(1, FUNCTIONS["erf"].call(divide(x, _ROOT_TWO))), 2)


def _chance(value: Value) -> arb:
    spend(_SPECIAL)
    if not 0 < (chance := arb(number(value))) < 1:
        raise MathsError("a quantile needs a probability between 0 and 1")
    return chance


@function("normal_quantile")
def _normal_quantile(p: Value) -> Value:
    """The x whose normal_cdf is p: 1.96 for 0.975."""
    return each(lambda entry: (2 * _chance(entry) - 1).erfinv() * _ROOT_TWO, p)


def _degrees_of_freedom(value: Value) -> arb:
    if not 0 < (degrees := arb(number(value))) <= 100_000:
        raise MathsError("degrees of freedom must be above 0 and at most 100,000")
    return degrees


def _monotone(of_point: Callable[[arb], arb], value: Value) -> arb:
    """Taken at both ends of a ball, since flint's own bounds on these functions are loose."""
    spend(_SPECIAL)
    ball = arb(number(value))
    if ball.rad() < 1e-60:
        return of_point(ball)
    return of_point(ball.lower()).union(of_point(ball.upper()))


def _t_below(t: arb, degrees: arb) -> arb:
    tail = (degrees / (degrees + t * t)).beta_lower(degrees / 2, arb(0.5), regularized=True) / 2
    return 1 - tail if t > 0 else tail


@function("t_cdf")
def _t_cdf(x: Value, df: Value) -> Value:
    """The chance that Student's t with df degrees of freedom is below x."""
    degrees = _degrees_of_freedom(df)
    return each(lambda entry: _monotone(lambda t: _t_below(t, degrees), entry), x)


@function("t_quantile")
def _t_quantile(p: Value, df: Value) -> arb:
    """The x whose t_cdf is p."""
    chance, n = _chance(p).mid(), _degrees_of_freedom(df).mid()
    scale = (((n + 1) / 2).lgamma() - (n / 2).lgamma()).exp() / (n * arb.pi()).sqrt()
    # The normal quantile is nearer 0 than the answer, so Newton's steps never overshoot.
    t: arb = _normal_quantile(chance).mid()
    for _ in range(200):
        spend(_SPECIAL)
        step = ((_t_below(t, n) - chance) / (scale * (1 + t * t / n) ** (-(n + 1) / 2))).mid()
        t = (t - step).mid()
        if abs(step) < 1e-55 * (1 + abs(t)):
            return t + arb(0, 1e-55)
    raise MathsError("this t quantile is too extreme to compute")


@function("chi2_cdf")
def _chi2_cdf(x: Value, df: Value) -> Value:
    """The chance that a chi-squared variable with df degrees of freedom is below x."""
    half = _degrees_of_freedom(df) / 2

    def below(point: arb) -> arb:
        # flint's lower function can take seconds where its upper one takes microseconds.
        return 1 - (point / 2).gamma_upper(half, regularized=1) if point > 0 else arb(0)

    return each(lambda entry: _monotone(below, entry), x)
