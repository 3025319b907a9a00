"""What can be wrong with the library."""

from enum import auto

from gomoku_app.game.problems import Problem


class LibraryProblem(Problem):
    DISK_FULL = auto()
    READ_ONLY = auto()
    DAMAGED = auto()
    NEWER = auto()
    CANNOT_USE = auto()
    GONE = auto()
