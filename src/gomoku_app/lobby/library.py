"""A visitor's library, which has a limited size and never says where the host keeps it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Row, Slot
from gomoku_app.library.file import LibraryProblem
from gomoku_app.library.library import Library
from gomoku_app.lobby.notices import HostProblem

_log = logging.getLogger(__name__)
_ROOM_FOR_A_GAME = 100_000  # Bytes, which is ample for a long game and its part of the index.


class VisitorLibrary(Library):
    def __init__(self, path: Path, most_games: int, megabytes: int) -> None:
        self._most_games, self._megabytes = most_games, megabytes
        super().__init__(path)

    def is_full(self) -> bool:
        """Return whether another game may not fit, by the number of games or by their size."""
        (used,) = self.read(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )[0]
        is_too_large: bool = used + _ROOM_FOR_A_GAME > self._megabytes * 1_000_000
        return is_too_large or self.count() >= self._most_games

    def _connect(self) -> sqlite3.Connection:
        """Open the file, and have SQLite refuse to grow it past the limit."""
        database = super()._connect()
        pages = self._megabytes * 1_000_000 // database.execute("PRAGMA page_size").fetchone()[0]
        database.execute(f"PRAGMA max_page_count = {pages}")
        return database

    def insert(self, row: Row) -> Slot:
        """Add a game, or raise GomokuError if the library holds as many as it may."""
        if self.count() >= self._most_games:
            raise self._full()
        return super().insert(row)

    @contextmanager
    def _naming_trouble(self) -> Iterator[None]:
        try:
            with super()._naming_trouble():
                yield
        except GomokuError as trouble:
            raise self._for_visitor(trouble) from None

    def _for_visitor(self, trouble: GomokuError) -> GomokuError:
        """Return an error that a visitor may see. One that names a path is logged and replaced."""
        if "path" not in trouble.fields:
            return trouble
        if trouble.problem is LibraryProblem.DISK_FULL:  # SQLite calls our size limit that too.
            return self._full()
        _log.warning("a visitor's library failed: %s", trouble)
        return GomokuError(HostProblem.NO_STORAGE)

    def _full(self) -> GomokuError:
        """Return the error that says what the library's limits are."""
        limits = {"games": self._most_games, "megabytes": self._megabytes}
        return GomokuError(HostProblem.LIBRARY_FULL, **limits)
