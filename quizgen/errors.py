"""Errors that a person can act on. Anything else that escapes is a bug in quizgen."""


class QuizgenError(Exception):
    """Bad input. The message names the file, the place and the cure."""
