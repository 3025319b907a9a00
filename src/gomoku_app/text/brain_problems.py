"""What can be wrong with a manager's command."""

from enum import auto

from gomoku_app.game.problems import Problem


class BrainProblem(Problem):
    NOT_STARTED = auto()
    BAD_NUMBERS = auto()
    OFF_BOARD = auto()
    OCCUPIED = auto()
    NO_STONE = auto()
    CONTINUOUS_GAME = auto()
    UNKNOWN_RULE = auto()
    BAD_SWAP2 = auto()
