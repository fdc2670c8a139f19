"""Compare formulas by their values at fixed points across their symbols' domains."""

import math
import random
from collections.abc import Callable, Mapping
from functools import lru_cache

from flint import arb

from quizgen.maths.evaluation import Compiled, Scope, compile_tree
from quizgen.maths.numbers import Infinity, MathsError, PoleError, TooLargeError, Value
from quizgen.maths.tree import Domain, Symbol, as_node, symbols_in

POINTS = 20
FEWEST_POINTS = 6
_CANDIDATES = 600
# Each size is used with both signs. Small points expose an added constant; large ones, a far kink.
_SIZES = (2, 1, 5, 0.3, 3, 15, 0.02, 80, 1.5, 2000)
_TIGHT = arb(2) ** -80


class UndecidedError(MathsError):
    """A formula's values are too extreme to compare at enough points."""


def _coordinate(domain: Domain, size: float, sign: int, turn: int) -> Value:
    low, high = domain.low, domain.high
    if domain.whole:
        size = math.ceil(size) + turn % 4
    if low is not None and high is not None:
        return arb((low + high + sign * (high - low) * size / (1 + size)) / 2)
    if low is None and high is None:
        place = sign * size
    else:
        reach = size if sign > 0 or domain.whole else 1 / size
        place = low + reach if low is not None else (high or 0) - reach
    return int(place) if domain.whole else arb(place)


@lru_cache(maxsize=64)
def _candidates(symbols: tuple[Symbol, ...]) -> list[Scope]:
    jitter = random.Random(0).random
    return [
        {
            symbol.name: _coordinate(
                symbol.domain,
                _SIZES[turn // 2 % len(_SIZES)] * (0.3 + 0.7 * jitter()),
                # Rows of a Hadamard matrix, so that any two symbols meet every pair of signs.
                -1 if (turn & position).bit_count() % 2 else 1,
                int(4 * jitter()),
            )
            for position, symbol in enumerate(symbols, 1)
        }
        for turn in range(_CANDIDATES)
    ]


def is_tight(ball: arb) -> bool:
    radius = ball.rad()
    return bool(radius < _TIGHT or radius < _TIGHT * abs(ball))


class Samples:
    """A formula's values at the first points where it is defined."""

    def __init__(self, formula: Value, symbols: Mapping[str, Symbol]) -> None:
        run = compile_tree(as_node(formula))
        self.points: list[tuple[Scope, arb]] = []
        for point in _candidates(tuple(symbols.values())):
            try:
                value = run(point)
            except MathsError:
                continue
            if not isinstance(value, Infinity) and is_tight(ball := arb(value)):
                self.points.append((point, ball))
                if len(self.points) == POINTS:
                    return
        if len(self.points) < FEWEST_POINTS:
            raise MathsError(
                "the formula is defined at too few points to compare answers with it. Under "
                "`symbols`, give each symbol a range on which it is defined, such as [0, 1]"
            )

    def agree(self, other: Compiled, is_sharp: Callable[[arb], bool] = is_tight) -> bool:
        """Whether the other formula has the same value at every point."""
        decided = 0
        for point, expected in self.points:
            try:
                value = other(point)
            except (PoleError, TooLargeError):
                continue  # A removable gap such as n/n at 0, or an overflow, says nothing.
            except MathsError:
                return False
            if isinstance(value, Infinity) or not expected.overlaps(ball := arb(value)):
                return False
            decided += is_sharp(ball)
        if decided < FEWEST_POINTS:
            raise UndecidedError("its values are undefined or too extreme to compare")
        return True


def same_formula(a: Value, b: Value) -> bool:
    symbols = dict(sorted(symbols_in([a, b]).items()))
    return Samples(a, symbols).agree(compile_tree(as_node(b)))
