"""Reads what can still be read from a damaged library, without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from gomoku_app.library.migrations import migrate, pending
from gomoku_app.library.schema import MIGRATIONS

_MOST_ROWS = 5_000_000  # A damaged file may claim any number.
_GUESSED_ROWS = 200_000  # So many are tried when the end of a table is damaged.


def salvage(path: Path) -> tuple[sqlite3.Connection, int]:
    """Return an up-to-date library in memory with every readable row, and the number of games lost.

    If not even the list of tables can be read, raise sqlite3.Error.
    """
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")  # This lets a file that was cut short open.
        damaged.execute("BEGIN")
        version = len(MIGRATIONS) - len(pending(damaged, MIGRATIONS))
        damaged.execute("SELECT sgf FROM games LIMIT 0")
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        migrate(copy, MIGRATIONS[:version])
        for table in ("results", "progress", "games"):
            if copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone():
                for row in _readable_rows(damaged, table):
                    with suppress(sqlite3.Error):  # The row's values make no sense.
                        copy.execute(f"INSERT INTO {table} VALUES ({_marks(row)})", row)
        lost = _count_games(damaged) - copy.execute("SELECT count(*) FROM games").fetchone()[0]
    migrate(copy, MIGRATIONS)
    return copy, max(0, lost)


def _readable_rows(damaged: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Look up each row by itself, because a scan of the table stops at the first damaged page."""
    for rowid in range(1, min(_highest_rowid(damaged, table), _MOST_ROWS) + 1):
        with suppress(sqlite3.Error):
            yield from damaged.execute(f"SELECT * FROM {table} WHERE rowid = ?", [rowid])


def _highest_rowid(damaged: sqlite3.Connection, table: str) -> int:
    """Return the highest row id that a table may have, even if its last page is damaged."""
    if table == "games":
        with suppress(sqlite3.Error, TypeError, ValueError):
            query = "SELECT seq FROM sqlite_sequence WHERE name = 'games'"
            return int(damaged.execute(query).fetchone()[0])
    with suppress(sqlite3.Error):
        return int(damaged.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0)
    return _GUESSED_ROWS


def _count_games(damaged: sqlite3.Connection) -> int:
    """Count the games by an index, or else take every id that is not known to be unused."""
    with suppress(sqlite3.Error):
        query = "SELECT count(saved_at) FROM games INDEXED BY games_by_time"
        return int(damaged.execute(query).fetchone()[0])
    count = highest = min(_highest_rowid(damaged, "games"), _MOST_ROWS)
    for game_id in range(1, highest + 1):
        with suppress(sqlite3.Error):
            count -= not damaged.execute("SELECT 1 FROM games WHERE id = ?", [game_id]).fetchone()
    return count


def _marks(row: tuple[Any, ...]) -> str:
    """Return an SQL placeholder for each value of a row."""
    return ", ".join("?" * len(row))
