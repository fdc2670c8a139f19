"""Draws on which honest rounding tips a step over an edge, as 2.99996 does under `floor`.

No range can hold both sides of such an edge, since a count, a choice or a yes is exact.
"""

from functools import lru_cache

from quizgen.maths import MathsError, Precision, Value
from quizgen.maths.analysis import functions_in
from quizgen.spec import Problem, Step
from quizgen.variant.fairness import Rejection
from quizgen.variant.key import Key
from quizgen.variant.reworking import rework
from quizgen.variant.rounding import as_written
from quizgen.variant.variant import Variant

_JUMPS = {"floor", "ceil", "round", "int", "sign", "//", "%", "<", "<=", ">", ">="}
_JUMPS |= {"argmax", "argmin", "argsort"}
# Nobody rounds a small number away before comparing it.
_FEWEST_DIGITS = Precision(3, significant=True)


def tipped_by_rounding(variant: Variant) -> Rejection | None:
    for part in _parts_with_edges(variant.problem):
        if _is_tipped(variant.keys[part.name]):
            reason = f"honest rounding tips `{part.name}` over to another answer"
            return Rejection(part.place, reason, "Keep the draws further from that edge")
    return None


@lru_cache(maxsize=256)
def _parts_with_edges(problem: Problem) -> list[Step]:
    steps = problem.steps_by_name
    jumping = {
        step.name
        for step in problem.steps
        if step.expression
        and any(function.name in _JUMPS for function in functions_in(step.expression.tree))
        and not all(steps[name].whole for name in step.needs)
    }
    return [part for part in problem.parts if not jumping.isdisjoint((part.name, *part.needs))]


def _is_tipped(key: Key) -> bool:
    """Whether a student who rounds every earlier step as told gets another answer."""
    steps, scope = key.solution.problem.steps_by_name, dict(key.solution.values)
    try:
        for step in (steps[name] for name in key.step.needs):
            if step.expression:
                scope[step.name] = _as_kept(rework(step.expression, scope), step, key.step)
    except MathsError:
        return False
    target = key.target_in(scope, key.step.expression)
    return target is not None and key.kind != "formula" and not key.target.meets(target)


def _as_kept(value: Value, step: Step, asked: Step) -> Value:
    return as_written(value, step.precision.finer(), asked.precision.finer(), _FEWEST_DIGITS)
