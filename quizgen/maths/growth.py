"""Stop a value from doubling in size each time that it is used."""

from itertools import islice

from flint import arb, fmpq

from quizgen.maths.arrays import check_text, each
from quizgen.maths.numbers import MAX_EXACT_BITS, TooLargeError, Value
from quizgen.maths.tree import Node, walk

MAX_FORMULA_NODES = 3000


def bounded(value: Value) -> Value:
    """The value, with any overlong exact number as a ball. Other overgrown values are refused."""
    if isinstance(value, arb):
        return value
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MAX_EXACT_BITS else arb(value)
    if isinstance(value, int):
        return value if value.bit_length() <= MAX_EXACT_BITS else arb(value)
    if type(value) is list:
        return each(bounded, value)
    if isinstance(value, str):
        check_text(len(value))
    elif isinstance(value, Node) and any(islice(walk(value), MAX_FORMULA_NODES, None)):
        raise TooLargeError(f"a formula may have at most {MAX_FORMULA_NODES:,} terms")
    return value
