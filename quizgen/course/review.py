"""What needs a person but is part of no student's marked work."""

from collections.abc import Iterator

from quizgen.course.drafts import unsent_drafts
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
        claimed = " and ".join(f"{kind} {text}" for kind, text in row.claim.items())
        reason = row.fault or (f"No one student has {claimed}." if claimed else "It has no id.")
        guess = f" Is it {likely}?" if likely else ""
        detail = (
            f"{reason}{guess} Say whose it is with `quizgen match`, or set it aside with "
            "`quizgen ignore`."
        )
        concern = Concern.BAD_ROW if row.fault else Concern.UNKNOWN_STUDENT
        yield ReviewItem(concern, None, detail, receipt, suggestion=likely)
    for student, _ in unsent_drafts(store):
        detail = "They saved answers that they have not handed in. `quizgen collect` takes them in."
        yield ReviewItem(Concern.NOT_HANDED_IN, student, detail)
