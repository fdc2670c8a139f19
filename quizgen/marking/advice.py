"""Feedback on a wrong answer that no mistake explains. It never gives the key away."""

from functools import lru_cache

from quizgen.maths.arrays import Shape, describe_shape

NO_CLUE = "Check the method for this step against the worked solution."
_MOST_NAMED = 4


def on_shape(shape: Shape, wanted: Shape) -> str:
    return f"This is {describe_shape(shape)}, and the question asks for {describe_shape(wanted)}."


def on_members(scores: tuple[float, ...]) -> str:
    return "Some members are right, but not all. Check each one." if any(scores) else NO_CLUE


@lru_cache(maxsize=1024)
def on_entries(shape: Shape, scores: tuple[float, ...]) -> str:
    wrong = [at for at, score in enumerate(scores) if score < 1]
    if not any(scores):
        return NO_CLUE
    if len(wrong) > _MOST_NAMED:
        return f"Check the entries again: {len(wrong)} of the {len(scores)} are off."
    if len(shape) == 1:
        noun = "entry" if len(wrong) == 1 else "entries"
        return f"Check {noun} {', '.join(str(at + 1) for at in wrong)}."
    places = [f"row {at // shape[1] + 1}, column {at % shape[1] + 1}" for at in wrong]
    return f"Check {'; '.join(places)}."
