"""Games that are refereed in this process, and saved move by move."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.message import Message

from gomoku_app.config.settings import BOTS, PERSON, Settings, Starter
from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Slot
from gomoku_app.library.results import first_move_in
from gomoku_app.library.working_copy import WorkingCopy, row_of
from gomoku_app.play.given_moves import begin_with_moves
from gomoku_app.play.match import Match
from gomoku_app.play.score import Score
from gomoku_app.play.seat import Seat
from gomoku_app.play.state import Action, MatchState
from gomoku_app.play.terms import Player, Terms
from gomoku_app.text.play import bot_name, numbered_player
from gomoku_app.ui.routes import Back, Jump
from gomoku_app.ui.services import Services
from gomoku_app.ui.session import Session

if TYPE_CHECKING:
    from gomoku_app.coach.rating import History, Rating, RatingChange

_SECONDS_BETWEEN_SAVINGS = 1.0  # Of a running clock.


class LocalSession(Session):
    can_play_again = can_swap_sides = can_return_from_review = True

    def __init__(
        self, services: Services, state: MatchState, date: str = "", slot: Slot | None = None
    ) -> None:
        self._services = services
        self.earlier = Score()
        self.came_from: Callable[[], Message] | None = None  # Makes the route back, if not Back.
        self._rating: Rating | None = None  # The player's, once a game has ended.
        self._begin(state, date, slot)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.seats and self.state.moves and not self.state.outcome)

    @property
    def needs_room_in_library(self) -> bool:
        return bool(self.seats) and self.saved_as is None

    @property
    def saved_as(self) -> int | None:
        """The game's id in the library."""
        return self._copy.slot and self._copy.slot.id

    def submit(self, seat: Seat, action: Action, turn_id: int) -> None:
        self._match.submit(seat, action, turn_id)

    async def rating_change(self) -> "RatingChange | None":
        history = await history_of(self._services)
        self._rating = history.rating
        return history.change_by(self.state.token)

    def rematch(self, swap: bool, level: str | None = None) -> None:
        """Start another game, with sides swapped or against another level if that is asked."""
        terms = self.state.terms
        alternates = self._services.settings.starts is Starter.ALTERNATE and self.you
        terms = terms.swapped() if swap or alternates else terms
        if not level and terms.is_auto and self._rating:
            level = self._rating.auto_level(first_move_in(terms)).id
        self.earlier = self.earlier.counting(self.state)
        self._begin(new_game(self._services, terms.against(level) if level else terms))
        self._match.resume()
        self.post(self.Changed(self, self.state))

    def run_clocks(self, running: bool) -> None:
        (self._match.resume if running else self._match.pause)()

    def tick(self) -> None:
        self._match.check_time()
        is_running = self.state.clock and self.state.clock.running is not None
        if is_running and self._services.now() >= self._saved_at + _SECONDS_BETWEEN_SAVINGS:
            self._save()

    def leave(self) -> None:
        """The game stays as it is, to be continued."""

    def way_back(self) -> Message:
        """Return the route to where the game was started from, or else to the menu."""
        return Jump(self.came_from()) if self.came_from else Back()

    def waiting_for(self) -> str:
        return ""

    def _begin(self, state: MatchState, date: str = "", slot: Slot | None = None) -> None:
        """Start refereeing a game. One with a `slot` is in the library already."""
        self._match = Match(state, self._services.now)
        self._match.subscribe(self._changed)
        self.state = self._match.state
        self.seats = [seat for seat in Seat if not state.terms.players[seat].bot]
        self.can_undo_ending, self.can_be_rated = bool(self.seats), bool(self.you)
        self._date, self._copy = date or self._services.today(), WorkingCopy(slot)
        self._saved_at, self._has_had_moves = self._services.now(), bool(slot)
        if not slot:
            self._save()

    def _changed(self, state: MatchState) -> None:
        self.state = state
        self.post(self.Changed(self, state, self._save()))

    def _save(self) -> Future[None] | None:
        """Save the game to the library, or take it out if all its moves are taken back.

        Games between two bots are not saved.
        """
        state, date, now = self.state, self._date, self._services.now()
        self._saved_at = now
        self._has_had_moves |= bool(state.moves)
        if not (self.seats and self._has_had_moves):
            return None
        return self._services.storage.save(
            self._copy, lambda: row_of(state, date, now) if state.moves else None
        )


async def history_of(services: Services) -> "History":
    """Return the player's rated games, or none if the library cannot be read."""
    from gomoku_app.coach.rating import History

    try:
        return await services.storage.ask(lambda library: History.of(library.results()))
    except GomokuError:
        return History()


def new_game(services: Services, terms: Terms) -> MatchState:
    """Return the start of a game, and remember who began it if the players take turns at that."""
    if services.settings.starts is Starter.ALTERNATE:
        services.remember(you_started_last=terms.players[0].bot is None)
    return begin_with_moves(replace(terms, is_practice=bool(terms.given)), terms.given)


def players_from(settings: Settings, you_first: bool) -> tuple[Player, Player]:
    """Return the two players that the settings ask for, in the order of their seats."""
    if settings.opponent == PERSON:
        return numbered_player(1), numbered_player(2)
    if settings.opponent == BOTS:
        black, white = map(settings.bot_called, (settings.black_bot, settings.white_bot))
        twin = " (2)" if black == white else ""
        return Player(bot_name(black), black), Player(bot_name(white) + twin, white)
    you, computer = Player(), Player(bot=settings.bot_called(settings.opponent))
    return (you, computer) if you_first else (computer, you)
