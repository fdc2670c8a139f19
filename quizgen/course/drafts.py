"""Work that a student saved in the browser but never handed in."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from quizgen.course.deadlines import due_for, is_late
from quizgen.course.records import Record, Ruling, Submission
from quizgen.course.store import Store


def unsent_drafts(
    store: Store, student_id: str | None = None
) -> Iterator[tuple[Record, Submission]]:
    """Saved work that differs from what was last handed in there, timed at its last save."""
    rows = store.sql.execute(
        "SELECT student, part, text, saved FROM drafts"
        + (" WHERE student = ?" if student_id else " ORDER BY student"),
        (student_id,) if student_id else (),
    )
    for owner, group in groupby(rows.fetchall(), key=lambda row: row[0]):
        saves = list(group)
        draft = Submission(
            "browser draft",
            None,
            {"id": owner},
            {part: text for _, part, text, _ in saves},
            time=max(datetime.fromisoformat(saved) for *_, saved in saves),
        )
        record = store.record(owner)
        sent = [r.submission for r in record.receipts if r.submission.row is None]
        if not (
            draft.is_blank or (sent and _holds(sent[-1], draft)) or record.latest(Ruling.EXCUSE)
        ):
            yield record, draft


def collect(store: Store, now: datetime, student_id: str | None = None) -> int:
    """Hand in the unsent drafts of one student or of all, and count them."""
    with store.transaction():
        unsent = unsent_drafts(store, student_id)
        return sum(bool(store.add_submission(draft, r.student.id, now)) for r, draft in unsent)


def collect_overdue(store: Store, now: datetime, student_id: str | None = None) -> int:
    """Hand in for those whose time is up and who have sent nothing, and count them."""
    terms = store.assignment().terms

    def ran_out(record: Record, draft: Submission) -> bool:
        due = due_for(terms, record)
        # Someone who saved after the due time is working late, and may not have finished.
        if not is_late(now, due) or is_late(draft.time or now, due):
            return False
        # Unlike the record, this also finds a submission that was set aside.
        query = "SELECT 1 FROM submissions WHERE student = ?"
        return not store.sql.execute(query, (record.student.id,)).fetchone()

    with store.transaction():
        return sum(
            bool(store.add_submission(draft, record.student.id, now))
            for record, draft in unsent_drafts(store, student_id)
            if ran_out(record, draft)
        )


def _holds(submission: Submission, draft: Submission) -> bool:
    return all(
        submission.answers.get(label, "").strip() == text.strip()
        for label, text in draft.answers.items()
    )
