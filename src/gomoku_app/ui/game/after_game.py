"""What follows a game: its result, the rating, the takeaway, and whatever the player does next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.working_copy import record_of
from gomoku_app.play.state import MatchState
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.screen import PlacingScreen
from gomoku_app.ui.game.result import Next, ResultScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.routes import ReviewGame, TakeLesson, TryAgain
from gomoku_app.ui.services import Services
from gomoku_app.ui.session import Session

if TYPE_CHECKING:
    from gomoku_app.coach.adviser import Adviser
    from gomoku_app.coach.review import Review
    from gomoku_app.coach.takeaway import Takeaway

_SMALLEST_BOARD = 9  # For a takeaway.


class AfterGame(Widget):
    """Opens the result screen and fills it in. It is a widget only so that it can run jobs."""

    DEFAULT_CSS = "AfterGame { display: none; }"

    @dataclass
    class Reviewed(Message, bubble=False):
        state: MatchState
        review: "Review"
        takeaway: "Takeaway | None"

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._advice = services, AdviceRunner(self, services)
        self._offered_level: str | None = None
        # The takeaway and its game are kept, for when the player comes back from its lesson.
        self._takeaway: Takeaway | None = None
        self._reviewed: MatchState | None = None

    def show(self, screen: PlacingScreen, session: Session, undo: Callable[[], None]) -> None:
        """Open the result of the session's game, which has ended, over its screen.

        `undo` is no Message, since it must run before the screen resumes and finds the game over.
        """
        self._undo = undo
        self._screen, self._session, state = screen, session, session.state
        offered = {
            Next.AGAIN: session.can_play_again,
            Next.SWAP: session.can_swap_sides,
            Next.UNDO: session.can_undo_ending,
            Next.REVIEW: True,
        }
        choices = [choice for choice, is_offered in offered.items() if is_offered]
        score = session.earlier.counting(state)
        result = ResultScreen(state, session.you, score, choices, screen.drop_typed())
        screen.ask(result, self._go_on)
        if session.can_be_rated:
            self._show_rating()
        elif news := session.club_rating_news():
            result.call_later(result.show_rating, Content.styled(news, "bold"), None)
        rules = state.rules
        if self._reviewed and _is_same_ending(self._reviewed, state):
            self._show_takeaway()
        elif (
            (yours := self._yours)
            and rules.connect == 5
            and min(rules.width, rules.height) >= _SMALLEST_BOARD
        ):
            from gomoku_app.coach.takeaway import SECONDS_FOR_A_GAME

            self._advice.ask(SECONDS_FOR_A_GAME, partial(_look_through, state, yours))

    def on_after_game_reviewed(self, event: Reviewed) -> None:
        self._reviewed, self._takeaway = event.state, event.takeaway
        self._keep(event.review)
        self._show_takeaway()

    @property
    def _result(self) -> ResultScreen | None:
        """The result screen, while it is open. It is not stored, so that it can be freed."""
        return next((s for s in self.app.screen_stack if isinstance(s, ResultScreen)), None)

    @property
    def _yours(self) -> Colour | None:
        """The colour of the one person at this keyboard, if there is just one."""
        session = self._session
        return session.state.turn.colour_of(session.seats[0]) if session.you else None

    @property
    def _record(self) -> Record:
        return record_of(self._session.state, self._services.today())

    def _show_takeaway(self) -> None:
        if self._takeaway and (result := self._result):
            result.show_takeaway(self._takeaway)

    @work(group=HOLDS_INPUT)
    async def _show_rating(self) -> None:
        """Read what the game did to the rating, and show that on the result screen."""
        from gomoku_app.ui.game.rating_news import rating_news

        news = rating_news(self._session.state, await self._session.rating_change())
        self._offered_level = news.level
        if result := self._result:
            result.show_rating(news.text, news.offer)

    @work(group=HOLDS_INPUT)
    async def _keep(self, review: "Review") -> None:
        """Note what the game taught, so that Today and Progress need not look through it again."""
        from gomoku_app.learning.own_games import note_game

        game_id, yours, takeaway = self._session.saved_as, self._yours, self._takeaway
        if game_id and yours:
            with suppress(GomokuError):  # Saving the game has said what is wrong.
                await self._services.storage.ask(
                    lambda games: note_game(games, game_id, review, yours, takeaway)
                )

    def _go_on(self, choice: Next) -> None:
        """Do what the player chose on the result screen."""
        session = self._session
        self._advice.drop()
        if choice is Next.UNDO:
            self._undo()
        elif choice in (Next.AGAIN, Next.SWAP):
            session.rematch(swap=choice is Next.SWAP)
        elif choice in (Next.HARDER, Next.EASIER):
            self._services.remember(opponent=self._offered_level)
            session.rematch(swap=False, level=self._offered_level)
        else:
            route = self._route_for(choice)
            self._screen.set_resumed(False)
            if not (route and session.can_return_from_review):
                self._screen.go(session.way_back())
            if route:
                self._screen.go(route)

    def _route_for(self, choice: Next) -> Message | None:
        """Return the route to the screen that a choice opens, or None if it opens none."""
        takeaway = self._takeaway
        if takeaway and choice in (Next.TRY_AGAIN, Next.LESSON):
            return (
                TakeLesson(takeaway.idea) if choice is Next.LESSON else TryAgain([takeaway.puzzle])
            )
        return ReviewGame(self._record, self._yours) if choice is Next.REVIEW else None


def _look_through(state: MatchState, colour: Colour, adviser: "Adviser") -> Message:
    """Review one side's moves quickly, and pick the takeaway."""
    from gomoku_app.coach.review import Review
    from gomoku_app.coach.takeaway import find_takeaway

    return AfterGame.Reviewed(
        state, *find_takeaway(Review.begin(record_of(state)), colour, adviser)
    )


def _is_same_ending(one: MatchState, other: MatchState) -> bool:
    return (one.token, one.moves, one.outcome) == (other.token, other.moves, other.outcome)
