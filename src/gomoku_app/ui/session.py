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
    @dataclass
    class Changed(Message):
        session: "Session"
        state: MatchState
        saving: Future[None] | None = None

    @dataclass
    class Refused(Message):
        """The answer of a referee that is too far away to raise it."""

        error: GomokuError

    state: MatchState
    seats: list[Seat]  # Those played at this keyboard.
    earlier: Score
    listener: MessagePump | None = None  # Is sent the Messages above.

    # What is possible once the game has ended.
    can_play_again = False
    can_swap_sides = False
    can_undo_ending = False
    can_be_rated = False
    can_return_from_review = False  # If not, a review begins by leaving the session.

    @abstractmethod
    def submit(self, seat: Seat, action: Action, turn_id: int) -> None:
        """Raises GomokuError for a refusal."""

    @abstractmethod
    def rematch(self, swap: bool, level: str | None = None) -> None:
        """`level` takes the place of the computer's."""

    async def rating_change(self) -> "RatingChange | None":
        """By the game that has just ended."""
        return None

    @abstractmethod
    def run_clocks(self, running: bool) -> None: ...

    @abstractmethod
    def tick(self) -> None:
        """Called several times a second while time matters."""

    @abstractmethod
    def leave(self) -> None: ...

    @abstractmethod
    def way_back(self) -> Message: ...

    @abstractmethod
    def waiting_for(self) -> str:
        """What holds the game up, where the board does not show it; otherwise empty."""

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
        return False

    @property
    def you(self) -> Player | None:
        """The one person at this keyboard, if there is just one."""
        return self.state.terms.players[self.seats[0]] if len(self.seats) == 1 else None

    @property
    def own_seat(self) -> Seat:
        """Whom the keyboard speaks for: of two people, the one whose turn it is."""
        seat = self.state.turn.seat
        return seat if seat in self.seats else self.seats[0]

    def post(self, message: Message) -> None:
        if self.listener:
            self.listener.post_message(message)
