"""A target is a value, with what is accepted for each of its entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from quizgen.maths import Value
from quizgen.maths.arrays import Shape
from quizgen.variant.windows import Window


class Cell(Protocol):
    def holds(self, entry: Value) -> bool: ...

    def meets(self, other: Any) -> bool:
        """Whether an honest answer for the other cell could be accepted for this one."""


@dataclass(frozen=True, slots=True)
class Option:
    """Accepts one choice, by its position from 0, or one of yes and no."""

    key: int

    def holds(self, entry: Value) -> bool:
        return bool(entry == self.key)

    def meets(self, other: "Option") -> bool:
        return self.holds(other.key)


@dataclass(slots=True)
class Target:
    value: Value
    shape: Shape
    cells: Sequence[Cell]  # row by row

    def accepts(self, entries: Sequence[Value]) -> bool:
        if len(entries) != len(self.cells):
            return False
        # A plain loop: this runs for every answer, and all() with a generator is twice as slow.
        for cell, entry in zip(self.cells, entries):  # noqa: B905, SIM110
            if not cell.holds(entry):
                return False
        return True

    def meets(self, other: "Target") -> bool:
        pairs = zip(self.cells, other.cells, strict=False)
        return self.shape == other.shape and all(ours.meets(theirs) for ours, theirs in pairs)

    @property
    def windows(self) -> list[Window]:
        """Empty unless the entries are numbers."""
        return [cell for cell in self.cells if isinstance(cell, Window)]

    @property
    def ranges(self) -> list[tuple[float, float]]:
        return [window.bounds for window in self.windows]
