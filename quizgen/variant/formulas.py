"""What is accepted for one formula."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from flint import arb, fmpq

from quizgen.maths import Value
from quizgen.maths.evaluation import compile_tree
from quizgen.maths.numbers import magnitude, power_of_ten
from quizgen.maths.sampling import Samples, UndecidedError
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


class Curve:
    """Accepts any formula that has the same values, with decimals in it rounded as asked."""

    def __init__(self, key: Value, step: Step, symbols: Mapping[str, Symbol]) -> None:
        self.key, self._step, self._symbols = key, step, symbols

    @cached_property
    def samples(self) -> Samples:
        if has_rounded_constants(self.key):
            return Samples(self.key, self._symbols)  # A ball has no hash.
        return _shared_samples(self.key, tuple(self._symbols.values()))

    def check(self) -> Samples:
        """Raises MathsError if the key is defined at too few points."""
        return self.samples

    def holds(self, entry: Value) -> bool:
        """Raises UndecidedError if the entry's values are too extreme to compare."""
        formula = as_node(entry)
        if self.samples.agree(compile_tree(formula)):
            return True
        if not any(map(_is_decimal, walk(formula))):
            return False
        try:
            # A ball so wide that it would hold anything is no evidence.
            return self.samples.agree(
                compile_tree(self._loosened(formula)), lambda ball: ball.rad() * 4 < abs(ball.mid())
            )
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
        return slack * _SHORT_OF_A_UNIT + abs(decimal) * _PRINTED

    def meets(self, other: "Curve") -> bool:
        try:
            return self.holds(other.key)
        except UndecidedError:
            return False
