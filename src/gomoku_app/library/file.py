"""The library's SQLite file: opening it, bringing it up to date, and naming what goes wrong."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.schema import APPLICATION_ID, MIGRATIONS, STAND_INS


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
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        problem = _PROBLEMS.get(code, LibraryProblem.CANNOT_USE)
        raise GomokuError(problem, path=path, cause=error) from error
    except OSError as error:
        raise GomokuError(LibraryProblem.CANNOT_USE, path=path, cause=error.strerror) from error


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def open_file(path: Path, patience: float = 3) -> sqlite3.Connection:
    """Nothing is written to a file that is newer, or is not a library."""
    with naming_trouble(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(path, patience, isolation_level=None, check_same_thread=False)
        try:
            _migrate(database, path)
            _use_log(database)
        except BaseException:
            database.close()
            raise
    return database


def open_to_read(path: Path) -> sqlite3.Connection:
    """For a file that `open_file` cannot open. One that cannot even be read looks empty."""
    with suppress(sqlite3.Error, OSError, GomokuError), ExitStack() as on_failure:
        database = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
        on_failure.callback(database.close)
        if version := _version(database, path):
            for statements in STAND_INS[version:]:
                for statement in statements:
                    database.execute(statement)
            on_failure.pop_all()
            return database
    database = sqlite3.connect(":memory:", isolation_level=None)
    _migrate(database, path)
    return database


def checkpoint(database: sqlite3.Connection) -> None:
    """Move the log into the file, so that a plain copy of it has every game. Waits for nobody."""
    with suppress(sqlite3.Error):  # The games are safe in the log.
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")


def check_whole(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise GomokuError(LibraryProblem.DAMAGED, path=path)


def _version(database: sqlite3.Connection, path: Path) -> int:
    version, owner, tables = database.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise GomokuError(LibraryProblem.NEWER, path=path)
    if tables and owner != APPLICATION_ID:
        raise GomokuError(LibraryProblem.DAMAGED, path=path)
    return int(version)


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    if _version(database, path) == len(MIGRATIONS):
        return
    check_whole(database, path)  # Writing to a damaged file could finish off what is left.
    with transaction(database):
        # Asked again, since another copy of the game may have just done it.
        for statements in MIGRATIONS[_version(database, path) :]:
            for statement in statements:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _use_log(database: sqlite3.Connection) -> None:
    """With a write-ahead log a move outlives the process without waiting for the disk."""
    try:
        database.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # SQLite does not wait for this lock. The copy that holds it makes the same change.
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
    database.execute("PRAGMA synchronous = NORMAL")
