"""Work an expression again, on rounded values or on a student's own."""

from dataclasses import replace

from quizgen.maths import Value
from quizgen.maths.evaluation import Scope
from quizgen.maths.plain_calculus import without_sympy
from quizgen.spec import Expression
from quizgen.spec.expression import compile_formula


def rework(expression: Expression, scope: Scope) -> Value:
    """Its value, with nothing of the scope shown to SymPy. Raises MathsError."""
    if expression.uses_sympy:
        expression = replace(expression, compiled=compile_formula(without_sympy(expression.tree)))
    return expression.run(scope)
