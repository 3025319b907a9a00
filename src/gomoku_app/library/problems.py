"""What can be wrong with the library."""

from gomoku_app.game.problems import Problem
from gomoku_app.language import N_


class LibraryProblem(Problem):
    DISK_FULL = N_("The disk is full, so games are not being saved to {path}.")
    READ_ONLY = N_("{path} cannot be written, so games are not being saved.")
    DAMAGED = N_(
        "{path} is damaged. It is left as it is, and games are not being saved."
        " Move it away to start a new library."
    )
    NEWER = N_(
        "{path} is from a newer version of gomoku. It is left as it is, and games are not being"
        " saved. Upgrade to use it."
    )
    CANNOT_USE = N_("Games are not being saved to {path}: {cause}.")
    GONE = N_("That game is no longer in the library.")
