"""Load problems from disk and from the bundle."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from quizgen.bundled import PROBLEMS
from quizgen.errors import QuizgenError
from quizgen.files import read_file
from quizgen.spec.compiler import compile_problem
from quizgen.spec.faults import SpecError
from quizgen.spec.fetching import fetch
from quizgen.spec.finding import find_paths, id_of, locate
from quizgen.spec.problem import Problem
from quizgen.spec.source import MAX_SPEC_BYTES, Source, decode


def load_problem(name: str | Path) -> Problem:
    """One problem, from a file or a bundled id."""
    path = locate(name)
    if path.is_dir():
        example = id_of(find_paths([name])[0])
        raise QuizgenError(f"{name} is a folder of problems. Name one, such as {example}.")
    text = decode(read_file(path, MAX_SPEC_BYTES), path)
    return compile_problem(Source(id_of(path), _shown(path), text), partial(fetch, path.parent))


def find_problems(names: Iterable[str | Path]) -> list[Problem]:
    """The problems in these files, folders and bundled ids. All their faults come at once."""
    problems, errors = [], []
    for path in find_paths(names):
        try:
            problems.append(load_problem(path))
        except QuizgenError as error:
            errors.append(str(error))
    if errors:
        raise SpecError("\n".join(errors))
    return problems


def bundled_problems() -> list[Problem]:
    return find_problems([PROBLEMS])


def _shown(path: Path) -> str:
    is_bundled = path.is_absolute() and path.is_relative_to(PROBLEMS)
    return path.relative_to(PROBLEMS).as_posix() if is_bundled else str(path)
