"""From what a user names (files, folders and bundled ids) to the files of specs."""

from collections.abc import Iterable
from pathlib import Path

from quizgen.bundled import PROBLEMS
from quizgen.errors import QuizgenError
from quizgen.maths.analysis import suggest
from quizgen.spec.source import SPEC_ENDINGS


def find_paths(names: Iterable[str | Path]) -> list[Path]:
    paths: dict[Path, Path] = {}
    for name in names:
        path = locate(name)
        found = _specs_in(path) if path.is_dir() else [path]
        if not found:
            raise QuizgenError(f"{name}: this folder holds no .yaml file.")
        for spec in found:
            paths.setdefault(spec.resolve(), spec)
    return list(paths.values())


def _specs_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SPEC_ENDINGS
        and path.is_file()
        and not any(part.startswith(("_", ".")) for part in path.relative_to(folder).parts)
    )


def locate(name: str | Path) -> Path:
    """The file or folder that the name stands for."""
    candidates = [
        root / f"{name}{ending}" for root in (Path(), PROBLEMS) for ending in ("", *SPEC_ENDINGS)
    ]
    try:
        # A folder of sheets that is named after a topic must not hide the bundled topic.
        found = [path for path in candidates if path.exists()]
        return (
            next((path for path in found if not path.is_dir() or _specs_in(path)), None) or found[0]
        )
    except (IndexError, OSError, ValueError):
        ids = [id_of(path) for path in _specs_in(PROBLEMS)]
        near = suggest(str(name), ids + [id.partition("/")[0] for id in ids])
        raise QuizgenError(
            f"{name}: there is no such file, folder or bundled problem.{near} "
            "`quizgen list` shows the bundled ones."
        ) from None


def id_of(path: Path) -> str:
    full = path.resolve().with_suffix("")
    root = next((root for root in (PROBLEMS, Path.cwd()) if full.is_relative_to(root)), full.parent)
    return full.relative_to(root).as_posix()
