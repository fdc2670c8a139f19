"""What the pages of one assignment share: its store, its clock and its limits."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from flask import abort, current_app, request

from quizgen.classroom.folder import Folder, open_store, templates_of
from quizgen.course.assignment import Assignment
from quizgen.course.records import Record
from quizgen.course.store import Store
from quizgen.render.html import Pages, pages_for
from quizgen.web.clock import WALL_CLOCK, Clock
from quizgen.web.marks import ClassMarks
from quizgen.web.rates import RateLimit

REQUESTS_A_MINUTE = 600
HAND_INS_A_MINUTE = 30


@dataclass(frozen=True)
class Visit:
    """One request from a student, with everything as it stands at that moment."""

    store: Store
    assignment: Assignment
    released: bool
    record: Record
    now: datetime


class Site:
    def __init__(self, path: Path, clock: Clock = WALL_CLOCK) -> None:
        self.folder = Folder(path)
        self.clock = clock
        # Requests are counted by link, so that a class behind one address shares no limit.
        self.requests = RateLimit(REQUESTS_A_MINUTE)
        self.hand_ins = RateLimit(HAND_INS_A_MINUTE)
        self.marks = ClassMarks()
        self._store = open_store(path)
        # SQLite has one writer at a time, and its own way of waiting is to sleep.
        self._turn = threading.Lock()
        self._version = 0

    def close(self) -> None:
        with self._turn:
            self._store.close()

    def pages(self, store: Store) -> Pages:
        return pages_for(templates_of(self.folder, store))

    @contextmanager
    def visit(self, token: str) -> Iterator[Visit]:
        now = self.clock()  # Time spent waiting for the store makes nobody late.
        with self._turn:
            with self._store.snapshot():
                visit = self._visit(token, now)
            yield visit

    def _visit(self, token: str, now: datetime) -> Visit:
        store = self._store
        row = store.sql.execute("SELECT student FROM links WHERE token = ?", (token,)).fetchone()
        if row is None:
            self._turn_away(now)
        self.requests.count(token, now.timestamp())
        # It changes when any other connection commits, such as a command's.
        (version,) = store.sql.execute("PRAGMA data_version").fetchone()
        if version != self._version:
            self._standing = store.assignment(), store.setting("released", False)
            self._version = version
        return Visit(store, *self._standing, store.record(row[0]), now)

    def admit_instructor(self, token: str) -> None:
        with self._turn:
            secret = self._store.setting("instructor_token")
            if not secrets.compare_digest(token.encode(), secret.encode()):
                self._turn_away(self.clock())

    def _turn_away(self, now: datetime) -> NoReturn:
        self.requests.count(f"stranger at {request.remote_addr}", now.timestamp())
        abort(404)


def current_site() -> Site:
    site: Site = current_app.extensions["quizgen"]
    return site
