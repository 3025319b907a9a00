"""Brings an SQLite database up to date with its list of migrations.

Entry N of the list takes a database from version N to version N + 1, and `PRAGMA user_version`
holds the version. To change a schema, append an entry. A released entry never changes.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

# A step is one SQL statement, or a function that changes the database and does not commit.
Step = str | Callable[[sqlite3.Connection], object]
Migration = Sequence[Step]

_CACHE_BYTES = 4_000_000  # This is more than SQLite's cache, which a commit writes to the log.


class NewerSchemaError(Exception):
    """The database was written by a later release, so this one must leave it alone."""


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """Take the write lock, then commit when the block ends, or roll back if it raises.

    The connection must have been opened with `isolation_level=None`.
    """
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield
        _make_room(database)


def pending(database: sqlite3.Connection, migrations: Sequence[Migration]) -> Sequence[Migration]:
    """Return the migrations that the database has not had yet, or raise NewerSchemaError."""
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations):
        raise NewerSchemaError
    return migrations[version:]


def migrate(database: sqlite3.Connection, migrations: Sequence[Migration]) -> None:
    """Apply all pending migrations in one transaction, so that a failure changes nothing."""
    if not pending(database, migrations):
        return
    with transaction(database):
        # Another process may have migrated the database while this one waited for the lock.
        for migration in pending(database, migrations):
            for step in migration:
                if isinstance(step, str):
                    database.execute(step)
                else:
                    step(database)
        database.execute(f"PRAGMA user_version = {len(migrations)}")


def _make_room(database: sqlite3.Connection) -> None:
    """Extend the file to the size that this transaction needs, or raise SQLite's "disk is full".

    A commit reaches the write-ahead log first. If the file could not grow after that, it would be
    left half updated, and a copy of it without the log would be corrupt.
    """
    path, size = database.execute(
        "SELECT file, page_count * page_size"
        " FROM pragma_database_list, pragma_page_count, pragma_page_size WHERE name = 'main'"
    ).fetchone()
    has_log = database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    if not has_log or (growth := size - Path(path).stat().st_size) <= 0:
        return
    with suppress(OSError):
        if shutil.disk_usage(Path(path).parent).free >= growth + min(size, _CACHE_BYTES):
            os.truncate(path, size)  # Opening and closing the file would release SQLite's locks.
            return
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise error
