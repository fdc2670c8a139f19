"""Draw a student's numbers, solve the steps, and derive what each answer may be."""

from quizgen.variant.drawing import draw
from quizgen.variant.fairness import Rejection, unfairness
from quizgen.variant.frozen import freeze, thaw
from quizgen.variant.key import Key
from quizgen.variant.kinds import Kind
from quizgen.variant.plain import to_python
from quizgen.variant.plots import Bars, Line
from quizgen.variant.targets import Target
from quizgen.variant.variant import Variant

__all__ = [
    "Bars",
    "Key",
    "Kind",
    "Line",
    "Rejection",
    "Target",
    "Variant",
    "draw",
    "freeze",
    "thaw",
    "to_python",
    "unfairness",
]
