"""Typed text and a variant to marks. There is no I/O here."""

from quizgen.marking.mark import Mark, Verdict
from quizgen.marking.marker import Preview, grade, numbers_in, preview

__all__ = ["Mark", "Preview", "Verdict", "grade", "numbers_in", "preview"]
