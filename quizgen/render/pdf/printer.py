"""Runs typst on a sheet or a deck."""

import json
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import local

import typst

from quizgen.bundled import TEMPLATES
from quizgen.errors import QuizgenError
from quizgen.files import read_file, write_file
from quizgen.render.cards import Deck
from quizgen.render.pdf.contents import Contents, deck_contents, sheet_contents
from quizgen.render.pdf.fonts import font_advice, missing_character
from quizgen.render.pdf.markup import Typst
from quizgen.render.pdf.paper import Paper
from quizgen.render.sheet import Sheet

_TEMPLATE_LIMIT = 20_000_000
_WORKERS = min(os.cpu_count() or 1, 4)  # Each has a whole document in memory.


@dataclass(frozen=True)
class Job:
    """All the files of one run of typst."""

    subject: str  # for messages
    sources: dict[str, bytes]
    images: dict[str, bytes]


class Printer:
    """Files in the pdf/ folder of `templates` replace the bundled ones. Its fonts/ adds fonts."""

    def __init__(self, paper: Paper, templates: Path | None = None) -> None:
        self._paper = paper
        files = {
            file.name: read_file(file, _TEMPLATE_LIMIT)
            for folder in filter(None, (TEMPLATES, templates))
            for file in (folder / "pdf").glob("[!.]*.*")
        }
        self._templates = {name: data for name, data in files.items() if name.endswith(".typ")}
        self._logos = {name: data for name, data in files.items() if name not in self._templates}
        self._fonts = typst.Fonts(font_paths=[templates / "fonts"] if templates else [])
        self._target = Typst()
        self._thread = local()

    def sheet(self, sheet: Sheet) -> bytes:
        return self._compile(self.job(sheet))

    def cards(self, deck: Deck) -> bytes:
        contents = deck_contents(deck, self._target)
        return self._compile(self._job("the cards", "cards.typ", contents))

    def sheets(self, sheets: Iterable[Sheet]) -> Iterator[bytes]:
        """One PDF for each, in order. Only a few are in memory at a time."""
        running: deque[Future[bytes]] = deque()
        with ThreadPoolExecutor(_WORKERS) as pool:  # typst runs outside the interpreter's lock
            for sheet in sheets:
                running.append(pool.submit(self._compile, self.job(sheet)))
                if len(running) > _WORKERS:
                    yield running.popleft().result()
            yield from (future.result() for future in running)

    def job(self, sheet: Sheet) -> Job:
        student = " ".join(filter(None, (sheet.heading.name, sheet.heading.id)))
        subject = f"the sheet of {student}" if student else "the sheet"
        template = "solution.typ" if sheet.solutions else "sheet.typ"
        return self._job(subject, template, sheet_contents(sheet, self._target))

    def _job(self, subject: str, template: str, contents: Contents) -> Job:
        data = json.dumps({**contents, "paper": asdict(self._paper)}, ensure_ascii=False).encode()
        images, self._target.images = self._target.images, {}
        main = f'#include "{template}"'.encode()
        return Job(
            subject, {**self._templates, "data.json": data, "main.typ": main}, self._logos | images
        )

    def _compile(self, job: Job) -> bytes:
        if not hasattr(self._thread, "compiler"):
            self._thread.compiler = typst.Compiler(font_paths=self._fonts)
        try:
            with TemporaryDirectory() as root:  # From memory, typst takes only text.
                for name, image in job.images.items():
                    write_file(Path(root, name), image)
                pdf: bytes = self._thread.compiler.compile(
                    job.sources, root=root, pdf_standards=["ua-1"]
                )
        except typst.TypstError as error:
            character = missing_character(error.message)
            reason = font_advice(character) if character else error.diagnostic
            raise QuizgenError(f"can't print {job.subject}: {reason}") from error
        return pdf
