"""What exported packages share: images shipped as files, and the zip."""

from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from quizgen.render.prose import Image
from quizgen.render.targets import TexHtml


class PackagedHtml(TexHtml):
    """HTML whose images are files of the package, linked to by `prefix` and their name."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self._images: dict[str, bytes] = {}

    def address(self, image: Image) -> str:
        # The name comes from the content, so it is safe and can't clash.
        ending = PurePosixPath(image.name).suffix.lower()
        name = f"quizgen-{sha256(image.data).hexdigest()[:16]}{ending}"
        self._images[name] = image.data
        return self._prefix + name

    def take_images(self) -> dict[str, bytes]:
        """Those written since the last call, by name."""
        images, self._images = self._images, {}
        return images


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The members bear no date, so the same files give the same zip."""
    archive = BytesIO()
    with ZipFile(archive, "w") as package:
        for name, data in files.items():
            package.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return archive.getvalue()
