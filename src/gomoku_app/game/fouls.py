"""Black's forbidden points under Renju."""

from gomoku_app.game.errors import Problem
from gomoku_app.game.lines import OWN, Goal, gaps, put, run, winning_gaps
from gomoku_app.game.points import DIRECTIONS, Colour, Direction, Point
from gomoku_app.game.shapes import Shape
from gomoku_app.game.stones import Stones
from gomoku_app.language import N_

_BLACK = Colour.BLACK


class Foul(Problem):
    OVERLINE = N_("{point} is forbidden to Black: an overline (six or more).")
    DOUBLE_FOUR = N_("{point} is forbidden to Black: a double four.")
    DOUBLE_THREE = N_("{point} is forbidden to Black: a double three.")


def foul_at(stones: Stones, point: Point) -> Foul | None:
    """Return the foul that a black stone on this empty point would be, or None if it is legal."""
    shapes = stones.shapes(point, _BLACK)
    if Shape.FIVE in shapes:
        return None
    goal = stones.rules.goal(_BLACK)
    lines = stones.lines(point, _BLACK)
    if any(OWN * goal.connect in line and len(run(line)) > goal.connect for line in lines):
        return Foul.OVERLINE
    if max(shapes) < Shape.OPEN_THREE:
        return None
    if sum(_fours(line, goal) for line in lines) > 1:
        return Foul.DOUBLE_FOUR
    threes = [
        way for way, shape in zip(DIRECTIONS, shapes, strict=True) if shape is Shape.OPEN_THREE
    ]
    if len(threes) > 1 and sum(is_real_three(stones, point, way) for way in threes) > 1:
        return Foul.DOUBLE_THREE
    return None


def is_real_three(stones: Stones, point: Point, direction: Direction) -> bool:
    """Tell whether Black, after `point`, could legally make a straight four on this line."""
    goal, line = stones.rules.goal(_BLACK), stones.line(point, direction, _BLACK)
    after = stones.put(point, _BLACK)
    for gap in gaps(line):
        if _is_straight_four(winning_gaps(put(line, gap), goal), goal):
            fourth = point.step(direction, gap - goal.connect)
            if not after.wins(fourth, _BLACK) and foul_at(after, fourth) is None:
                return True
    return False


def _fours(line: str, goal: Goal) -> int:
    """Return the number of fours on a line. One line can hold two, as in X.XXX.X."""
    ends = winning_gaps(line, goal)
    return 1 if _is_straight_four(ends, goal) else len(ends)


def _is_straight_four(ends: list[int], goal: Goal) -> bool:
    """Tell whether these winning gaps are the two ends of one unbroken four."""
    return len(ends) == 2 and ends[1] - ends[0] == goal.connect
