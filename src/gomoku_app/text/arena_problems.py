"""What can be wrong with a match's arguments."""

from enum import auto

from gomoku_app.game.problems import Problem


class ArenaProblem(Problem):
    NO_SUCH_PLAYER = auto()
    NO_OPENINGS = auto()
    BAD_OPENING = auto()
    BAD_OFFSETS = auto()
    OFFSET_OFF_BOARD = auto()
    CANNOT_READ = auto()
    TOO_LARGE = auto()
