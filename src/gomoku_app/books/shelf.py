"""The file that holds all of a player's books, `books.db`."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from gomoku_app.books.book import Book
from gomoku_app.game import GomokuError, Rules
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.library.file import use_log
from gomoku_app.library.migrations import Migration, NewerSchemaError, migrate, transaction

_APPLICATION_ID = int.from_bytes(b"gmkb")
_LONGEST_NAME = 60
_CACHE_KB = 100_000  # Keys are random, so a large import touches every page again and again.
_TABLES = ("moves", "notes", "results", "starts")

# Keys and points are numbered as in keys.py.
MIGRATIONS: list[Migration] = [
    [
        f"PRAGMA application_id = {_APPLICATION_ID}",
        """CREATE TABLE books (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE COLLATE NOCASE,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            connect INTEGER NOT NULL,
            rule TEXT NOT NULL,
            last_rank INTEGER NOT NULL DEFAULT 0
        )""",
        # A move leads from the position `key` to the position `child`. The lowest rank is first.
        """CREATE TABLE moves (
            book INTEGER, key INTEGER, child INTEGER,
            point INTEGER NOT NULL, rank INTEGER NOT NULL, is_mine INTEGER NOT NULL,
            PRIMARY KEY (book, key, child)
        ) WITHOUT ROWID""",
        "CREATE INDEX moves_by_child ON moves (book, child)",
        "CREATE INDEX own_moves ON moves (book, is_mine) WHERE is_mine = 1",
        # Marks are a JSON list of points, and labels a JSON list of pairs of a point and a text.
        """CREATE TABLE notes (
            book INTEGER, key INTEGER,
            comment TEXT NOT NULL, marks TEXT NOT NULL, labels TEXT NOT NULL,
            PRIMARY KEY (book, key)
        ) WITHOUT ROWID""",
        # `chance` and `win_in` are backed up from the positions that follow. See results.py.
        """CREATE TABLE results (
            book INTEGER, key INTEGER,
            chance REAL NOT NULL, win_in INTEGER, search TEXT,
            PRIMARY KEY (book, key)
        ) WITHOUT ROWID""",
        # These are the set-up positions from which lines begin, besides the empty board.
        """CREATE TABLE starts (
            book INTEGER, key INTEGER, black TEXT NOT NULL, white TEXT NOT NULL,
            to_move TEXT NOT NULL,
            PRIMARY KEY (book, key)
        ) WITHOUT ROWID""",
    ],
]


class ShelfProblem(Problem):
    NO_SUCH_BOOK = N_('There is no book named "{name}". gomoku book list names them.')
    NAME_TAKEN = N_('There is already a book named "{name}".')
    BAD_NAME = N_("A book's name is one line of up to {most} characters.")
    BUSY = N_("Another program is writing to {path}. Try again when it has finished.")
    DAMAGED = N_("{path} is damaged, and is left as it is. Restore a backup, or move it away.")
    NEWER = N_("{path} is from a newer version of gomoku. Upgrade to use it.")
    CANNOT_USE = N_("The books in {path} cannot be used: {cause}.")


_PROBLEMS = {
    sqlite3.SQLITE_BUSY: ShelfProblem.BUSY,
    sqlite3.SQLITE_CORRUPT: ShelfProblem.DAMAGED,
    sqlite3.SQLITE_NOTADB: ShelfProblem.DAMAGED,
}


class Shelf:
    """A player's books. Methods that change them must be called inside `writing`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def writing(self) -> AbstractContextManager[None]:
        """Return a context whose changes are all saved when it ends, or none if it raises."""
        return transaction(self._database)

    def books(self) -> list[Book]:
        """Return all the books, by name."""
        return self._select("ORDER BY name")

    def find(self, name: str) -> Book | None:
        """Return the book with this name, in any case, or None."""
        return next(iter(self._select("WHERE name = ?", checked_name(name))), None)

    def book(self, name: str) -> Book:
        """Return the book with this name, or raise GomokuError."""
        if not (book := self.find(name)):
            raise GomokuError(ShelfProblem.NO_SUCH_BOOK, name=name)
        return book

    def create(self, name: str, rules: Rules) -> Book:
        """Add an empty book, or raise GomokuError if the name is taken."""
        if self.find(name):
            raise GomokuError(ShelfProblem.NAME_TAKEN, name=name)
        self._database.execute(
            "INSERT INTO books (name, width, height, connect, rule) VALUES (?, ?, ?, ?, ?)",
            (checked_name(name), rules.width, rules.height, rules.connect, rules.rule),
        )
        return self.book(name)

    def rename(self, name: str, new_name: str) -> None:
        book, other = self.book(name), self.find(new_name)
        if other and other.id != book.id:
            raise GomokuError(ShelfProblem.NAME_TAKEN, name=new_name)
        query = "UPDATE books SET name = ? WHERE id = ?"
        self._database.execute(query, (checked_name(new_name), book.id))

    def delete(self, name: str) -> None:
        book = self.book(name)
        for table in _TABLES:
            self._database.execute(f"DELETE FROM {table} WHERE book = ?", (book.id,))
        self._database.execute("DELETE FROM books WHERE id = ?", (book.id,))

    def _select(self, clause: str, *values: object) -> list[Book]:
        query = f"SELECT id, name, width, height, connect, rule FROM books {clause}"
        rows = self._database.execute(query, values).fetchall()
        return [Book(self._database, number, name, Rules(*rules)) for number, name, *rules in rows]


@contextmanager
def open_shelf(path: Path, *, create: bool = False, patience: float = 3) -> Iterator[Shelf]:
    """Open the books for the length of a block, and turn SQLite's errors into GomokuError.

    Without `create`, a missing file gives an empty shelf and stays missing. `patience` is the
    seconds to wait for another program's lock.
    """
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        name = path if create or path.exists() else ":memory:"
        with closing(sqlite3.connect(name, patience, isolation_level=None)) as database:
            owner, contents = database.execute(
                "SELECT application_id, user_version + (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if contents and owner != _APPLICATION_ID:
                raise GomokuError(ShelfProblem.DAMAGED, path=path)
            migrate(database, MIGRATIONS)
            use_log(database)
            database.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
            yield Shelf(database)
    except sqlite3.Error as error:
        problem = _PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise GomokuError(problem or ShelfProblem.CANNOT_USE, path=path, cause=error) from error
    except NewerSchemaError:
        raise GomokuError(ShelfProblem.NEWER, path=path) from None
    except OSError as error:
        raise GomokuError(ShelfProblem.CANNOT_USE, path=path, cause=cause_of(error)) from error


def checked_name(name: str) -> str:
    """Return a book's name with single spaces, or raise GomokuError if it cannot be one."""
    name = " ".join(name.split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise GomokuError(ShelfProblem.BAD_NAME, most=_LONGEST_NAME)
    return name
