"""Fours, threes and twos, derived from the win test so that they hold under every rule.

The names are those of five in a row and mean distance from a win: in tic-tac-toe a "four" is two
marks with the third square free.
"""

from enum import IntEnum
from functools import cache, lru_cache

from gomoku_app.game.lines import EDGE, EMPTY, OTHER, OWN, Goal, gaps, put, winning_gaps


class Shape(IntEnum):
    NONE = 0
    TWO = 1
    OPEN_TWO = 2
    THREE = 3
    OPEN_THREE = 4
    FOUR = 5  # One more stone wins.
    OPEN_FOUR = 6  # And no single reply stops it.
    FIVE = 7


_ONE_STONE_SHORT = {
    Shape.OPEN_FOUR: Shape.OPEN_THREE,
    Shape.FOUR: Shape.THREE,
    Shape.OPEN_THREE: Shape.OPEN_TWO,
    Shape.THREE: Shape.TWO,
}


@lru_cache(maxsize=1 << 15)
def shape_of(line: str, goal: Goal) -> Shape:
    """The best shape that the centre stone is part of."""
    centre = len(line) // 2
    left, right = sorted((_up_to_block(line[centre::-1], goal), _up_to_block(line[centre:], goal)))
    return _classify(left[:0:-1] + right, goal)


def _up_to_block(side: str, goal: Goal) -> str:
    """Forget what lies past the first block, which leaves few enough lines to remember them all."""
    reach = len(side) - len(side.lstrip(OWN + EMPTY))
    return side[: reach + goal.blockable].ljust(len(side), EDGE)


@cache
def _classify(line: str, goal: Goal) -> Shape:
    if goal.is_met(line):
        return Shape.FIVE
    if winning_gaps(line, goal):
        stoppable = any(not winning_gaps(put(line, gap, OTHER), goal) for gap in gaps(line))
        return Shape.FOUR if stoppable else Shape.OPEN_FOUR
    # The two outermost points cannot be part of a five with the centre.
    inner = [gap for gap in gaps(line) if 0 < gap < len(line) - 1]
    grown = (_classify(put(line, gap), goal) for gap in inner)
    return max((_ONE_STONE_SHORT.get(shape, Shape.NONE) for shape in grown), default=Shape.NONE)
