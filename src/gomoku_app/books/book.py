"""One book: reading its positions, and edits that can be undone."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from gomoku_app.books.keys import Frame
from gomoku_app.books.notes import Notes
from gomoku_app.game import Colour, Move, Position, Rules
from gomoku_app.game.notation import names_of, parse_points


class BookMove(NamedTuple):
    """A move that a book has in a position, in the player's orientation."""

    move: Move
    child: int  # This is the key of the position that it leads to.
    is_mine: bool = False  # It is part of the player's repertoire.
    is_transposition: bool = False  # The book has the position after it, but by other moves.


class BookLine(NamedTuple):
    """A way to a position: where it starts, and the moves from there."""

    start: Position
    moves: tuple[Move, ...] = ()

    @property
    def position(self) -> Position:
        """The position at the end. Books may hold fouls, so the moves are not checked."""
        position = self.start
        for move in self.moves:
            position = position.place(move, position.to_move)
        return position


class Change(NamedTuple):
    """One row as it was before an edit."""

    table: str
    keys: tuple[int, ...]  # This is the row's primary key, without the book.
    before: tuple[Any, ...] | None  # These are its other columns, or None if there was no row.


class Edit(NamedTuple):
    """What undoing one of the player's edits takes."""

    changes: list[Change]
    line: BookLine  # The board was here before it.
    kind: object  # Edits in a row that have the same kind, unless it is None, are undone together.


