"""The kinds of point that a learner can be asked to mark. Each is told from the stones alone."""

from enum import StrEnum, auto

from gomoku_app.coach.diagnosis import blocks_a_three, open_twos_made
from gomoku_app.coach.patterns import Formation, Pattern, crossing_at, formation_at
from gomoku_app.game import Point, Position
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import prospect_at

_DOUBLE_THREATS = (Pattern.DOUBLE_THREE, Pattern.FOUR_THREE, Pattern.DOUBLE_FOUR)


class Target(StrEnum):
    """What the points to mark have in common. Lessons and puzzles hold these values."""

    FOUR = auto()  # The side to move makes a four.
    OPEN_THREE = auto()
    DOUBLE_THREAT = auto()
    TWO_TWOS = auto()
    BLOCK = auto()  # It stops the opponent's open three.
    THEIR_DOUBLE_THREAT = auto()
    THEIR_OPEN_THREE = auto()
    THEIR_LINK = auto()
    FOUL = auto()

    @property
    def is_double(self) -> bool:
        """Whether its points make two threats at once."""
        return self in (Target.DOUBLE_THREAT, Target.THEIR_DOUBLE_THREAT)

    def points(self, position: Position) -> frozenset[Point]:
        """Return every empty point of this kind."""
        return frozenset(p for p in position.stones.of(None) if self.fits(position, p))

    def fits(self, position: Position, point: Point) -> bool:
        """Return whether an empty point is of this kind."""
        board, us = position.stones, position.to_move
        match self:
            case Target.FOUR:
                return self.formation(position, point).pattern.has_four
            case Target.OPEN_THREE:
                return Shape.OPEN_THREE in prospect_at(board, point, us).shapes
            case Target.THEIR_OPEN_THREE:
                return Shape.OPEN_THREE in prospect_at(board, point, us.other).shapes
            case Target.DOUBLE_THREAT | Target.THEIR_DOUBLE_THREAT:
                return self.formation(position, point).pattern in _DOUBLE_THREATS
            case Target.TWO_TWOS:
                return open_twos_made(position, point) > 1
            case Target.BLOCK:
                is_in_line = max(board.shapes(point, us.other)) >= Shape.FOUR
                return is_in_line and not position.foul(point) and blocks_a_three(position, point)
            case Target.THEIR_LINK:
                return crossing_at(board, point, us.other) is not None
            case Target.FOUL:
                return position.foul(point) is not None

    def formation(self, position: Position, point: Point) -> Formation:
        """Return what a stone on the point would make, for the side whose lines are in question."""
        board, us = position.stones, position.to_move
        if self is Target.THEIR_LINK and (link := crossing_at(board, point, us.other)):
            return link
        is_theirs = self is Target.BLOCK or self.startswith("their_")
        return formation_at(board, point, us.other if is_theirs else us)
