"""Colours, points and moves."""

from enum import Enum, StrEnum
from typing import Final, NamedTuple, TypeAlias


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK


Direction: TypeAlias = tuple[int, int]
DIRECTIONS: Final[tuple[Direction, ...]] = ((1, 0), (0, 1), (1, 1), (-1, 1))


class Point(NamedTuple):
    """A point of the board. Columns count from 0 at the left, and rows from 0 at the bottom."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"

    def step(self, direction: Direction, times: int = 1) -> "Point":
        """Return the point that lies `times` steps away in this direction."""
        return Point(self.column + direction[0] * times, self.row + direction[1] * times)

    def distance(self, other: "Point") -> int:
        """Return the distance to another point, in the moves of a chess king."""
        return max(abs(self.column - other.column), abs(self.row - other.row))


class Pass(Enum):
    PASS = "pass"

    def __str__(self) -> str:
        return "pass"


PASS: Final = Pass.PASS
Move: TypeAlias = Point | Pass
