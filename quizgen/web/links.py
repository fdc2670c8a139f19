"""The secret addresses: where they point, and replacing one that has got out."""

from pathlib import Path

from quizgen.classroom.folder import working_on
from quizgen.classroom.links import base_url, write_links
from quizgen.course.store import Store, new_token


def publish_links(path: Path, url: str) -> str | None:
    """Point links.csv at `url`. Gives the address that was served before, if it was another."""
    with working_on(path) as (folder, store):
        before: str | None = store.setting("base_url")
        store.set_setting("base_url", url)
        write_links(folder, store)
    return before if before != url else None


def student_link(store: Store, student_id: str) -> str:
    query = "SELECT token FROM links WHERE student = ?"
    return f"{base_url(store)}/s/{store.sql.execute(query, (student_id,)).fetchone()[0]}"


def instructor_link(store: Store) -> str:
    return f"{base_url(store)}/i/{store.setting('instructor_token')}"


def revoke(path: Path, student_id: str | None) -> str:
    """Replace a student's link, or for None the instructor's. Gives the new one."""
    with working_on(path) as (folder, store):
        if student_id is None:
            store.set_setting("instructor_token", new_token())
            return instructor_link(store)
        with store.transaction():
            query = "UPDATE links SET token = ? WHERE student = ?"
            store.sql.execute(query, (new_token(), student_id))
        write_links(folder, store)
        return student_link(store, student_id)