class Book:
    """A named set of positions. Methods that change it must be called inside `Shelf.writing`.

    A position is in the book if it is a start, or if one of the book's moves leads to it.
    """

    def __init__(self, database: sqlite3.Connection, number: int, name: str, rules: Rules) -> None:
        self.database, self.id, self.name, self.rules = database, number, name, rules
        self.changes: list[Change] = []  # `undo` takes these.

    def read(self, query: str, *values: object) -> list[Any]:
        """Run a query in which ?1 is this book's id and the values follow, and return its rows."""
        return self.database.execute(query, (self.id, *values)).fetchall()

    def size(self) -> int:
        """Return the number of positions, without the empty board."""
        query = "SELECT count(*) FROM (SELECT DISTINCT child FROM moves WHERE book = ?1)"
        unreached = (
            "SELECT count(*) FROM starts WHERE book = ?1"
            " AND NOT EXISTS (SELECT 1 FROM moves WHERE book = ?1 AND child = starts.key)"
        )
        return int(self.read(query)[0][0] + self.read(unreached)[0][0])

    def starts(self) -> dict[int, Position]:
        """Return the empty board and the set-up positions from which lines begin, by key."""
        rules, empty = self.rules, Position.empty(self.rules)
        rows = self.read("SELECT key, black, white, to_move FROM starts WHERE book = ?1")
        return {Frame.of(empty).key: empty} | {
            key: Position.set_up(
                rules, parse_points(black, rules), parse_points(white, rules), Colour(to_move)
            )
            for key, black, white, to_move in rows
        }

    def has(self, key: int) -> bool:
        """Tell whether the position with this key is in the book."""
        query = (
            "SELECT 1 FROM moves WHERE book = ?1 AND child = ?2"
            " UNION ALL SELECT 1 FROM starts WHERE book = ?1 AND key = ?2 LIMIT 1"
        )
        return bool(self.read(query, key)) or key == Frame.of(Position.empty(self.rules)).key

    def moves(self, frame: Frame) -> list[BookMove]:
        """Return a position's moves, the main line first."""
        query = "SELECT point, child, is_mine FROM moves WHERE book = ?1 AND key = ?2 ORDER BY rank"
        rows = self.read(query, frame.key)
        return [BookMove(frame.move_at(point), child, bool(mine)) for point, child, mine in rows]

    def transpositions(self, position: Position) -> list[BookMove]:
        """Return the moves that the book lacks here, but which lead to one of its positions."""
        frame = Frame.of(position)
        points = {frame.after(point).key: point for point in position.stones.of(None)}
        for each in self.moves(frame):
            points.pop(each.child, None)
        query = (
            "SELECT value FROM json_each(?2)"
            " WHERE EXISTS (SELECT 1 FROM moves WHERE book = ?1 AND child = value)"
            " OR EXISTS (SELECT 1 FROM starts WHERE book = ?1 AND starts.key = value)"
        )
        rows = self.read(query, json.dumps(list(points)))
        return [BookMove(points[key], key, is_transposition=True) for (key,) in rows]

    def notes(self, frame: Frame) -> Notes:
        row = self.row("notes", frame.key)
        return Notes.from_columns(frame, *row) if row else Notes()

    def main_line(self, position: Position, most: int) -> list[Move]:
        """Return up to `most` moves from a position, taking the first move each time."""
        frame, line = Frame.of(position), list[Move]()
        seen = {frame.key}  # Two passes lead back to the same position.
        while len(line) < most and (moves := self.moves(frame)) and moves[0].child not in seen:
            line.append(moves[0].move)
            seen.add((frame := frame.after(moves[0].move)).key)
        return line

    def line_to(self, key: int, starts: dict[int, Position]) -> BookLine | None:
        """Return a line from one of the `starts` to a position, or None if the book lacks it.

        Of several ways there, it prefers the player's own moves and then the oldest.
        """
        query = (
            "SELECT key, point FROM moves INDEXED BY moves_by_child WHERE book = ?1 AND child = ?2"
            " ORDER BY is_mine, rank DESC"
        )
        stack: list[tuple[int, tuple[int, ...]]] = [(key, ())]
        seen = {key}
        while stack:
            key, points = stack.pop()
            if start := starts.get(key):
                frame, moves = Frame.of(start), []
                for point in points:
                    moves.append(frame.move_at(point))
                    frame = frame.after(moves[-1])
                return BookLine(start, tuple(moves))
            for parent, point in self.read(query, key):
                if parent not in seen:
                    seen.add(parent)
                    stack.append((parent, (point, *points)))
        return None

    def search(self, words: str, most: int) -> list[tuple[BookLine, str]]:
        """Return up to `most` comments that have all the words, in any case, each with its line."""
        wanted, starts = words.casefold().split(), self.starts()
        found: list[tuple[BookLine, str]] = []
        query = "SELECT key, comment FROM notes WHERE book = ? AND comment != ''"
        for key, comment in self.database.execute(query, (self.id,)):
            folded = comment.casefold()
            if all(word in folded for word in wanted) and (line := self.line_to(key, starts)):
                found.append((line, comment))
                if len(found) == most:
                    break
        return sorted(found, key=lambda each: (len(each[0].moves), names_of(each[0].moves)))

    def add_start(self, position: Position) -> None:
        """Let lines begin from a position, unless the book has it already."""
        if not self.has(key := Frame.of(position).key):
            black, white = (names_of(position.stones.of(colour)) for colour in Colour)
            self.put("starts", (key,), (black, white, position.to_move))

    def add_line(self, line: BookLine) -> None:
        """Add those moves of a line that the book lacks."""
        self.add_start(line.start)
        frame = Frame.of(line.start)
        for move in line.moves:
            frame = self.add_move(frame, move)

    def add_move(self, frame: Frame, move: Move) -> Frame:
        """Add a move to one of the book's positions if it is new, and return the next frame."""
        after = frame.after(move)
        if not self.row("moves", frame.key, after.key):
            self.put("moves", (frame.key, after.key), (frame.number_of(move), self.new_rank(), 0))
        return after

    def remove_move(self, frame: Frame, move: Move) -> None:
        """Remove a move, and every position that could be reached only through it."""
        stack = [(frame.key, frame.after(move).key)]
        while stack:
            key, child = stack.pop()
            self.put("moves", (key, child), None)
            if not self.has(child):
                self.put("notes", (child,), None)
                self.put("results", (child,), None)
                stack += self.read(
                    "SELECT key, child FROM moves WHERE book = ?1 AND key = ?2", child
                )

    def set_mine(self, frame: Frame, move: Move, is_mine: bool) -> None:
        """Put a move of the book into the player's repertoire, or take it out."""
        keys = frame.key, frame.after(move).key
        if row := self.row("moves", *keys):
            self.put("moves", keys, (*row[:2], int(is_mine)))

    def promote(self, frame: Frame, move: Move) -> None:
        """Make a move of the book the first of its position."""
        keys = frame.key, frame.after(move).key
        if (row := self.row("moves", *keys)) and self.moves(frame)[0].child != keys[1]:
            self.put("moves", keys, (row[0], -self.new_rank(), row[2]))

    def set_notes(self, frame: Frame, notes: Notes) -> None:
        self.put("notes", (frame.key,), notes.columns(frame) if notes else None)

    def undo(self, changes: Sequence[Change]) -> None:
        """Put back the rows that an edit changed."""
        for change in reversed(changes):
            self.put(*change)

    def new_rank(self, count: int = 1) -> int:
        """Reserve `count` ranks that come after all the book's moves, and return the first."""
        self.read("UPDATE books SET last_rank = last_rank + ?2 WHERE id = ?1", count)
        return int(self.read("SELECT last_rank FROM books WHERE id = ?1")[0][0]) - count + 1

    def row(self, table: str, *keys: int) -> tuple[Any, ...] | None:
        """Return the columns of a row that follow its primary key, or None."""
        rows = self.read(f"SELECT * FROM {table} WHERE {_matching(keys)}", *keys)
        return rows[0][1 + len(keys) :] if rows else None

    def put(self, table: str, keys: tuple[int, ...], columns: Iterable[object] | None) -> None:
        """Write a row, or with None delete it, and note the change so that it can be undone."""
        before, after = self.row(table, *keys), None if columns is None else tuple(columns)
        if before == after:
            return
        self.changes.append(Change(table, keys, before))
        if after is None:
            self.read(f"DELETE FROM {table} WHERE {_matching(keys)}", *keys)
        else:
            self.read(f"REPLACE INTO {table} VALUES (?{', ?' * len(keys + after)})", *keys, *after)


def _matching(keys: Sequence[int]) -> str:
    """Return the condition that finds a row by its position's key, and a move's by both keys."""
    return "book = ? AND key = ?" + " AND child = ?" * (len(keys) - 1)
