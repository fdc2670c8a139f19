"""How the class stands: who has handed in, what needs a person, and what a release would do."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from quizgen.classroom.grades import results
from quizgen.course.deadlines import due_for
from quizgen.course.results import Result, ReviewItem, Status
from quizgen.course.review import class_review
from quizgen.course.store import Store
from quizgen.course.students import Student
from quizgen.web.handin.stages import has_open_extension
from quizgen.web.handin.work import caught_up
from quizgen.web.site import Visit


@dataclass(frozen=True)
class Row:
    student: Student
    state: str
    time: datetime | None
    score: float | None
    max_score: float


@dataclass(frozen=True)
class Standing:
    rows: list[Row]
    review: list[ReviewItem]

    @property
    def states(self) -> Counter[str]:
        return Counter(row.state for row in self.rows)


def standing_of(store: Store, now: datetime) -> Standing:
    hand_in_overdue(store, now)
    started = _started(store)
    rows, review = [], list(class_review(store))
    for result in results(store):
        receipt = result.receipt
        time = receipt and (receipt.submission.time or receipt.received)
        state = _state(result, result.student.id in started)
        rows.append(Row(result.student, state, time, result.score, result.max_score))
        review += result.review
    return Standing(rows, review)


def hand_in_overdue(store: Store, now: datetime) -> None:
    assignment = store.assignment()
    for student_id in _started(store):
        with store.transaction():
            caught_up(Visit(store, assignment, store.record(student_id), now))


def open_extensions(store: Store, now: datetime) -> list[tuple[Student, datetime | None]]:
    terms = store.assignment().terms
    return [
        (record.student, due_for(terms, record))
        for record in store.records()
        if has_open_extension(terms, record, now)
    ]


def _started(store: Store) -> set[str]:
    """Those who have saved work, and no submission."""
    query = "SELECT student FROM drafts WHERE text != '' EXCEPT SELECT student FROM submissions"
    return {student_id for (student_id,) in store.sql.execute(query)}


def _state(result: Result, started: bool) -> str:
    if result.status is Status.MISSING:
        return "started" if started else "not started"
    return "handed in" if result.status is Status.GRADED else result.status.value
