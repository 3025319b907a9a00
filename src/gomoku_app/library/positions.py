"""Positions as the index knows them: one key, whatever the order of moves or the orientation.

Libraries hold these numbers, so the way they are made must not change without a migration.
"""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import accumulate, cycle, product
from operator import getitem, xor
from typing import NamedTuple

from gomoku_app.game import PASS, Colour, Move, Point, Position, Record, Rules
from gomoku_app.game.symmetry import Transform, symmetries

NO_MOVE, _PASSED = -1, -2
_STRIDE = 32
_KEY_BYTES = 6  # Among five million positions, about one lookup in thirty million finds another.


class Keys(NamedTuple):
    """A position's hash in each orientation of the board. The index stores the smallest."""

    rules: Rules
    each: tuple[int, ...]

    @classmethod
    def of(cls, position: Position) -> "Keys":
        """Return the keys of a position."""
        zobrist = _zobrist(position.rules)
        return cls(position.rules, zobrist.unpack(zobrist.packed(position)))

    @property
    def key(self) -> int:
        """The key under which the index stores this position."""
        return min(self.each)

    def number_of(self, move: Move) -> int:
        """Return the number under which the index stores a move from this position.

        Moves that mirror each other in a symmetric position get the same number.
        """
        numbers, key = _numbers(self.rules)[move], self.key
        if self.each.count(key) == 1:
            return numbers[self.each.index(key)]
        return min(n for n, other in zip(numbers, self.each, strict=True) if other == key)

    def move_at(self, number: int) -> Move:
        """Return the move that a stored number stands for, in this position's own orientation."""
        turn = symmetries(self.rules)[self.each.index(self.key)]
        return PASS if number == _PASSED else turn.undo(Point(*divmod(number, _STRIDE)))


def main_line_keys(record: Record) -> Iterator[tuple[Keys, Move | None]]:
    """Yield the keys of each position on the main line, with the move that was made in it.

    The last position has None. The line stops early at a setup or a move out of turn.
    """
    rules, colour, zobrist = record.rules, record.start.to_move, _zobrist(record.rules)
    packed = zobrist.packed(record.start)
    for node in record.root.main_line():
        if node.setup or node.colour not in (None, colour):
            break
        if node.move:
            yield Keys(rules, zobrist.unpack(packed)), node.move
            packed ^= zobrist.moves[colour][node.move]
            colour = colour.other
    yield Keys(rules, zobrist.unpack(packed)), None


def line_rows(start: Position, moves: Sequence[Move]) -> list[tuple[int, int]]:
    """Return the key of each position along some moves, with the number of the move made in it."""
    rules, zobrist, numbers = start.rules, _zobrist(start.rules), _numbers(start.rules)
    sides = cycle([zobrist.moves[start.to_move], zobrist.moves[start.to_move.other]])
    packed = accumulate(map(getitem, sides, moves), xor, initial=zobrist.packed(start))
    positions, rows = map(zobrist.unpack, packed), []
    for move, each in zip(moves, positions, strict=False):  # This leaves the last position.
        if each.count(key := min(each)) == 1:
            rows.append((key, numbers[move][each.index(key)]))
        else:
            rows.append((key, Keys(rules, each).number_of(move)))
    return [*rows, (min(next(positions)), NO_MOVE)]


class Zobrist:
    """A board's Zobrist keys. Those of all its orientations stand side by side in one integer.

    A move then changes all of them with one XOR. The rule is left out, so that games under
    different rules share their positions.
    """

    def __init__(self, rules: Rules, key_bytes: int) -> None:
        self._rules, self._key_bytes = rules, key_bytes
        self._layout = struct.Struct(f"<{len(symmetries(rules))}Q")
        self._board, self._side = self._in_all("board"), self._in_all("side")
        # Each move's value adds its stone and passes the turn.
        self.moves: dict[Colour, dict[Move, int]] = {c: {PASS: self._side} for c in Colour}
        for colour, point in product(Colour, rules.points()):
            self.moves[colour][point] = self._side ^ self._in_all(colour, point)

    def packed(self, position: Position) -> int:
        """Return a position's keys for all orientations, in one integer."""
        packed = self._board ^ (self._side if position.to_move is Colour.WHITE else 0)
        for colour in Colour if position.stones.placed else ():
            for stone in position.stones.of(colour):
                packed ^= self.moves[colour][stone] ^ self._side
        return packed

    def unpack(self, packed: int) -> tuple[int, ...]:
        """Split a packed integer into one key for each orientation."""
        return self._layout.unpack(packed.to_bytes(self._layout.size, "little"))

    def _in_all(self, thing: str, point: Point | None = None) -> int:
        """Return the packed keys of one feature: the board, the side to move, or a stone."""
        rules = self._rules

        def key(turn: Transform) -> int:
            name = f"{rules.width} {rules.height} {rules.connect} {thing} {point and turn(point)}"
            return int.from_bytes(blake2b(name.encode(), digest_size=self._key_bytes).digest()) >> 1

        return sum(key(turn) << 64 * place for place, turn in enumerate(symmetries(rules)))


@cache
def _zobrist(rules: Rules) -> Zobrist:
    return Zobrist(rules, _KEY_BYTES)


@cache
def _numbers(rules: Rules) -> dict[Move, tuple[int, ...]]:
    """Return each move's stored number in each orientation of the board."""
    turns = symmetries(rules)
    images = {point: [turn(point) for turn in turns] for point in rules.points()}
    numbers: dict[Move, tuple[int, ...]] = {
        point: tuple(each.column * _STRIDE + each.row for each in images[point]) for point in images
    }
    return numbers | {PASS: (_PASSED,) * len(turns)}
