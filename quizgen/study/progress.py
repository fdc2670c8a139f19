"""The file that holds what a learner remembers."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_data_path
from pydantic import AwareDatetime, BaseModel, Field, PositiveFloat

from quizgen.errors import QuizgenError
from quizgen.files import read_file, write_file

FORMAT = 1
_MOST_BYTES = 100_000_000


class Prompt(BaseModel, frozen=True):
    """A card as its spec last had it, by which it is known again after an edit."""

    kind: Literal["concept", "drill"]
    id: str = ""
    front: str = ""
    back: str = ""


class Memory(BaseModel, frozen=True):
    """One card's place in the schedule. The terms are FSRS's."""

    prompt: Prompt
    reviews: int
    state: Literal[1, 2, 3]
    step: int | None
    stability: PositiveFloat
    difficulty: PositiveFloat
    due: AwareDatetime
    last_review: AwareDatetime


class Topic(BaseModel):
    title: str
    memories: list[Memory]


class Progress(BaseModel):
    format: int = FORMAT
    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    """Makes this learner's numbers their own."""
    topics: dict[str, Topic] = {}
    """By a problem's bundled id, or its file's full path."""


def default_path() -> Path:
    return user_data_path("quizgen", appauthor=False) / "study.json"


def read_progress(path: Path) -> Progress:
    try:
        written = json.loads(read_file(path, _MOST_BYTES))
        if written["format"] > FORMAT:
            raise QuizgenError(
                f"{path}: a newer quizgen wrote this. Its format is {written['format']}, and this "
                f"version reads format {FORMAT}. Upgrade quizgen. Nothing was changed."
            )
        return Progress.model_validate(written)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise QuizgenError(
            f"{path}: this is damaged, or is not quizgen's study progress. Restore it from a "
            "backup, or move it away to start afresh. Nothing was changed."
        ) from error


@contextmanager
def changing(path: Path) -> Iterator[Progress]:
    """The progress, written back afterwards. Another `quizgen study` waits its turn."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path}.lock").acquire()
    except OSError as error:
        raise QuizgenError(
            f"{path}: can't keep progress there: {error.strerror}. Give another with --progress."
        ) from error
    with lock:
        progress = read_progress(path) if path.exists() else Progress()
        yield progress
        write_file(path, progress.model_dump_json())
