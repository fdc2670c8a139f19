"""A key as boxes and options that an LMS can mark, or the reason why it can't."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal

from quizgen.exchange.banks.model import Band, Entry, Option, Task
from quizgen.marking.route import Route
from quizgen.maths.arrays import arrange
from quizgen.render.passage import Line, Writable
from quizgen.render.question import Part, prose_of
from quizgen.spec import Mistake
from quizgen.variant import Key, Target, Variant
from quizgen.variant.writing import written

_FLOAT_DIGITS = 15
_UNMARKABLE = {
    "formula": "it is a formula, and the LMS can't tell when two formulas are equal",
    "manual": "it is marked by hand",
    "set": "it is a set: a box for each member would fix their order and give away their number",
}


def obstacle(key: Key) -> str | None:
    """Why an LMS can't mark this part rightly, if it can't."""
    if key.kind in _UNMARKABLE:
        return _UNMARKABLE[key.kind]
    if not key.step.points:
        return "it carries no points"
    if not _is_finite(key.target):
        return "its answer can be infinite or vast, and the LMS takes only ordinary numbers"
    for window, numeral in zip(key.target.windows, _numerals(key), strict=True):
        if window.key != 0 and abs(window.middle) < 1e-300:
            return "its answer can be too close to 0 for the LMS's numbers"
        if not isinstance(numeral, str) or "/" in numeral or _is_long(Decimal(numeral)):
            return "it asks for an exact value that no short decimal gives; allow a `tolerance`"
    return None


def is_clear_cut(key: Key, routes: Sequence[Route]) -> bool:
    """Whether accepting all these routes would still accept one option, and no named mistake."""
    if not key.target.windows:
        return all(route.target.cells == key.target.cells for route in routes)
    bands = _hulls([route.target for route in routes])
    return not any(
        all(
            band.low <= round(Decimal(w.middle), key.step.precision.places(w.key)) <= band.high
            for band, w in zip(bands, target.windows, strict=True)
        )
        for _, target in key.mistakes
        if target.shape == key.shape and _is_finite(target)
    )


def task_of(variant: Variant, part: Part, routes: Sequence[Route], decimals: int | None) -> Task:
    """`decimals` is the finest place that the LMS tells apart."""
    key = variant.keys[part.name]
    if not key.target.windows:
        return Task(part, options=_options(variant, key, part))
    columns = [_hulls([route.target for route in routes])]
    for mistake, targets in _mistakes(key, routes):
        feedback = prose_of(variant, mistake.feedback)
        columns.append([Band(b.low, b.high, mistake.credit, feedback) for b in _hulls(targets)])
    entries = [
        _fitted(_entry(Decimal(numeral), *bands), key, decimals)
        for numeral, *bands in zip(_numerals(key), *columns, strict=True)
    ]
    rows = arrange(entries, key.shape) if key.kind == "matrix" else [entries]
    return Task(part, tuple(map(tuple, rows)))


def _numerals(key: Key) -> list[str]:
    return written(key.step, key.target.windows, key.solution)


def _is_long(number: Decimal) -> bool:
    return len(number.normalize().as_tuple().digits) > _FLOAT_DIGITS


def _is_finite(target: Target) -> bool:
    return all(math.isfinite(abs(window.middle) + window.reach) for window in target.windows)


def _mistakes(key: Key, routes: Sequence[Route]) -> list[tuple[Mistake, list[Target]]]:
    """The first match counts, so the most credit comes first."""
    targets = defaultdict(list)
    for route in routes:
        for suspect in route.suspects:
            mistake, target = suspect.mistake, suspect.target
            if mistake and target.shape == key.shape and _is_finite(target):
                targets[mistake.name].append(target)
    found = [(m, targets[m.name]) for m in key.step.mistakes if m.name in targets]
    return sorted(found, key=lambda pair: -pair[0].credit)


def _hulls(targets: Sequence[Target]) -> list[Band]:
    """For each entry, the narrowest band of tidy numbers that holds its range in every target."""
    bands = []
    for windows in zip(*(t.windows for t in targets if _is_finite(t)), strict=True):
        low = Decimal(repr(min(windows, key=lambda w: w.middle - w.reach).bounds[0]))
        high = Decimal(repr(max(windows, key=lambda w: w.middle + w.reach).bounds[1]))
        if low < high:
            place = Decimal(1).scaleb((high - low).adjusted() - 2)
            low, high = low.quantize(place, ROUND_FLOOR), high.quantize(place, ROUND_CEILING)
        bands.append(Band(low, high))
    return bands


def _entry(key: Decimal, right: Band, *mistakes: Band) -> Entry:
    """A mistake that leaves this entry right has no place in its box."""
    wrong = tuple(band for band in mistakes if not right.low <= band.middle <= right.high)
    return Entry(key, right, wrong)


def _fitted(entry: Entry, key: Key, decimals: int | None) -> Entry:
    """Rescaled if the LMS can't see its last place, and widened for the LMS's own rounding."""
    if decimals is None:
        return entry
    margin = entry.right.margin
    places = max(-int(entry.key.as_tuple().exponent), -margin.adjusted() if margin else 0)
    power = min(decimals - places, 0)
    if power and key.step.precision.significant:
        power = min(power, entry.key.adjusted())

    def scaled(band: Band) -> Band:
        low, high = band.low.scaleb(-power), band.high.scaleb(-power)
        seen = [
            end.scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals)
            for end in (low, high)
        ]
        return replace(band, low=min(low, seen[0]), high=max(high, seen[1]))

    mistakes = tuple(map(scaled, entry.mistakes))
    return Entry(entry.key.scaleb(-power), scaled(entry.right), mistakes, power)


def _options(variant: Variant, key: Key, part: Part) -> tuple[Option, ...]:
    texts: dict[int, Writable] = dict(enumerate(part.options))
    options = []
    for value, text in (texts or {True: Line(("Yes",)), False: Line(("No",))}).items():
        named = [mistake for mistake, target in key.mistakes if target.accepts([value])]
        if key.target.accepts([value]):
            options.append(Option(text, 1, None, right=True))
        elif mistake := max(named, key=lambda mistake: mistake.credit, default=None):
            options.append(Option(text, mistake.credit, prose_of(variant, mistake.feedback)))
        else:
            options.append(Option(text, 0, None))
    return tuple(options)
