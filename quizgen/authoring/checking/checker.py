"""Run every test on every draw of one problem."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from quizgen.authoring.checking.claims import ClaimTest
from quizgen.authoring.checking.examples import unmet_expectations
from quizgen.authoring.checking.mistakes import MistakeCensus
from quizgen.authoring.checking.report import Failure, Report
from quizgen.authoring.checking.typesetting import TextTest, typeset_solution
from quizgen.authoring.checking.visibility import VisibilityTest
from quizgen.errors import QuizgenError
from quizgen.marking import grade
from quizgen.spec import Example, Problem, load_problem
from quizgen.variant import Rejection, Variant, draw, unfairness

# Lines of working are quizgen's own, and keep their form from draw to draw.
_WHOLE_SOLUTIONS = 10

# Raises QuizgenError if the variant, drawn with this seed, is at fault.
Test = Callable[[Variant, int], None]


def check_file(draws: int, name: str | Path) -> Report:
    try:
        problem = load_problem(name)
    except QuizgenError as error:
        return Report(str(name), (Failure(str(error)),))
    return check_problem(problem, draws)


def check_problem(problem: Problem, draws: int) -> Report:
    """Seeds run from 1. A problem with no random givens has only one draw."""
    is_random = any(given.random for given in problem.givens.values())
    claims = [ClaimTest(claim) for claim in problem.verify]
    tests: list[Test] = [*claims, *map(TextTest, problem.texts), _solution_typesets]
    tests += [VisibilityTest(problem), census := MistakeCensus(problem)]
    # Unfair draws are redrawn, but nothing can redraw fixed givens.
    tests += [] if is_random else [_is_fair]
    keys: set[int] = set()
    tests.append(partial(_key_earns_full_marks, keys))

    rejections = Counter[Rejection]()
    failures, done = _run(problem, tests, draws if is_random else 1, rejections)
    if done == (draws if is_random else 1):
        failures += census.never_applied()
    for example in problem.examples:
        failures += _example_failures(problem, example)
    return Report(
        problem.id,
        _each_once(failures),
        done,
        len(keys),
        tuple((rejection.reason, count) for rejection, count in rejections.most_common()),
        sum(claim.proved is True for claim in claims),
        tuple(claim.doubt for claim in claims if claim.proved is False),
    )


def _run(
    problem: Problem, tests: list[Test], draws: int, rejections: Counter[Rejection]
) -> tuple[list[Failure], int]:
    """The failures, and how many draws were made. A test that has failed is not run again."""
    failures = []
    for seed in range(1, draws + 1):
        try:
            variant = draw(problem, seed, rejections=rejections)
        except QuizgenError as error:
            return [*failures, Failure(str(error), seed)], seed - 1
        for test in tuple(tests):
            try:
                test(variant, seed)
            except QuizgenError as error:
                failures.append(Failure(str(error), seed))
                tests.remove(test)
    return failures, draws


def _each_once(failures: list[Failure]) -> tuple[Failure, ...]:
    """Two tests can trip over one fault."""
    first: dict[str, Failure] = {}
    for failure in failures:
        first.setdefault(failure.message, failure)
    return tuple(first.values())


def _solution_typesets(variant: Variant, seed: int) -> None:
    if seed <= _WHOLE_SOLUTIONS:
        typeset_solution(variant)
    for step in variant.problem.steps:
        # A curve costs forty evaluations, and a point where it is undefined is only a gap.
        if step.chart and step.chart.kind == "bars":
            variant.plot(step.chart)


def _is_fair(variant: Variant, seed: int) -> None:
    if rejection := unfairness(variant):
        raise rejection.place.error(f"{rejection.reason}. {rejection.cure}.")


def _key_earns_full_marks(keys: set[int], variant: Variant, seed: int) -> None:
    printed = {name: key.text for name, key in variant.keys.items() if key.kind != "manual"}
    digest = hash(tuple(printed.values()))
    # Formulas are slow to mark, and the same key has the same values on every draw.
    if digest in keys and any(key.kind == "formula" for key in variant.keys.values()):
        return
    keys.add(digest)
    for name, mark in grade(variant, printed).items():
        if name in printed and mark.verdict != "correct":
            raise variant.keys[name].step.place.error(
                f"the printed key of `{name}`, {printed[name]}, is marked {mark.verdict}: "
                f"{mark.feedback}"
            )


def _example_failures(problem: Problem, example: Example) -> list[Failure]:
    try:
        variant = draw(problem, 1, example.given)
        failures = list(map(Failure, unmet_expectations(example, variant)))
        _key_earns_full_marks(set(), variant, 1)
    except QuizgenError as error:
        return [Failure(f"{example.place}: this example fails.\n{error}")]
    return failures
