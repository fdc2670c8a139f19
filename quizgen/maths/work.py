"""A limit on the work that one expression or text may do, however it goes about it."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from quizgen.maths.numbers import TooLargeError

MAX_OPERATIONS = 250_000
# Some operations take a thousand times as long as others.
MAX_SECONDS = 10

_Argument = TypeVar("_Argument")
_Result = TypeVar("_Result")


class _Meter(threading.local):
    spent: int | None = None  # None: no job is under way
    deadline = 0.0


_meter = _Meter()


def limited(job: Callable[[_Argument], _Result], argument: _Argument) -> _Result:
    """Run the job. One that is part of another shares that one's limit."""
    if _meter.spent is not None:
        return job(argument)
    _meter.spent = 0
    try:
        return job(argument)
    finally:
        _meter.spent = None


def spend(operations: int) -> None:
    if (spent := _meter.spent) is None:
        return
    _meter.spent = total = spent + operations
    if not spent:
        _meter.deadline = time.thread_time() + MAX_SECONDS
    if total > MAX_OPERATIONS or (
        total >> 6 != spent >> 6 and time.thread_time() > _meter.deadline
    ):
        raise TooLargeError(
            f"a calculation may take at most {MAX_OPERATIONS:,} operations "
            f"and {MAX_SECONDS} seconds"
        )
