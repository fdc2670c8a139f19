"""Find problems on disk and in the bundle, and load them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from quizgen.bundled import PROBLEMS
from quizgen.errors import QuizgenError
from quizgen.files import read_file
from quizgen.maths.analysis import suggest
from quizgen.spec.compiler import compile_problem
from quizgen.spec.faults import SpecError
from quizgen.spec.problem import Problem
from quizgen.spec.source import Source, decode

MAX_SPEC_BYTES = 200_000
MAX_IMAGE_BYTES = 2_000_000
_ENDINGS = (".yaml", ".yml")
_IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".svg")


def load_problem(name: str | Path) -> Problem:
    """One problem, from a file or a bundled id."""
    path = locate(name)
    if path.is_dir():
        example = _id_of(find_paths([name])[0])
        raise QuizgenError(f"{name} is a folder of problems. Name one, such as {example}.")
    text = decode(read_file(path, MAX_SPEC_BYTES), path)
    source = Source(_id_of(path), _shown(path), text)
    return compile_problem(source, partial(_fetch, path.parent))


def find_problems(names: Iterable[str | Path]) -> list[Problem]:
    """The problems in these files, folders and bundled ids. All their faults come at once."""
    problems, errors = [], []
    for path in find_paths(names):
        try:
            problems.append(load_problem(path))
        except SpecError as error:
            errors.append(str(error))
    if errors:
        raise SpecError("\n".join(errors))
    return problems


def bundled_problems() -> list[Problem]:
    return find_problems([PROBLEMS])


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
        if path.suffix.lower() in _ENDINGS
        and not any(part.startswith(("_", ".")) for part in path.relative_to(folder).parts)
    )


def locate(name: str | Path) -> Path:
    candidates = [
        root / f"{name}{ending}" for root in (Path(), PROBLEMS) for ending in ("", *_ENDINGS)
    ]
    try:
        # A folder of sheets that is named after a topic must not hide the bundled topic.
        found = [path for path in candidates if path.exists()]
        return (
            next((path for path in found if not path.is_dir() or _specs_in(path)), None) or found[0]
        )
    except (IndexError, OSError, ValueError):
        ids = [_id_of(path) for path in _specs_in(PROBLEMS)]
        near = suggest(str(name), ids + [id.partition("/")[0] for id in ids])
        raise QuizgenError(
            f"{name}: there is no such file, folder or bundled problem.{near} "
            "`quizgen list` shows the bundled ones."
        ) from None


def _id_of(path: Path) -> str:
    full = path.resolve().with_suffix("")
    root = next((root for root in (PROBLEMS, Path.cwd()) if full.is_relative_to(root)), full.parent)
    return full.relative_to(root).as_posix()


def _shown(path: Path) -> str:
    is_bundled = path.is_absolute() and path.is_relative_to(PROBLEMS)
    return path.relative_to(PROBLEMS).as_posix() if is_bundled else str(path)


def _fetch(folder: Path, name: str) -> bytes:
    """A stranger's spec must not be able to copy other files into a sheet."""
    if "\0" in name or len(name) > 200:
        raise QuizgenError("this can't be a file's name.")
    if Path(name).suffix in _ENDINGS:
        path = (
            folder / name
            if (folder / name).exists() or not (PROBLEMS / name).exists()
            else PROBLEMS / name
        )
        if not path.resolve().name.startswith("_"):
            raise QuizgenError("an included file's name starts with _, as in _shared.yaml.")
        return read_file(path, MAX_SPEC_BYTES)
    path = (folder / name).resolve()
    if (
        ":" in name
        or path.suffix.lower() not in _IMAGE_ENDINGS
        or not path.is_relative_to(folder.resolve())
    ):
        raise QuizgenError(
            "an image is a .png, .jpg, .gif or .svg file in or below the spec's folder."
        )
    return read_file(folder / name, MAX_IMAGE_BYTES)
