"""The options of a choice, and the values that name them."""

from collections.abc import Sequence
from contextlib import suppress

from quizgen.maths import MathsError, Value, as_text, from_decimal
from quizgen.maths.arrays import flatten
from quizgen.spec import Expression, Filled, Text
from quizgen.variant.solution import Solution


def options_of(choices: tuple[Text, ...] | Expression, solution: Solution) -> tuple[Filled, ...]:
    if isinstance(choices, Expression):
        options = tuple(map(solution.filled, flatten(choices.run(solution.values))))
    else:
        options = tuple(map(solution.fill, choices))
    if not 2 <= len(options) <= 26:
        raise MathsError("`choices` needs from 2 to 26 entries")
    return options


def position_among(options: Sequence[Filled], value: Value) -> int:
    """Which option the value names, from 0: by its text, or else by its number."""
    texts = [option.plain for option in options]
    if (text := as_text(value, options[0].precision)) in texts:
        return texts.index(text)
    if type(value) is int and 1 <= value <= len(texts) and not any(map(str.isdigit, texts)):
        return value - 1
    raise MathsError(f"its value, {text}, is not one of its choices: {', '.join(texts)}")


def value_naming(options: Sequence[Filled], position: int, like: Value) -> Value:
    """The value that names this option in the way that `like` names the right one."""
    option = options[position]
    if options[position_among(options, like)].plain != as_text(like, option.precision):
        return position + 1
    if not isinstance(like, str):
        with suppress(ValueError):
            return option.slots[0] if option.slots else from_decimal(option.plain)
    return option.plain
