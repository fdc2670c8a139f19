"""Catch a given that the answer needs and the question doesn't show.

The evidence is two variants whose questions read the same, and whose answers differ.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from flint import fmpq

from quizgen.authoring.checking import twins
from quizgen.errors import QuizgenError
from quizgen.marking import grade
from quizgen.maths import Value, as_text, from_decimal
from quizgen.maths.arrays import flatten
from quizgen.maths.evaluation import Scope
from quizgen.spec import Expression, Problem, SpecError
from quizgen.variant import Variant
from quizgen.variant.solution import Solution

_FIRST_DRAWS = 4
_MOST_WORDINGS = 16
_MOST_REMEMBERED = 2000
_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class VisibilityTest:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._texts = [text for text in problem.question_texts if text.expressions]
        self._choices = [s.choices for s in problem.parts if isinstance(s.choices, Expression)]
        expressions = [each for text in self._texts for each in text.expressions] + self._choices
        used = frozenset().union(*(each.names for each in expressions))
        shown = [step for step in problem.steps if step.name in used]
        needed = {name for step in shown for name in (*step.needs, step.name)}
        self._steps = [step.name for step in problem.steps if step.name in needed]
        self._wordings: set[tuple[str, ...]] = set()
        self._earlier: dict[int, Scope] = {}

    def __call__(self, variant: Variant, seed: int) -> None:
        filled = [variant.fill(text) for text in self._texts]
        question = self._question(variant.solution)
        wording = tuple(each.skeleton for each in filled)
        candidates = self._same_as_earlier(variant, question)
        # A condition may hide a given on a few draws only, and those have their own wording.
        is_new = wording not in self._wordings and len(self._wordings) < _MOST_WORDINGS
        if seed <= _FIRST_DRAWS or is_new:
            self._wordings.add(wording)
            candidates = chain(twins.of(variant, seed, self._unstated(variant)), candidates)
        for twin in candidates:
            if fault := self._fault(variant, question, twin):
                raise fault

    def _question(self, solution: Solution) -> tuple[str, ...]:
        """All that varies in what the student reads."""
        solution.solve(self._steps)
        choices = [solution.filled(solution.value_of(each)) for each in self._choices]
        return tuple(each.plain for each in (*map(solution.fill, self._texts), *choices))

    def _same_as_earlier(self, variant: Variant, question: tuple[str, ...]) -> Iterator[Solution]:
        if (givens := self._earlier.get(hash(question))) is not None:
            yield Solution(self._problem, givens)
        elif len(self._earlier) < _MOST_REMEMBERED:
            self._earlier[hash(question)] = {n: variant.values[n] for n in self._problem.givens}

    def _unstated(self, variant: Variant) -> Iterator[str]:
        """The constants that are not simply typed into the question."""
        question = " ".join(variant.fill(text).plain for text in self._problem.question_texts)
        numbers = list(map(from_decimal, _NUMBER.findall(question)))
        numbers += [n for n, word in enumerate(_WORDS) if re.search(rf"(?i)\b{word}\b", question)]
        for name, given in self._problem.givens.items():
            if not given.random and not given.names:
                entries = flatten(variant.values[name])
                if not all(_is_stated(entry, numbers) for entry in entries):
                    yield name

    def _fault(
        self, variant: Variant, question: tuple[str, ...], solution: Solution
    ) -> SpecError | None:
        ours, theirs = variant.values, solution.values
        differing = [n for n in self._problem.givens if repr(ours[n]) != repr(theirs[n])]
        # A twin on which the spec fails proves nothing.
        with suppress(QuizgenError):
            if differing and self._question(solution) == question:
                twin = Variant(solution)
                printed = {name: key.text for name, key in twin.keys.items()}
                for part, mark in grade(variant, printed).items():
                    if mark.verdict not in ("correct", "blank"):
                        return _hidden(
                            _to_blame(differing, part, self._problem), part, variant, twin
                        )
        return None


def _is_stated(entry: Value, numbers: list[Value]) -> bool:
    if type(entry) not in (int, fmpq):
        return True
    return any(number == abs(entry) or number == abs(entry) * 100 for number in numbers)


def _to_blame(differing: list[str], part: str, problem: Problem) -> str:
    """The first given that the part uses; or else the first, which the rest come from."""
    steps = [problem.steps_by_name[name] for name in (*problem.steps_by_name[part].needs, part)]
    used = frozenset().union(*(step.expression.names for step in steps if step.expression))
    return next((name for name in differing if name in used), differing[0])


def _hidden(name: str, part: str, variant: Variant, twin: Variant) -> SpecError:
    problem = variant.problem
    precision = problem.working_precision.finer(4)
    ours, theirs = (as_text(each.values[name], precision)[:80] for each in (variant, twin))
    given = problem.givens[name]
    known = "" if given.random or given.names else " If students know it, move it to `data`."
    return given.place.error(
        f"`{part}` needs `{name}`, which the question doesn't show in full. It reads the same for "
        f"{name} = {ours} and {name} = {theirs}, but the answers are {variant.keys[part].text} and "
        f"{twin.keys[part].text}. Put {{{{ {name} }}}} in the statement, unrounded.{known}"
    )
