"""All that a problem is made from. Storing this freezes the problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from quizgen.errors import QuizgenError

MAX_SPEC_BYTES = 200_000
SPEC_ENDINGS = (".yaml", ".yml")


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    path: str  # as messages name it
    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)  # by the name that the text uses


def decode(data: bytes, path: object) -> str:
    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
    )
    # Its own ranking would take a lone θ in UTF-8 for two Windows letters.
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise QuizgenError(f"{path}: this is not a text file. Save it as UTF-8.")
    return str(match)
