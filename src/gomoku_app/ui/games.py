"""Starting games and going on with them."""

from functools import partial
from typing import TYPE_CHECKING

from gomoku_app.ai import Level
from gomoku_app.config.settings import Starter
from gomoku_app.game import Colour, GomokuError, Move, Position
from gomoku_app.library.autosave import Autosave, record_of
from gomoku_app.library.entries import Entry, Slot
from gomoku_app.play import saved
from gomoku_app.play.match import Match
from gomoku_app.play.saved import SavedProblem
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Terms
from gomoku_app.ui.screens.game import GameScreen
from gomoku_app.ui.sitting import Sitting, players_from, terms_from

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp

_SEARCHING = (Level.CLUB, Level.EXPERT, Level.MASTER)


class Games:
    def __init__(self, app: "GomokuApp") -> None:
        self._app = app
        self._screen: GameScreen | None = None
        self._sitting: Sitting | None = None

    @property
    def unfinished(self) -> Sitting | None:
        """The last game of this run. It can go on even if it could not be saved."""
        sitting = self._sitting
        if sitting and sitting.autosave and sitting.match.state.moves:
            return None if sitting.match.state.outcome else sitting
        return None

    def play(self) -> None:
        """A new game with the remembered choices."""
        self._begin(terms_from(self._app.settings))

    def play_again(self, swap: bool) -> None:
        assert self._sitting
        last = self._sitting
        terms = last.match.state.terms
        alternating = self._app.settings.starts is Starter.ALTERNATE and last.you is not None
        self._begin(terms.swapped() if swap or alternating else terms).earlier = last.score

    def play_from(self, start: Position, moves: list[Move]) -> None:
        """Against the remembered opponent, with the side that is to move."""
        black_to_move = (start.to_move is Colour.BLACK) == (len(moves) % 2 == 0)
        players = players_from(self._app.settings, you_first=black_to_move)
        self.start(MatchState.begin(Terms(start, players), moves))

    def start(self, state: MatchState, date: str = "", slot: Slot | None = None) -> Sitting:
        app = self._app
        sitting = Sitting(
            Match(state, app.now), app.rng, app.limits, app.settings.engines, app.memory_mb
        )
        if sitting.seats:
            date = date or app.today()
            sitting.autosave = Autosave(sitting.match, app.library, date, app.tell, slot)
            if not slot:
                sitting.autosave.save()
        if any(player.bot in _SEARCHING for player in state.terms.players):
            app.mention_slow_search()
        self.sit(sitting)
        return sitting

    def go_on(self, entry: Entry | None = None) -> None:
        """With a game from the library, or else with the latest."""
        with self._app.reporting():
            sitting = self.unfinished
            if sitting and (entry is None or entry.id == sitting.saved_as):
                self.sit(sitting)
                return
            if not (entry := entry or self._app.library.last_unfinished()):
                raise GomokuError(SavedProblem.NOTHING_TO_CONTINUE)
            match, slot = self._app.library.match(entry.id)
            self.start(saved.load(match or ""), entry.date, slot)

    def review(self) -> None:
        """Of the game on the board, to which it leads back."""
        assert self._sitting
        sitting, state = self._sitting, self._sitting.match.state
        yours = state.turn.colour_of(sitting.seats[0]) if sitting.you else None
        back = sitting.leave or partial(self.sit, sitting)
        self._app.review(record_of(state, self._app.today()), back, yours)

    def delete(self, game_id: int) -> None:
        self._app.library.delete(game_id)
        if self._sitting and self._sitting.saved_as == game_id:
            self._sitting = None

    def sit(self, sitting: Sitting) -> None:
        self._sitting = sitting
        if self._screen:
            self._app.go_to(self._screen, partial(self._screen.sit, sitting))
        else:
            self._screen = GameScreen(sitting, self._app.palette)
            self._app.install_screen(self._screen, "game")
            self._app.go_to(self._screen)

    def close(self) -> None:
        if self._screen:
            self._screen.sitting.close()

    def _begin(self, terms: Terms) -> Sitting:
        if self._app.settings.starts is Starter.ALTERNATE:
            self._app.remember(you_started_last=terms.players[0].bot is None)
        return self.start(MatchState.begin(terms))
