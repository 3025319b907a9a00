"""Fours, threes and twos, derived from the win test so that they hold under every rule.

The names are those of five in a row and mean distance from a win: in tic-tac-toe a "four" is two
marks with the third square free.
"""

from enum import IntEnum
from functools import cache, lru_cache

from gomoku_app.game.lines import (
    EMPTY,
    OTHER,
    OWN,
    Goal,
    gaps,
    put,
    up_to_block,
    winning_gaps,
)


class Shape(IntEnum):
    NONE = 0
    TWO = 1
    OPEN_TWO = 2
    THREE = 3
    OPEN_THREE = 4
    FOUR = 5  # One more stone wins.
    OPEN_FOUR = 6  # And no single reply stops it.
    FIVE = 7


# The closed and the open shape that are none, one and two stones short of a four.
_BY_STONES_SHORT = (
    (Shape.FOUR, Shape.OPEN_FOUR),
    (Shape.THREE, Shape.OPEN_THREE),
    (Shape.TWO, Shape.OPEN_TWO),
)


@lru_cache(maxsize=1 << 15)
def shape_of(line: str, goal: Goal) -> Shape:
    """Return the best shape that the line's centre stone is part of."""
    centre = len(line) // 2
    left, right = sorted((up_to_block(line[centre::-1], goal), up_to_block(line[centre:], goal)))
    return _classify(left[:0:-1] + right, goal)


@cache
def _classify(line: str, goal: Goal) -> Shape:
    """Work out a line's shape, from the fewest stones that would make it a four."""
    if goal.is_met(line):
        return Shape.FIVE
    for more, (closed, opened) in enumerate(_BY_STONES_SHORT):
        if four := _four_after(line, goal, more):
            return opened if four is Shape.OPEN_FOUR else closed
    return Shape.NONE


@cache
def _four_after(line: str, goal: Goal, more: int) -> Shape:
    """Return the best four that `more` stones can make, on a line where fewer make none."""
    if not more:
        if not (ends := winning_gaps(line, goal)):
            return Shape.NONE
        replies = gaps(line) if goal.blockable else ends
        stoppable = any(not winning_gaps(put(line, gap, OTHER), goal) for gap in replies)
        return Shape.FOUR if stoppable else Shape.OPEN_FOUR
    best = Shape.NONE
    for gap in _useful_gaps(line, goal.connect, more + 1):
        best = max(best, _four_after(put(line, gap), goal, more - 1))
        if best is Shape.OPEN_FOUR:
            break
    return best


def _useful_gaps(line: str, connect: int, missing: int) -> set[int]:
    """Return the gaps that could be part of a win through the centre with `missing` more stones."""
    return {
        index
        for start in range(1, connect + 1)
        if line.count(EMPTY, start, start + connect) <= missing
        and not line[start : start + connect].strip(OWN + EMPTY)
        for index in range(start, start + connect)
        if line[index] == EMPTY
    }
