"""Read the files that a spec names. A stranger's spec must not reach any others."""

from pathlib import Path, PureWindowsPath

from quizgen.bundled import PROBLEMS
from quizgen.errors import QuizgenError
from quizgen.files import read_file
from quizgen.spec.source import MAX_SPEC_BYTES, SPEC_ENDINGS

MAX_IMAGE_BYTES = 2_000_000
# What a file of each kind holds near its start.
_SIGNATURES = {
    ".png": b"\x89PNG",
    ".jpg": b"\xff\xd8\xff",
    ".jpeg": b"\xff\xd8\xff",
    ".gif": b"GIF8",
    ".svg": b"<svg",
}
_IMAGE_RULE = "an image is a .png, .jpg, .gif or .svg file in or below the spec's folder."


def fetch(folder: Path, name: str) -> bytes:
    is_shared = name.endswith(SPEC_ENDINGS)
    # Even to look at //host/share would open a connection on Windows.
    if ":" in name or PureWindowsPath(name).anchor:
        raise QuizgenError("give the path from this spec's folder." if is_shared else _IMAGE_RULE)
    try:
        return _shared(folder, name) if is_shared else _image(folder, name)
    except (OSError, RuntimeError, ValueError):
        raise QuizgenError("this can't be a file's name.") from None


def _shared(folder: Path, name: str) -> bytes:
    path = next(
        (root / name for root in (folder, PROBLEMS) if (root / name).exists()), folder / name
    )
    if not path.resolve().name.startswith("_"):
        raise QuizgenError("an included file's name starts with _, as in _shared.yaml.")
    return _read(path, MAX_SPEC_BYTES)


def _image(folder: Path, name: str) -> bytes:
    path = folder / name
    signature = _SIGNATURES.get(path.suffix.lower())
    if signature is None or not path.resolve().is_relative_to(folder.resolve()):
        raise QuizgenError(_IMAGE_RULE)
    if signature not in (data := _read(path, MAX_IMAGE_BYTES))[:4000]:
        raise QuizgenError(f"{path} doesn't hold a {path.suffix} image. Export it as one.")
    return data


def _read(path: Path, limit: int) -> bytes:
    if not path.is_file():  # A pipe would never end.
        raise QuizgenError(f"there is no file {path}. Check the name.")
    return read_file(path, limit)
