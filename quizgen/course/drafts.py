"""Work that a student saved in the browser but never handed in."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from quizgen.course.records import Ruling, Submission
from quizgen.course.store import Store
from quizgen.course.students import Student


def unsent_drafts(store: Store) -> Iterator[tuple[Student, Submission]]:
    """Each student's saved work, timed at its last save, where no submission holds it."""
    rows = store.sql.execute("SELECT student, part, text, saved FROM drafts ORDER BY student")
    for student_id, group in groupby(rows.fetchall(), key=lambda row: row[0]):
        saves = list(group)
        draft = Submission(
            "browser draft",
            None,
            {"id": student_id},
            {part: text for _, part, text, _ in saves},
            time=max(datetime.fromisoformat(saved) for *_, saved in saves),
        )
        record = store.record(student_id)
        sent = any(_holds(receipt.submission, draft) for receipt in record.receipts)
        if not (sent or draft.is_blank or record.latest(Ruling.EXCUSE)):
            yield record.student, draft


def collect(store: Store, now: datetime) -> list[Student]:
    """Hand in all unsent drafts, and say whose they were."""
    with store.transaction():
        return [
            student
            for student, draft in unsent_drafts(store)
            if store.add_submission(draft, student.id, now)
        ]


def _holds(submission: Submission, draft: Submission) -> bool:
    return all(
        submission.answers.get(label, "").strip() == text.strip()
        for label, text in draft.answers.items()
    )
