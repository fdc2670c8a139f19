"""A target is a value, with what is accepted for each of its entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import call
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


class Target:
    __slots__ = ("_tests", "cells", "shape", "value", "windows")

    def __init__(self, value: Value, shape: Shape, cells: list[Any]) -> None:
        self.value, self.shape = value, shape
        self.cells: list[Cell] = cells  # row by row
        self.windows: list[Window] = cells if cells and type(cells[0]) is Window else []
        self._tests = [cell.holds for cell in cells]

    def hits(self, entries: Sequence[Value]) -> list[bool]:
        """Whether each entry is accepted. There must be one for each cell."""
        return list(map(call, self._tests, entries))

    def accepts(self, entries: Sequence[Value]) -> bool:
        return len(entries) == len(self._tests) and all(map(call, self._tests, entries))

    def meets(self, other: "Target") -> bool:
        pairs = zip(self.cells, other.cells, strict=False)
        return self.shape == other.shape and all(ours.meets(theirs) for ours, theirs in pairs)

    @property
    def ranges(self) -> list[tuple[float, float]]:
        return [window.bounds for window in self.windows]
