"""Parse, evaluate and print expressions. One tree and one table serve authors and students."""

from quizgen.maths.evaluation import evaluate
from quizgen.maths.functions import FUNCTIONS
from quizgen.maths.notation import tree_latex
from quizgen.maths.numbers import Infinity, MathsError, Number, Precision, Value, from_decimal
from quizgen.maths.printing import as_latex, as_text

__all__ = [
    "FUNCTIONS",
    "Infinity",
    "MathsError",
    "Number",
    "Precision",
    "Value",
    "as_latex",
    "as_text",
    "evaluate",
    "from_decimal",
    "tree_latex",
]
