"""Twins: givens that differ as little as they can from one draw's, and might print the same."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from flint import fmpq

from quizgen.errors import QuizgenError
from quizgen.maths import Value
from quizgen.maths.arrays import each
from quizgen.maths.evaluation import Scope
from quizgen.maths.functions.rounding import to_places
from quizgen.maths.tree import Call, free_names, walk
from quizgen.spec import Problem
from quizgen.variant import Variant
from quizgen.variant.drawing import complete
from quizgen.variant.solution import Solution

_MOST_POSITIONS = 60
_LONGEST_REPLAY = 200
_NUDGE = 0.03
_ROUNDING = ("fixed", "significant", "round", "format", "int", "floor", "ceil")


def redrawn(variant: Variant, seed: int) -> Iterator[Solution]:
    """Draws that the spec allows, made from the same random numbers but for one or two."""
    problem, dice = variant.problem, random.Random(seed)
    tape = _tape_of(variant, seed)
    positions = dice.sample(range(len(tape)), min(len(tape), _MOST_POSITIONS))
    for position in positions:
        nudged = (tape[position] + dice.uniform(-_NUDGE, _NUDGE)) % 1
        for change in (
            {position: dice.random()},
            {position: (tape[position] + 0.5) % 1},
            {position: nudged},
            # Two changes can cancel, as when the sheet shows only a sum.
            {position: dice.random(), dice.choice(positions): dice.random()},
        ):
            numbers = chain(
                (change.get(at, number) for at, number in enumerate(tape)), iter(dice.random, None)
            )
            with suppress(QuizgenError):
                twin = Solution(problem, complete(problem, {}, numbers.__next__))
                if _is_allowed(twin):
                    yield twin


def _is_allowed(solution: Solution) -> bool:
    for requirement in solution.problem.requirements:
        solution.solve(requirement.needs)
        if not solution.holds(requirement.expression):
            return False
    return True


def _tape_of(variant: Variant, seed: int) -> list[float]:
    """The random numbers that made these givens; none if many draws were rejected first."""
    chance, tape = random.Random(str(seed)).random, list[float]()

    def recorded() -> float:
        tape.append(chance())
        return tape[-1]

    drawn = repr([variant.values[name] for name in variant.problem.givens])
    for _ in range(_LONGEST_REPLAY):
        tape.clear()
        if repr(list(complete(variant.problem, {}, recorded).values())) == drawn:
            return tape
    return []


def rounded(variant: Variant) -> Iterator[Solution]:
    """The same draw, with a given that the sheet rounds taken at its word."""
    for name in _rounded_givens(variant.problem):
        for places in range(7):
            yield from _with(variant, name, lambda entry: to_places(entry, places))  # noqa: B023


def _rounded_givens(problem: Problem) -> list[str]:
    outputs = [output for text in problem.question_texts for output in text.outputs]
    printed = frozenset().union(*(output.names for output in outputs))
    calls = [node for output in outputs for node in walk(output.tree) if isinstance(node, Call)]
    names = frozenset().union(*(free_names(call) for call in calls if call.function in _ROUNDING))
    # One that is worked out from printed givens can be worked out again by the student.
    return [n for n, given in problem.givens.items() if n in names and not given.names & printed]


def shifted(variant: Variant, name: str) -> Iterator[Solution]:
    """The same draw, with another value for a constant given."""
    yield from _with(variant, name, lambda entry: entry + 1)
    yield from _with(variant, name, lambda entry: entry * fmpq(1, 2))


def _with(variant: Variant, name: str, change: Callable[[Value], Value]) -> Iterator[Solution]:
    problem = variant.problem
    pinned: Scope = {n: variant.values[n] for n, given in problem.givens.items() if given.random}
    # A random given that is built from this one would have changed with it.
    if any(name in problem.givens[other].names for other in pinned):
        return
    with suppress(QuizgenError, TypeError):
        pinned[name] = each(change, variant.values[name])
        yield Solution(problem, complete(problem, pinned, None))
