"""The time, as something that pages are given."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

Clock = Callable[[], datetime]

WALL_CLOCK: Clock = partial(datetime.now, UTC)
