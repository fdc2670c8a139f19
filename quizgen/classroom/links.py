"""links.csv: each student's own address for handing in, ready for a mail merge."""

from quizgen.classroom.folder import Folder
from quizgen.course.store import Store
from quizgen.exchange.spreadsheets.writing import csv_bytes
from quizgen.files import write_file


def base_url(store: Store) -> str:
    return str(store.setting("base_url", "http://127.0.0.1:8000"))


def write_links(folder: Folder, store: Store) -> None:
    base = base_url(store)
    links = store.sql.execute(
        "SELECT id, name, token FROM students JOIN links ON student = id ORDER BY position"
    )
    rows = [(student_id, name, f"{base}/s/{token}") for student_id, name, token in links]
    write_file(folder.links, csv_bytes([("id", "name", "url"), *rows]))
