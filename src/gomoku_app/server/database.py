"""`host.db`: its schema, the keys that have visited, their names, and the games in progress."""

import logging
import socket
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.library.migrations import Migration, NewerSchemaError, migrate, pending
from gomoku_app.lobby.table import SavedGame
from gomoku_app.lobby.views import Person
from gomoku_app.play import saved
from gomoku_app.server.limits import USUAL_PORT

_log = logging.getLogger(__name__)
_NAMES_PER_KEY = 3
_LOCK_SECONDS = 0.1  # The whole host waits with it, and others hold the lock only briefly.

# To change the schema, append an entry. A released entry never changes.
MIGRATIONS: list[Migration] = [
    # Releases up to 0.2 made these tables without counting a version.
    [
        """CREATE TABLE IF NOT EXISTS keys (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE
        )""",
        "CREATE TABLE IF NOT EXISTS names (likeness TEXT PRIMARY KEY, owner TEXT NOT NULL)",
        "CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, people TEXT, match TEXT)",
    ],
    # The players of a game move from a JSON list into columns.
    [
        "ALTER TABLE games RENAME TO old_games",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            first_id TEXT, first_name TEXT, first_is_guest INTEGER,
            second_id TEXT, second_name TEXT, second_is_guest INTEGER,
            match TEXT
        )""",
        """INSERT INTO games (
            id, first_id, first_name, first_is_guest, second_id, second_name, second_is_guest, match
        )
        SELECT
            id,
            json_extract(people, '$[0][0]'),
            json_extract(people, '$[0][1]'),
            json_extract(people, '$[0][2]'),
            json_extract(people, '$[1][0]'),
            json_extract(people, '$[1][1]'),
            json_extract(people, '$[1][2]'),
            match
        FROM (
            SELECT id, CASE WHEN json_valid(people) THEN people END AS people, match FROM old_games
        )""",
        "DROP TABLE old_games",
    ],
    # The club's members.
    [
        """CREATE TABLE members (
            number INTEGER PRIMARY KEY, id TEXT UNIQUE,
            name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE,
            is_organiser INTEGER NOT NULL DEFAULT 0, is_removed INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE credentials (
            id TEXT PRIMARY KEY, member INTEGER NOT NULL, is_revoked INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE invitations (
            member INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, expires REAL NOT NULL
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value)",
    ],
    # The club's finished games and its tournaments.
    [
        """CREATE TABLE archive (
            id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, date TEXT NOT NULL,
            first_id TEXT, first_name TEXT, second_id TEXT, second_name TEXT,
            result TEXT NOT NULL, is_rated INTEGER NOT NULL, match TEXT NOT NULL
        )""",
        "CREATE TABLE tournaments (number INTEGER PRIMARY KEY, state TEXT NOT NULL)",
    ],
]


class FolderProblem(Problem):
    BAD_FOLDER = N_("The host cannot keep its data in {path}: {cause}.")
    ALREADY_RUNNING = N_(
        "Another gomoku serve is using {path}. Stop it, or set GOMOKU_HOME to another folder."
    )
    NEWER = N_("{path} is from a newer version of gomoku. Upgrade to host from it.")


class HostDatabase:
    def __init__(self, folder: Path) -> None:
        """Open and migrate the database, and keep other hosts out of the folder until `close`."""
        with _naming_trouble(folder), ExitStack() as opened:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            # The lock is on a file of its own, so that a backup can still read the database.
            lock = sqlite3.connect(folder / "host.lock", timeout=0, isolation_level=None)
            opened.enter_context(closing(lock)).execute("BEGIN EXCLUSIVE")
            database = sqlite3.connect(folder / "host.db", _LOCK_SECONDS, isolation_level=None)
            self.connection = opened.enter_context(closing(database))
            migrate(database, MIGRATIONS)
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.row_factory = sqlite3.Row
            self.close = opened.pop_all().close

    def outside_changes(self) -> int:
        """Return a number that changes whenever another process has written to the database."""
        return int(self._run("PRAGMA data_version").fetchall()[0][0])

    def note_address(self, host: str, port: int) -> None:
        """Remember where the host listens, for the invitations."""
        self._run(
            "REPLACE INTO settings VALUES ('own_host', :host), ('own_port', :port)",
            host=host,
            port=port,
        )

    def key_number(self, key_id: str, most_keys: int) -> int | None:
        """Return a key's number. A new key is given one, unless `most_keys` are known already."""
        if known := self._row("SELECT number FROM keys WHERE id = :id", id=key_id):
            return int(known["number"])
        if self._count("keys") >= most_keys:
            return None
        return self._run("INSERT INTO keys (id) VALUES (:id)", id=key_id).lastrowid

    def claim_name(self, likeness: str, key_id: str) -> bool:
        """Give a name to a key if nobody has it yet. Return whether the key owns it."""
        if self._count("names WHERE owner = :owner", owner=key_id) < _NAMES_PER_KEY:
            insert = "INSERT OR IGNORE INTO names (likeness, owner) VALUES (:likeness, :owner)"
            self._run(insert, likeness=likeness, owner=key_id)
        name = self._row("SELECT owner FROM names WHERE likeness = :likeness", likeness=likeness)
        return name is not None and name["owner"] == key_id

    def games(self) -> Iterator[SavedGame]:
        """Yield the games in progress. One that is damaged is logged and skipped."""
        for row in self._run("SELECT * FROM games ORDER BY id").fetchall():
            first, second = (
                Person(row[f"{seat}_id"], row[f"{seat}_name"], bool(row[f"{seat}_is_guest"]))
                for seat in ("first", "second")
            )
            try:
                if not (first.id and second.id):
                    raise GomokuError(saved.SavedProblem.DAMAGED_MATCH)
                yield SavedGame(row["id"], (first, second), saved.load(row["match"]))
            except GomokuError:
                _log.warning("game %d is damaged, and cannot go on", row["id"])

    def save_game(self, game: SavedGame, now: float) -> None:
        """Store a game, with its clocks as they stand at `now`."""
        row: dict[str, object] = {"id": game.id, "match": saved.dump(game.state, now)}
        for seat, person in zip(("first", "second"), game.people, strict=True):
            row |= {f"{seat}_{field}": value for field, value in person._asdict().items()}
        columns, values = ", ".join(row), ", ".join(f":{column}" for column in row)
        self._write_game(f"REPLACE INTO games ({columns}) VALUES ({values})", **row)

    def delete_game(self, game_id: int) -> None:
        self._write_game("DELETE FROM games WHERE id = :id", id=game_id)

    def _write_game(self, query: str, /, **values: object) -> None:
        """Run a statement, and only log a failure: a full disk must not stop a game."""
        try:
            self._run(query, **values)
        except sqlite3.Error as error:
            _log.warning("a game could not be saved: %s", error)

    def _count(self, source: str, /, **values: object) -> int:
        return int(self._run(f"SELECT count(*) FROM {source}", **values).fetchall()[0][0])

    def _row(self, query: str, /, **values: object) -> sqlite3.Row | None:
        return next(iter(self._run(query, **values).fetchall()), None)

    def _run(self, query: str, /, **values: object) -> sqlite3.Cursor:
        return self.connection.execute(query, values)


@contextmanager
def shared_database(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open `host.db` for a command, beside any host that runs. It is made or migrated first."""
    with _naming_trouble(folder):
        if not (folder / "host.db").exists():
            HostDatabase(folder).close()
        with closing(sqlite3.connect(folder / "host.db", isolation_level=None)) as database:
            if pending(database, MIGRATIONS):
                HostDatabase(folder).close()  # It refuses while an older release hosts.
            yield database


def address_for_members(
    database: sqlite3.Connection, host: str | None, port: int | None
) -> tuple[str, int]:
    """Return the host and port for an invitation, and remember those that are given.

    One that was never given is where the host last listened.
    """
    given = [(name, value) for name, value in (("host", host), ("port", port)) if value]
    database.executemany("REPLACE INTO settings VALUES (?, ?)", given)
    known = dict(database.execute("SELECT name, value FROM settings").fetchall())
    return (
        known.get("host") or known.get("own_host") or socket.gethostname(),
        known.get("port") or known.get("own_port") or USUAL_PORT,
    )


@contextmanager
def _naming_trouble(folder: Path) -> Iterator[None]:
    """Turn a failure to open the host's folder into a GomokuError that names the cause."""
    try:
        yield
    except NewerSchemaError as error:
        raise GomokuError(FolderProblem.NEWER, path=folder) from error
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise GomokuError(FolderProblem.ALREADY_RUNNING, path=folder) from error
        raise GomokuError(FolderProblem.BAD_FOLDER, path=folder, cause=cause_of(error)) from error
