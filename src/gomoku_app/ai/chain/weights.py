"""Rough measures, for the points and positions that no threat tells apart."""

from collections import Counter
from collections.abc import Iterable
from math import tanh

from gomoku_app.game import Point
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Outlook, Prospect, Threat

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
_POINTS_COUNTED = 4
_TEMPO = 1.5  # How much more the shapes of the side to move are worth.
_CLEAR_LEAD = 120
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
    """Return how much a stone on a legal point builds and spoils, over all four lines."""
    built = sum(_WORTH[shape][0] for shape in outlook.own[point].shapes)
    return built + sum(_WORTH[shape][1] for shape in outlook.theirs[point].shapes)


def chance_by_shapes(outlook: Outlook) -> float:
    """Return the expected score of the side to move, by what each side could make next."""
    fives = outlook.their_threats(Threat.FIVE)
    if outlook.own_threats(Threat.FIVE) or (not fives and outlook.own_threats(Threat.OPEN_FOUR)):
        return 1
    if len(fives) > 1:
        return 0
    lead = _TEMPO * _best_points(outlook.own.values()) - _best_points(outlook.theirs.values())
    return 0.5 + tanh(lead / _CLEAR_LEAD) / 2


def _best_points(prospects: Iterable[Prospect]) -> int:
    """Return the summed worth of a side's few best points."""
    worths = (sum(_WORTH[shape][0] for shape in prospect.shapes) for prospect in prospects)
    return sum(sorted(worths)[-_POINTS_COUNTED:])


def neighbours(point: Point, ring: int = 1) -> list[Point]:
    """Return the points at exactly this distance. Some may be off the board."""
    return [point.step(way) for way in _AROUND[ring]]


def neighbourhood_weights(outlook: Outlook) -> Counter[Point]:
    """Return for each point how thickly the stones lie round it, with own stones counting more."""
    weights: Counter[Point] = Counter()
    for colour, rings in ((outlook.colour, _OWN_RINGS), (outlook.colour.other, _THEIR_RINGS)):
        for stone in outlook.board.of(colour):
            for ring, weight in rings.items():
                for point in neighbours(stone, ring):
                    weights[point] += weight
    return weights
