"""The class's results, marked again only where something has changed."""

import threading
from dataclasses import replace

from quizgen.course.assignment import Assignment
from quizgen.course.grading import grade_record
from quizgen.course.records import Record
from quizgen.course.results import Result
from quizgen.course.store import Store


class ClassMarks:
    def __init__(self) -> None:
        self._assignment: Assignment | None = None
        self._known: dict[str, tuple[Record, Result]] = {}
        self._turn = threading.Lock()

    def totals(self, store: Store) -> list[Result]:
        """Every student's result, without its parts."""
        with self._turn:
            if (assignment := store.assignment()) != self._assignment:
                self._assignment, self._known = assignment, {}
            for record in store.records():
                known = self._known.get(record.student.id)
                if known is None or known[0] != record:
                    result = replace(grade_record(assignment, record), parts={})
                    self._known[record.student.id] = record, result
            return [result for _, result in self._known.values()]
