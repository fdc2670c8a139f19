"""Cut tidied text into tokens, knowing the elementary functions and the declared symbols."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from quizgen.marking.reading.characters import plain_characters
from quizgen.marking.reading.doubts import Doubt, Doubts
from quizgen.marking.reading.latex import GREEK
from quizgen.maths.functions import FUNCTIONS


class Token(NamedTuple):
    kind: str  # a sign stands for itself; every opening bracket is "(", every closing one ")"
    text: str
    meaning: str  # the name of a symbol, constant or function, however it was spelled
    spaced: bool  # a space comes before it


END = Token("end", "", "", False)

_SIGNS = {
    **{sign: sign for sign in "+-*/^!%°|,;\n_'<>=:"},
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
    **dict.fromkeys(["==", "~", "~=", "=~", "->", "=>", ":="], "="),
    **dict.fromkeys(["!=", "<=", ">=", "≤", "≥", "±", "+/-"], "hedge"),
    **dict.fromkeys([".T", "^T", "^{T}"], "'"),
    "**": "^",
    "·": "*",
}
_WORDS_FOR = {
    "=": "is equals got gives approx approx. approximately about around roughly circa ca. exactly",
    "%": "percent",
    "°": "deg degree degrees",
    ",": "and",
    "hedge": "or either not maybe perhaps possibly between than least most",
}
_WORDS = {word: kind for kind, words in _WORDS_FOR.items() for word in words.split()}
_WORDS["per cent"] = "%"
_CONSTANTS = {"e": "e", "pi": "pi", "π": "pi", "inf": "inf", "infinity": "inf", "∞": "inf"}
_FUNCTIONS = {"√": "sqrt"} | {
    name: entry.name for name, entry in FUNCTIONS.items() if entry.elementary and name.isalnum()
}
_FRACTIONS = {r"\frac": "/", r"\binom": "comb"}

# A cross is a times sign only between numbers. In a formula it might be a stray symbol.
_CROSS = r"[xX](?= ?10\^)"
_CROSS_IN_ARITHMETIC = r"(?<=[\d)])[xX](?= ?[-\d.(\[])|(?<=[\d)] )[xX](?= [-\d.(\[a-z])"
_could_be_euler = re.compile(r"([\d.]+ ?)e([-+])([1-9]\d?)").fullmatch
_MANGLED_EXPONENT = re.compile(r"(?<=\d) ?(?:[*x] ?10|\*?[eE][ ^]?(?<!\d[eE]))(-\d+)(?![\d.])")
_RAISED_POINT = re.compile(r"(?<![\d.])(\d+)·(?=\d+(?![\d.^]))")


def tokenise(text: str, symbols: tuple[str, ...], numeral: str, doubts: Doubts) -> list[Token]:
    """`numeral` is the pattern of one number."""
    if "·" in text:
        text = _RAISED_POINT.sub(lambda found: _point_or_times(found[1], doubts), text)
    if "-" in text and _MANGLED_EXPONENT.search(text) and doubts.flips(Doubt.MANGLED):
        text = _MANGLED_EXPONENT.sub(r"e\1", text)
    pattern, known = _vocabulary(symbols, numeral)
    tokens = []
    for piece, number, cross in pattern.findall(text):
        if token := known.get(piece):
            tokens.append(token)
        elif not number:
            kind = "*" if cross else _WORDS.get(piece.strip().lower(), "word")
            tokens.append(Token(kind, piece.strip(), "", piece[0] == " "))
        elif "e" in number and (parts := _could_be_euler(number)):
            tokens += _scientific(parts, piece[0] == " ", known, doubts)
        else:
            tokens.append(Token("number", number, "", piece[0] == " "))
    return tokens


def _point_or_times(whole: str, doubts: Doubts) -> str:
    return whole + ("." if whole == "0" or doubts.flips(Doubt.RAISED_POINT) else "*")


def _scientific(
    parts: re.Match[str], spaced: bool, known: dict[str, Token], doubts: Doubts
) -> list[Token]:
    if not doubts.flips(Doubt.SCIENTIFIC):
        return [Token("number", parts[0], "", spaced)]
    factor, term = (
        Token("number", parts[1].strip(), "", spaced),
        Token("number", parts[3], "", False),
    )
    return [factor, known["e"], known[parts[2]], term]


@lru_cache(maxsize=256)
def _vocabulary(symbols: tuple[str, ...], numeral: str) -> tuple[re.Pattern[str], dict[str, Token]]:
    """A pattern that finds each token, and the tokens known in advance, spaced and not."""
    meanings = dict(_meanings(symbols))
    names = "|".join(map(_whole, sorted(meanings, key=len, reverse=True)))
    words = "|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True)))
    cross = _CROSS if symbols else f"{_CROSS}|{_CROSS_IN_ARITHMETIC}"
    pattern = re.compile(
        rf"( ?(?:({numeral})|[+/()](?!/-)|(?<![A-Za-z])(?i:{words})(?![A-Za-z])|{names}|({cross})"
        r"|\\?[^\W\d_]+|[^ ]))"
    )
    return pattern, {
        space + text: Token(kind, text, meaning, bool(space))
        for text, (kind, meaning) in meanings.items()
        for space in ("", " ")
    }


def _whole(spelling: str) -> str:
    """z1 is not the start of z12, nor log2 of log25, nor ^T of ^Tx."""
    if spelling.lower() in ("log2", "log10"):
        return spelling + r"(?= ?[^\W\d]| \d| ?[(\[{|])"
    return re.escape(spelling) + (r"(?!\.?\d)" if spelling[-1].isdigit() else "")


def _meanings(symbols: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each spelling with its kind and meaning. Of two alike, the later counts."""
    yield from ((sign, (kind, "")) for sign, kind in _SIGNS.items() if _is_sign(sign, symbols))
    yield from ((command, ("fraction", meaning)) for command, meaning in _FRACTIONS.items())
    for kind, names in [("function", _FUNCTIONS), ("constant", _CONSTANTS)]:
        for name, meaning in names.items():
            cases = (name, name.title(), name.upper(), "\\" + name) if name.isascii() else (name,)
            yield from ((spelling, (kind, meaning)) for spelling in cases)
    for symbol in symbols:
        if symbol.swapcase() != "e":
            yield from (
                (spelling, ("symbol", symbol)) for spelling in _spellings(symbol.swapcase())
            )
    for symbol in symbols:
        yield from ((spelling, ("symbol", symbol)) for spelling in _spellings(symbol))
    for symbol in symbols:
        yield plain_characters(symbol), ("symbol", symbol)


def _is_sign(sign: str, symbols: tuple[str, ...]) -> bool:
    """Where T is a symbol, e^T is a power and no transpose."""
    return "T" not in sign or not {"T", "t"}.intersection(symbols)


def _spellings(symbol: str) -> Iterator[str]:
    """theta_1 is also θ1, theta_{1} and θ[1]."""
    stem, *rest = re.split(r"_|(?<=[^\W\d_])(?=\d+$)", plain_characters(symbol), maxsplit=1)
    forms = ["{}{}", "{}_{}", "{}_{{{}}}", "{}[{}]"] if rest else ["{}"]
    if stem:
        pieces = product(*map(_greek_or_named, [stem, *rest]))
        yield from (form.format(*parts) for parts in pieces for form in forms)
        yield symbol.replace("_", " ").strip()


def _greek_or_named(part: str) -> tuple[str, ...]:
    return next((pair for pair in GREEK.items() if part in pair), (part,))
