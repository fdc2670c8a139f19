"""How the class stands: who has handed in, what needs a person, and what a release would do."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from quizgen.course.deadlines import due_for
from quizgen.course.drafts import collect, collect_overdue, has_sent_work, unsent_drafts
from quizgen.course.results import Concern, Result, ReviewItem, Status
from quizgen.course.review import class_review
from quizgen.course.store import Store
from quizgen.course.students import Student
from quizgen.course.trial import refuse_leftover_key
from quizgen.web.handin.stages import Stage, has_open_extension, stage_of
from quizgen.web.marks import ClassMarks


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


def standing_of(store: Store, marks: ClassMarks, now: datetime) -> Standing:
    collect_overdue(store, now)
    started, rows = _started(store), []
    review = [item for item in class_review(store) if not _is_in_progress(store, item, now)]
    for result in marks.totals(store):
        receipt = result.receipt
        time = (receipt.submission.time or receipt.received) if receipt else None
        state = _state(result, result.student.id in started)
        rows.append(Row(result.student, state, time, result.score, result.max_score))
        review += result.review
    return Standing(rows, review)


def release(store: Store, now: datetime) -> None:
    """This closes hand-in, so the saved work of those who have sent nothing goes in first."""
    with store.transaction():
        extended = {student.id for student, _ in open_extensions(store, now)}
        for student_id in _started(store) - extended:
            collect(store, now, student_id)
        refuse_leftover_key(store)
        store.set_setting("released", True)


def open_extensions(store: Store, now: datetime) -> list[tuple[Student, datetime | None]]:
    terms = store.assignment().terms
    return [
        (record.student, due_for(terms, record))
        for record in store.records()
        if has_open_extension(terms, record, now)
    ]


def _is_in_progress(store: Store, item: ReviewItem, now: datetime) -> bool:
    """Saved work needs nobody while its student has time left and has sent nothing."""
    if item.concern is not Concern.NOT_HANDED_IN or item.student is None:
        return False
    terms, record = store.assignment().terms, store.record(item.student.id)
    stage = stage_of(terms, record, store.setting("released", False), now)
    return stage is Stage.OPEN and not has_sent_work(store, record)


def _started(store: Store) -> set[str]:
    """Those who have saved work, and no submission."""
    return {r.student.id for r, _ in unsent_drafts(store) if not has_sent_work(store, r)}


def _state(result: Result, started: bool) -> str:
    if result.status is Status.MISSING:
        return "started" if started else "not started"
    if result.receipt and result.receipt.submission.is_key:
        return "key graded"
    return "handed in" if result.status is Status.GRADED else result.status.value
