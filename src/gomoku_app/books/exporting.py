"""Turns a book back into trees of moves, for writing as .sgf or .lib."""

from collections import deque
from pathlib import PurePath

from gomoku_app.books.book import Book
from gomoku_app.books.keys import Frame
from gomoku_app.books.notes import Notes
from gomoku_app.game import PASS, GomokuError, Record
from gomoku_app.records import formats
from gomoku_app.records.disk import save
from gomoku_app.records.formats import FormatProblem, renlib
from gomoku_app.records.reader import in_file, naming

SUFFIXES = (".lib", ".sgf")
# Transpositions can multiply a tree many times over, so only so many of its nodes may be repeats.
_MOST_REPEATS = 100_000


def export_book(book: Book, path: str, force: bool, encoding: str | None) -> list[GomokuError]:
    """Write a book in the format that the file's ending names, and return any warnings.

    `encoding` is for the texts of a .lib. Only `force` replaces a file that exists.
    """
    suffix = PurePath(path).suffix.lower()
    with naming(path):
        if suffix not in SUFFIXES:
            raise GomokuError(FormatProblem.UNKNOWN_EXTENSION, suffixes=", ".join(SUFFIXES))
        if suffix == ".lib":
            data, warnings = renlib.write(records_of(book), encoding)
        else:
            writing = formats.write(records_of(book), formats.for_file(path))
            data, warnings = writing.data, writing.warnings
    save(path, data, force)
    return [in_file(path, warning) for warning in warnings]


def records_of(book: Book) -> list[Record]:
    """Return a record for the empty board and for each set-up position, with all that follows.

    A position that several lines reach is continued under each of them. In a very large book the
    deepest are continued only once, and RenLib finds them from the other lines by itself.
    """
    noted = {key for (key,) in book.read("SELECT key FROM notes WHERE book = ?1")}
    records = [Record(start) for start in book.starts().values()]
    queue = deque(
        (record.root, Frame.of(record.start).packed, record.start.to_move) for record in records
    )
    tables, seen, repeats = Frame.of(records[0].start).tables, set[int](), 0
    while queue:
        node, packed, to_move = queue.popleft()  # Whole frames would take twice the memory.
        frame = tables.frame(packed, to_move)
        if frame.key in noted:
            book.notes(frame).write_on(node, book.rules)
        moves = book.moves(frame)
        if frame.key in seen:
            repeats += len(moves)
            is_circle = node.parent and node.move is node.parent.move is PASS
            if repeats > _MOST_REPEATS or is_circle:
                continue
        seen.add(frame.key)
        for each in moves:
            queue.append(
                (node.add(each.move, to_move), frame.after(each.move).packed, to_move.other)
            )
    set_up = records[1:]
    is_root_used = records[0].root.children or Notes.on(records[0].root, book.rules)
    return records if is_root_used or not set_up else set_up
