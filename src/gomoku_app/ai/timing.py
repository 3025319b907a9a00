"""How long a bot on a clock may think."""

from gomoku_app.game import Position

LEAST = 0.001  # Enough for a move that wins or blocks.

_RESERVE = 1.0  # Seconds that are never spent on thought: moves cost time outside the search too.
_UPKEEP = 0.03  # Seconds set aside, likewise, for each move that the game may still have.
_HORIZON = 18  # Most games are decided within this many moves of one side, so spend early.
_LARGEST_SHARE = 1 / 4  # Of what is spare, so that a move may run late and the next is still safe.


def time_for_move(left: float, increment: float, position: Position) -> float:
    """Return the time to spend on this move, with `left` on the clock and `increment` to come."""
    moves = max(1, (position.stones.count(None) + 1) // 2)
    spare = left - _RESERVE - moves * max(0, _UPKEEP - increment)
    share = spare / min(moves, _HORIZON) + 0.8 * increment
    # A long game on a short clock has nothing spare, yet deserves more than a reflex.
    return max(LEAST, min(share, spare * _LARGEST_SHARE), left / (8 * max(moves, _HORIZON)))
