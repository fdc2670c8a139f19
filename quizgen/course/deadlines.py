"""Due times, extensions and what lateness costs."""

from datetime import UTC, datetime, timedelta
from math import ceil

from quizgen.course.assignment import Terms
from quizgen.course.records import Record, Ruling


def due_for(terms: Terms, record: Record) -> datetime | None:
    extension = record.latest(Ruling.EXTEND)
    return datetime.fromisoformat(extension.value) if extension else terms.due


def is_late(handed_in: datetime, due: datetime | None) -> bool:
    return due is not None and _days_late(handed_in, due) > 0


def penalty_for(terms: Terms, handed_in: datetime, due: datetime) -> float:
    """The share of the points that is lost."""
    days = _days_late(handed_in, due)
    return min(1.0, (terms.late_penalty or 0.0) * (days if terms.per_day else min(days, 1)))


def _days_late(handed_in: datetime, due: datetime) -> int:
    # Work is on time for as long as a clock still shows the minute that it was due.
    last_moment = due if due.second else due.replace(second=59, microsecond=999_999)
    overdue = handed_in.astimezone(UTC) - last_moment.astimezone(UTC)
    return max(0, ceil(overdue / timedelta(days=1)))
