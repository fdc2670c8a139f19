"""The result of marking one answer."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal[
    "correct", "carried", "partial", "incorrect", "unreadable", "blank", "manual"
]


class Mark(NamedTuple):
    verdict: Verdict
    credit: float  # from 0 to 1
    mistake: str | None  # names that coincide are joined with ", "
    read_as: str  # plain text
    feedback: str  # Markdown; but plain text if unreadable, since it may then quote the student


# Takes half the time of Mark(...), which counts on the paths that most answers take.
new_mark: Callable[[tuple[object, ...]], Mark] = partial(tuple.__new__, Mark)

BLANK = Mark("blank", 0.0, None, "", "Nothing was typed.")


def unreadable(reason: str, read_as: str = "", mistake: str | None = None) -> Mark:
    return Mark("unreadable", 0.0, mistake, read_as, reason)
