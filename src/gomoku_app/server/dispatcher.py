"""Answers the visitors' messages, and keeps each visitor's view of the lobby up to date."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import singledispatchmethod

from gomoku_app.game import GomokuError
from gomoku_app.lobby import messages
from gomoku_app.lobby.club_views import ClubView
from gomoku_app.lobby.lobby import Lobby, LobbyProblem
from gomoku_app.lobby.messages import SentError, ToHost, ToVisitor
from gomoku_app.lobby.views import LobbyView, Person, TableView
from gomoku_app.server.club import Club


@dataclass(slots=True)
class _Client:
    """A connected visitor, with the views that were last sent to them."""

    person: Person
    send: Callable[[ToVisitor], None]
    lobby: LobbyView | None = None
    table: TableView | None = None
    club: ClubView | None = None
    last_chat_line: int = 0


class Dispatcher:
    def __init__(self, lobby: Lobby, club: Club, most_searches: int) -> None:
        self.lobby, self.club, self._most_searches = lobby, club, most_searches
        self._clients: dict[str, _Client] = {}
        # Each search is a person's id and a ticket. The first few run, and the rest wait.
        self._searches: list[tuple[str, int]] = []

    def connect(self, person: Person, send: Callable[[ToVisitor], None]) -> None:
        """Bring a visitor into the lobby. From now on `send` is given their messages."""
        self._clients[person.id] = _Client(person, send)
        self.lobby.arrive(person)
        self.club.read_members()  # They may have just accepted an invitation.
        self._send_changes()

    def disconnect(self, person: Person) -> None:
        """Take a visitor out of the lobby, and out of the queue of searches."""
        if self._clients.pop(person.id, None):
            self._set_queue([search for search in self._searches if search[0] != person.id])
            self.lobby.depart(person)
            self._send_changes()

    def close(self) -> None:
        """Adjourn every game and stop listening, so that nobody loses by the host's closing."""
        self.lobby.adjourn()
        self._clients.clear()

    def check_time(self) -> None:
        """End the games whose time has run out, move the tournament on, and tell the visitors."""
        self.lobby.check_time()
        try:
            self.club.director.tick()
        except GomokuError as error:
            for client in self._clients.values():
                if client.club and client.club.is_organiser:
                    self.notify(client.person, error)
        self._send_changes()

    def excuses_idling(self, person: Person) -> bool:
        """Return whether a game or a tournament's round gives a person reason to press no key."""
        is_waiting = not self.lobby.is_playing(person)
        return self.lobby.excuses_idling(person) or (
            is_waiting and self.club.director.has_player_in_round(person)
        )

    def notify(self, person: Person, notice: GomokuError) -> None:
        """Show a notice to a visitor, if they are connected."""
        self._send(person.id, messages.Notice(SentError.of(notice)))

    def receive(self, person: Person, message: ToHost) -> None:
        """Do what a visitor asks, or tell them why not. Then tell everyone what has changed."""
        if person.id not in self._clients:
            return
        try:
            answer = self._handle(message, person)
        except GomokuError as error:
            answer = messages.Notice(SentError.of(error))
        self._send_changes()
        if answer:
            self._send(person.id, answer)

    @singledispatchmethod
    def _handle(self, message: ToHost, person: Person) -> ToVisitor | None:
        """Handle one kind of message. A handler may return an answer, or raise GomokuError."""
        raise NotImplementedError(message)

    @_handle.register
    def _make_offer(self, message: messages.MakeOffer, person: Person) -> None:
        self.lobby.offer(person, message.proposal, message.to)

    @_handle.register
    def _decline_offer(self, message: messages.DeclineOffer, person: Person) -> None:
        challenger = self.lobby.decline(person, message.offer_id)
        self.notify(challenger, GomokuError(LobbyProblem.DECLINED, name=person.name))

    @_handle.register
    def _ask_club(self, message: messages.ToClub, person: Person) -> ToVisitor | None:
        return self.club.receive(person, message)

    @_handle.register
    def _withdraw_offer(self, message: messages.WithdrawOffer, person: Person) -> None:
        self.lobby.withdraw(person)

    @_handle.register
    def _accept_offer(self, message: messages.AcceptOffer, person: Person) -> None:
        self.lobby.accept(person, message.offer_id)

    @_handle.register
    def _join_table(self, message: messages.JoinTable, person: Person) -> None:
        self.lobby.join(person, message.table_id)

    @_handle.register
    def _leave_table(self, message: messages.LeaveTable, person: Person) -> None:
        self.lobby.leave(person, message.table_id)

    @_handle.register
    def _abort_game(self, message: messages.AbortGame, person: Person) -> None:
        self.lobby.abort(person, message.table_id)

    @_handle.register
    def _ask_rematch(self, message: messages.AskRematch, person: Person) -> None:
        self.lobby.rematch(person, message.table_id)

    @_handle.register
    def _act(self, message: messages.Act, person: Person) -> messages.Acted:
        try:
            if not (view := self.lobby.table_view(person)):
                raise GomokuError(LobbyProblem.NOT_PLAYING)
            action = message.parse(view.state.rules)
            self.lobby.act(person, message.table_id, action, message.turn_id)
        except GomokuError as error:
            return messages.Acted(message.table_id, SentError.of(error))
        return messages.Acted(message.table_id)

    @_handle.register
    def _begin_search(self, message: messages.BeginSearch, person: Person) -> None:
        self._set_queue([*self._searches, (person.id, message.ticket)])

    @_handle.register
    def _end_search(self, message: messages.EndSearch, person: Person) -> None:
        self._set_queue([each for each in self._searches if each != (person.id, message.ticket)])

    def _set_queue(self, searches: list[tuple[str, int]]) -> None:
        """Replace the queue of searches, and start those that have reached its front."""
        running, self._searches = self._searches[: self._most_searches], searches
        for person_id, ticket in searches[: self._most_searches]:
            if (person_id, ticket) not in running:
                self._send(person_id, messages.MaySearch(ticket))

    def _send_changes(self) -> None:
        """Send each visitor the views that differ from those that they were last sent."""
        lobby = self.lobby.view()
        for client in self._clients.values():
            # Players see only their board, and waking them all for the lobby makes cursors lag.
            if client.lobby is None or not self.lobby.is_playing(client.person):
                if lobby != client.lobby:
                    client.send(messages.LobbyChanged(lobby))
                club = self.club.view_for(client.person)
                if club and club != client.club:
                    client.send(messages.ClubChanged(club))
                client.lobby, client.club = lobby, club
            table = self.lobby.table_view(client.person)
            if table and table != client.table:
                client.send(messages.TableChanged.of(table, self.lobby.now()))
            client.table = table
            if lines := self.club.chat_for(client.person, client.last_chat_line):
                client.last_chat_line = lines[-1].number
                client.send(messages.Chatted(lines))

    def _send(self, person_id: str, message: ToVisitor) -> None:
        if client := self._clients.get(person_id):
            client.send(message)
