"""The key of one asked step in one variant."""

from functools import cached_property
from typing import Any

from quizgen.maths import MathsError, Precision, Value, as_latex, as_text
from quizgen.maths.arrays import Unordered, arrange, each, flatten, shape_of
from quizgen.maths.evaluation import Scope, truth
from quizgen.maths.numbers import NUMBER_TYPES
from quizgen.maths.tree import Node
from quizgen.maths.work import limited
from quizgen.spec import Expression, Mistake, Step
from quizgen.variant.formulas import Curve
from quizgen.variant.kinds import kind_of
from quizgen.variant.options import options_of, position_among
from quizgen.variant.reworking import rework
from quizgen.variant.rounding import centre
from quizgen.variant.solution import Solution
from quizgen.variant.targets import Option, Target
from quizgen.variant.windows import window_of
from quizgen.variant.writing import instruction_for, written

_Mistakes = tuple[tuple[Mistake, Target], ...]


class Key:
    def __init__(self, step: Step, solution: Solution) -> None:
        """Raises SpecError if the step's value can't be asked for."""
        self.step = step
        self.solution = solution
        self.value = solution.values.get(step.name)
        self.notes: Any = None  # The marker keeps here what it has worked out about this key.
        try:
            self.options = options_of(step.choices, solution) if step.choices else ()
            self.kind = kind_of(step, self.value)
            self.target = self.target_at(step.precision)
            for cell in self.target.cells:
                if type(cell) is Curve:
                    cell.check()
        except MathsError as error:
            raise solution.error(step, error) from error
        self.shape = self.target.shape

    def position_of(self, value: Value) -> int:
        """Which option the value names, from 0."""
        return position_among(self.options, value)

    def target_at(self, precision: Precision) -> Target:
        """What is accepted if the sheet asks for this precision."""
        if self.kind == "manual":
            return Target(None, (), [])
        ball = self.solution.working(precision).results[self.step.name]
        return self.target_for(self.value, ball, precision)

    def target_for(self, value: Value, ball: Value, precision: Precision) -> Target:
        """What this step would accept if its value were this one. Raises MathsError."""
        if self.kind == "choice":
            return Target(value, (), [Option(self.position_of(value))])
        if self.kind == "yes-no":
            return Target(truth(value), (), [Option(truth(value))])
        step, entries, is_formula = self.step, flatten(value), self.kind == "formula"
        allowed = (*NUMBER_TYPES, Node) if is_formula else NUMBER_TYPES
        for entry in entries:
            if not isinstance(entry, allowed):
                raise MathsError("it is not the same kind of value as the step's")
        pairs, shape = zip(entries, flatten(ball), strict=True), shape_of(value)
        if is_formula:
            symbols = self.solution.problem.symbols
            return Target(value, shape, [Curve(key, near, step, symbols) for key, near in pairs])
        return Target(value, shape, [window_of(step, key, near, precision) for key, near in pairs])

    def target_in(
        self, scope: Scope, expression: Expression | None, trusted: bool = False
    ) -> Target | None:
        """The target for an expression on rounded values, if it is defined there.

        A trusted scope holds nothing that a student typed, so it may go to SymPy.
        """
        if expression is None:
            return None
        try:
            ball = expression.run(scope) if trusted else rework(expression, scope)
            value = each(centre, ball)
            if self.kind == "set":
                value = ball = Unordered(sorted(flatten(value)))
            return self.target_for(value, ball, self.step.precision)
        except (MathsError, TypeError):
            return None

    def applies(self, mistake: Mistake) -> bool:
        return mistake.when is None or self.solution.holds(mistake.when)

    def mistakes_in(self, scope: Scope, allowance: int | None = None) -> _Mistakes:
        """The step's mistakes that apply, each with what it comes to.

        A scope that holds a student's values comes with an allowance of operations.
        """
        applying, trusted = list(filter(self.applies, self.step.mistakes)), allowance is None

        def targets(scope: Scope) -> list[Target | None]:
            return [self.target_in(scope, mistake.expression, trusted) for mistake in applying]

        found = targets(scope) if trusted else limited(targets, scope, allowance)
        return tuple((one, target) for one, target in zip(applying, found, strict=True) if target)

    @cached_property
    def mistakes(self) -> _Mistakes:
        return self.mistakes_in(self.solution.working(self.step.precision).kept)

    @property
    def ranges(self) -> list[tuple[float, float]]:
        return self.target.ranges

    @property
    def position(self) -> int:
        """Which of the options is right, from 0."""
        return self.position_of(self.value)

    @cached_property
    def _written(self) -> Value:
        if self.kind == "choice":
            return self.options[self.position].plain
        if not (windows := self.target.windows):
            return "" if self.value is None else self.value
        entries = written(self.step, windows, self.solution)
        return Unordered(entries) if self.kind == "set" else arrange(entries, self.shape)

    @property
    def text(self) -> str:
        """The answer as a student could type it."""
        return as_text(self._written, self.step.precision)

    @property
    def latex(self) -> str:
        return as_latex(self._written, self.step.precision)

    @property
    def instruction(self) -> str:
        return instruction_for(self.step, self.kind, self.value)
