"""The key of one asked step in one variant."""

from contextlib import suppress
from functools import cached_property
from math import prod
from typing import Any, Literal, TypeAlias, cast

from flint import arb

from quizgen.maths import MathsError, Precision, Value, as_latex, as_text, from_decimal
from quizgen.maths.arrays import Unordered, arrange, each, flatten, shape_of
from quizgen.maths.evaluation import Scope, truth
from quizgen.maths.numbers import NUMBER_TYPES
from quizgen.maths.tree import Node
from quizgen.spec import Expression, Filled, Mistake, Step
from quizgen.variant.formulas import Curve
from quizgen.variant.solution import Solution
from quizgen.variant.targets import Cell, Option, Target
from quizgen.variant.windows import window_of
from quizgen.variant.writing import instruction_for, written

Kind: TypeAlias = Literal[
    "number", "vector", "matrix", "set", "yes-no", "choice", "formula", "manual"
]
_BY_RANK: tuple[Kind, ...] = ("number", "vector", "matrix")


class Key:
    def __init__(self, step: Step, solution: Solution) -> None:
        """Raises SpecError if the step's value can't be asked for."""
        self.step = step
        self.solution = solution
        self.value = solution.values.get(step.name)
        self.notes: Any = None  # The marker keeps here what it has worked out about this key.
        try:
            self.options = self._options() if step.choices else ()
            self.kind = self._kind()
            self.target = self.target_at(step.precision)
            for cell in self.target.cells if self.kind == "formula" else ():
                cast(Curve, cell).check()
        except MathsError as error:
            raise solution.error(step, error) from error
        self.shape = self.target.shape

    def _kind(self) -> Kind:
        if self.step.expression is None:
            return "manual"
        if self.options:
            return "choice"
        if isinstance(self.value, bool):
            return "yes-no"
        entries, shape = flatten(self.value), shape_of(self.value)
        if not entries and not isinstance(self.value, Unordered):
            raise MathsError("the answer is an empty list. `require` that it has entries")
        if len(shape) > 2 or len(entries) != prod(shape):
            raise MathsError("an answer has at most two axes, and rows of one length")
        types = set(map(type, entries))
        if bool in types:
            raise MathsError("the answer is a list of yes and no. Put it in all(), any() or int()")
        if str in types or dict in types:
            raise MathsError("the answer is a word. Give the step `choices`")
        if isinstance(self.value, Unordered):
            return "set"
        return _BY_RANK[len(shape)] if types.issubset(NUMBER_TYPES) else "formula"

    def _options(self) -> tuple[Filled, ...]:
        choices, solution = self.step.choices or (), self.solution
        if isinstance(choices, Expression):
            options = tuple(map(solution.filled, flatten(choices.run(solution.values))))
        else:
            options = tuple(map(solution.fill, choices))
        if not 2 <= len(options) <= 26:
            raise MathsError("`choices` needs from 2 to 26 entries")
        return options

    def position_of(self, value: Value) -> int:
        """Which option the value names, from 0: by its text, or else by its number."""
        texts = [option.plain for option in self.options]
        if (text := as_text(value, self.solution.problem.working_precision)) in texts:
            return texts.index(text)
        if type(value) is int and 1 <= value <= len(texts) and not any(map(str.isdigit, texts)):
            return value - 1
        raise MathsError(f"its value, {text}, is not one of its choices: {', '.join(texts)}")

    def value_at(self, position: int) -> Value:
        """What the step's value would be if this option were the right one."""
        option = self.options[position]
        if self.options[self.position].plain != as_text(self.value, option.precision):
            return position + 1
        if isinstance(self.value, str):
            return option.plain
        with suppress(ValueError):
            return option.slots[0] if option.slots else from_decimal(option.plain)
        return option.plain

    def target_at(self, precision: Precision) -> Target:
        """What is accepted if the sheet asks for this precision."""
        if self.kind == "manual":
            return Target(None, (), [])
        ball = self.solution.working(precision).results[self.step.name]
        return self.target_for(self.value, ball, precision)

    def target_for(self, value: Value, ball: Value, precision: Precision) -> Target:
        """What this step would accept if its value were this one. Raises MathsError."""
        step, entries = self.step, flatten(value)
        cells: list[Cell]
        if self.kind == "choice":
            return Target(value, (), [Option(self.position_of(value))])
        if self.kind == "yes-no":
            return Target(truth(value), (), [Option(truth(value))])
        allowed = (*NUMBER_TYPES, Node) if self.kind == "formula" else NUMBER_TYPES
        for entry in entries:
            if not isinstance(entry, allowed):
                raise MathsError("it is not the same kind of value as the step's")
        if self.kind == "formula":
            cells = [Curve(entry, step, self.solution.problem.symbols) for entry in entries]
        else:
            pairs = zip(entries, flatten(ball), strict=True)
            cells = [window_of(step, key, near, precision) for key, near in pairs]
        return Target(value, shape_of(value), cells)

    def target_in(self, scope: Scope, expression: Expression) -> Target | None:
        """The target for an expression on rounded values, if it is defined there."""
        try:
            ball = expression.run(scope)
            value = each(lambda entry: entry.mid() if type(entry) is arb else entry, ball)
            if self.kind == "set":
                value = ball = Unordered(sorted(flatten(value)))
            return self.target_for(value, ball, self.step.precision)
        except (MathsError, TypeError):
            return None

    def applies(self, mistake: Mistake) -> bool:
        return mistake.when is None or self.solution.holds(mistake.when)

    def mistakes_in(self, scope: Scope) -> tuple[tuple[Mistake, Target], ...]:
        """The step's mistakes that apply, each with what it comes to."""
        return tuple(
            (mistake, target)
            for mistake in self.step.mistakes
            if self.applies(mistake) and (target := self.target_in(scope, mistake.expression))
        )

    @cached_property
    def mistakes(self) -> tuple[tuple[Mistake, Target], ...]:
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
