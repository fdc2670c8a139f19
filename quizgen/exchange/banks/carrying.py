"""What the marker accepts from students who go on from their own rounded answers.

An LMS marks each box alone, so it must be told beforehand of every value that is right in this way.
"""

from collections.abc import Callable
from functools import partial
from itertools import product

from flint import fmpq

from quizgen.marking.following import Answered, Paper
from quizgen.marking.reading import Reading
from quizgen.marking.route import Route
from quizgen.maths import Infinity, Value
from quizgen.maths.numbers import floor, nearest_whole, power_of_ten
from quizgen.variant import Key, Variant

_Rounding = Callable[[Value], int]


def _cut_off(number: Value) -> int:
    return floor(number) if number >= 0 else -floor(-number)


def right_routes(variant: Variant) -> dict[str, list[Route]]:
    """For each part, the key's own route and then those through right answers."""
    found = {name: [Route(key, key.target)] for name, key in variant.keys.items()}
    for rounding, carries_on in product((nearest_whole, _cut_off), (False, True)):
        answered: dict[str, Answered | None] = {}
        paper = Paper(variant, answered)
        for name, key in variant.keys.items():
            routes = [r for r in paper.routes(key) if not r.astray and r.target.shape == key.shape]
            found[name] += routes
            # The one that strays furthest is what makes the later ranges widest.
            furthest = max(routes, key=partial(_distance, key), default=None)
            route = furthest if carries_on and furthest else found[name][0]
            answered[name] = _written_down(key, route, rounding)
    return found


def _distance(key: Key, route: Route) -> float:
    pairs = zip(route.target.windows, key.target.windows, strict=True)
    return sum(abs(ours.middle - exact.middle) for ours, exact in pairs)


def _written_down(key: Key, route: Route, rounding: _Rounding) -> Answered | None:
    """The answer in the digits that were asked for, if that is a right answer."""
    values = [window.key for window in route.target.windows]
    if not values or key.step.whole or any(isinstance(value, Infinity) for value in values):
        return None
    units = [power_of_ten(-key.step.precision.places(value)) for value in values]
    entries = [fmpq(rounding(v / unit)) * unit for v, unit in zip(values, units, strict=True)]
    if not route.target.accepts(entries):
        return None
    return Reading(entries, key.shape, "", ()), route.target, False
