"""What a problem is known by wherever a learner's progress is kept."""

from pathlib import Path

from quizgen.bundled import PROBLEMS
from quizgen.spec.problem import Problem


def origin_of(problem: Problem) -> str:
    """A bundled id, or a full path: a file's id varies with the working folder."""
    path = Path(problem.source.path).resolve()
    return str(path) if path.is_file() and not path.is_relative_to(PROBLEMS) else problem.id
