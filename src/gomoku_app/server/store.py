"""The host's folder: whose names are whose, the games in progress, and a home for each visitor."""

import asyncio
import json
import logging
import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.library.entries import Row
from gomoku_app.library.working_copy import row_of
from gomoku_app.lobby.lobby import Table
from gomoku_app.lobby.views import Person
from gomoku_app.play import saved
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import MatchState
from gomoku_app.server import names
from gomoku_app.server.library import VisitorLibrary
from gomoku_app.server.limits import HostLimits

_log = logging.getLogger(__name__)
_NAMES_A_KEY = 3
# The exclusive lock lasts as long as the connection, and keeps a second host out of the folder.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS keys (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS names (likeness TEXT PRIMARY KEY, owner TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, people TEXT, match TEXT);
"""


class StoreProblem(Problem):
    BAD_FOLDER = N_("The host cannot keep its data in {path}: {cause}.")
    ALREADY_RUNNING = N_(
        "Another gomoku serve is using {path}. Stop it, or set GOMOKU_HOME to another folder."
    )


class Store:
    def __init__(
        self, folder: Path, limits: HostLimits, notify: Callable[[Person, GomokuError], None]
    ) -> None:
        """`notify` tells a visitor of a game that their library did not take."""
        self._folder, self._limits, self._notify = folder, limits, notify
        try:
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o700)
            self._database = sqlite3.connect(folder / "host.db", timeout=0, isolation_level=None)
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise GomokuError(StoreProblem.ALREADY_RUNNING, path=folder) from error
            raise GomokuError(
                StoreProblem.BAD_FOLDER, path=folder, cause=cause_of(error)
            ) from error
        shutil.rmtree(folder / "guests", ignore_errors=True)  # Left by a host that was killed.
        self._guests_so_far = 0
        # A visitor's library may be locked for a while. One thread, so that jobs keep their order.
        self._worker = ThreadPoolExecutor(1)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._worker, lambda: None)
        self._worker.shutdown()
        self._database.close()

    def admit(self, key_id: str | None, asked: str) -> Person:
        """A name is its first key's. Others who ask for it carry their own number after it."""
        name = names.tidy(asked)
        if key_id and (number := self._number_of(key_id)):
            owned = self._claim(key_id, name)
            person = Person(key_id, name if owned else names.tagged(name, f"#{number}"))
        else:
            self._guests_so_far += 1
            name = names.tagged(name, f"~{self._guests_so_far}")
            person = Person(secrets.token_hex(16), name, is_guest=True)
        self.home_of(person).mkdir(parents=True, exist_ok=True)
        return person

    def release(self, person: Person) -> None:
        if person.is_guest:
            self._worker.submit(shutil.rmtree, self.home_of(person), ignore_errors=True)

    def home_of(self, person: Person) -> Path:
        return self._folder / ("guests" if person.is_guest else "visitors") / person.id

    def games(self) -> Iterator[tuple[int, tuple[Person, Person], MatchState]]:
        for table_id, people, match in self._database.execute("SELECT * FROM games").fetchall():
            try:
                first, second = map(Person._make, json.loads(people))
                yield table_id, (first, second), saved.load(match)
            except (ValueError, TypeError):
                _log.warning("game %d is damaged, and cannot go on", table_id)

    def save(self, table: Table) -> None:
        match = saved.dump(table.match.state, table.match.now())
        with _logging_failure():
            values = (table.id, json.dumps(table.people), match)
            self._database.execute("REPLACE INTO games VALUES (?, ?, ?)", values)

    def archive(self, table: Table) -> None:
        """The game stays in `games` until both libraries have it, so a crash cannot lose it."""
        self.save(table)
        state = table.match.state
        row = row_of(state, time.strftime("%Y-%m-%d"), table.match.now()) | {"unfinished": False}
        copies = {
            table.people[seat]: row | {"you": state.turn.colour_of(seat).value}
            for seat in Seat
            if state.moves
        }

        def added(job: "asyncio.Future[dict[Person, GomokuError]]") -> None:
            for person, trouble in job.result().items():
                self._notify(person, trouble)
            with _logging_failure():
                self._database.execute("DELETE FROM games WHERE id = ?", (table.id,))

        loop = asyncio.get_running_loop()
        loop.run_in_executor(self._worker, self._add, copies).add_done_callback(added)

    def _add(self, copies: dict[Person, Row]) -> dict[Person, GomokuError]:
        troubles, limits = {}, self._limits
        for person, row in copies.items():
            if (home := self.home_of(person)).exists():  # Not for a guest who has gone.
                library = VisitorLibrary(home / "games.db", limits.max_games, limits.library_mb)
                try:
                    with closing(library):
                        if library.trouble:
                            raise library.trouble
                        library.add([row])
                except GomokuError as trouble:
                    troubles[person] = trouble
        return troubles

    def _number_of(self, key_id: str) -> int | None:
        """None for a new key once the host remembers as many as it may."""
        if known := self._value("SELECT number FROM keys WHERE id = ?", key_id):
            return int(known)
        if self._value("SELECT count(*) >= ? FROM keys", self._limits.max_keys):
            return None
        return self._database.execute("INSERT INTO keys (id) VALUES (?)", (key_id,)).lastrowid

    def _claim(self, key_id: str, name: str) -> bool:
        if (likeness := names.likeness(name)) is None:
            return False
        if self._value("SELECT count(*) < ? FROM names WHERE owner = ?", _NAMES_A_KEY, key_id):
            self._database.execute("INSERT OR IGNORE INTO names VALUES (?, ?)", (likeness, key_id))
        return self._value("SELECT owner FROM names WHERE likeness = ?", likeness) == key_id

    def _value(self, query: str, *values: object) -> int | str | None:
        return next((row[0] for row in self._database.execute(query, values).fetchall()), None)


@contextmanager
def _logging_failure() -> Iterator[None]:
    """A full disk must not stop a game."""
    try:
        yield
    except sqlite3.Error as error:
        _log.warning("a game could not be saved: %s", error)
