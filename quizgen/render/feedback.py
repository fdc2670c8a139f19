"""What one student is told of their marked work, in no particular format."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizgen.render.passage import Writable
from quizgen.render.prose import Prose
from quizgen.render.sheet import Sheet


@dataclass(frozen=True)
class Answer:
    """Every `str` here is plain text."""

    text: str
    verdict: str
    points: float
    out_of: float
    read_as: str
    """Empty where it only repeats the text."""
    advice: Prose | str
    key: Writable | None
    ruling: str | None = None
    """The instructor's reason, if they set the points."""
    void: bool = False

    @property
    def is_pending(self) -> bool:
        return self.verdict == "manual" and self.ruling is None and not self.void

    @property
    def tone(self) -> str:
        if self.void or self.is_pending:
            return "plain"
        full = self.points >= self.out_of - 1e-9 if self.out_of else self.verdict == "correct"
        return "good" if full else "warn" if self.points else "bad"


@dataclass(frozen=True)
class Feedback:
    sheet: Sheet
    """Solved, unless nothing was handed in: that student may yet be given more time."""
    status: str
    score: float | None
    max_score: float
    penalty: float
    answers: Mapping[str, Answer]
    """By label."""
