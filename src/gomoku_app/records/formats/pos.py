"""Reads .pos files: a byte for the number of moves, then a byte for each move on 15x15."""

from collections.abc import Iterator

from gomoku_app.game import PASS, Move, Point, Position, Record
from gomoku_app.records.reader import Reader

_SIDE = 15
_MOVES: dict[int, Move] = {0xF0: PASS} | {
    code: Point(code % _SIDE, _SIDE - 1 - code // _SIDE) for code in range(_SIDE**2)
}


def is_pos(reader: Reader) -> bool:
    """Tell whether a file is a .pos. Its only signature is its length, which a text may share."""
    data = reader.data
    if not data or len(data) != data[0] + 1 or not set(data[1:]) <= _MOVES.keys():
        return False
    points = data[1:].replace(b"\xf0", b"")
    is_text = "".join(data.decode(errors="surrogateescape").split()).isprintable()
    return reader.name.lower().endswith(".pos") or (len(set(points)) == len(points) and not is_text)


def read(reader: Reader) -> Iterator[Record]:
    """Yield the one game of a .pos file."""
    rules, moves = reader.board(), [_MOVES[code] for code in reader.data[1:]]
    for move in moves:
        if isinstance(move, Point):
            rules.check_on_board(move)
    yield reader.finish(Record.of_moves(Position.empty(rules), moves))
