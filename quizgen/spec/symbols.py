"""A spec's free variables, and the ranges that they live in."""

from typing import Any

from quizgen.maths.analysis import suggest
from quizgen.maths.numbers import NUMBER_TYPES, to_float
from quizgen.maths.tree import Domain, Symbol
from quizgen.spec.document import Document
from quizgen.spec.faults import listed
from quizgen.spec.reading import constant_at

_DOMAINS = {
    "real": Domain(),
    "positive": Domain(low=0),
    "negative": Domain(high=0),
    "integer": Domain(whole=True),
    "natural": Domain(low=0, whole=True),
}
_UNBOUNDED = 1e300


def compile_symbol(document: Document, name: str, kind: Any) -> Symbol:
    if isinstance(kind, str) and kind.lower() in _DOMAINS:
        return Symbol(name, _DOMAINS[kind.lower()])
    ends = constant_at(document, ("symbols", name), kind) if isinstance(kind, list) else None
    match ends:
        case [low, high] if isinstance(low, NUMBER_TYPES) and isinstance(high, NUMBER_TYPES):
            if to_float(low) < to_float(high):
                return Symbol(name, Domain(_end(to_float(low)), _end(to_float(high))))
    message = f"a symbol is {listed(_DOMAINS)}, or a range such as [0, 1]."
    document.faults.add(document.place("symbols", name), message + suggest(str(kind), _DOMAINS))
    return Symbol(name)


def _end(end: float) -> float | None:
    return end if abs(end) < _UNBOUNDED else None
