"""The kind of answer that a step's value calls for."""

from math import prod
from typing import Literal, TypeAlias

from quizgen.maths import MathsError, Value
from quizgen.maths.arrays import Unordered, flatten, shape_of
from quizgen.maths.numbers import NUMBER_TYPES
from quizgen.spec import Step

Kind: TypeAlias = Literal[
    "number", "vector", "matrix", "set", "yes-no", "choice", "formula", "manual"
]
BY_RANK: tuple[Kind, ...] = ("number", "vector", "matrix")


def kind_of(step: Step, value: Value) -> Kind:
    """Raises MathsError if the value can't be asked for."""
    if step.expression is None:
        return "manual"
    if step.choices:
        return "choice"
    if isinstance(value, bool):
        return "yes-no"
    if isinstance(value, NUMBER_TYPES):
        return "number"
    entries, shape = flatten(value), shape_of(value)
    if not entries and not isinstance(value, Unordered):
        raise MathsError("the answer is an empty list. `require` that it has entries")
    if len(shape) > 2 or len(entries) != prod(shape):
        raise MathsError("an answer has at most two axes, and rows of one length")
    types = set(map(type, entries))
    if bool in types:
        raise MathsError("the answer is a list of yes and no. Put it in all(), any() or int()")
    if str in types or dict in types:
        raise MathsError("the answer is a word. Give the step `choices`")
    if isinstance(value, Unordered):
        return "set"
    return BY_RANK[len(shape)] if types.issubset(NUMBER_TYPES) else "formula"
