"""What a player who is not looking closely would overlook."""

from collections import defaultdict
from random import Random

from gomoku_app.game import Point
from gomoku_app.game.points import DIRECTIONS, Direction
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Outlook, Prospect

# How many times harder than a plain row each of these is to notice.
_DIAGONAL = 1.6
_BROKEN = 1.8
_ELSEWHERE = 2.0  # More than _NEAR points from the opponent's last stone.
_NEAR = 2
_OWN = 0.5


def overlook(outlook: Outlook, attention: float, last: Point | None, rng: Random) -> None:
    """Take out the shapes that go unnoticed. `attention` is the chance of noticing a plain row.

    A line is noticed or missed as a whole, and a crossing only if both its lines are. A point
    that makes five is always seen.
    """
    luck: dict[object, float] = defaultdict(rng.random)

    def noticed(prospect: Prospect, way: Direction, shape: Shape) -> Shape:
        if not Shape.OPEN_TWO <= shape < Shape.FIVE:
            return shape
        difficulty = _difficulty(prospect, way, last)
        difficulty *= _OWN if prospect.colour is outlook.colour else 1
        line = prospect.colour, way, _line_number(prospect.point, way)
        return shape if luck[line] < attention**difficulty else Shape.NONE

    for prospects in outlook.own, outlook.theirs:
        for point, prospect in prospects.items():
            if max(prospect.shapes) >= Shape.OPEN_TWO:
                shapes = zip(DIRECTIONS, prospect.shapes, strict=True)
                seen = tuple(noticed(prospect, way, shape) for way, shape in shapes)
                prospects[point] = prospect.with_shapes(seen)


def _difficulty(prospect: Prospect, way: Direction, last: Point | None) -> float:
    """Return how many times harder than a plain row this line is to notice."""
    difficulty = _DIAGONAL if all(way) else 1
    if max(prospect.shapes) < Shape.OPEN_THREE or not (stones := prospect.stones_along(way)):
        return difficulty
    if stones[0].distance(stones[-1]) >= len(stones):
        difficulty *= _BROKEN
    if last and min(map(last.distance, stones)) > _NEAR:
        difficulty *= _ELSEWHERE
    return difficulty


def _line_number(point: Point, way: Direction) -> int:
    """Return a number that all the points of one line share."""
    return point.column * way[1] - point.row * way[0]
