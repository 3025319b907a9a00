"""The host's folder: its database, and a home folder for each visitor."""

import asyncio
import secrets
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Row
from gomoku_app.library.working_copy import row_of
from gomoku_app.lobby.library import VisitorLibrary
from gomoku_app.lobby.table import SavedGame, Table
from gomoku_app.lobby.views import Person
from gomoku_app.play.seat import Seat
from gomoku_app.server import names
from gomoku_app.server.database import HostDatabase
from gomoku_app.server.limits import HostLimits
from gomoku_app.server.members import Member


class Store:
    def __init__(
        self, folder: Path, limits: HostLimits, notify: Callable[[Person, GomokuError], None]
    ) -> None:
        """`notify` tells a visitor of a game that their library did not take."""
        self._folder, self._limits, self._notify = folder, limits, notify
        self.database = HostDatabase(folder)
        shutil.rmtree(folder / "guests", ignore_errors=True)  # A killed host leaves them behind.
        self._guests_so_far = 0
        # A visitor's library may be locked for a while. With one thread, jobs keep their order.
        self._worker = ThreadPoolExecutor(1)

    async def close(self) -> None:
        """Wait until every finished game is in its libraries, then close the database."""
        await asyncio.get_running_loop().run_in_executor(self._worker, lambda: None)
        self._worker.shutdown()
        self.database.close()

    def admit(self, key_id: str | None, asked_name: str) -> Person:
        """Return who a new visitor is, and make their home folder.

        A name belongs to the first key that uses it. Other keys get their number after it.
        """
        name = names.tidy(asked_name)
        if key_id and (number := self.database.key_number(key_id, self._limits.max_keys)):
            likeness = names.likeness(name)
            is_owner = likeness is not None and self.database.claim_name(likeness, key_id)
            person = Person(key_id, name if is_owner else names.tagged(name, f"#{number}"))
        else:
            self._guests_so_far += 1
            name = names.tagged(name, f"~{self._guests_so_far}")
            person = Person(secrets.token_hex(16), name, is_guest=True)
        self.home_of(person).mkdir(parents=True, exist_ok=True)
        return person

    def admit_member(self, member: Member) -> Person:
        """Return a member who has logged in as a person, and make their home folder."""
        assert member.id
        person = Person(member.id, member.name)
        self.home_of(person).mkdir(parents=True, exist_ok=True)
        return person

    def release(self, person: Person) -> None:
        """Delete the home folder of a visitor who has left, if they were a guest."""
        if person.is_guest:
            self._worker.submit(shutil.rmtree, self.home_of(person), ignore_errors=True)

    def home_of(self, person: Person) -> Path:
        """Return the folder of a visitor's settings and library."""
        return self._folder / ("guests" if person.is_guest else "visitors") / person.id

    def games(self) -> list[SavedGame]:
        """Return the games that are in progress, as they were last saved."""
        return list(self.database.games())

    def save(self, table: Table) -> None:
        """Save a game in progress, so that it outlives the host's process."""
        game = SavedGame(table.id, table.people, table.match.state)
        self.database.save_game(game, table.match.now())

    def discard(self, table: Table) -> None:
        """Forget a game that was aborted."""
        self.database.delete_game(table.id)

    def archive(self, table: Table) -> None:
        """Move a game into both players' libraries.

        It stays in the host's database until they have it, so that a crash cannot lose it.
        """
        self.save(table)
        state = table.match.state
        row = row_of(state, time.strftime("%Y-%m-%d"), table.match.now()) | {"unfinished": False}
        copies = {
            table.people[seat]: row | {"you": state.turn.colour_of(seat).value}
            for seat in Seat
            if state.moves
        }

        def finish(job: "asyncio.Future[dict[Person, GomokuError]]") -> None:
            for person, trouble in job.result().items():
                self._notify(person, trouble)
            self.database.delete_game(table.id)

        loop = asyncio.get_running_loop()
        loop.run_in_executor(self._worker, self._add_to_libraries, copies).add_done_callback(finish)

    def _add_to_libraries(self, copies: dict[Person, Row]) -> dict[Person, GomokuError]:
        """Add each person's copy of a game to their library. Return the errors, by person."""
        troubles, limits = {}, self._limits
        for person, row in copies.items():
            if (home := self.home_of(person)).exists():  # A guest who has gone has none.
                library = VisitorLibrary(home / "games.db", limits.max_games, limits.library_mb)
                try:
                    with closing(library):
                        if library.trouble:
                            raise library.trouble
                        library.add([row])
                except GomokuError as trouble:
                    troubles[person] = trouble
        return troubles
