"""Answers the members' messages, and checks each time that the sender has the right to ask."""

import logging
import sqlite3
from functools import singledispatchmethod

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby import messages
from gomoku_app.lobby.club_views import ChatLine, ClubView
from gomoku_app.lobby.lobby import Lobby, LobbyProblem
from gomoku_app.lobby.messages import ToClub, ToVisitor
from gomoku_app.lobby.table import Table
from gomoku_app.lobby.views import Person
from gomoku_app.server.archive import Archive
from gomoku_app.server.chat import Chat
from gomoku_app.server.director import Director
from gomoku_app.server.members import Member, Members

_log = logging.getLogger(__name__)


class ClubProblem(Problem):
    MEMBERS_ONLY = N_("That is for the club's members.")
    ORGANISERS_ONLY = N_("Only an organiser can do that.")


class Club:
    def __init__(self, database: sqlite3.Connection, lobby: Lobby) -> None:
        """Take up the stored club. Make it before the lobby's games are restored."""
        self._members, self._archive, self._lobby = Members(database), Archive(database), lobby
        self.director, self._chat = Director(database, lobby), Chat(lobby.now)
        lobby.game_closed = self._note_game
        self.read_members()

    def read_members(self) -> None:
        """Read who the members are now, and withdraw former ones from the tournament."""
        self._roster = {member.id: member for member in self._members.all() if member.id}
        self._ratings = self._archive.table(self._roster.values())
        names, tournament = {each.name for each in self._ratings}, self.director.view()
        for line in tournament.standings if tournament and not tournament.is_over else ():
            if line.name not in names and not line.is_withdrawn:
                self.director.withdraw(line.name)

    def view_for(self, person: Person) -> ClubView | None:
        """Return what a person is shown of the club, or None if they are no member."""
        member = self._roster.get(person.id)
        return member and ClubView(member.is_organiser, self._ratings, self.director.view())

    def chat_for(self, person: Person, after: int) -> tuple[ChatLine, ...]:
        """Return the new lines of chat that a person may read. Players get none during a game."""
        may_read = person.id in self._roster and not self._lobby.is_playing(person)
        return self._chat.after(after) if may_read else ()

    def receive(self, person: Person, message: ToClub) -> ToVisitor | None:
        """Do what a member asks and return any answer, or raise GomokuError."""
        if not (member := self._members.with_id(person.id)):
            raise GomokuError(ClubProblem.MEMBERS_ONLY)
        if isinstance(message, messages.ByOrganiser) and not member.is_organiser:
            raise GomokuError(ClubProblem.ORGANISERS_ONLY)
        return self._handle(message, person, member)

    @singledispatchmethod
    def _handle(self, message: ToClub, person: Person, member: Member) -> ToVisitor | None:
        raise NotImplementedError(message)

    @_handle.register
    def _say(self, message: messages.Say, person: Person, member: Member) -> None:
        self._check_not_playing(person)
        self._chat.say(person, message.text)

    @_handle.register
    def _list(self, message: messages.ListArchive, person: Person, member: Member) -> ToVisitor:
        return messages.ArchivePage(self._archive.page(message.before))

    @_handle.register
    def _fetch(self, message: messages.FetchGame, person: Person, member: Member) -> ToVisitor:
        self._check_not_playing(person)
        return messages.FetchedGame(*self._archive.match(message.game_id), message.to_review)

    @_handle.register
    def _enter(self, message: messages.EnterTournament, person: Person, member: Member) -> None:
        self.director.enter(person, self._archive.rating_of(member).rating)

    @_handle.register
    def _leave(self, message: messages.LeaveTournament, person: Person, member: Member) -> None:
        self.director.withdraw(member.name)

    @_handle.register
    def _create(self, message: messages.CreateTournament, person: Person, member: Member) -> None:
        self.director.create(message.system, message.proposal, message.swiss_rounds)

    @_handle.register
    def _start(self, message: messages.StartRound, person: Person, member: Member) -> None:
        self.director.start_round()

    @_handle.register
    def _set_result(self, message: messages.SetResult, person: Person, member: Member) -> None:
        self.director.set_result(message.round, message.board, message.result)

    @_handle.register
    def _withdraw(self, message: messages.WithdrawPlayer, person: Person, member: Member) -> None:
        self.director.withdraw(message.name)

    @_handle.register
    def _end(self, message: messages.EndTournament, person: Person, member: Member) -> None:
        self.director.end()

    def _check_not_playing(self, person: Person) -> None:
        if self._lobby.is_playing(person):
            raise GomokuError(LobbyProblem.STILL_PLAYING)

    def _note_game(self, table: Table) -> None:
        """Pass a closed game to the tournament, and archive it if two members finished it."""
        state = table.match.state
        self.director.note_game(state)
        is_between_members = all(person.id in self._roster for person in table.people)
        if state.outcome and state.moves and is_between_members:
            try:
                self._archive.add(table.people, state, table.match.now())
            except sqlite3.Error as error:  # The players' libraries still get it.
                _log.warning("a game could not be put in the club's archive: %s", error)
            self._ratings = self._archive.table(self._roster.values())
