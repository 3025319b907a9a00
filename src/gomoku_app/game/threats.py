"""What a stone of either colour would make on each empty point of a position."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from gomoku_app.game import Colour, Point, Position
from gomoku_app.game.fouls import foul_at, is_real_three
from gomoku_app.game.lines import EMPTY, OWN, put, winning_gaps
from gomoku_app.game.points import DIRECTIONS, Direction
from gomoku_app.game.shapes import Shape, shape_of
from gomoku_app.game.stones import Stones


class Threat(IntEnum):
    """What one stone makes that wins unless it is prevented, slowest first."""

    NONE = 0
    DOUBLE_THREE = 1
    FOUR_THREE = 2
    DOUBLE_FOUR = 3
    OPEN_FOUR = 4
    FIVE = 5


_WEAKEST_PART = {
    Threat.DOUBLE_THREE: Shape.OPEN_THREE,
    Threat.FOUR_THREE: Shape.OPEN_THREE,
    Threat.DOUBLE_FOUR: Shape.FOUR,
    Threat.OPEN_FOUR: Shape.OPEN_FOUR,
    Threat.FIVE: Shape.FIVE,
}
_NOTHING = (Shape.NONE,) * len(DIRECTIONS)


class Prospect(NamedTuple):
    """What a stone of `colour` would make on the empty `point` of `board`. A foul makes nothing."""

    board: Stones
    point: Point
    colour: Colour
    shapes: tuple[Shape, ...] = _NOTHING  # In each of DIRECTIONS.
    threat: Threat = Threat.NONE
    is_foul: bool = False

    def with_shapes(self, shapes: tuple[Shape, ...]) -> "Prospect":
        """Return this prospect with other shapes, and the threat that they make."""
        return self._replace(shapes=shapes, threat=_threat(shapes))

    def directions(self, weakest: Shape) -> list[Direction]:
        """Return the directions in which it makes the shape `weakest` or better."""
        return [way for way, shape in zip(DIRECTIONS, self.shapes, strict=True) if shape >= weakest]

    def stones(self) -> list[Point]:
        """Return the stones that make up its threat, or without a threat its open shapes."""
        weakest = _WEAKEST_PART.get(self.threat, Shape.OPEN_TWO)
        return [stone for way in self.directions(weakest) for stone in self.stones_along(way)]

    def stones_along(self, direction: Direction) -> list[Point]:
        """Return the nearest stones that are enough for its shape on one line, in order."""
        goal = self.board.rules.goal(self.colour)
        line = self.board.line(self.point, direction, self.colour)
        shape, centre = shape_of(line, goal), goal.connect
        others = [index for index, cell in enumerate(line) if cell == OWN and index != centre]
        for index in sorted(others, key=lambda index: -abs(index - centre)):
            if shape_of(without := put(line, index, EMPTY), goal) is shape:
                line = without
        return [self.point.step(direction, i - centre) for i in others if line[i] == OWN]

    def fives(self) -> list[Point]:
        """Return the points on which one more stone would win after this one."""
        goal = self.board.rules.goal(self.colour)
        return [
            self.point.step(way, gap - goal.connect)
            for way in self.directions(Shape.FOUR)
            for gap in winning_gaps(self.board.line(self.point, way, self.colour), goal)
        ]

    def points_in_reach(self) -> list[Point]:
        """Return the points where a stone might break its threat: those on the threat's lines."""
        reach = self.board.rules.connect
        ways = self.directions(_WEAKEST_PART[self.threat])
        return [self.point.step(way, far) for way in ways for far in range(-reach, reach + 1)]


def prospect_at(board: Stones, point: Point, colour: Colour) -> Prospect:
    """Return what a stone of `colour` would make on this empty point, allowing for fouls."""
    shapes = tuple(board.shapes(point, colour))
    if board.rules.has_fouls(colour):
        if foul_at(board, point):
            return Prospect(board, point, colour, is_foul=True)
        # A three that cannot become a legal straight four is as harmless as a closed one.
        shapes = tuple(
            Shape.THREE
            if shape is Shape.OPEN_THREE and not is_real_three(board, point, way)
            else shape
            for way, shape in zip(DIRECTIONS, shapes, strict=True)
        )
    return Prospect(board, point, colour, shapes, _threat(shapes))


@cache
def _threat(shapes: tuple[Shape, ...]) -> Threat:
    """Return the threat that a stone's four shapes make together."""
    if Shape.FIVE in shapes:
        return Threat.FIVE
    if Shape.OPEN_FOUR in shapes:
        return Threat.OPEN_FOUR
    fours, threes = shapes.count(Shape.FOUR), shapes.count(Shape.OPEN_THREE)
    if fours > 1:
        return Threat.DOUBLE_FOUR
    if fours and threes:
        return Threat.FOUR_THREE
    return Threat.DOUBLE_THREE if threes > 1 else Threat.NONE


class Outlook:
    """A position as the side to move sees it.

    `own` holds its prospect on each legal point, and `theirs` the opponent's on each empty one.
    """

    def __init__(self, position: Position) -> None:
        self.board, self.colour = position.stones, position.to_move
        empty = self.board.of(None)
        own = (prospect_at(self.board, point, self.colour) for point in empty)
        self.own = {prospect.point: prospect for prospect in own if not prospect.is_foul}
        self.theirs = {point: prospect_at(self.board, point, self.colour.other) for point in empty}
        self.is_opening = self.board.placed < 2
        self._their_fouls = [prospect for prospect in self.theirs.values() if prospect.is_foul]

    def own_threats(self, *kinds: Threat) -> list[Prospect]:
        return [prospect for prospect in self.own.values() if prospect.threat in kinds]

    def their_threats(self, *kinds: Threat) -> list[Prospect]:
        return [prospect for prospect in self.theirs.values() if prospect.threat in kinds]

    def replies(self, threats: Iterable[Prospect]) -> list[Point]:
        """Return the legal points that are worth trying against these threats of the opponent."""
        near = {point for threat in threats for point in threat.points_in_reach()}
        return sorted(near & self.own.keys())

    def left_after(
        self, point: Point, threats: Sequence[Prospect], weakest: Threat
    ) -> list[Prospect]:
        """Return those of the opponent's `threats`, from `weakest` up, that survive our `point`.

        Under Renju that includes a foul which the stone turns into a legal threat.
        """
        board, them = self.board.put(point, self.colour), self.colour.other
        anywhere = board.rules.has_fouls(them)  # A foul can hang on a stone far off its lines.
        freed = self._their_fouls if weakest < Threat.FIVE else ()
        prospects = (
            prospect_at(board, old.point, them) if anywhere or _in_line(point, old.point) else old
            for old in (*threats, *freed)
            if old.point != point
        )
        return [prospect for prospect in prospects if prospect.threat >= weakest]


def _in_line(one: Point, other: Point) -> bool:
    """Tell whether two points share a row, a column or a diagonal."""
    across, up = abs(one.column - other.column), abs(one.row - other.row)
    return not across or not up or across == up


def possible_lines(board: Stones, colour: Colour) -> list[frozenset[Point]]:
    """Return each row of points that is long enough to win and holds no opposing stone."""
    open_points, length = {*board.of(None), *board.of(colour)}, board.rules.connect
    starts = ((point, way) for point in open_points for way in DIRECTIONS)
    rows = (frozenset(point.step(way, far) for far in range(length)) for point, way in starts)
    return [row for row in rows if row <= open_points]
