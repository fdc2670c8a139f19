"""Taking files of answers into the store."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from quizgen.course.assignment import Assignment
from quizgen.course.intake import Fate, take_in
from quizgen.course.store import Store
from quizgen.errors import QuizgenError
from quizgen.exchange.answers import read_answers
from quizgen.exchange.timestamps import Calendar


@dataclass(frozen=True)
class Intake:
    """What became of one file."""

    path: Path
    rows: int
    fates: Counter[Fate]
    notes: tuple[str, ...]


def take_in_files(
    store: Store,
    paths: Sequence[Path],
    now: datetime,
    mapping: Mapping[str, str] | None = None,
    day_first: bool | None = None,
) -> list[Intake]:
    """Keep every file's rows or, if any file is bad, none."""
    assignment = store.assignment()
    calendar = Calendar(now, assignment.terms.due, day_first)
    # Read before the store is locked, so that a server can go on saving work meanwhile.
    files = [read_answers(path, _asks(assignment), calendar, mapping) for path in paths]
    with store.transaction():
        return [
            Intake(path, file.rows, take_in(store, file.submissions, now), file.notes)
            for path, file in zip(paths, files, strict=True)
        ]


def holds_answers(path: Path, assignment: Assignment) -> bool:
    """Whether it may: a file that can't be read as answers may hold anything."""
    try:
        file = read_answers(path, _asks(assignment), Calendar(datetime.now(UTC)))
    except QuizgenError:
        return True
    return any(row.fault or not row.is_blank for row in file.submissions)


def _asks(assignment: Assignment) -> dict[str, str]:
    """Each part's wording by its label, since a form may have either as a column's header."""
    return {
        part.label: step.ask.source if step.ask else ""
        for question in assignment.questions
        for part, step in zip(question.parts, question.problem.parts, strict=True)
    }
