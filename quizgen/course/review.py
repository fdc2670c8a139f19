"""What needs a person but is part of no student's marked work."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from quizgen.course.drafts import unsent_drafts
from quizgen.course.records import Receipt, Submission
from quizgen.course.results import Concern, ReviewItem
from quizgen.course.store import Store
from quizgen.course.students import Directory


def class_review(store: Store) -> Iterator[ReviewItem]:
    """Rows that are nobody's yet, and work that was saved in the browser but not handed in."""
    unplaced = list(store.receipts(None))
    directory = Directory(store.students() if unplaced else [])
    for receipt in unplaced:
        row = receipt.submission
        likely = directory.find(row.claim) or directory.suggest(row.claim, row.name)
        if likely and _was_corrected(row, store.receipts(likely.id)):
            continue
        claimed = " and ".join(f"{kind} {text}" for kind, text in row.claim.items())
        reason = row.fault or (f"No one student has {claimed}." if claimed else "It has no id.")
        guess = f" Is it {likely}?" if likely else ""
        detail = (
            f"{reason}{guess} Say whose it is with `quizgen match`, or set it aside with "
            "`quizgen ignore`."
        )
        concern = Concern.BAD_ROW if row.fault else Concern.UNKNOWN_STUDENT
        yield ReviewItem(concern, None, detail, receipt, suggestion=likely)
    for record, _ in unsent_drafts(store):
        detail = "They saved answers that they have not handed in. `quizgen collect` takes them in."
        yield ReviewItem(Concern.NOT_HANDED_IN, record.student, detail)


def _was_corrected(row: Submission, theirs: Iterable[Receipt]) -> bool:
    """Whether the same row of the same file came again under the right id."""
    return not row.fault and any(
        replace(receipt.submission, claim=row.claim) == row for receipt in theirs
    )
