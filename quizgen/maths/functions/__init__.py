"""Importing these modules fills the table. The reference lists them in this order."""

from quizgen.maths.functions import (
    arranging,
    calculus,
    draws,
    elementary,
    linear,
    operators,
    probability,
    reductions,
    rounding,
    wording,
)
from quizgen.maths.table import FUNCTIONS

GROUPS = (
    elementary,
    rounding,
    reductions,
    arranging,
    linear,
    probability,
    calculus,
    draws,
    wording,
)

__all__ = ["FUNCTIONS", "GROUPS", "operators"]
