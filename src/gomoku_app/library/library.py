"""The library of saved games, rated results and learning progress."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from gomoku_app.game import GomokuError, Position, Record
from gomoku_app.library import file as library_file
from gomoku_app.library.entries import Entry, Row, Slot, position_from
from gomoku_app.library.file import LibraryProblem
from gomoku_app.library.migrations import transaction
from gomoku_app.library.results import Result, record_result

ENTRIES = f"SELECT {', '.join(Entry._fields)} FROM games"


class Library:
    """A connection to the library's file, for one thread at a time. Several may be open at once.

    Every method raises GomokuError if the file fails. While it cannot be opened, `trouble` says
    why, reads use a copy in memory, and every call tries the file again.
    """

    def __init__(
        self, path: Path, now: Callable[[], float] = time.time, patience: float = 3
    ) -> None:
        """Open the file if there is one. This never raises, and creates nothing.

        `patience` is the seconds to wait for another connection's lock.
        """
        self.path = path
        self.trouble: GomokuError | None = None
        self._now, self._patience = now, patience
        self._database: sqlite3.Connection | None = None
        # Reads use this while the file cannot be opened.
        self._copy: sqlite3.Connection | None = None
        self._copied_version: object = None
        self._checked = False
        self._open(create=False)

    def close(self) -> None:
        for database in filter(None, (self._database, self._copy)):
            database.close()
        self._database = self._copy = None

    def check(self) -> None:
        """Raise GomokuError if the file is damaged or cannot be opened for writing.

        The first write does this too, and it takes seconds in a large library.
        """
        database = self._open(create=False)
        if self.trouble:
            raise self.trouble
        if database and not self._checked:
            with self._naming_trouble():
                library_file.check_whole(database, self.path)
            self._checked = True

    def entries(self, most: int = -1) -> list[Entry]:
        """Return the list of games, the latest first: all of them, or at most `most`."""
        query = f"{ENTRIES} ORDER BY saved_at DESC, id DESC LIMIT ?"
        return list(map(Entry._make, self.read(query, most)))

    def results(self) -> list[Result]:
        """Return the results of the rated games, the oldest first."""
        query = f"SELECT {', '.join(Result._fields)} FROM results ORDER BY saved_at, rowid"
        return list(map(Result._make, self.read(query)))

    def count(self) -> int:
        """Return the number of games."""
        return int(self.read("SELECT count(*) FROM games")[0][0])

    def last_unfinished(self) -> Entry | None:
        """Return the most recently saved game that can be continued, if any."""
        rows = self.read(f"{ENTRIES} WHERE unfinished ORDER BY saved_at DESC LIMIT 1")
        return Entry._make(rows[0]) if rows else None

    def record(self, game_id: int) -> tuple[Record, Slot]:
        """Return a game's record, and the slot through which it can be saved again."""
        from gomoku_app.records import read

        sgf, slot = self._column("sgf", game_id)
        return read(sgf, encoding="utf-8").records[0], slot

    def match(self, game_id: int) -> tuple[str | None, Slot]:
        """Return the referee's JSON for a game, or None if it was not played here, and its slot."""
        return self._column("match", game_id)

    def final_position(self, entry: Entry) -> Position:
        """Return the stones at the end of a game, without reading its whole record."""
        return position_from(self._column("stones", entry.id)[0], entry.rules)

    def save(self, row: Row, slot: Slot | None = None) -> Slot:
        """Replace the game in `slot`, or add a game, and return its new slot.

        If another copy of the app has changed that game in the meantime, both versions are kept.
        """
        with self.writing() as database:
            if slot:
                saved = row | {"saved_at": self._now()}
                if not saved.get("you"):  # Notes on an imported game leave your side as it was.
                    saved.pop("you", None)
                changes = ", ".join(f"{column} = ?" for column in saved)
                update = f"UPDATE games SET {changes}, revision = revision + 1"
                values = (*saved.values(), *slot)
                if database.execute(f"{update} WHERE id = ? AND revision = ?", values).rowcount:
                    record_result(database, saved)
                    return Slot(slot.id, slot.revision + 1)
            return self.insert(row)

    def add(self, rows: Iterable[Row]) -> None:
        """Add the games in one transaction. The last counts as the latest."""
        with self.writing():
            for row in rows:
                self.insert(row)

    def delete(self, game_id: int, revision: int | None = None) -> None:
        """Delete a game. With `revision`, do so only if nobody has saved it since."""
        with self.writing() as database:
            query = "DELETE FROM games WHERE id = ? AND revision = coalesce(?, revision)"
            database.execute(query, (game_id, revision))

    def progress(self, topic: str) -> dict[str, str]:
        """Return all that the coach has stored under a topic, by key."""
        return dict(self.read("SELECT key, value FROM progress WHERE topic = ?", topic))

    def progress_of(self, topic: str, key: str) -> str | None:
        """Return one value that the coach has stored, or None."""
        rows = self.read("SELECT value FROM progress WHERE topic = ? AND key = ?", topic, key)
        return rows[0][0] if rows else None

    def note_progress(self, topic: str, key: str, value: str) -> None:
        """Store a value for the coach, in place of any with the same topic and key."""
        with self.writing() as database:
            database.execute("REPLACE INTO progress VALUES (?, ?, ?)", (topic, key, value))

    def insert(self, row: Row) -> Slot:
        """Add a game. The caller must be inside `writing`."""
        assert self._database
        row = {"saved_at": self._now()} | row
        insert = f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        game_id = self._database.execute(insert, tuple(row.values())).lastrowid
        assert game_id
        record_result(self._database, row)
        return Slot(game_id, 1)

    def _column(self, column: str, game_id: int) -> tuple[Any, Slot]:
        """Return one column of a game and its slot, or raise GomokuError if the game is gone."""
        rows = self.read(f"SELECT {column}, revision FROM games WHERE id = ?", game_id)
        if not rows:
            raise GomokuError(LibraryProblem.GONE)
        return rows[0][0], Slot(game_id, rows[0][1])

    def read(self, query: str, *values: object) -> list[Any]:
        """Run an SQL query and return all its rows."""
        with self._naming_trouble():
            database = self._open(create=False) or self._copy_in_memory()
            return database.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Run the block as one write transaction, creating the library if there is none."""
        if not (database := self._open(create=True)):
            assert self.trouble
            raise self.trouble
        try:
            self.check()  # Writing could destroy what a damaged file still has.
            with self._naming_trouble(), transaction(database):
                yield database
        except GomokuError:
            self.close()  # The file may be mended or moved away before the next write.
            raise
        library_file.checkpoint(database)

    def _open(self, *, create: bool) -> sqlite3.Connection | None:
        """Return the connection, opening it if need be, or None with the reason in `trouble`.

        Without `create`, a file that does not exist also gives None.
        """
        if not self._database:
            self.trouble = None
            try:
                if create or os.path.lexists(self.path):
                    with self._naming_trouble():
                        self._database = self._connect()
            except GomokuError as trouble:
                self.trouble = trouble
        return self._database

    def _copy_in_memory(self) -> sqlite3.Connection:
        """Return a migrated copy of the file, which is made again only when the file changes."""
        try:
            status = self.path.stat()
            version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode)
        except OSError:
            version = None
        if not self._copy or version != self._copied_version:
            self.close()
            self._copy, self._copied_version = library_file.copy_into_memory(self.path), version
        return self._copy

    def _connect(self) -> sqlite3.Connection:
        """Open the file. A subclass may add settings to the connection."""
        return library_file.open_file(self.path, self._patience)

    def _naming_trouble(self) -> AbstractContextManager[None]:
        """Return the context that turns errors into GomokuError. A subclass may reword them."""
        return library_file.naming_trouble(self.path)
