"""A limit on how often each caller may ask."""

from collections import Counter

from flask import abort


class RateLimit:
    """Counts start again each minute, so memory holds only that minute's callers."""

    def __init__(self, per_minute: int) -> None:
        self._most, self._minute, self._counts = per_minute, 0, Counter[str]()

    def count(self, caller: str, seconds: float) -> None:
        if (minute := int(seconds // 60)) > self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[caller] += 1
        if self._counts[caller] > self._most:
            abort(429, "Too many requests came at once. Wait a minute, then try again.")
