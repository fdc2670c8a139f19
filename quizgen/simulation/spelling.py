"""The many ways in which simulated students type the same answer."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from quizgen.maths import Infinity, Value, as_latex, as_text, from_decimal
from quizgen.maths.arrays import Unordered, each
from quizgen.maths.numerals import Numeral, decimal_places, exact_numeral, rounded
from quizgen.variant import Key
from quizgen.variant.windows import is_whole

GARBLED = ["not sure", "see my notes", "?", "3-Jan", "0.3 or 0.7", "(1 + "]
PROSE = ["It follows from the definition.", "Both sides are equal once the factor cancels."]


class Style(NamedTuple):
    """One student's habit, which they keep from part to part."""

    numbers: Callable[[str], str]  # rewrites a number or an array, as quizgen would print it
    labels: bool
    latex: bool


def _spaced(text: str) -> str:
    return text.replace("), (", "; ").replace(",", "").replace("(", "[").replace(")", "]")


_HABITS: dict[Callable[[str], str], int] = {
    str: 50,
    lambda text: text.replace("(", "[").replace(")", "]"): 12,
    lambda text: text if text[0] != "(" else text[1:-1]: 12,
    lambda text: text.replace(" ", ""): 6,
    lambda text: text.replace(",", ";").replace(".", ","): 6,
    _spaced: 5,
    lambda text: text.replace("-", "\N{MINUS SIGN}"): 3,
    lambda text: f"≈ {text}": 3,
    lambda text: f"tensor({text})": 3,
}


def choose_style(chance: Random) -> Style:
    (numbers,) = chance.choices(list(_HABITS), list(_HABITS.values()))
    return Style(numbers, labels=chance.random() < 0.1, latex=chance.random() < 0.05)


def typed(key: Key, value: Value, style: Style) -> str:
    if key.kind == "choice":
        return key.options[key.position_of(value)].plain
    if key.kind == "yes-no":
        return "yes" if value else "no"
    if value is key.value and key.step.tolerance:
        return key.text
    written = value if key.kind == "formula" else each(lambda entry: _numeral(key, entry), value)
    if key.kind == "set":
        return as_text(Unordered(written), key.step.precision)
    if style.latex:
        text = f"${as_latex(written, key.step.precision)}$"
    else:
        text = as_text(written, key.step.precision)
        text = text if key.kind == "formula" else style.numbers(text)
    return f"{key.step.name} = {text}" if style.labels else text


def as_written(key: Key, value: Value) -> Value:
    """The numbers that the typed answer shows."""
    return each(
        lambda entry: entry if isinstance(entry, Infinity) else from_decimal(_numeral(key, entry)),
        value,
    )


def _numeral(key: Key, entry: Value) -> Numeral:
    step = key.step
    if is_whole(step, entry):
        return Numeral(entry)
    if not step.tolerance:
        return rounded(entry, step.precision)
    write = rounded if decimal_places(entry) is None else exact_numeral
    return write(entry, step.precision.finer(6))
