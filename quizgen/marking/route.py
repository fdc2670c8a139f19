"""What a step comes to from one reading of the earlier steps."""

import weakref
from functools import cached_property

from quizgen.marking.suspects import Suspect, suspects_of
from quizgen.maths.arrays import arrange
from quizgen.maths.evaluation import Scope
from quizgen.maths.numbers import to_float
from quizgen.variant import Key, Target
from quizgen.variant.kinds import BY_RANK
from quizgen.variant.windows import Window

# A student's answer may be the length of a loop, so a route gets far less than an author does.
MAX_OPERATIONS = 10_000


class Route:
    """Without a scope, it is the key's own route. Right answers need nothing but `target`."""

    def __init__(
        self, key: Key, target: Target, scope: Scope | None = None, astray: bool = False
    ) -> None:
        # The key keeps its own route, and a cycle would make work for the garbage collector.
        self._key: Key = weakref.proxy(key)
        self._scope = scope
        self.target = target
        self.astray = astray  # it rests on a wrong answer
        self.credit = key.step.carried if astray else 1.0

    @cached_property
    def suspects(self) -> tuple[Suspect, ...]:
        key, scope = self._key, self._scope
        mistakes = key.mistakes if scope is None else key.mistakes_in(scope, MAX_OPERATIONS)
        return tuple(suspects_of(key, self.target, mistakes))

    @cached_property
    def coarse(self) -> list[Window]:
        """The ranges for one digit fewer, if the step has such a thing."""
        key, target, precision = self._key, self.target, self._key.step.precision
        flat = key.step.tolerance or key.step.whole or precision.count <= precision.significant
        if flat or key.kind not in BY_RANK or target.shape != key.shape:
            return []
        if self._scope is None:
            return key.target_at(precision.finer(-1)).windows
        balls = arrange([window.ball for window in target.windows], target.shape)
        return key.target_for(target.value, balls, precision.finer(-1)).windows

    @cached_property
    def leeway(self) -> float | None:
        """If each row is a set of probabilities, how far from 1 rounding can take its sum."""
        windows, shape = self.target.windows, self.target.shape
        keys = [to_float(window.key) for window in windows]
        if not keys or not shape or self._key.kind == "set" or not 0 <= min(keys) <= max(keys) < 1:
            return None
        rows = [slice(start, start + shape[-1]) for start in range(0, len(keys), shape[-1])]
        if any(abs(sum(keys[row]) - 1) > 1e-9 for row in rows):
            return None
        return max(sum(window.reach for window in windows[row]) for row in rows)
