"""What exported packages share: distinct ids, images shipped as files, and the zip."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from quizgen.errors import QuizgenError
from quizgen.render.prose import Image


class ImageFiles(dict[str, bytes]):
    """Images by file name. A name comes from the content, so it is safe and can't clash."""

    def add(self, image: Image) -> str:
        ending = PurePosixPath(image.name).suffix.lower()
        name = f"quizgen-{sha256(image.data).hexdigest()[:16]}{ending}"
        self[name] = image.data
        return name


def require_distinct(ids: Iterable[str]) -> None:
    """Importers merge what shares an id, so one of the two would be lost."""
    for shared, count in Counter(ids).most_common(1):
        if count > 1:
            raise QuizgenError(
                f"Two problems have the id {shared.partition('#')[0]}. Rename one file, or run "
                "the command from a folder that holds both."
            )


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The members bear no date, so the same files give the same zip."""
    archive = BytesIO()
    with ZipFile(archive, "w") as package:
        for name, data in files.items():
            package.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return archive.getvalue()
