"""Mistakes that any problem invites, which no author has to list."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from quizgen.marking.reading import Reading
from quizgen.maths import Value
from quizgen.maths.numbers import to_float
from quizgen.variant import Target


class Slip(NamedTuple):
    name: str
    feedback: str
    # The entries as they would be without the slip, or None if it can't have happened.
    undo: Callable[[Reading, Target], Sequence[Value] | None]


def _negated(reading: Reading, target: Target) -> list[Value]:
    return [-entry for entry in reading.entries]


def _as_percentages(reading: Reading, target: Target) -> list[float] | None:
    windows = target.windows
    if not windows or any(abs(window.middle) > 1 for window in windows):
        return None
    return [to_float(entry) / 100 for entry in reading.entries]


def _transposed(reading: Reading, target: Target) -> list[Value] | None:
    if len(target.shape) != 2 or reading.shape != target.shape[::-1]:
        return None
    width = reading.shape[1]
    return [entry for column in range(width) for entry in reading.entries[column::width]]


def _reordered(reading: Reading, target: Target) -> list[Value] | None:
    windows = target.windows
    if len(windows) < 2 or reading.shape != target.shape:
        return None
    places = sorted(range(len(windows)), key=lambda place: windows[place].middle)
    placed = dict(zip(places, sorted(reading.entries, key=to_float), strict=True))
    return [placed[place] for place in range(len(windows))]


TRANSPOSED = Slip("transposed", "The matrix is transposed. Swap its rows and columns.", _transposed)
SLIPS = (
    Slip(
        "flipped-sign",
        "The size is right, but the sign is flipped. Look for a dropped minus, or a subtraction "
        "the wrong way round.",
        _negated,
    ),
    Slip(
        "missing-percent-sign",
        "This looks like a percentage without its sign. Add %, or divide by 100.",
        _as_percentages,
    ),
    TRANSPOSED,
    Slip(
        "out-of-order",
        "The entries are right, but out of order. Keep the order of the question.",
        _reordered,
    ),
)


def explains(slip: Slip, reading: Reading, target: Target) -> bool:
    entries = slip.undo(reading, target)
    return entries is not None and target.accepts(entries)


def wrong_total(reading: Reading, target: Target) -> float | None:
    """The sum of the first row that should be probabilities, if rounding can't explain it."""
    windows = target.windows
    if not target.shape or len(windows) < 2 or (width := target.shape[-1]) < 2:
        return None
    for start in range(0, len(windows), width):
        row = windows[start : start + width]
        keys = [to_float(window.key) for window in row]
        if abs(sum(keys) - 1) > 1e-9 or not all(0 <= key < 1 for key in keys):
            return None
        total = sum(map(to_float, reading.entries[start : start + width]))
        if abs(total - 1) > sum(window.reach for window in row):
            return total
    return None
