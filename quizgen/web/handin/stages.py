"""What a student may do and see, at a given time."""

from datetime import datetime
from enum import StrEnum

from quizgen.course.assignment import Terms
from quizgen.course.deadlines import due_for, is_late
from quizgen.course.records import Record, Ruling


class Stage(StrEnum):
    OPEN = "open"
    LATE = "late"  # past the due time, and taken at a penalty
    CLOSED = "closed"
    RELEASED = "released"

    @property
    def takes_work(self) -> bool:
        return self in (Stage.OPEN, Stage.LATE)


def stage_of(terms: Terms, record: Record, released: bool, now: datetime) -> Stage:
    """Nobody who can still hand in is shown a solution, and nobody who has seen one can."""
    if record.latest(Ruling.REVEAL):
        return Stage.RELEASED if released else Stage.CLOSED
    if released and not has_open_extension(terms, record, now):
        return Stage.RELEASED
    if not is_late(now, due_for(terms, record)):
        return Stage.OPEN
    return Stage.CLOSED if terms.late_penalty is None else Stage.LATE


def has_open_extension(terms: Terms, record: Record, now: datetime) -> bool:
    due = due_for(terms, record)
    return due != terms.due and not is_late(now, due) and not record.latest(Ruling.REVEAL)
