"""Judge an answer that has missed its key."""

import math
from collections.abc import Sequence

from quizgen.marking import advice
from quizgen.marking.following import Answered
from quizgen.marking.mark import Mark, unreadable
from quizgen.marking.reading import Reading
from quizgen.marking.route import Route
from quizgen.marking.suspects import Suspect, fits
from quizgen.maths.numbers import to_float
from quizgen.variant import Key
from quizgen.variant.windows import Window

COARSE_CREDIT = 0.5

_Judged = tuple[Mark, Answered | None]
_Scores = tuple[float, ...]


def judge(key: Key, reading: Reading, routes: Sequence[Route], hits: list[bool]) -> _Judged:
    """The mark, and what later steps may go on from. The first route and `hits` are the key's."""
    best = routes[0]
    if key.kind == "set":
        hits = _members(best, reading)
    for route in routes[1:]:
        if all(more := _hits(key, route, reading)):
            return _followed(route, reading), (reading, route.target, route.astray)
        if route.credit * sum(more) > best.credit * sum(hits):
            best, hits = route, more
    if reading.others and (doubt := _ambiguous(reading, routes)):
        return doubt, None

    if found := _suspects(key, reading, routes):
        return _named(key, reading, found, best.credit * sum(hits) / len(hits))
    if _is_misshapen(key, reading):
        return unreadable(advice.on_shape(reading.shape, key.shape), reading.read_as), None
    return _by_entry(key, reading, routes, best, hits)


def _is_misshapen(key: Key, reading: Reading) -> bool:
    return reading.shape != key.shape and key.kind != "set"


def _suspects(key: Key, reading: Reading, routes: Sequence[Route]) -> list[tuple[Route, Suspect]]:
    """All that would explain the answer. A formula has no total, so nothing is ruled out by it."""
    total = math.nan if key.kind == "formula" else sum(map(to_float, reading.entries))
    return [
        (route, suspect)
        for route in routes
        for suspect in route.suspects
        if not (total < suspect.low or total > suspect.high) and suspect.explains(reading)
    ]


def _members(route: Route, reading: Reading) -> list[bool]:
    # A stray member costs as much as a missing one, so that listing everything doesn't pay.
    found = [any(map(cell.holds, reading.entries)) for cell in route.target.cells]
    return found + [False] * max(len(reading.entries) - sum(found), 0)


def _hits(key: Key, route: Route, reading: Reading) -> list[bool]:
    if key.kind == "set":
        return _members(route, reading)
    return route.target.hits(reading.entries) if reading.shape == route.target.shape else [False]


def _followed(route: Route, reading: Reading) -> Mark:
    if not route.astray:
        return Mark("correct", 1.0, None, reading.read_as, "Right, from your own rounded answers.")
    feedback = "The method is right: this follows from your earlier answer, which was wrong."
    return Mark("carried", route.credit, None, reading.read_as, feedback)


def _ambiguous(reading: Reading, routes: Sequence[Route]) -> Mark | None:
    for other in reading.others:
        if any(fits(route.target, other) for route in routes):
            reason = f"This can be read as {reading.read_as} or as {other.read_as}."
            return unreadable(f"{reason} Add brackets or * to say which.", reading.read_as)
    return None


def _named(key: Key, reading: Reading, found: list[tuple[Route, Suspect]], share: float) -> _Judged:
    """The author's mistakes come before slips, and all that coincide are named."""
    route, first = min(found, key=lambda pair: pair[1].mistake is None)
    named = [each for where, each in found if where is route and each.mistake] or [first]
    names = ", ".join([suspect.name for suspect in named])
    feedback = " Or: ".join([suspect.feedback(key) for suspect in named])
    answered = (reading, first.target, route.astray or first.mistake is not None)
    misshapen = _is_misshapen(key, reading)
    if misshapen and first.mistake is None:
        reason = f"{advice.on_shape(reading.shape, key.shape)} {feedback}"
        return unreadable(reason, reading.read_as, names), None
    credit = max([share] + [each.mistake.credit * route.credit for each in named if each.mistake])
    mark = Mark("partial" if credit else "incorrect", credit, names, reading.read_as, feedback)
    return mark, None if misshapen else answered


def _is_coarse(route: Route, reading: Reading, at: int) -> bool:
    if not route.coarse[at].holds(reading.entries[at]):
        return False
    digits = reading.numerals[at].lower().partition("e")[0].lstrip("+-0.,")
    return sum(map(str.isdigit, digits)) >= 2


def _scores(reading: Reading, routes: Sequence[Route], hits: list[bool]) -> tuple[Route, _Scores]:
    """Each entry's credit, on the first of these routes where a missed entry is only coarse."""
    for route in routes:
        if not route.coarse:
            continue
        scores = tuple(
            1.0 if hit else COARSE_CREDIT * _is_coarse(route, reading, at)
            for at, hit in enumerate(hits)
        )
        if COARSE_CREDIT in scores:
            return route, scores
    return routes[0], tuple(hits)


def _by_entry(
    key: Key, reading: Reading, routes: Sequence[Route], best: Route, hits: list[bool]
) -> _Judged:
    # With no entry right on any route, there is no telling yet which one the student took.
    best, scores = _scores(reading, [best] if True in hits else routes, hits)
    credit = best.credit * sum(scores) / len(scores)
    mistake, feedback = _diagnosis(key, reading, routes[0], scores)
    mark = Mark("partial" if credit else "incorrect", credit, mistake, reading.read_as, feedback)
    return mark, (reading, best.target, best.astray)


def _diagnosis(key: Key, reading: Reading, own: Route, scores: _Scores) -> tuple[str | None, str]:
    """The slip's name, if it has one, and the feedback. `own` is the key's route."""
    if all(scores):
        return None, f"Close, but one digit too coarse. {key.instruction}"
    if not key.shape:
        return None, advice.NO_CLUE
    if key.kind == "set":
        return None, advice.on_members(scores)
    feedback = advice.on_entries(key.shape, scores)
    if (total := _sum_off_one(own, reading)) is None:
        return None, feedback
    return "does-not-sum-to-1", f"Probabilities sum to 1, and these sum to {total:.4g}. {feedback}"


def _sum_off_one(route: Route, reading: Reading) -> float | None:
    """The sum of the first row of probabilities that is further from 1 than rounding explains."""
    if (leeway := route.leeway) is None:
        return None
    entries, width = list(map(to_float, reading.entries)), reading.shape[-1]
    if route.coarse and all(map(Window.holds, route.coarse, entries)):
        return None
    totals = (sum(entries[at : at + width]) for at in range(0, len(entries), width))
    return next((total for total in totals if abs(total - 1) > leeway), None)
