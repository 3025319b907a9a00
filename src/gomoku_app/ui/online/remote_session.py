"""A game that the host referees."""

from collections import deque
from collections.abc import Callable, Mapping

from textual.message import Message

from gomoku_app.game import GomokuError
from gomoku_app.lobby.club_views import RatedMember, is_rated_in_club
from gomoku_app.lobby.messages import AbortGame, Act, AskRematch, LeaveTable, ToHost
from gomoku_app.lobby.views import TableView
from gomoku_app.play.actions import act
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action
from gomoku_app.text import _
from gomoku_app.text.club import rating_change
from gomoku_app.text.lobby import waiting_for
from gomoku_app.text.play import player_name
from gomoku_app.ui.online.club_screen import OpenTournament
from gomoku_app.ui.routes import OpenLobby
from gomoku_app.ui.session import Session


class RemoteSession(Session):
    """A game at one of the host's tables. Its state changes only when the host says so."""

    def __init__(
        self,
        view: TableView,
        members: Callable[[], Mapping[str, RatedMember]],
        send: Callable[[ToHost], None],
        now: Callable[[], float],
    ) -> None:
        """`members` gives the club's latest ratings, by name."""
        self._members, self._before = members, members()
        self._is_between_members = all(p.name in self._before for p in view.state.terms.players)
        self.view, self.state, self.earlier = view, view.state, view.earlier
        self.seats = [] if view.seat is None else [view.seat]
        self.can_play_again, self.has_left = bool(self.seats) and not view.is_paired, False
        self._send, self._now = send, now
        # Only the first of these has been sent. Moves that are typed in a burst, such as the stones
        # of an opening, would otherwise all be meant for the same turn.
        self._unanswered: deque[Action] = deque()

    @property
    def is_playing(self) -> bool:
        """Whether the visitor is a player in this game, and it still goes on."""
        return bool(self.seats) and not (self.state.outcome or self.has_left)

    @property
    def needs_ticks(self) -> bool:
        # Even without a clock, an absent opponent has only so long to come back.
        return bool(self.state.clock) or self.view.deadline is not None

    @property
    def leaving_resigns(self) -> bool:
        return self.is_playing and not self.view.is_adjourned

    @property
    def is_rated_in_club(self) -> bool | None:
        return is_rated_in_club(self.state) if self._is_between_members else None

    def club_rating_news(self) -> str:
        name = self.you.name if self.you else ""
        before, after = self._before.get(name), self._members().get(name)
        return rating_change(before, after) if before and after and before != after else ""

    @property
    def leaving_costs(self) -> bool:
        is_rated = bool(self.is_rated_in_club) and self.state.have_both_moved
        return self.leaving_resigns or (self.is_playing and is_rated)

    @property
    def can_abort(self) -> bool:
        return self.is_playing and not (self.state.have_both_moved or self.view.is_paired)

    @property
    def needs_room_in_library(self) -> bool:
        return self.is_playing

    def abort(self) -> None:
        self._send(AbortGame(self.view.id))

    def submit(self, seat: Seat, action: Action, turn_id: int) -> None:
        """Send an action to the host, or queue it until the one before has been answered."""
        if not self._unanswered:
            act(self.state, seat, action, self._now())  # Most refusals need no word from the host.
            self._send(Act(self.view.id, str(action), turn_id))
        self._unanswered.append(action)

    def rematch(self, swap: bool, level: str | None = None) -> None:
        self._send(AskRematch(self.view.id))

    def run_clocks(self, running: bool) -> None:
        """Do nothing, since the host runs the clocks."""

    def tick(self) -> None:
        """Do nothing, since only the host's clock can end a game."""

    def leave(self) -> None:
        self.has_left = True
        self._send(LeaveTable(self.view.id))

    def way_back(self) -> Message:
        return OpenTournament() if self.view.is_paired else OpenLobby()

    def waiting_for(self) -> str:
        return waiting_for(self.view, self._now())

    def update(self, view: TableView) -> str:
        """Take the host's new view. Return what to tell the player about a rematch, if anything."""
        before, self.view = self.view, view
        if not (view.state.outcome and before.state.outcome):
            self.state = view.state
            self.post(self.Changed(self, self.state))
            return ""
        if (seat := view.seat) is None or view.is_paired:
            return ""
        name = player_name(view.state.terms.players[seat.other])
        if seat.other in view.absent and seat.other not in before.absent:
            return _("{name} has left.").format(name=name)
        if view.wants_rematch == before.wants_rematch:
            return ""
        if seat in view.wants_rematch:
            return _("Waiting for {name} to agree.").format(name=name)
        return _("{name} wants to play again.").format(name=name)

    def take_answer(self, refusal: GomokuError | None) -> None:
        """Send the next of the waiting actions, or drop them all if the host refused the last."""
        later = list(self._unanswered)[1:]
        self._unanswered.clear()
        try:
            if refusal:
                raise refusal
            for action in later:
                self.submit(self.seats[0], action, self.state.turn_id)
        except GomokuError as error:
            self.post(self.Refused(error))
