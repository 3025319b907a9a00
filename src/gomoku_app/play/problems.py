"""Why the referee refuses."""

from enum import auto

from gomoku_app.game.problems import Problem


class PlayProblem(Problem):
    NOT_YOUR_TURN = auto()
    TOO_LATE = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NOTHING_OFFERED = auto()
    CHOOSE_FIRST = auto()
    NOTHING_TO_CHOOSE = auto()
    NO_PASS_IN_OPENING = auto()
    SWAP2_NEEDS_ROOM = auto()
    SWAP2_NEEDS_EMPTY_BOARD = auto()
    BAD_CLOCK = auto()
    NOTHING_TO_CONTINUE = auto()
    DAMAGED_MATCH = auto()
