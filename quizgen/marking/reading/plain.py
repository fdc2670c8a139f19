"""The fast path: plain decimals, alone or in a list, which is what most answers are."""

import re

from quizgen.marking.reading.expected import Entry, Expected, Reading

# At most 15 significant digits, so that a float's repr() gives the typed value back.
_DECIMAL = r"-?(?:0|[1-9][0-9]{0,4})(?:\.[0-9]{1,10})?"
_is_decimal = re.compile(_DECIMAL).fullmatch
_is_list = re.compile(rf"{_DECIMAL}(?:, {_DECIMAL})+").fullmatch
_new = tuple.__new__  # takes half the time of Reading(...)


def read_plain(text: str, expected: Expected) -> Reading | None:
    """What the grammar would make of the text, or None if it takes the grammar to say."""
    if expected.symbols:
        return None
    shape = expected.shape
    if not shape:
        return _new(Reading, ([float(text)], (), text, [text], ())) if _is_decimal(text) else None
    inside = text[1:-1] if text[:1] + text[-1:] in ("()", "[]") else text
    if expected.unordered or inside.count(",") + 1 != shape[0] or shape[1:] or not _is_list(inside):
        return None
    numerals = inside.split(", ")
    entries: list[Entry] = list(map(float, numerals))
    return _new(Reading, (entries, shape, f"({inside})", numerals, ()))
