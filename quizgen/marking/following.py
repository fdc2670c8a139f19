"""Follow-through: the ways that a student may have come to a step from their own answers."""

from itertools import chain, islice, product
from typing import NamedTuple, TypeAlias

from quizgen.marking.grids import is_gap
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

# What was typed; the target that it matched or came nearest to; and whether that target is a
# mistake or rests on a wrong answer. A bare tuple, since one is made for every answer.
Answered: TypeAlias = tuple[Reading, Target, bool]


class Version(NamedTuple):
    """A value of an earlier step that the student may have gone on with."""

    value: Value
    astray: bool


_KEY = Version(None, False)


class Paper:
    """One student's answers to one variant, as far as they are marked."""

    def __init__(self, variant: Variant, answered: dict[str, Answered | None]) -> None:
        self._variant, self._answered = variant, answered
        self._versions: dict[str, list[Version]] = {}

    def routes(self, key: Key) -> list[Route]:
        """Every route but the key's own, those through right answers first."""
        step = key.step
        if not step.expression or step.expression.uses_sympy:
            return []  # SymPy is never given a student's text.
        options = [self._versions_of(name) for name in step.inputs]
        routes = []
        for choice in _choices(options):
            pairs = zip(step.inputs, choice, strict=True)
            own = {name: version.value for name, version in pairs if version is not _KEY}
            scope = self._rework(step, own) if own else None
            if scope and (target := key.target_in(scope, step.expression)):
                scope[step.name] = target.value
                routes.append(Route(key, target, scope, any(each.astray for each in choice)))
        return sorted(routes, key=lambda route: route.astray)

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

    def _versions_of(self, name: str) -> list[Version]:
        if name not in self._versions:
            key, answer = self._variant.keys[name], self._answered.get(name)
            if answer is None:
                versions = [*self._unwritten(key, None), _KEY]
            elif answer[1] is key.target and fits(key.target, answer[0]):
                versions = [*_rounded(key, answer[0]), _KEY, *self._unwritten(key, answer[0])]
            else:
                versions = [*self._departed(key, answer), _KEY]
            self._versions[name] = versions
        return self._versions[name]

    def _departed(self, key: Key, answer: Answered) -> list[Version]:
        reading, near, _ = answer
        versions = _departing(key, *answer)
        # An answer that follows from the earlier ones may do so in more than one way.
        return (
            versions + self._unwritten(key, reading)
            if versions and fits(near, reading)
            else versions
        )

    def _unwritten(self, key: Key, reading: Reading | None) -> list[Version]:
        """What a calculator held, from the answers before this one, whatever was written down."""
        held: dict[bool, list[Version]] = {False: [], True: []}
        for route in self.routes(key):
            if reading is None or fits(route.target, reading):
                held[route.astray].append(Version(_held(key, route.target), route.astray))
        return held[True][:3] + held[False][:1]


def _choices(options: list[list[Version]]) -> list[tuple[Version, ...]]:
    """One version of each input. Students keep one habit, so like goes with like first."""
    sizes = [len(versions) for versions in options]
    alike = [
        tuple(min(place, size - 1) for size in sizes) for place in range(max(sizes, default=0))
    ]
    places = dict.fromkeys(chain(alike, islice(product(*map(range, sizes)), MAX_ROUTES)))
    return [tuple(map(list.__getitem__, options, choice)) for choice in places]


def _exact(reading: Reading) -> list[Value]:
    return [from_float(entry) if type(entry) is float else entry for entry in reading.entries]


def _is_rounded(key: Key) -> bool:
    return bool(key.target.windows) and key.kind != "set" and not key.step.whole


def _rounded(key: Key, reading: Reading) -> list[Version]:
    """A right answer as it was written, if that can differ from the key."""
    if not _is_rounded(key) or (typed := _exact(reading)) == flatten(key.value):
        return []
    return [Version(arrange(typed, reading.shape), False)]


def _departing(key: Key, reading: Reading, near: Target, astray: bool) -> list[Version]:
    """An answer outside the key's range: as written, and as a calculator still held it."""
    written = [entry for entry in reading.entries if not is_gap(entry)]
    if len(written) < len(reading.entries):
        # An empty box blocks nothing, like a blank answer.
        pairs = zip(reading.entries, near.windows, strict=True)
        reading = reading._replace(
            entries=[w.key if is_gap(entry) else entry for entry, w in pairs]
        )
    typed, shape = _exact(reading), reading.shape
    if key.kind == "choice":
        return [Version(key.value_at(typed[0]), True)]
    wrong = astray or not fits(near, reading)
    if wrong and all(map(_is_zero_or_one, _exact(reading._replace(entries=written)))):
        return []  # It would make the rest trivial.
    versions = [Version(arrange(typed, shape), wrong)]
    if not near.windows or key.kind == "set":
        return versions
    hits = near.hits(reading.entries)
    entries = list(zip(hits, typed, flatten(_held(key, near)), strict=True))
    held = [ball if hit else _unrounded(entry, key.step) for hit, entry, ball in entries]
    versions.append(Version(arrange(held, shape), wrong))
    if any(hits) and wrong and not astray:
        # A later step that uses only the right entries is not carried: it is right.
        sound = [entry if hit else ball for hit, entry, ball in entries]
        versions.append(Version(arrange(sound, shape), False))
    return versions


def _held(key: Key, target: Target) -> Value:
    if not _is_rounded(key):
        return target.value
    balls = arrange([window.ball for window in target.windows], target.shape)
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
    return entry + half_unit(max(places, step.precision.places(entry)))
