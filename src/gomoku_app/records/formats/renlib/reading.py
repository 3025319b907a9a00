"""Reads a RenLib book as one record."""

import re
from collections.abc import Iterator
from functools import partial

from gomoku_app.game import PASS, Colour, GomokuError, Move, Node, Position, Record, Rule
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.records.encoding import encoding_of
from gomoku_app.records.formats.renlib.layout import (
    BOARD_TEXT,
    COMMENT,
    HEADER,
    LEAF,
    MAGIC,
    MARK,
    MORE_FLAGS,
    NO_MOVE,
    OLD_COMMENT,
    SIBLING,
    SIDE,
    START,
    code_of,
)
from gomoku_app.records.formats.sgf.values import move_text
from gomoku_app.records.reader import Reader, ReadProblem, not_a_move

_ASCII = bytes(range(128))
_HIGH_BYTE = re.compile(b"[\x80-\xff]")
_LINE_END = re.compile(b"\x08|\r\n?")  # A backspace ends a comment's title.


class RenLibProblem(Problem):
    AT_BYTE = N_("Byte {number}: {cause}")
    BYTES_SKIPPED = N_("The rest comes after the last move and was skipped.")


def is_renlib(reader: Reader) -> bool:
    """Tell whether a file is a RenLib book.

    The oldest have no header, but they start at h8 and their flags are not text.
    """
    flags = reader.data[1:20_000:2]
    headerless = reader.data[:1] == b"\x78" and 0 in flags and any(flag & LEAF for flag in flags)
    return reader.data.startswith(MAGIC) or headerless


def read(reader: Reader) -> Iterator[Record]:
    """Yield a RenLib book as one Renju record, with its variations, comments and labels."""
    record = Record(Position.empty(reader.board((SIDE, SIDE))))
    tree = _Tree(reader.data, record)
    tree.parse(reader)
    texts = [text for _, text in tree.comments] + [text for *_, text in tree.labels]
    # A book may hold a stray line in another encoding, which would mislead a guess from all of it.
    sample = max(texts, key=lambda text: len(text.translate(None, _ASCII)), default=b"")
    decode = partial(reader.decode, encoding=reader.choices.encoding or encoding_of(sample))
    for node, text in tree.comments:
        node.comment = f"{node.comment}\n{decode(text)}".strip()
    for node, key, prefix, text in tree.labels:
        node.properties.setdefault(key, []).append(prefix + decode(text))
    yield reader.finish(record, [Rule.RENJU])


class _Tree:
    """Builds a record from RenLib's nodes, and collects their texts for decoding afterwards."""

    def __init__(self, data: bytes, record: Record) -> None:
        self._data, self._record = data, record
        self._at = HEADER if data.startswith(MAGIC) else 0
        self._moves: dict[int, Move] = {0: PASS} | {
            code_of(point): point for point in record.rules.points() if max(point) < SIDE
        }
        self.comments: list[tuple[Node, bytes]] = []
        self.labels: list[tuple[Node, str, str, bytes]] = []  # Each has a property and a prefix.

    def parse(self, reader: Reader) -> None:
        """Read all the nodes into the record, and warn if the file ends too early or too late."""
        data, first = self._data, self._at
        parent, colour = self._record.root, Colour.BLACK
        forks: list[tuple[Node, Colour]] = []
        is_one_line = True
        while self._at + 1 < len(data):
            code, flags = data[self._at], data[self._at + 1]
            if flags & SIBLING:
                forks.append((parent, colour))
                is_one_line = False
            if flags & NO_MOVE or (self._at == first and not code):
                node = parent  # It only carries a label or a comment.
            else:
                node, colour = parent.add(self._move(code), colour), colour.other
            self._at += 2
            if flags & ~(SIBLING | LEAF):
                self._read_notes(node, parent, self._moves.get(code, PASS), flags)
            if not flags & LEAF:
                parent = node
            elif forks:
                parent, colour = forks.pop()
            else:
                if self._at + 1 < len(data):
                    reader.warn(self._here(GomokuError(RenLibProblem.BYTES_SKIPPED)))
                if self._at <= len(data):
                    return
        # When RenLib saves a single position, it does not flag the last move as a leaf.
        if not (is_one_line and self._at == len(data)):
            reader.warn(GomokuError(ReadProblem.CUT_SHORT))

    def _move(self, code: int) -> Move:
        """Return the move that a byte stands for, or raise GomokuError."""
        if code not in self._moves:
            raise self._here(not_a_move(f"0x{code:02X}"))
        return self._moves[code]

    def _read_notes(self, node: Node, before: Node, move: Move, flags: int) -> None:
        """Read the comment, label and marks that a node's flags announce."""
        more, point = 0, move_text(move, self._record.rules.height)
        if flags & MORE_FLAGS:
            more = int.from_bytes(self._data[self._at : self._at + 2], "big")
            self._at += 2
        if flags & OLD_COMMENT:
            self.comments.append((node, self._old_string()))
        elif flags & COMMENT:
            self.comments.append((node, self._string()))
        if more & BOARD_TEXT:
            # A label names a point that is yet to be played, so it belongs to the position before.
            place = (before, "LB", f"{point}:") if point else (node, "N", "")
            self.labels.append((*place, self._string()))
        if flags & MARK and point:
            node.properties.setdefault("MA", []).append(point)
        if flags & START:
            node.properties["HO"] = ["1"]

    def _string(self) -> bytes:
        """Read a text, which ends with the first pair of bytes that holds a zero."""
        start, end = self._at, self._data.find(0, self._at)
        if end < 0:
            end = len(self._data)
        self._at = end + 2 - end % 2
        return _LINE_END.sub(b"\n", self._data[start:end])

    def _old_string(self) -> bytes:
        """Read an old-style comment, which is 7-bit text with the high bit set in its last byte."""
        start, last = self._at, _HIGH_BYTE.search(self._data, self._at)
        end = last.start() if last else len(self._data)
        self._at = end + 2 - end % 2
        text = bytes(byte & 0x7F for byte in self._data[start : end + 1])
        return _LINE_END.sub(b"\n", text.replace(b"\0", b""))

    def _here(self, cause: GomokuError) -> GomokuError:
        """Return the error with the present byte's number in front."""
        return GomokuError(RenLibProblem.AT_BYTE, number=self._at + 1, cause=cause)
