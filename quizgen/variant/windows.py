"""The accepted range of one number."""

import math

from flint import arb, fmpq

from quizgen.maths import Infinity, Precision, Value
from quizgen.maths.numbers import EXACT_TYPES, finite, from_float, power_of_ten, to_float
from quizgen.spec import Step

MAX_UNITS = 5  # how far from its key a fair range reaches, in the last asked place
# No calculator shows more digits than this share of a number.
_FINEST = fmpq(1, 10**15)


class Window:
    """All that lies within `slack` of a ball, bounds included.

    Floats decide at once, except within a hair of a bound, where exact arithmetic does.
    """

    __slots__ = ("_inside", "_outside", "ball", "key", "middle", "reach", "slack")

    def __init__(self, key: Value, ball: Value, slack: Value) -> None:
        self.key, self.ball, self.slack = key, ball, slack
        self.middle = middle = to_float(ball)
        self.reach = reach = to_float(slack) + (float(ball.rad()) if type(ball) is arb else 0)
        hair = (abs(middle) + reach) * 1e-14 + 1e-300
        if not hair < math.inf and type(ball) is arb:
            finite(ball)  # An undefined ball would hold everything.
        self._inside, self._outside = reach - hair, reach + hair

    def holds(self, entry: Value) -> bool:
        gap = abs((entry if type(entry) is float else to_float(entry)) - self.middle)
        if gap > self._outside:
            return False
        return gap < self._inside or self._holds_exactly(entry)

    def _holds_exactly(self, entry: Value) -> bool:
        if type(entry) is float and math.isnan(entry):
            return False
        entry, ball, slack = (
            from_float(entry) if type(entry) is float else entry,
            self.ball,
            self.slack,
        )
        if isinstance(entry, Infinity) or isinstance(ball, Infinity):
            return isinstance(entry, Infinity) and isinstance(ball, Infinity) and entry == ball
        # Between balls, > holds only if it is certain.
        return not abs(entry - ball) > slack

    def meets(self, other: "Window") -> bool:
        return abs(self.middle - other.middle) < self.reach + other.reach or self.holds(other.key)

    @property
    def is_vague(self) -> bool:
        """Whether it is so wide that it doesn't even settle the sign."""
        ball = self.ball
        if type(ball) is not arb or not ball.contains(0):
            return False
        return bool(ball.rad() - 1e-60 > MAX_UNITS * self.slack)

    @property
    def bounds(self) -> tuple[float, float]:
        if math.isinf(self.middle):
            return self.middle, self.middle
        # Fifteen digits drop the float's own error, so that 0.787 + 0.001 reads 0.788.
        low, high = (float(f"{self.middle + side * self.reach:.15g}") for side in (-1, 1))
        return (low, high) if self.reach else (self.middle, self.middle)


def is_whole(step: Step, key: Value) -> bool:
    return step.whole and isinstance(key, EXACT_TYPES) and key.denominator == 1


def slack_of(step: Step, key: Value, precision: Precision) -> Value:
    """One unit in the last asked place, or the step's flat tolerance."""
    if isinstance(key, Infinity):
        return 0
    if step.tolerance and (step.tolerance.relative or step.tolerance.amount == 0):
        return step.tolerance.amount * abs(key)
    if step.tolerance:
        slack = step.tolerance.amount
    elif is_whole(step, key) or (precision.significant and key == 0):
        return 0
    else:
        slack = power_of_ten(-precision.places(key))
    return slack + abs(key) * _FINEST if type(key) is arb and abs(float(key)) > 1e11 else slack


def window_of(step: Step, key: Value, ball: Value, precision: Precision) -> Window:
    """`ball` holds all that honest rounding of the earlier steps can reach."""
    if type(key) is arb and key.contains(0) and key.rad() < 1e-40:
        key = 0
    return Window(key, key if step.tolerance else ball, slack_of(step, key, precision))
