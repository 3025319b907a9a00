"""Positions and points as books store them, the same for every orientation of the board.

Books hold these numbers, so the way they are made must not change without a migration.
"""

from functools import cache
from typing import NamedTuple

from gomoku_app.game import PASS, Colour, Move, Point, Position, Rules
from gomoku_app.game.symmetry import symmetries
from gomoku_app.library.positions import Zobrist

_KEY_BYTES = 8  # Two of a million positions share a key in about one such book in five million.
_STRIDE, _PASSED = 32, -1


class Frame(NamedTuple):
    """A position's key, and the way between the player's orientation and the stored one."""

    key: int
    turn: int  # This is the index of the symmetry that gives the stored orientation.
    packed: int
    to_move: Colour
    tables: "_Tables"

    @classmethod
    def of(cls, position: Position) -> "Frame":
        tables = _tables(position.rules)
        return tables.frame(tables.zobrist.packed(position), position.to_move)

    def after(self, move: Move) -> "Frame":
        """Return the frame of the position that follows a move of the side to move."""
        packed = self.packed ^ self.tables.zobrist.moves[self.to_move][move]
        return self.tables.frame(packed, self.to_move.other)

    def number_of(self, move: Move) -> int:
        """Return the number under which a move or a point of this position is stored."""
        return self.tables.numbers[self.turn][move]

    def move_at(self, number: int) -> Move:
        """Return the move that a stored number stands for, in the player's orientation."""
        return self.tables.moves[self.turn][number]

    def point_at(self, number: int) -> Point:
        """Return the point that a stored number stands for, in the player's orientation."""
        point = self.move_at(number)
        assert isinstance(point, Point)
        return point


class _Tables:
    """The keys of one board's stones, and its points' numbers in each orientation."""

    def __init__(self, rules: Rules) -> None:
        self.zobrist = Zobrist(rules, _KEY_BYTES)
        self.numbers: list[dict[Move, int]] = [
            {p: turn(p).column * _STRIDE + turn(p).row for p in rules.points()} | {PASS: _PASSED}
            for turn in symmetries(rules)
        ]
        self.moves = [{number: move for move, number in each.items()} for each in self.numbers]

    def frame(self, packed: int, to_move: Colour) -> Frame:
        keys = self.zobrist.unpack(packed)
        return Frame(key := min(keys), keys.index(key), packed, to_move, self)


_tables = cache(_Tables)
