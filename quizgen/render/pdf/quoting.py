"""The one way by which anyone's text enters typst source: as a string, never as markup."""

import re

# These have no glyph, and a tagged PDF may not hold them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff\ufffe\uffff\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def quoted(text: str) -> str:
    """A typst string literal that holds exactly this text."""
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
