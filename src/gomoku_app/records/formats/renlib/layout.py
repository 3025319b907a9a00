"""The bytes and flags of a .lib file."""

from gomoku_app.game import Move, Point

MAGIC = b"\xffRenLib\xff"
HEADER = 20
SIDE = 15
SIBLING, LEAF, OLD_COMMENT, MARK, COMMENT, START, NO_MOVE, MORE_FLAGS = (
    1 << bit for bit in reversed(range(8))
)
BOARD_TEXT = 1  # This bit is in the second of the extra flag bytes.


def code_of(move: Move) -> int:
    """Return the byte that stands for a move."""
    return (SIDE - 1 - move.row) << 4 | move.column + 1 if isinstance(move, Point) else 0
