"""The first step of a hint: a part of the board that has the move somewhere in it."""

from random import Random

from gomoku_app.game import Move, Point, Position

_SIDE = 5


def area_round(move: Move, position: Position) -> frozenset[Point]:
    """Return a 5x5 square that holds the move, always the same one for the same position.

    It is empty where it would tell too little, on a small board, or give the point away.
    """
    rules = position.rules
    if not isinstance(move, Point) or min(rules.width, rules.height) < _SIDE + 2:
        return frozenset()
    rng = Random(f"{move} {position.stones.placed}")
    left, bottom = (
        rng.randint(max(0, place - _SIDE + 1), min(place, length - _SIDE))
        for place, length in zip(move, (rules.width, rules.height), strict=True)
    )
    area = frozenset(Point(left + x, bottom + y) for x in range(_SIDE) for y in range(_SIDE))
    return area if sum(not position[point] for point in area) > 1 else frozenset()
