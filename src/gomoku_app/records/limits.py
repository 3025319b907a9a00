"""The limits on what may be read. Each is checked before the work that it bounds."""

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_

MOST_BYTES = 250_000_000  # This bounds any file, and all that an archive unpacks to.
MOST_MEMBERS = 200_000  # This bounds the files in an archive.
MOST_SETUP_STONES = 1_000_000  # Nine bytes, `AB[aa:vv]`, can make 484 of these.
# These bound what is in memory at once: a whole file, or one game of a file being imported.
MOST_MOVES = 2_500_000
MOST_GAMES = 50_000


class Limit(Problem):
    TOO_BIG = N_("It is larger than the limit of {megabytes} MB.")
    UNPACKS_TOO_BIG = N_("It unpacks to more than the limit of {megabytes} MB.")
    TOO_MANY_FILES = N_("It holds more than the limit of {limit} files.")
    TOO_MANY_MOVES = N_("It holds more than the limit of {limit} moves.")
    TOO_MANY_STONES = N_("It holds more than the limit of {limit} setup stones.")
    TOO_MANY_GAMES = N_(
        "It holds more than the limit of {limit} games. gomoku import takes any number."
    )


def check(amount: int, limit: int, problem: Limit) -> None:
    """Raise the problem as a GomokuError if the amount is over the limit."""
    if amount > limit:
        raise GomokuError(problem, limit=limit, megabytes=limit // 1_000_000)
