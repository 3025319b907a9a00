"""Two ways to compare points that no threat tells apart."""

from collections import Counter

from gomoku_app.game import Point
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Outlook

# For the own shape that a stone makes, and for the opponent's that it prevents.
_WORTH = {
    Shape.NONE: (0, 0),
    Shape.TWO: (2, 1),
    Shape.OPEN_TWO: (8, 5),
    Shape.THREE: (9, 6),
    Shape.OPEN_THREE: (24, 16),
    Shape.FOUR: (20, 14),
    Shape.OPEN_FOUR: (40, 30),
    Shape.FIVE: (80, 60),
}
# An own stone and the opponent's, by distance.
_OWN_RINGS = {1: 10, 2: 5}
_THEIR_RINGS = {1: 5, 2: 2}
_AROUND = {
    ring: [
        (across, up)
        for across in range(-ring, ring + 1)
        for up in range(-ring, ring + 1)
        if ring in (abs(across), abs(up))
    ]
    for ring in (1, 2)
}


def promise(outlook: Outlook, point: Point) -> int:
    """How much a stone on a legal point builds and spoils, over all four lines."""
    built = sum(_WORTH[shape][0] for shape in outlook.own[point].shapes)
    return built + sum(_WORTH[shape][1] for shape in outlook.theirs[point].shapes)


def neighbours(point: Point, ring: int = 1) -> list[Point]:
    """Some may be off the board."""
    return [point.step(way) for way in _AROUND[ring]]


def neighbourhood_weights(outlook: Outlook) -> Counter[Point]:
    weights: Counter[Point] = Counter()
    for colour, rings in ((outlook.colour, _OWN_RINGS), (outlook.colour.other, _THEIR_RINGS)):
        for stone in outlook.board.of(colour):
            for ring, weight in rings.items():
                for point in neighbours(stone, ring):
                    weights[point] += weight
    return weights
