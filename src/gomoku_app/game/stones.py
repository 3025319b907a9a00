"""Stones on a board, laid out so that any line is one slice of a string."""

import re
from dataclasses import dataclass
from functools import lru_cache

from gomoku_app.game.lines import EDGE, EMPTY, OTHER, OWN, put, run
from gomoku_app.game.points import DIRECTIONS, Colour, Direction, Point
from gomoku_app.game.rules import CONNECTS, Rules
from gomoku_app.game.shapes import Shape, shape_of

_MARGIN = CONNECTS[-1]
_CELLS = {Colour.BLACK: OWN, Colour.WHITE: OTHER, None: EMPTY}
_COLOURS = {OWN: Colour.BLACK, OTHER: Colour.WHITE}


@lru_cache(maxsize=4)
def _as_white_sees(cells: str) -> str:
    """Return the cells with the two colours exchanged."""
    return cells.translate(str.maketrans(OWN + OTHER, OTHER + OWN))


@dataclass(frozen=True, slots=True)
class Stones:
    """An immutable board of stones. It knows nothing of turns, and does not check its points."""

    rules: Rules
    cells: str

    @classmethod
    def none(cls, rules: Rules) -> "Stones":
        """Return an empty board."""
        border = EDGE * ((rules.width + _MARGIN) * _MARGIN + _MARGIN)
        rows = (EMPTY * rules.width + EDGE * _MARGIN) * rules.height
        return cls(rules, border + rows + border)

    def __getitem__(self, point: Point) -> Colour | None:
        return _COLOURS.get(self.cells[self._index(point)])

    @property
    def is_full(self) -> bool:
        return EMPTY not in self.cells

    @property
    def placed(self) -> int:
        """The number of stones of both colours."""
        return self.cells.count(OWN) + self.cells.count(OTHER)

    def count(self, colour: Colour | None) -> int:
        """Return the number of stones of one colour, or with None the number of empty points."""
        return self.cells.count(_CELLS[colour])

    def of(self, colour: Colour | None) -> list[Point]:
        """Return the points of one colour, or with None the empty ones, row by row from a1."""
        stride, board = self.rules.width + _MARGIN, self.cells[self._index(Point(0, 0)) :]
        indexes = (found.start() for found in re.finditer(re.escape(_CELLS[colour]), board))
        return [Point(index % stride, index // stride) for index in indexes]

    def put(self, point: Point, colour: Colour | None) -> "Stones":
        """Return the board with this colour on the point, or with None the point emptied."""
        return Stones(self.rules, put(self.cells, self._index(point), _CELLS[colour]))

    def line(self, point: Point, direction: Direction, colour: Colour) -> str:
        """Return the line through `point` as `colour` sees it, with its own stone there."""
        return self.lines(point, colour)[DIRECTIONS.index(direction)]

    def lines(self, point: Point, colour: Colour) -> tuple[str, str, str, str]:
        """Return the four lines through `point` as `colour` sees them, with its own stone there.

        They are in the order of DIRECTIONS, and written out since the bots spend most of their time
        here.
        """
        at, up, far = self._index(point), self.rules.width + _MARGIN, self.rules.connect
        cells = put(self.cells if colour is Colour.BLACK else _as_white_sees(self.cells), at)
        return (
            cells[at - far : at + far + 1],
            cells[at - far * up : at + far * up + 1 : up],
            cells[at - far * (up + 1) : at + far * (up + 1) + 1 : up + 1],
            cells[at - far * (up - 1) : at + far * (up - 1) + 1 : up - 1],
        )

    def shapes(self, point: Point, colour: Colour) -> list[Shape]:
        """Return the shape that a stone of `colour` on `point` makes in each of DIRECTIONS."""
        goal = self.rules.goal(colour)
        return [shape_of(line, goal) for line in self.lines(point, colour)]

    def run(self, point: Point, direction: Direction, colour: Colour) -> list[Point]:
        """Return the unbroken run of stones through the stone of `colour` on `point`."""
        back = (-direction[0], -direction[1])
        while self[point.step(back)] is colour:
            point = point.step(back)
        points = [point]
        while self[points[-1].step(direction)] is colour:
            points.append(points[-1].step(direction))
        return points

    def wins(self, point: Point, colour: Colour) -> list[Direction]:
        """Return the directions in which a stone of `colour` on `point` wins."""
        goal, lines = self.rules.goal(colour), self.lines(point, colour)
        return [way for way, line in zip(DIRECTIONS, lines, strict=True) if goal.is_met(line)]

    def longest_run(self, point: Point, colour: Colour) -> int:
        """Return the length of the longest run that a stone of `colour` on `point` is part of.

        It looks only `connect` points each way.
        """
        return max(len(run(line)) for line in self.lines(point, colour))

    def _index(self, point: Point) -> int:
        return (point.row + _MARGIN) * (self.rules.width + _MARGIN) + point.column + _MARGIN
