"""A simulated student's arithmetic: rounding along the way, and slips."""

from random import Random

from flint import arb, fmpq

from quizgen.maths import Infinity, MathsError, Precision, Value, from_decimal
from quizgen.maths.arrays import arrange, each, flatten, shape_of
from quizgen.maths.evaluation import Scope
from quizgen.maths.numbers import power_of_ten
from quizgen.maths.numerals import rounded
from quizgen.variant import Key
from quizgen.variant.kinds import BY_RANK


def worked(key: Key, errors: Scope, spare_digits: int) -> Scope:
    """The steps up to the key's, from the student's earlier errors, rounded along the way."""
    step, solution = key.step, key.solution
    rounds = key.kind in BY_RANK and not (step.tolerance or step.whole)
    steps = [solution.problem.steps_by_name[name] for name in (*step.needs, step.name)]
    if any(earlier.expression and earlier.expression.uses_sympy for earlier in steps):
        return solution.values
    if not rounds and errors.keys().isdisjoint(step.needs):
        return solution.values
    scope, keep = solution.values | errors, step.precision.finer(spare_digits)
    try:
        for earlier in steps:
            if earlier.expression and earlier.name not in errors:
                value = earlier.expression.run(scope)
                stays_exact = earlier is step or earlier.choices or not rounds
                scope[earlier.name] = value if stays_exact else _rounded(value, keep)
        key.target_for(scope[step.name], scope[step.name], step.precision)
    except MathsError:
        return solution.values  # Their error leads nowhere, so they notice it.
    return scope


def _rounded(value: Value, precision: Precision) -> Value:
    return each(
        lambda entry: (
            from_decimal(rounded(entry, precision)) if type(entry) in (arb, fmpq) else entry
        ),
        value,
    )


def is_accepted(key: Key, value: Value) -> bool:
    if key.kind == "choice":
        return key.position_of(value) == key.position
    return value is key.value or key.target.accepts(flatten(value))


def slipped(key: Key, value: Value, chance: Random) -> Value:
    """The value, with one entry wrong by far more than rounding could explain."""
    if key.kind == "yes-no":
        return not value
    if key.kind == "choice":
        right = (key.position, key.position_of(value))
        wrong = [option.plain for at, option in enumerate(key.options) if at not in right]
        return chance.choice(wrong or [key.options[key.position - 1].plain])
    entries = list(flatten(value)) or [0]
    at = chance.randrange(len(entries))
    entries[at] = _off(key, entries[at], chance)
    return entries if key.kind == "set" else arrange(entries, shape_of(value))


def _off(key: Key, entry: Value, chance: Random) -> Value:
    step = key.step
    if isinstance(entry, Infinity):
        return chance.randint(2, 9)
    if key.kind == "formula" or (step.whole and not step.tolerance):
        return entry + chance.choice([1, 2, 3, 10])
    unit = power_of_ten(-step.precision.places(entry))
    if step.tolerance:
        unit += step.tolerance.amount * (abs(entry) if step.tolerance.relative else 1)
    return entry + chance.choice([-1, 1, 1]) * chance.randint(25, 99) * unit
