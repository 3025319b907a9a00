"""Answers the visitors' processes, and keeps each one's picture of the lobby up to date."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gomoku_app.game import GomokuError
from gomoku_app.lobby import wire
from gomoku_app.lobby.lobby import Lobby, LobbyProblem
from gomoku_app.lobby.views import LobbyView, Person, TableView
from gomoku_app.lobby.wire import Ask, Tell


@dataclass(slots=True)
class _Client:
    person: Person
    send: Callable[[bytes], None]
    lobby: LobbyView | None = None  # As last sent, like `table`.
    table: TableView | None = None


class Dispatcher:
    def __init__(self, lobby: Lobby, most_searches: int) -> None:
        self._lobby, self._most_searches = lobby, most_searches
        self._clients: dict[str, _Client] = {}
        self._searches: list[tuple[str, int]] = []  # The first few run, and the rest wait.

    def connect(self, person: Person, send: Callable[[bytes], None]) -> None:
        self._clients[person.id] = _Client(person, send)
        self._lobby.arrive(person)
        self._refresh()

    def disconnect(self, person: Person) -> None:
        if self._clients.pop(person.id, None):
            self._queue([search for search in self._searches if search[0] != person.id])
            self._lobby.depart(person)
            self._refresh()

    def close(self) -> None:
        """Nobody is heard after this, and nobody loses a game by going."""
        self._lobby.adjourn()
        self._clients.clear()

    def check_time(self) -> None:
        self._lobby.check_time()
        self._refresh()

    def notify(self, person: Person, notice: GomokuError) -> None:
        self._tell(person.id, Tell.NOTICE, wire.dump_error(notice))

    def receive(self, person: Person, line: bytes) -> None:
        """Raises ValueError, LookupError or TypeError for a line that makes no sense."""
        if person.id not in self._clients:
            return
        verb, arguments = wire.decode(line)
        refusal = None
        try:
            self._answer(person, Ask(verb), arguments)
        except GomokuError as error:
            refusal = wire.dump_error(error)
        self._refresh()
        if verb == Ask.ACT:
            self._tell(person.id, Tell.ACTED, arguments[0], refusal)
        elif refusal:
            self._tell(person.id, Tell.NOTICE, refusal)

    def _answer(self, person: Person, verb: Ask, arguments: list[Any]) -> None:
        lobby = self._lobby
        match verb:
            case Ask.OFFER:
                lobby.offer(person, wire.load_proposal(*arguments))
            case Ask.WITHDRAW:
                lobby.withdraw(person)
            case Ask.ACCEPT:
                lobby.accept(person, *arguments)
            case Ask.WATCH:
                lobby.watch(person, *arguments)
            case Ask.LEAVE:
                lobby.leave(person, *arguments)
            case Ask.REMATCH:
                lobby.rematch(person, *arguments)
            case Ask.ACT:
                table_id, action, turn_id = arguments
                if not (view := lobby.table_view(person)):
                    raise GomokuError(LobbyProblem.NOT_PLAYING)
                lobby.act(person, table_id, wire.load_action(action, view.state.rules), turn_id)
            case Ask.SEARCH:
                self._queue([*self._searches, (person.id, arguments[0])])
            case Ask.SEARCHED:
                self._queue([each for each in self._searches if each != (person.id, arguments[0])])

    def _queue(self, searches: list[tuple[str, int]]) -> None:
        running, self._searches = self._searches[: self._most_searches], searches
        for who, ticket in searches[: self._most_searches]:
            if (who, ticket) not in running:
                self._tell(who, Tell.MAY_SEARCH, ticket)

    def _refresh(self) -> None:
        lobby, lobby_line = self._lobby.view(), b""
        for client in self._clients.values():
            if lobby != client.lobby:
                lobby_line = lobby_line or wire.encode(Tell.LOBBY, wire.dump_lobby(lobby))
                client.send(lobby_line)
            table = self._lobby.table_view(client.person)
            if table and table != client.table:
                client.send(wire.encode(Tell.TABLE, wire.dump_table(table, self._lobby.now())))
            client.lobby, client.table = lobby, table

    def _tell(self, who: str, verb: Tell, *arguments: object) -> None:
        if client := self._clients.get(who):
            client.send(wire.encode(verb, *arguments))
