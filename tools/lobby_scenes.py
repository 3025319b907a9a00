"""The lobby's screens, with a host in the same process whose clock stands still."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock

from gomoku_app.server.desk import Desk

from gomoku_app.config.folders import library_path
from gomoku_app.game import Rule, Rules
from gomoku_app.library.library import Library
from gomoku_app.lobby import wire
from gomoku_app.lobby.lobby import Lobby, Table
from gomoku_app.lobby.views import Person, Proposal
from gomoku_app.lobby.wire import Ask, Welcome
from gomoku_app.play.openings import Opening
from gomoku_app.play.seat import Seat
from gomoku_app.play.terms import TimeControl
from gomoku_app.ui.visit import VisitApp
from tools.scenes import Scene


class Club:
    """A lobby whose other visitors are moved by hand. Names serve as ids."""

    def __init__(self, most_searches: int = 1) -> None:
        self.time = 0.0
        self.lock = RLock()  # An app's workers ask for turns to search.
        self.kept: dict[int, Table] = {}
        self.filed: list[Table] = []
        self.heard: dict[str, list[bytes]] = {}
        self.lobby = Lobby(self, 120, lambda: self.time, random.Random(1))
        self.desk = Desk(self.lobby, most_searches)

    def keep(self, table: Table) -> None:
        self.kept[table.id] = table

    def file(self, table: Table) -> None:
        self.kept.pop(table.id, None)
        self.filed.append(table)

    def enter(self, *names: str) -> None:
        for name in names:
            self.desk.connect(Person(name, name), self.heard.setdefault(name, []).append)

    def drop(self, name: str) -> None:
        self.desk.disconnect(Person(name, name))

    def ask(self, name: str, verb: Ask, *arguments: object) -> None:
        self.desk.receive(Person(name, name), wire.encode(verb, *arguments))

    def offer(self, name: str, proposal: Proposal) -> None:
        self.ask(name, Ask.OFFER, wire.dump_proposal(proposal))

    def pair(self, first: str, second: str, proposal: Proposal, moves: str = "") -> None:
        self.offer(first, proposal)
        self.ask(second, Ask.ACCEPT, self.lobby.view().offers[-1].id)
        for number, move in enumerate(moves.split()):
            self.act(second if number % 2 else first, move)

    def act(self, name: str, action: str) -> None:
        view = self.lobby.table_view(Person(name, name))
        assert view
        self.ask(name, Ask.ACT, view.id, action, view.state.turn_id)

    def app(self, name: str) -> VisitApp:
        welcome = Welcome(name, False, 3, 120, 500, 20)
        app = VisitApp(_Link(self, Person(name, name)), welcome, lambda: Library(library_path()))
        app.now = lambda: self.time
        return app


@dataclass
class _Link:
    club: Club
    person: Person

    def send(self, line: bytes) -> None:
        with self.club.lock:
            self.club.desk.receive(self.person, line)

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self.club.desk.connect(self.person, receive)


_BLITZ = Proposal(Rules(), time_control=TimeControl(5, 3), seat=Seat.FIRST)
_MOVES = "h8 i9 i8 g8 j7 g9 h9 h7"


def _busy(club: Club) -> None:
    club.enter("black-cat", "heron", "otter", "tanuki#7", "wren~2")
    club.pair("heron", "otter", _BLITZ, _MOVES)
    club.ask("wren~2", Ask.WATCH, club.lobby.view().games[0].id)
    club.offer("black-cat", Proposal(Rules(rule=Rule.RENJU), Opening.SWAP2, TimeControl(10, 5)))
    club.offer("tanuki#7", Proposal(Rules(19, 19)))


def _dropped(club: Club) -> None:
    club.enter("magpie", "otter")
    club.pair("magpie", "otter", _BLITZ, _MOVES)
    club.drop("otter")


@dataclass(frozen=True)
class LobbyScene(Scene):
    arrange: Callable[[Club], None] = _busy

    def app(self) -> VisitApp:
        club = Club()
        self.arrange(club)
        return club.app("magpie")


SCENES = {
    "lobby": LobbyScene("8 down"),
    "lobby-offer": LobbyScene("8 o up up right"),
    "lobby-watching": LobbyScene("8 down down down enter"),
    "lobby-dropped": LobbyScene("left", arrange=_dropped),
}
