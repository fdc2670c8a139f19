"""How each kind of answer is read."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from quizgen.marking.choices import read_choice, read_yes_no
from quizgen.marking.reading import Expected, Reading, read
from quizgen.maths.numbers import to_float
from quizgen.variant import Key

# Gives None for a blank, and raises Unreadable.
Reader: TypeAlias = Callable[[str], Reading | None]


def reader_for(key: Key, discreet: bool = False) -> Reader:
    """A discreet reader knows nothing of the key's size, so that it can't hint at it."""
    if key.kind == "yes-no":
        return read_yes_no
    if key.kind == "choice":
        return partial(read_choice, options=[option.plain for option in key.options])
    if key.kind == "manual":
        return lambda text: Reading([], (), text.strip(), ()) if text.strip() else None
    expected = Expected(
        shape=key.shape,
        symbols=key.solution.problem.symbols if key.kind == "formula" else {},
        unit=key.step.unit,
        plain=key.step.plain and key.kind != "formula",
        unordered=key.kind == "set",
        sizes=() if discreet else [window.middle for window in key.target.windows],
    )
    if key.kind == "set":
        unsized = replace(expected, shape=(1,)) if discreet else expected
        return lambda text: _as_set(read(text, unsized))
    return lambda text: read(text, expected)


def _as_set(reading: Reading | None) -> Reading | None:
    if reading is None:
        return None
    members = {to_float(entry): entry for entry in reading.entries}
    entries = [members[size] for size in sorted(members)]
    return Reading(entries, (len(entries),), reading.read_as, [""] * len(entries))
