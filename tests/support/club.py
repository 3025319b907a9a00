"""A host in the same process as its visitor's app, with a clock that stands still."""

import random
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock

from gomoku_app.config.folders import library_path
from gomoku_app.library.migrations import migrate
from gomoku_app.lobby.library import VisitorLibrary
from gomoku_app.lobby.lobby import Lobby
from gomoku_app.lobby.messages import (
    AcceptOffer,
    Act,
    MakeOffer,
    ToHost,
    ToVisitor,
    Welcome,
    decode,
    encode,
)
from gomoku_app.lobby.table import Table
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.server import club
from gomoku_app.server.database import MIGRATIONS
from gomoku_app.server.dispatcher import Dispatcher
from gomoku_app.server.members import Members
from gomoku_app.ui.visit import VisitApp


class Club:
    """A lobby whose other visitors are moved by hand. Names serve as ids."""

    def __init__(self, most_searches: int = 1, members: str = "") -> None:
        """The first of the `members` is the organiser."""
        self.time = 0.0
        self.lock = RLock()  # An app's workers ask for turns to search.
        self.kept: dict[int, Table] = {}
        self.filed: list[Table] = []
        self.heard: dict[str, list[ToVisitor]] = {}
        self.lobby = Lobby(self, 120, lambda: self.time, random.Random(1))
        self.database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        migrate(self.database, MIGRATIONS)
        for number, name in enumerate(members.split()):
            Members(self.database).invite(name, is_organiser=not number)
        self.database.execute("UPDATE members SET id = name")
        self.club = club.Club(self.database, self.lobby)
        self.dispatcher = Dispatcher(self.lobby, self.club, most_searches)

    def tick(self, seconds: float = 0) -> None:
        """Let time pass, once any round that was asked for has been paired."""
        if pairing := self.club.director._pairing:
            pairing[0].result()
        self.time += seconds
        self.dispatcher.check_time()

    def save(self, table: Table) -> None:
        self.kept[table.id] = table

    def archive(self, table: Table) -> None:
        self.kept.pop(table.id, None)
        self.filed.append(table)

    def discard(self, table: Table) -> None:
        del self.kept[table.id]

    def enter(self, *names: str) -> None:
        for name in names:
            self.dispatcher.connect(Person(name, name), self.heard.setdefault(name, []).append)

    def drop(self, name: str) -> None:
        self.dispatcher.disconnect(Person(name, name))

    def ask(self, name: str, message: ToHost) -> None:
        with self.lock:
            self.dispatcher.receive(Person(name, name), decode(encode(message), ToHost))

    def offer(self, name: str, proposal: Proposal) -> None:
        self.ask(name, MakeOffer(proposal))

    def pair(self, first: str, second: str, proposal: Proposal, moves: str = "") -> None:
        self.offer(first, proposal)
        self.ask(second, AcceptOffer(self.lobby.view().offers[-1].id))
        for number, move in enumerate(moves.split()):
            self.act(second if number % 2 else first, move)

    def act(self, name: str, action: str) -> None:
        view = self.lobby.table_view(Person(name, name))
        assert view
        self.ask(name, Act(view.id, action, view.state.turn_id))

    def app(self, name: str, most_games: int = 500, think_time: float = 3) -> VisitApp:
        welcome = Welcome(name, False, think_time, 120, most_games, 20)
        link = _Link(self, Person(name, name))
        app = VisitApp(link, welcome, lambda: VisitorLibrary(library_path(), most_games, 20))
        app.services.reply_seconds = 0
        app.services.now = lambda: self.time
        return app


@dataclass
class _Link:
    club: Club
    person: Person

    def send(self, message: ToHost) -> None:
        self.club.ask(self.person.name, message)

    def listen(self, receive: Callable[[ToVisitor], None]) -> None:
        self.club.dispatcher.connect(
            self.person, lambda said: receive(decode(encode(said), ToVisitor))
        )
