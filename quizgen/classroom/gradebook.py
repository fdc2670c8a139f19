"""Carrying an assignment's scores into the LMS's gradebook."""

from dataclasses import replace
from pathlib import Path

from quizgen.classroom.folder import working_on
from quizgen.course.assignment import Assignment
from quizgen.course.grading import grade_record
from quizgen.course.records import Record
from quizgen.course.results import Result
from quizgen.errors import QuizgenError
from quizgen.exchange.gradebooks import Filling, fill_gradebook
from quizgen.files import write_file
from quizgen.parallel import Progress, map_work, silently

_TEXT_ENDINGS = (".csv", ".tsv", ".txt")


def write_gradebook(
    path: Path, export: Path, filling: Filling, output: Path, progress: Progress = silently
) -> tuple[str, ...]:
    """Write `export` again as `output`, with the scores in it. Returns notes for the instructor."""
    with working_on(path) as (_, store):
        count = store.count_students()
        marked = map_work(_totals, store.assignment(), store.records(), count)
        gradebook = fill_gradebook(export, list(progress(marked, "Marking", count)), filling)
    # Blackboard gives its tab-separated text the ending .xls, and takes it back under that.
    kept = gradebook.is_text and output.suffix.lower() == export.suffix.lower()
    if not kept and output.suffix.lower() not in _TEXT_ENDINGS:
        raise QuizgenError(f"{output}: an LMS imports grades as text. End the name with .csv.")
    write_file(output, gradebook.data)
    return gradebook.notes


def _totals(assignment: Assignment, record: Record) -> Result:
    """The result without its bulk, since the whole class is held at once."""
    result = grade_record(assignment, record)
    review = tuple(replace(item, receipt=None) for item in result.review[:1])
    return replace(result, parts={}, receipt=None, review=review)
