"""Mark a student's answers to a variant."""

from collections.abc import Mapping
from typing import NamedTuple

from quizgen.marking.judging import judge, wrong_shape
from quizgen.marking.kinds import Reader, reader_for
from quizgen.marking.mark import BLANK, Mark, unreadable
from quizgen.marking.reading import Unreadable
from quizgen.marking.routes import Answered, Paper, Route
from quizgen.maths.numbers import to_float
from quizgen.maths.sampling import UndecidedError
from quizgen.variant import Key, Variant


class Preview(NamedTuple):
    readable: bool
    message: str  # how the text is read, or why it can't be


def _notes(key: Key) -> tuple[Reader, Route]:
    key.notes = reader_for(key), Route(key, key.target, None, False)
    return key.notes  # type: ignore[no-any-return]


def grade(variant: Variant, answers: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for every part. `answers` is by step name."""
    marks: dict[str, Mark] = {}
    answered: dict[str, Answered] = {}
    for name, key in variant.keys.items():
        read, route = key.notes or _notes(key)
        try:
            if not (text := answers.get(name)) or (reading := read(text)) is None:
                marks[name] = BLANK
            elif key.kind == "manual":
                marks[name] = Mark(
                    "manual", 0.0, None, reading.read_as, "A person marks this part."
                )
            elif reading.shape == key.shape and key.target.accepts(reading.entries):
                marks[name] = Mark("correct", 1.0, None, reading.read_as, "Right.")
                answered[name] = Answered(reading, key.target, False)
            else:
                others = Paper(variant, answered).routes(key) if answered else ()
                marks[name], answer = judge(key, reading, route, others)
                if answer:
                    answered[name] = answer
        except Unreadable as error:
            marks[name] = unreadable(str(error))
        except UndecidedError as error:
            marks[name] = unreadable(
                f"This formula can't be marked: {error}. Write it more simply."
            )
    return marks


def preview(key: Key, text: str) -> Preview:
    """How the text is read, with no hint of whether it is right."""
    try:
        reading = reader_for(key, discreet=True)(text)
    except Unreadable as error:
        return Preview(False, str(error))
    if reading is not None and reading.shape != key.shape and key.kind != "set":
        return Preview(False, wrong_shape(reading.shape, key.shape))
    return Preview(True, reading.read_as if reading else "")


def numbers_in(key: Key, text: str) -> tuple[float, ...] | None:
    """The entries of a numeric answer, row by row, as the marker reads them."""
    read, _ = key.notes or _notes(key)
    try:
        reading = read(text) if key.target.windows else None
    except Unreadable:
        return None
    if reading is None or reading.shape != key.shape:
        return None
    return tuple(map(to_float, reading.entries))
