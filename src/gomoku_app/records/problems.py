"""What can be wrong with a game file."""

from enum import auto

from gomoku_app.game.problems import Problem


class RecordProblem(Problem):
    # Places. Each has another problem as its `cause`.
    IN_FILE = auto()
    IN_GAME = auto()
    AT_LINE = auto()
    AT_BYTE = auto()
    BAD_MOVE = auto()
    BRANCH_ENDED = auto()

    # Files that cannot be read.
    NO_SUCH_FILE = auto()
    NEITHER_FILE_NOR_MOVES = auto()
    UNREADABLE = auto()
    TOO_BIG = auto()
    TOO_MANY_MOVES = auto()
    TOO_MANY_STONES = auto()
    TOO_MANY_GAMES = auto()
    NO_GAME = auto()
    NOT_SGF = auto()
    BAD_VALUE = auto()
    NOT_A_MOVE = auto()
    OTHER_GAME = auto()

    # Warnings on reading.
    CUT_SHORT = auto()
    TEXT_SKIPPED = auto()
    BYTES_SKIPPED = auto()
    BAD_CHARACTERS = auto()
    LINES_JOINED = auto()
    MORE_WARNINGS = auto()

    # Files that cannot be written.
    UNKNOWN_EXTENSION = auto()
    READ_ONLY_FORMAT = auto()
    FILE_EXISTS = auto()
    NEEDS_FORCE = auto()
    UNWRITABLE = auto()
    NOTHING_TO_WRITE = auto()
    NEEDS_SGF = auto()

    # Warnings on writing.
    LOST_GAMES = auto()
    LOST_MOVES = auto()
    LOST_VARIATIONS = auto()
    LOST_COMMENTS = auto()
    LOST_PROPERTIES = auto()
    LOST_SETUP = auto()
    LOST_NAMES = auto()
    LOST_DATE = auto()
    LOST_RESULT = auto()
    LOST_SIZE = auto()
    LOST_CONNECT = auto()
    LOST_RULE = auto()
