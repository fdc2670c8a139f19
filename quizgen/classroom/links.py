"""The secret addresses: links.csv for a mail merge, and replacing one that has got out."""

from pathlib import Path

from quizgen.classroom.folder import Folder, working_on
from quizgen.course.store import Store, new_token
from quizgen.exchange.spreadsheets.writing import csv_bytes
from quizgen.files import write_file


def student_link(store: Store, student_id: str) -> str:
    query = "SELECT token FROM links WHERE student = ?"
    return f"{_base_url(store)}/s/{store.sql.execute(query, (student_id,)).fetchone()[0]}"


def instructor_link(store: Store) -> str:
    return f"{_base_url(store)}/i/{store.setting('instructor_token')}"


def write_links(folder: Folder, store: Store) -> None:
    rows = [(each.id, each.name, student_link(store, each.id)) for each in store.students()]
    write_file(folder.links, csv_bytes([("id", "name", "url"), *rows]))


def public_url(store: Store) -> str | None:
    """The proxy's address, if the assignment was last served behind one."""
    return _base_url(store) if store.setting("behind_proxy") else None


def publish_links(path: Path, url: str, behind_proxy: bool) -> str | None:
    """Point links.csv at `url`. Gives the address that was served before, if it was another."""
    with working_on(path) as (folder, store):
        before: str | None = store.setting("base_url")
        with store.transaction():
            store.set_setting("base_url", url)
            store.set_setting("behind_proxy", behind_proxy)
        write_links(folder, store)
    return before if before != url else None


def revoke(folder: Folder, store: Store, student_id: str | None) -> str:
    """Replace a student's link, or for None the instructor's. Gives the new one."""
    if student_id is None:
        store.set_setting("instructor_token", new_token())
        return instructor_link(store)
    with store.transaction():
        store.sql.execute("UPDATE links SET token = ? WHERE student = ?", (new_token(), student_id))
    write_links(folder, store)
    return student_link(store, student_id)


def _base_url(store: Store) -> str:
    return str(store.setting("base_url", "http://127.0.0.1:8000"))
