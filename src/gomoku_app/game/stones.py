"""Stones on a board, laid out so that any line is one slice of a string."""

from dataclasses import dataclass

from gomoku_app.game.lines import EDGE, EMPTY, OTHER, OWN, put, run
from gomoku_app.game.points import DIRECTIONS, Colour, Direction, Point
from gomoku_app.game.rules import CONNECTS, Rules
from gomoku_app.game.shapes import Shape, shape_of

_MARGIN = CONNECTS[-1]
_CELLS = {Colour.BLACK: OWN, Colour.WHITE: OTHER, None: EMPTY}
_COLOURS = {OWN: Colour.BLACK, OTHER: Colour.WHITE}
_AS_WHITE_SEES = str.maketrans(OWN + OTHER, OTHER + OWN)


@dataclass(frozen=True, slots=True)
class Stones:
    """Knows nothing of turns, and trusts its caller to stay on the board."""

    rules: Rules
    cells: str

    @classmethod
    def none(cls, rules: Rules) -> "Stones":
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
        """How many there are, of both colours."""
        return self.cells.count(OWN) + self.cells.count(OTHER)

    def count(self, colour: Colour | None) -> int:
        return self.cells.count(_CELLS[colour])

    def of(self, colour: Colour | None) -> list[Point]:
        """The points of one colour, or with None the empty ones, row by row from a1."""
        cell, stride = _CELLS[colour], self.rules.width + _MARGIN
        board = enumerate(self.cells[self._index(Point(0, 0)) :])
        return [Point(index % stride, index // stride) for index, seen in board if seen == cell]

    def put(self, point: Point, colour: Colour | None) -> "Stones":
        return Stones(self.rules, put(self.cells, self._index(point), _CELLS[colour]))

    def line(self, point: Point, direction: Direction, colour: Colour) -> str:
        """The line through `point` as `colour` sees it, with its own stone standing there."""
        reach, centre = self.rules.connect, self._index(point)
        step = direction[0] + direction[1] * (self.rules.width + _MARGIN)
        line = self.cells[centre - reach * step : centre + reach * step + 1 : step]
        return put(line if colour is Colour.BLACK else line.translate(_AS_WHITE_SEES), reach)

    def shapes(self, point: Point, colour: Colour) -> list[Shape]:
        """What a stone of `colour` on `point` is part of, in each of DIRECTIONS."""
        goal = self.rules.goal(colour)
        return [shape_of(self.line(point, direction, colour), goal) for direction in DIRECTIONS]

    def run(self, point: Point, direction: Direction, colour: Colour) -> list[Point]:
        """The unbroken run through the stone of `colour` that stands on `point`."""
        back = (-direction[0], -direction[1])
        while self[point.step(back)] is colour:
            point = point.step(back)
        points = [point]
        while self[points[-1].step(direction)] is colour:
            points.append(points[-1].step(direction))
        return points

    def wins(self, point: Point, colour: Colour) -> list[Direction]:
        """The directions in which a stone of `colour` on `point` wins."""
        goal = self.rules.goal(colour)
        return [way for way in DIRECTIONS if goal.is_met(self.line(point, way, colour))]

    def longest_run(self, point: Point, colour: Colour) -> int:
        """Counted as far as `connect` points each way."""
        return max(len(run(self.line(point, way, colour))) for way in DIRECTIONS)

    def _index(self, point: Point) -> int:
        return (point.row + _MARGIN) * (self.rules.width + _MARGIN) + point.column + _MARGIN
