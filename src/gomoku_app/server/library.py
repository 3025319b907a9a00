"""A visitor's library: of bounded size, and with no word of where the host keeps it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Row, Slot
from gomoku_app.library.library import Library
from gomoku_app.library.problems import LibraryProblem
from gomoku_app.lobby.problems import LobbyProblem
from gomoku_app.text import explain

_log = logging.getLogger(__name__)


class VisitorLibrary(Library):
    def __init__(self, path: Path, most_games: int, megabytes: int) -> None:
        super().__init__(path)
        self._most_games, self._megabytes = most_games, megabytes
        self.trouble = self.trouble and self._for_visitor(self.trouble)
        with suppress(GomokuError):  # It will be reported when the library is used.
            pages = megabytes * 1_000_000 // self._read("PRAGMA page_size")[0][0]
            self._read(f"PRAGMA max_page_count = {pages}")

    def _insert(self, row: Row) -> Slot:
        if self.count() >= self._most_games:
            raise self._full()
        return super()._insert(row)

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._hiding_paths():
            return super()._read(query, *values)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._hiding_paths(), super()._writing() as database:
            yield database

    @contextmanager
    def _hiding_paths(self) -> Iterator[None]:
        try:
            yield
        except GomokuError as trouble:
            raise self._for_visitor(trouble) from None

    def _for_visitor(self, trouble: GomokuError) -> GomokuError:
        if "path" not in trouble.fields:
            return trouble
        if trouble.problem is LibraryProblem.DISK_FULL:  # As SQLite calls its own limit too.
            return self._full()
        _log.warning("%s", explain(trouble))
        return GomokuError(LobbyProblem.NO_STORAGE)

    def _full(self) -> GomokuError:
        limits = {"games": self._most_games, "megabytes": self._megabytes}
        return GomokuError(LobbyProblem.LIBRARY_FULL, **limits)
