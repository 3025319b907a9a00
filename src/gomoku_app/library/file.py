"""Opens and migrates the library's SQLite file, and turns SQLite's errors into the player's."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.migrations import NewerSchemaError, migrate, pending
from gomoku_app.library.salvage import salvage
from gomoku_app.library.schema import APPLICATION_ID, MIGRATIONS


class LibraryProblem(Problem):
    DISK_FULL = N_("The disk is full, so games are not being saved to {path}.")
    READ_ONLY = N_("{path} cannot be written, so games are not being saved.")
    BUSY = N_("Another program is using {path}, so games cannot be saved just now.")
    DAMAGED = N_(
        "{path} is damaged. It is left as it is, and games are not being saved."
        " Move it away to start a new library."
    )
    NEWER = N_(
        "{path} is from a newer version of gomoku. It is left as it is, and games are not being"
        " saved. Upgrade to use it."
    )
    CANNOT_USE = N_("Games are not being saved to {path}: {cause}.")
    GONE = N_("That game is no longer in the library.")


_PROBLEMS = {
    sqlite3.SQLITE_FULL: LibraryProblem.DISK_FULL,
    sqlite3.SQLITE_BUSY: LibraryProblem.BUSY,
    sqlite3.SQLITE_READONLY: LibraryProblem.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: LibraryProblem.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: LibraryProblem.DAMAGED,
    sqlite3.SQLITE_NOTADB: LibraryProblem.DAMAGED,
}


@contextmanager
def naming_trouble(path: Path) -> Iterator[None]:
    """Turn an SQLite or system error inside the block into a GomokuError that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        problem = _PROBLEMS.get(code, LibraryProblem.CANNOT_USE)
        raise GomokuError(problem, path=path, cause=error) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes a damaged table definition.
        raise GomokuError(LibraryProblem.DAMAGED, path=path) from error
    except NewerSchemaError as error:
        raise GomokuError(LibraryProblem.NEWER, path=path) from error
    except OSError as error:
        raise GomokuError(LibraryProblem.CANNOT_USE, path=path, cause=error.strerror) from error


def open_file(path: Path, patience: float = 3) -> sqlite3.Connection:
    """Open or create a library, and bring it up to date.

    `patience` is the seconds to wait for a lock. A file that is damaged, newer or another program's
    raises GomokuError and is not changed.
    """
    with naming_trouble(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)
        try:
            _check_is_library(database, path)
            if pending(database, MIGRATIONS):
                check_whole(database, path)  # Writing could destroy what a damaged file still has.
                migrate(database, MIGRATIONS)
            use_log(database)
        except BaseException:
            database.close()
            raise
    return database


def copy_into_memory(path: Path) -> sqlite3.Connection:
    """Return an up-to-date copy, in memory, of a library that `open_file` cannot open.

    The file is not changed. The copy of a damaged one has what can still be read, if anything.
    """
    with suppress(GomokuError), naming_trouble(path):
        uri = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as original:
            _check_is_library(original, path)
            with suppress(sqlite3.Error):
                return _migrated_copy(original)
        return salvage(path)[0]
    return _migrated_copy(None)


def _migrated_copy(original: sqlite3.Connection | None) -> sqlite3.Connection:
    """Return an up-to-date database in memory: a copy of `original`, or else an empty library."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    try:
        if original:
            original.backup(copy)
        migrate(copy, MIGRATIONS)
    except BaseException:
        copy.close()
        raise
    return copy


def checkpoint(database: sqlite3.Connection) -> None:
    """Move the write-ahead log into the file, as far as that can be done without waiting."""
    with suppress(sqlite3.Error):  # The games are safe in the log.
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")


def check_whole(database: sqlite3.Connection, path: Path) -> None:
    """Read the whole database, and raise GomokuError if it is damaged."""
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise GomokuError(LibraryProblem.DAMAGED, path=path)


def _check_is_library(database: sqlite3.Connection, path: Path) -> None:
    """Raise GomokuError if the database belongs to another program."""
    owner, tables = database.execute(
        "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise GomokuError(LibraryProblem.DAMAGED, path=path)


def use_log(database: sqlite3.Connection) -> None:
    """Switch to a write-ahead log, with which readers and the writer never wait for each other."""
    try:
        database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite does not wait for this lock. The copy that holds it makes the same change.
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
    database.execute("PRAGMA synchronous = NORMAL")
