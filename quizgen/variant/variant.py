"""One student's version of a problem."""

from quizgen.maths.evaluation import Scope
from quizgen.spec import Chart, Filled, Problem, Text
from quizgen.variant.key import Key
from quizgen.variant.plots import Bars, Line, plot
from quizgen.variant.solution import Solution


class Variant:
    __slots__ = ("keys", "problem", "solution", "values")

    def __init__(self, solution: Solution) -> None:
        """Raises SpecError if a key is undefined."""
        self.problem: Problem = solution.problem
        self.values: Scope = solution.values
        self.solution = solution
        solution.solve(self.problem.steps_by_name)
        self.keys = {part.name: Key(part, solution) for part in self.problem.parts}

    def fill(self, text: Text) -> Filled:
        return self.solution.fill(text)

    def plot(self, chart: Chart) -> Bars | Line:
        return plot(chart, self.solution)
