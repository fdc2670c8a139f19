"""Follow-through: the ways that a student may have come to a step from their own answers."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from flint import arb

from quizgen.marking.reading import Reading
from quizgen.marking.route import Route
from quizgen.marking.suspects import fits
from quizgen.maths import MathsError, Value
from quizgen.maths.arrays import arrange, flatten
from quizgen.maths.evaluation import Scope, settle
from quizgen.maths.growth import bounded
from quizgen.maths.numbers import NUMBER_TYPES, from_float
from quizgen.maths.numerals import decimal_places
from quizgen.spec import Step
from quizgen.variant import Key, Target, Variant
from quizgen.variant.rounding import half_unit, roughened

MAX_ROUTES = 16
MAX_VERSIONS = 4


# What was typed; the target that it matched or came nearest to; and whether that target is a
# mistake or rests on a wrong answer. A bare tuple, since one is made for every answer.
Answered: TypeAlias = tuple[Reading, Target, bool]


class Version(NamedTuple):
    """A value that the student may have gone on with. None stands for the key's."""

    value: Value
    astray: bool


_KEY = Version(None, False)


class Paper:
    """One student's answers to one variant, as far as they are marked."""

    def __init__(self, variant: Variant, answered: dict[str, Answered | None]) -> None:
        self._variant, self._answered = variant, answered

    def routes(self, key: Key) -> Iterator[Route]:
        """Every route but the key's own, those through right answers first."""
        step = key.step
        if not step.expression or step.expression.uses_sympy:
            return  # SymPy is never given a student's text.
        options = [self._versions(self._variant.keys[name]) for name in step.inputs]
        choices = islice(product(*options), MAX_ROUTES)
        for choice in sorted(choices, key=lambda versions: any(v.astray for v in versions)):
            own = {
                name: v.value for name, v in zip(step.inputs, choice, strict=True) if v is not _KEY
            }
            scope = self._rework(step, own) if own else None
            if scope and (target := key.target_in(scope, step.expression)):
                scope[step.name] = self._held(key, target)
                yield Route(key, target, scope, any(version.astray for version in choice))

    def _rework(self, step: Step, own: Scope) -> Scope | None:
        """The steps between the student's own answers and this one, worked again."""
        scope = self._variant.solution.working(step.precision).kept | own
        changed = set(own)
        for name in step.needs:
            between = self._variant.problem.steps_by_name[name]
            expression = between.expression
            if expression and not between.ask and not changed.isdisjoint(expression.names):
                if expression.uses_sympy:
                    return None
                try:
                    scope[name] = roughened(bounded(expression.run(scope)), step.precision.finer())
                except MathsError:
                    return None
                changed.add(name)
        return scope

    def _versions(self, key: Key) -> list[Version]:
        if (answer := self._answered.get(key.step.name)) is None:
            # Not written down, but perhaps worked out from the answers before it.
            routes = [Version(self._held(key, r.target), r.astray) for r in self.routes(key)]
            return [_KEY, *routes[-(MAX_VERSIONS - 1) :]]
        reading, near, astray = answer
        typed = [from_float(entry) if type(entry) is float else entry for entry in reading.entries]
        if near is key.target and fits(near, reading):
            rounded = key.target.windows and key.kind != "set" and not key.step.whole
            return [_KEY, Version(arrange(typed, reading.shape), False)] if rounded else [_KEY]
        if key.kind == "choice":
            chosen = key.options[typed[0]]
            value = (
                chosen.slots[0] if len(chosen.skeleton) == len(chosen.slots) == 1 else chosen.plain
            )
            by_number = key.value == key.position + 1 and key.options[key.position].plain != str(
                key.value
            )
            return [_KEY, Version(typed[0] + 1 if by_number else value, True)]
        wrong = astray or not fits(near, reading)
        if wrong and all(_is_zero_or_one(entry) for entry in typed):
            return [_KEY]  # It would make the rest trivial.
        if not near.windows or key.kind == "set":
            return [_KEY, Version(arrange(typed, reading.shape), wrong)]
        return self._numeric_versions(key, answer, typed, wrong)

    def _numeric_versions(
        self, key: Key, answer: Answered, typed: list[Value], wrong: bool
    ) -> list[Version]:
        """As written, and as a calculator still held it. First, with only its right entries."""
        reading, near, astray = answer
        hits = near.hits(reading.entries)
        kept = flatten(self._held(key, near))
        held = [
            ball if hit else _unrounded(entry, key.step)
            for ball, hit, entry in zip(kept, hits, typed, strict=True)
        ]
        versions = [(typed, wrong), (held, wrong)]
        if any(hits) and not all(hits) and not astray:
            sound = [own if hit else ball for own, hit, ball in zip(typed, hits, kept, strict=True)]
            versions.insert(0, (sound, False))
        return [
            *(Version(arrange(entries, reading.shape), flag) for entries, flag in versions),
            _KEY,
        ]

    @staticmethod
    def _held(key: Key, target: Target) -> Value:
        if not (windows := target.windows) or key.kind == "set":
            return target.value
        balls = arrange([window.ball for window in windows], target.shape)
        return roughened(balls, key.step.precision.finer())


def _is_zero_or_one(entry: Value) -> bool:
    try:
        value = settle(entry)
    except MathsError:
        return False
    return isinstance(value, NUMBER_TYPES) and value in (0, 1)


def _unrounded(entry: Value, step: Step) -> Value:
    """All that would be written as this entry."""
    if step.whole or (places := decimal_places(entry)) is None:
        return entry
    return arb(entry) + half_unit(max(places, step.precision.places(entry)))
