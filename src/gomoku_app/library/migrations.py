"""Brings an SQLite database up to date with its list of migrations.

Entry N of the list takes a database from version N to version N + 1, and `PRAGMA user_version`
holds the version. To change a schema, append an entry. A released entry never changes.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# A step is one SQL statement, or a function that changes the database and does not commit.
Step = str | Callable[[sqlite3.Connection], object]
Migration = Sequence[Step]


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
