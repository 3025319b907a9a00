"""A run of games between the same players, refereed here or by a host."""

from abc import ABC, abstractmethod
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message
from textual.message_pump import MessagePump

from gomoku_app.game import GomokuError
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState
from gomoku_app.play.terms import Player

if TYPE_CHECKING:
    from gomoku_app.coach.rating import RatingChange


class Session(ABC):
    """What the game screen needs of a referee."""

    @dataclass
    class Changed(Message):
        """The game has a new state. `saving` is done once that state is stored."""

        session: "Session"
        state: MatchState
        saving: Future[None] | None = None

    @dataclass
    class Refused(Message):
        """A host has refused an action, after `submit` had returned."""

        error: GomokuError

    state: MatchState
    seats: list[Seat]  # The seats that are played at this keyboard.
    earlier: Score  # The results of the session's games before this one.
    listener: MessagePump | None = None  # It is sent the Messages above.

    # What is possible once the game has ended.
    can_play_again = False
    can_swap_sides = False
    can_undo_ending = False
    can_be_rated = False
    can_return_from_review = False  # If not, a review begins by leaving the session.

    @abstractmethod
    def submit(self, seat: Seat, action: Action, turn_id: int) -> None:
        """Apply a seat's action to the turn with this id, or raise GomokuError if it is refused."""

    @abstractmethod
    def rematch(self, swap: bool, level: str | None = None) -> None:
        """Start or ask for another game, with sides swapped or against another level if given."""

    async def rating_change(self) -> "RatingChange | None":
        """Return how the game that has just ended changed the player's rating, if it did."""
        return None

    @abstractmethod
    def run_clocks(self, running: bool) -> None:
        """Start or stop the game's clocks."""

    @abstractmethod
    def tick(self) -> None:
        """Let the referee check the clocks. It is called five times a second if `needs_ticks`."""

    @abstractmethod
    def leave(self) -> None:
        """Tell the referee that the player has closed the game's screen."""

    @abstractmethod
    def way_back(self) -> Message:
        """Return the route to the screen that follows this game."""

    @abstractmethod
    def waiting_for(self) -> str:
        """Return a sentence on what holds the game up, or "" if the board shows that itself."""

    @property
    def saved_as(self) -> int | None:
        """The game's id in the player's library, if it is known."""
        return None

    @property
    def needs_ticks(self) -> bool:
        """Whether something on the screen counts down, so that `tick` must be called."""
        return bool(self.state.clock)

    @property
    def can_abort(self) -> bool:
        """Whether the game can still be ended with no result."""
        return False

    def abort(self) -> None:
        """End the game with no result. Only for a session that `can_abort`."""
        raise NotImplementedError

    @property
    @abstractmethod
    def needs_room_in_library(self) -> bool:
        """Whether the game is to be saved as a new entry of the player's library."""

    @property
    def leaving_resigns(self) -> bool:
        """Whether closing the game's screen would end the game."""
        return False

    @property
    def is_rated_in_club(self) -> bool | None:
        """Whether the game counts for a club's ratings, or None if it is not between members."""
        return None

    def club_rating_news(self) -> str:
        """Return what the game that has just ended did to the player's club rating, if anything."""
        return ""

    @property
    def leaving_costs(self) -> bool:
        """Whether closing the game's screen would end the game, or stop it from being rated."""
        return False

    @property
    def you(self) -> Player | None:
        """The one person at this keyboard, if there is just one."""
        return self.state.terms.players[self.seats[0]] if len(self.seats) == 1 else None

    @property
    def own_seat(self) -> Seat:
        """The seat that the keyboard plays. With two people, it is the one whose turn it is."""
        seat = self.state.turn.seat
        return seat if seat in self.seats else self.seats[0]

    def post(self, message: Message) -> None:
        """Send a Message to the listener, if there is one."""
        if self.listener:
            self.listener.post_message(message)
