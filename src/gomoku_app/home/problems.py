"""What can be wrong with what is kept between runs."""

from enum import auto

from gomoku_app.game.problems import Problem


class HomeProblem(Problem):
    SETTINGS_UNREADABLE = auto()
    BAD_SETTING = auto()
    UNKNOWN_SETTING = auto()
    SETTINGS_NOT_SAVED = auto()
    BAD_ENGINE = auto()
    NO_SUCH_BOT = auto()
    NO_SUCH_PROGRAM = auto()
