"""Write a calculation once; get each student's own numbers, sheets, solutions and fair marks."""

from typing import TYPE_CHECKING

from quizgen.errors import QuizgenError

if TYPE_CHECKING:
    from quizgen.api import Mark, Problem, Variant, load

__all__ = ["Mark", "Problem", "QuizgenError", "Variant", "load"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `quizgen --help` doesn't wait for the engine.
    if name not in __all__:
        raise AttributeError(f"module 'quizgen' has no attribute {name!r}")
    from quizgen import api

    return getattr(api, name)
