"""Work a step from a student's own values, and refuse the credit that would come for free."""

from functools import partial

from flint import arb

from quizgen.marking.route import MAX_OPERATIONS, Route
from quizgen.maths import MathsError, Value
from quizgen.maths.arrays import each, flatten
from quizgen.maths.evaluation import Scope
from quizgen.maths.growth import bounded
from quizgen.maths.numbers import NUMBER_TYPES, to_float
from quizgen.maths.work import limited
from quizgen.variant import Key, Target
from quizgen.variant.reworking import rework
from quizgen.variant.rounding import roughened
from quizgen.variant.windows import Window

# No ordinary slip, not even a percentage for a share, is off by this factor.
_WILD = 300


def route_from(key: Key, own: Scope, astray: bool) -> Route | None:
    """The step, worked from these values of earlier ones, if that gives anything to go by."""

    def is_free(target: Target) -> bool:
        return astray and _vanishes(target) and _is_wild(own, key.solution.values)

    target, scope = limited(partial(_worked, key, rounding=True), own, MAX_OPERATIONS)
    if target is None or _is_vague(target) or is_free(target):
        # Rounding may have swamped a small step on the way, which only a calculator gets through.
        unrounded = {name: each(_narrowed, value) for name, value in own.items()}
        target, scope = limited(partial(_worked, key, rounding=False), unrounded, MAX_OPERATIONS)
        if target is None or _is_vague(target):
            return None
        if is_free(target):
            target = Target(target.value, target.shape, list(map(_to_first_digit, target.windows)))
    scope[key.step.name] = target.value
    return Route(key, target, scope, astray)


def _worked(key: Key, own: Scope, rounding: bool) -> tuple[Target | None, Scope]:
    """With `rounding`, the steps that are not asked for may be rounded as the sheet allows."""
    step, solution = key.step, key.solution
    scope = (solution.working(step.precision).kept if rounding else solution.values) | own
    changed = set(own)
    for between in map(solution.problem.steps_by_name.__getitem__, step.needs):
        expression = between.expression
        if expression and not between.ask and not changed.isdisjoint(expression.names):
            try:
                value = bounded(rework(expression, scope))
                scope[between.name] = (
                    roughened(value, step.precision.finer()) if rounding else value
                )
            except MathsError:
                return None, scope
            changed.add(between.name)
    return key.target_in(scope, step.expression), scope


def _is_vague(target: Target) -> bool:
    return bool(target.windows) and all(window.is_vague for window in target.windows)


def _narrowed(entry: Value) -> Value:
    """A ball, with no more width than the arithmetic's own error."""
    return entry.mid() * arb(1, 1e-60) if type(entry) is arb else entry


def _vanishes(target: Target) -> bool:
    """Whether every entry rounds to 0, as after a division by any huge number at all."""
    windows = target.windows
    return bool(windows) and all(2 * abs(cell.middle) < to_float(cell.slack) for cell in windows)


def _is_wild(own: Scope, right: Scope) -> bool:
    """Whether one of the student's values is of quite another size than the right one."""

    def size(value: Value) -> float:
        numbers = [entry for entry in flatten(value) if isinstance(entry, NUMBER_TYPES)]
        return max((abs(to_float(entry)) for entry in numbers), default=0)

    sizes = (sorted((size(own[name]), size(right[name]))) for name in own)
    return any(large > _WILD * small for small, large in sizes)


def _to_first_digit(window: Window) -> Window:
    """Zeros would show no work, so an entry that is not truly 0 needs a digit of its own."""
    if arb(window.ball).contains(0):
        return window
    return Window(window.key, window.ball, abs(window.key) / 3)  # as far as 1 is from 1.5
