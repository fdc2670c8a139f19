"""An author's text: Markdown and LaTeX, with Jinja for the student's values."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from quizgen.maths import MathsError, Precision, Value, as_text
from quizgen.maths.evaluation import Scope
from quizgen.maths.work import limited
from quizgen.spec.expression import Expression
from quizgen.spec.faults import Place

SLOT = "\ue000"
MAX_FILLED = 50_000
MAX_IMAGES = 20

Emit: TypeAlias = Callable[[Scope, list[str], list[Value]], None]


class Filled(NamedTuple):
    """A text for one variant. Values stay apart, so that one skeleton serves most draws."""

    skeleton: str
    slots: tuple[Value, ...]
    precision: Precision

    @property
    def plain(self) -> str:
        if not self.slots:
            return self.skeleton
        values = iter(self.slots)
        return re.sub(SLOT, lambda _: as_text(next(values), self.precision), self.skeleton)


@dataclass(frozen=True, slots=True)
class Text:
    source: str
    place: Place
    expressions: tuple[Expression, ...]  # every one in it
    outputs: tuple[Expression, ...]  # those that it prints
    emit: Emit
    fixed: str | None = None  # all that it says, if it has no expressions

    def fill(self, scope: Scope, precision: Precision) -> Filled:
        if self.fixed is not None:
            return Filled(self.fixed, (), precision)
        pieces: list[str] = []
        slots: list[Value] = []
        try:
            # The scope is copied, for `set` to write in.
            limited(lambda own: self.emit(own, pieces, slots), dict(scope))
        except MathsError as error:
            raise self.place.error(f"in this text, {error}.") from error
        if sum(map(len, pieces)) > MAX_FILLED:
            raise self.place.error(f"a text may come to at most {MAX_FILLED:,} characters.")
        skeleton = "".join(pieces).strip()
        if skeleton.count("![") > MAX_IMAGES:
            raise self.place.error(f"a text may show at most {MAX_IMAGES} images.")
        return Filled(skeleton, tuple(slots), precision)
