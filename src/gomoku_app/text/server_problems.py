"""Why a host cannot start, or turns someone away. Here, since `text` may not import `server`."""

from enum import auto

from gomoku_app.game.problems import Problem


class ServerProblem(Problem):
    NEEDS_EXTRA = auto()
    NEEDS_UNIX = auto()
    NEEDS_CONSENT = auto()
    CANNOT_LISTEN = auto()
    BAD_AUTHORIZED_KEYS = auto()
    BAD_HOST_KEY = auto()
    BAD_FOLDER = auto()
    ALREADY_RUNNING = auto()
    # To a visitor, before there is a process that speaks their language.
    FULL = auto()
    ADDRESS_FULL = auto()
    SLOW_LOGIN = auto()
    ONLY_THE_GAME = auto()
    NEEDS_TERMINAL = auto()
