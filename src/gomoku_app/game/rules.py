"""The board's size and what wins on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from gomoku_app.game.errors import GomokuError, Problem
from gomoku_app.game.lines import Goal
from gomoku_app.game.points import Colour, Point
from gomoku_app.language import N_

SIZES = range(3, 23)
CONNECTS = range(3, 7)


class RulesProblem(Problem):
    BAD_SIZE = N_("A board is from 3x3 to 22x22, not {size}.")
    BAD_CONNECT = N_("A line is from 3 to 6 stones long, not {connect}.")
    LINE_DOES_NOT_FIT = N_("{connect} in a row does not fit on a {size} board.")
    RENJU_NEEDS_FIVE = N_("Renju's fouls are defined for five in a row, not for {connect}.")
    OFF_BOARD = N_("{point} is off the board, which runs from A1 to {last}.")


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"
    CARO = "caro"
    CARO_EXACT = "caro-exact"


@dataclass(frozen=True, slots=True)
class Rules:
    """The board's size, the length of a winning line, and the rule. Bad ones raise GomokuError."""

    width: int = 15
    height: int = 15
    connect: int = 5
    rule: Rule = Rule.FREESTYLE

    def __post_init__(self) -> None:
        object.__setattr__(self, "rule", Rule(self.rule))
        size = f"{self.width}x{self.height}"
        if self.width not in SIZES or self.height not in SIZES:
            raise GomokuError(RulesProblem.BAD_SIZE, size=size)
        if self.connect not in CONNECTS:
            raise GomokuError(RulesProblem.BAD_CONNECT, connect=self.connect)
        if self.connect > max(self.width, self.height):
            raise GomokuError(RulesProblem.LINE_DOES_NOT_FIT, connect=self.connect, size=size)
        if self.rule is Rule.RENJU and self.connect != 5:
            raise GomokuError(RulesProblem.RENJU_NEEDS_FIVE, connect=self.connect)

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.column < self.width and 0 <= point.row < self.height

    @property
    def centre(self) -> Point:
        return Point(self.width // 2, self.height // 2)

    @property
    def allows_passing(self) -> bool:
        return self.rule is Rule.RENJU

    def points(self) -> Iterator[Point]:
        return (Point(column, row) for row in range(self.height) for column in range(self.width))

    def has_fouls(self, colour: Colour) -> bool:
        """Tell whether this colour has forbidden points, as Black does under Renju."""
        return self.rule is Rule.RENJU and colour is Colour.BLACK

    def goal(self, colour: Colour) -> Goal:
        """Return what this colour needs in order to win."""
        return _goal(self.connect, self.rule, self.has_fouls(colour))

    def check_on_board(self, point: Point, name: str | None = None) -> None:
        """Raise GomokuError if the point is off the board.

        `name` is the point as it was typed, for one whose column has no letter.
        """
        if point not in self:
            last = Point(self.width - 1, self.height - 1)
            raise GomokuError(RulesProblem.OFF_BOARD, point=name or point, last=last)


@cache
def _goal(connect: int, rule: Rule, has_fouls: bool) -> Goal:
    exact = has_fouls or rule in (Rule.STANDARD, Rule.CARO_EXACT)
    return Goal(connect, exact, blockable=rule in (Rule.CARO, Rule.CARO_EXACT))


def usual_connect(width: int, height: int) -> int:
    """Return the default length of a winning line: five, or as many as fit on the board."""
    return max(CONNECTS[0], min(5, max(width, height)))


def is_tic_tac_toe(rules: Rules) -> bool:
    """Tell whether the game is three in a row, which is drawn as X and O on any board."""
    return rules.connect == 3
