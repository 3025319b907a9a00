"""What a host tells a visitor about itself. The visitor's own process translates it."""

from gomoku_app.game.errors import Problem
from gomoku_app.language import N_

CRASH_WAS_EXPLAINED = 70  # The exit status of a process that has already told its visitor so.


class HostProblem(Problem):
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
    # The rest say why a visit ends.
    IDLE = N_("You were away for a while, so the host has let you go. Come back soon.")
    FLOOD = N_(
        "Sorry, that was more input than this host takes at once ({kilobytes} KB)."
        " You are welcome to connect again."
    )
    REPLACED = N_("You have connected from somewhere else, and go on there.")
    REVOKED = N_("The organiser has ended your access to this club.")
    SHUTDOWN = N_("The host is shutting down. If you came with a key, your games are saved.")
    CRASHED = N_("Sorry, gomoku stopped on an unexpected error. Please connect again.")
