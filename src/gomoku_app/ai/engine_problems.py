"""How another engine can fail."""

from enum import auto

from gomoku_app.game.problems import Problem


class EngineProblem(Problem):
    BAD_COMMAND = auto()
    NOT_FOUND = auto()
    CANNOT_START = auto()
    ONLY_FIVE = auto()
    CRASHED = auto()
    CRASHED_SAYING = auto()
    SILENT = auto()
    ENDLESS_OUTPUT = auto()
    REFUSED_BOARD = auto()
    REFUSED = auto()
    ILLEGAL_MOVE = auto()
    OFF_BOARD = auto()
    STOPPED = auto()
