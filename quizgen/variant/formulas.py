"""What is accepted for one formula."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache

from flint import arb, fmpq

from quizgen.maths import MathsError, Value
from quizgen.maths.evaluation import compile_tree
from quizgen.maths.numbers import magnitude, power_of_ten
from quizgen.maths.sampling import FEWEST_POINTS, Samples, UndecidedError
from quizgen.maths.tree import Call, Const, Node, Symbol, as_node, walk
from quizgen.spec import Step
from quizgen.variant.windows import slack_of

# A shade under one unit, so that 0.666 passes for 2/3 and an added 0.001 never passes for 0.
_SHORT_OF_A_UNIT = fmpq(999, 1000)
# A key's irrational constants are printed to seven digits.
_PRINTED = fmpq(1, 2_000_000)


def _is_decimal(node: Node) -> bool:
    return isinstance(node, Const) and isinstance(node.value, fmpq)


def has_rounded_constants(formula: Value) -> bool:
    return any(isinstance(n, Const) and isinstance(n.value, arb) for n in walk(as_node(formula)))


@lru_cache(maxsize=1024)
def _shared_samples(formula: Value, symbols: tuple[Symbol, ...]) -> Samples:
    """Many students get the same formula."""
    return Samples(formula, {symbol.name: symbol for symbol in symbols})


def _is_sharp(ball: arb) -> bool:
    """A ball so wide that it would hold anything is no evidence."""
    return bool(ball.rad() * 4 < abs(ball.mid()))


class Curve:
    """Accepts any formula that has the same values, with decimals in it rounded as asked.

    `rough` is the same formula, with constants that hold every honest rounding of earlier steps.
    """

    def __init__(self, key: Value, rough: Value, step: Step, symbols: Mapping[str, Symbol]) -> None:
        self.key, self._step, self._symbols = key, step, symbols
        self._rough = key if step.tolerance else rough

    @cached_property
    def samples(self) -> Samples:
        if has_rounded_constants(self.key):
            return Samples(self.key, self._symbols)  # A ball has no hash.
        return _shared_samples(self.key, tuple(self._symbols.values()))

    @cached_property
    def _rough_samples(self) -> Samples:
        if self._rough is self.key or not has_rounded_constants(self._rough):
            return self.samples
        run, rough = compile_tree(as_node(self._rough)), copy(self.samples)
        rough.points = []
        for point, exact in self.samples.points:
            with suppress(MathsError):
                if _is_sharp(ball := arb(run(point))):
                    rough.points.append((point, ball.union(exact)))
        return rough if len(rough.points) >= FEWEST_POINTS else self.samples

    def check(self) -> Samples:
        """Raises MathsError if the key is defined at too few points."""
        return self.samples

    @cached_property
    def _is_defined(self) -> bool:
        """One that is worked from a student's answers, or from a mistake, need not be."""
        try:
            return bool(self.samples)
        except MathsError:
            return False

    def holds(self, entry: Value) -> bool:
        """Raises UndecidedError if the entry's values are too extreme to compare."""
        formula = as_node(entry)
        if not self._is_defined:
            return False
        if self.samples.agree(compile_tree(formula)):
            return True
        if self._rough_samples is self.samples and not any(map(_is_decimal, walk(formula))):
            return False
        try:
            return self._rough_samples.agree(compile_tree(self._loosened(formula)), _is_sharp)
        except UndecidedError:
            return False

    def _loosened(self, node: Node) -> Node:
        if isinstance(node, Call):
            return Call(node.function, tuple(map(self._loosened, node.args)))
        if isinstance(node, Const) and _is_decimal(node):
            return Const(node.value + arb(0, self._slack(node.value)))
        return node

    def _slack(self, decimal: fmpq) -> Value:
        step = self._step
        slack = slack_of(step, decimal, step.precision)
        if slack > abs(decimal):  # Below the asked decimals, two digits of its own must be right.
            slack = power_of_ten(magnitude(decimal) - 1) * (decimal != 0)
        return max(slack * _SHORT_OF_A_UNIT, abs(decimal) * _PRINTED)

    def meets(self, other: "Curve") -> bool:
        try:
            return self.holds(other.key)
        except UndecidedError:
            return False
