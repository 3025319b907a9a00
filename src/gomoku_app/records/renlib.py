"""RenLib's .lib: a tree on 15x15, depth first, with a point and flags for each node."""

import re

from gomoku_app.game import PASS, Colour, GomokuError, Move, Node, Point, Position, Record, Rule
from gomoku_app.records.detection import RENLIB_MARK
from gomoku_app.records.encoding import narrow_encoding_of
from gomoku_app.records.problems import RecordProblem
from gomoku_app.records.reader import Reader
from gomoku_app.records.sgf.values import move_text

_HEADER = 20
_SIDE = 15
_SIBLING, _LEAF, _OLD_COMMENT, _MARK, _COMMENT, _START, _NO_MOVE, _MORE_FLAGS = (
    1 << bit for bit in reversed(range(8))
)
_BOARD_TEXT = 1  # In the second of the further flag bytes.
_LINE_END = re.compile("\x08|\r\n?")  # The first parts a comment's title from its body.


def read(data: bytes, reader: Reader) -> list[Record]:
    record = Record(Position.empty(reader.board((_SIDE, _SIDE))))
    tree = _Tree(data, record)
    tree.parse(reader)
    encoding = narrow_encoding_of(b"\n".join(text for _, text in tree.comments + tree.labels))
    for node, text in tree.comments:
        node.comment = _LINE_END.sub("\n", reader.decode(text, encoding)).strip()
    for node, text in tree.labels:
        # A label names a move that is yet to be played, so it belongs to the position before.
        label = _LINE_END.sub("\n", reader.decode(text, encoding))
        if node.parent and isinstance(node.move, Point):
            point = move_text(node.move, record.rules.height)
            node.parent.properties.setdefault("LB", []).append(f"{point}:{label}")
        else:
            node.properties["N"] = [label]
    return reader.finish([record], [[Rule.RENJU]])


class _Tree:
    def __init__(self, data: bytes, record: Record) -> None:
        self._data, self._record = data, record
        self._at = _HEADER if data.startswith(RENLIB_MARK) else 0
        self._moves: dict[int, Move] = {0: PASS} | {
            (_SIDE - 1 - point.row) << 4 | point.column + 1: point
            for point in record.rules.points()
            if max(point) < _SIDE
        }
        self.comments: list[tuple[Node, bytes]] = []
        self.labels: list[tuple[Node, bytes]] = []

    def parse(self, reader: Reader) -> None:
        data, first = self._data, self._at
        parent, colour = self._record.root, Colour.BLACK
        forks: list[tuple[Node, Colour]] = []
        while self._at + 1 < len(data):
            code, flags = data[self._at], data[self._at + 1]
            if flags & _SIBLING:
                forks.append((parent, colour))
            if self._at == first and not code:
                node = parent
            elif flags & _NO_MOVE:
                node = Node(parent=parent)
                parent.children.append(node)
            else:
                node, colour = parent.add(self._move(code), colour), colour.other
            self._at += 2
            if flags & ~(_SIBLING | _LEAF):
                self._read_notes(node, flags)
            if not flags & _LEAF:
                parent = node
            elif forks:
                parent, colour = forks.pop()
            else:
                if self._at + 1 < len(data):
                    reader.warn(self._here(GomokuError(RecordProblem.BYTES_SKIPPED)))
                if self._at <= len(data):
                    return
        if len(data) != first:  # A header alone is an empty library.
            reader.warn(GomokuError(RecordProblem.CUT_SHORT))

    def _move(self, code: int) -> Move:
        if code not in self._moves:
            raise self._here(GomokuError(RecordProblem.NOT_A_MOVE, text=f"0x{code:02X}"))
        return self._moves[code]

    def _read_notes(self, node: Node, flags: int) -> None:
        more = 0
        if flags & _MORE_FLAGS:
            more = int.from_bytes(self._data[self._at : self._at + 2], "big")
            self._at += 2
        if flags & (_COMMENT | _OLD_COMMENT):
            self.comments.append((node, self._string()))
        if more & _BOARD_TEXT:
            self.labels.append((node, self._string()))
        if flags & _MARK and isinstance(node.move, Point):
            node.properties["MA"] = [move_text(node.move, self._record.rules.height)]
        if flags & _START:
            node.properties["HO"] = ["1"]

    def _string(self) -> bytes:
        """It ends with the pair of bytes that holds a zero."""
        start, end = self._at, self._data.find(0, self._at)
        if end < 0:
            end = len(self._data)
        self._at = end + 2 - end % 2
        return self._data[start:end]

    def _here(self, cause: GomokuError) -> GomokuError:
        return GomokuError(RecordProblem.AT_BYTE, number=self._at + 1, cause=cause)
