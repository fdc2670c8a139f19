"""Work an expression again, on rounded values or on a student's own."""

from dataclasses import replace

from quizgen.maths import Value
from quizgen.maths.evaluation import Scope, compile_tree, settle
from quizgen.maths.growth import bounded
from quizgen.maths.plain_calculus import without_sympy
from quizgen.spec import Expression


def rework(expression: Expression, scope: Scope) -> Value:
    """Its value, with nothing of the scope shown to SymPy. Raises MathsError."""
    if expression.uses_sympy:
        run = compile_tree(without_sympy(expression.tree), closed=True)
        expression = replace(expression, compiled=lambda scope: settle(bounded(run(scope))))
    return expression.run(scope)
