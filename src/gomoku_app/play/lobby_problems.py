"""What a host tells a visitor that it will not do."""

from enum import auto

from gomoku_app.game.problems import Problem


class LobbyProblem(Problem):
    OFFER_GONE = auto()
    GAME_GONE = auto()
    STILL_PLAYING = auto()
    NOT_PLAYING = auto()
    NO_HINTS = auto()
    OPPONENT_LEFT = auto()
    # Limits that a visit outlasts.
    WINDOW_TOO_LARGE = auto()
    LIBRARY_FULL = auto()
    NO_STORAGE = auto()
    SEARCHES_BUSY = auto()
    # Why a visit ends.
    IDLE = auto()
    FLOOD = auto()
    REPLACED = auto()
    SHUTDOWN = auto()
    CRASHED = auto()
