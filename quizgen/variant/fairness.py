"""Whether a variant can be marked fairly."""

from typing import NamedTuple

from flint import arb

from quizgen.maths import MathsError
from quizgen.maths.arrays import flatten
from quizgen.maths.evaluation import Scope
from quizgen.maths.numbers import to_float
from quizgen.spec import Expression, Place
from quizgen.variant.key import Key
from quizgen.variant.reworking import rework
from quizgen.variant.rounding import as_written
from quizgen.variant.targets import Target
from quizgen.variant.variant import Variant
from quizgen.variant.windows import MAX_UNITS

# In ranges of the key. A mistake's last place is at most ten times the key's, where they are near.
_MILE = 20


class Rejection(NamedTuple):
    """Why a draw was thrown away."""

    place: Place
    reason: str
    cure: str


def unfairness(variant: Variant) -> Rejection | None:
    for key in variant.keys.values():
        if rejection := _unfair_range(key) or _unfair_choices(key) or _unfair_mistake(key):
            return rejection
    return None


def _unfair_range(key: Key) -> Rejection | None:
    step = key.step
    if step.tolerance or step.whole:
        return None
    too_wide = step.name in key.solution.working(step.precision).unstable
    for window in key.target.windows:
        if window.holds(0.0) and window.key != 0:
            cure = "Ask for more `decimals`, or for significant `digits`"
            return Rejection(step.place, f"0 would be accepted for `{step.name}`", cure)
        reach = abs(window.middle - to_float(window.key)) + window.reach
        too_wide |= window.slack != 0 and reach > MAX_UNITS * to_float(window.slack)
    if not too_wide:
        return None
    reason = f"honest rounding moves `{step.name}` by more than {MAX_UNITS} units in its last place"
    cure = "Try `digits` in place of `decimals`, or fold a small earlier step into this one"
    return Rejection(step.place, reason, cure)


def _unfair_choices(key: Key) -> Rejection | None:
    if key.options and len({option.plain for option in key.options}) < len(key.options):
        reason = f"two choices of `{key.step.name}` are the same"
        return Rejection(key.step.place, reason, "Make them differ")
    return None


def _unfair_mistake(key: Key) -> Rejection | None:
    scope = key.solution.working(key.step.precision).kept
    for mistake in key.step.mistakes:
        if not key.applies(mistake) or _is_far_off(key, mistake.expression, scope):
            continue
        target = key.target_in(scope, mistake.expression, trusted=True)
        if target and _is_confusable(key, target):
            reason = f"the mistake `{mistake.name}` would be accepted for `{key.step.name}`"
            cure = "Correct its value, or say with `when` on which draws it is a mistake"
            return Rejection(mistake.expression.place, reason, cure)
    return None


def _is_far_off(key: Key, mistake: Expression, scope: Scope) -> bool:
    """Most mistakes miss by a mile, and need no ranges of their own to show it."""
    if not key.target.windows or key.kind == "set":
        return False
    try:
        for window, entry in zip(key.target.windows, flatten(mistake.run(scope)), strict=False):
            spread = float(entry.rad()) if type(entry) is arb else 0
            if abs(to_float(entry) - window.middle) > _MILE * window.reach + spread:
                return True
    except (MathsError, TypeError, ValueError):
        return True
    return False


def _is_confusable(key: Key, mistake: Target) -> bool:
    if key.step.tolerance and key.target.windows:
        # A flat range says nothing of how far honest work strays, so only the value itself counts.
        return key.shape == mistake.shape and key.target.accepts(flatten(mistake.value))
    if key.target.meets(mistake):
        return True
    reused = _from_written_answers(key)
    return reused is not None and reused.meets(mistake)


def _from_written_answers(key: Key) -> Target | None:
    """What is also right, for a student who goes on from earlier answers as they wrote them."""
    step, solution = key.step, key.solution
    if not (step.inputs and key.target.windows):
        return None
    scope = dict(solution.values)
    try:
        for earlier in (solution.problem.steps_by_name[name] for name in step.needs):
            if earlier.ask and not earlier.tolerance:
                scope[earlier.name] = as_written(scope.get(earlier.name), earlier.precision)
            elif not earlier.ask and earlier.expression and earlier.inputs:
                scope[earlier.name] = rework(earlier.expression, scope)
    except MathsError:
        return None
    return key.target_in(scope, step.expression)
