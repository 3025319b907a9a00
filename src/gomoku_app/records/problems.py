"""What can be wrong with a game file."""

from enum import auto

from gomoku_app.game.problems import Problem


class RecordProblem(Problem):
    BAD_MOVE = auto()
