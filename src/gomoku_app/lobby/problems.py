"""What a host tells a visitor that it will not do."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class LobbyProblem(Problem):
    OFFER_GONE = N_("That offer is no longer open.")
    GAME_GONE = N_("That game has just ended.")
    STILL_PLAYING = N_("Finish your game first.")
    NOT_PLAYING = N_("You are not playing in that game.")
    NO_HINTS = N_("There are no hints in a game against a person.")
    OPPONENT_LEFT = N_("Your opponent has left, so there is no rematch.")
    # Limits that a visit outlasts.
    WINDOW_TOO_LARGE = N_(
        "This host draws at most {columns} columns and {rows} rows, so part of your window"
        " stays empty."
    )
    LIBRARY_FULL = N_(
        "This host keeps up to {games} games, or {megabytes} MB, for each visitor."
        " Delete some in the library to save more."
    )
    NO_STORAGE = N_("This host cannot keep your games and settings just now.")
    SEARCHES_BUSY = N_("The host is busy, so the computer waits its turn to think.")
    # Why a visit ends.
    IDLE = N_("You were away for a while, so the host has let you go. Come back soon.")
    FLOOD = N_(
        "Sorry, that was more input than this host takes at once ({kilobytes} KB)."
        " You are welcome to connect again."
    )
    REPLACED = N_("You have connected from somewhere else, and go on there.")
    SHUTDOWN = N_("The host is shutting down. If you came with a key, your games are saved.")
    CRASHED = N_("Sorry, gomoku stopped on an unexpected error. Please connect again.")
