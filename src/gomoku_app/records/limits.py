"""How much one file may hold. Each limit is checked before the work that it bounds."""

from gomoku_app.game import GomokuError
from gomoku_app.records.problems import RecordProblem

MOST_BYTES = 32_000_000
MOST_PLAIN_BYTES = 5_000_000  # For all but SGF, as a move can take as little as two bytes.
MOST_MOVES = 2_500_000
MOST_SETUP_STONES = 1_000_000  # Counted apart, as `AB[aa:vv]` makes 484 from nine bytes.
MOST_GAMES = 50_000
MOST_WARNINGS = 20


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise GomokuError(RecordProblem.TOO_BIG, megabytes=limit // 1_000_000)


def check_games(count: int) -> None:
    if count > MOST_GAMES:
        raise GomokuError(RecordProblem.TOO_MANY_GAMES, limit=MOST_GAMES)
