"""Starting and continuing games that are played in this app, and not in a host's lobby.

The game itself is imported only once one starts, so that the menu comes up at once.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.dom import DOMNode
from textual.message import Message

from gomoku_app.ai.levels import AUTO
from gomoku_app.game import Colour, GomokuError, Position, Rules
from gomoku_app.play.given_moves import begin_with_moves
from gomoku_app.play.openings import Opening
from gomoku_app.play.state import MatchState
from gomoku_app.play.terms import Terms
from gomoku_app.ui import routes
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.services import Services

if TYPE_CHECKING:
    from gomoku_app.library.entries import Entry
    from gomoku_app.ui.game.local_session import LocalSession


class LocalGames:
    def __init__(
        self,
        owner: DOMNode,
        services: Services,
        show: Callable[["LocalSession"], None],
        cannot_continue: Callable[[GomokuError], None],
    ) -> None:
        self._owner, self._services = owner, services
        self._show, self._cannot_continue = show, cannot_continue
        self._latest: LocalSession | None = None

    def in_hand(self) -> MatchState | None:
        """Return the unfinished game of this run, if there is one."""
        return self._latest.state if self._latest and self._latest.is_unfinished else None

    def play(self, route: routes.Play) -> None:
        self._start(route.state or self._game_from_settings())

    def play_on(self, route: routes.PlayOn) -> None:
        """Start an unrated game from some moves, with the player on the side that they had."""
        from gomoku_app.ui.game.local_session import players_from

        first = route.start.to_move
        yours = route.yours or (first.other if len(route.moves) % 2 else first)
        players = players_from(self._services.settings, you_first=yours is Colour.BLACK)
        terms = Terms(route.start, players, route.opening or Opening.FREE, is_practice=True)
        self._start(begin_with_moves(terms, route.moves), way_back=route.way_back)

    def play_level(self, route: routes.PlayLevel) -> None:
        """Start a game on the usual board, under the rule in the settings."""
        from gomoku_app.ui.game.local_session import new_game, players_from

        settings = replace(self._services.settings, opponent=route.level)
        start = Position.empty(Rules(rule=settings.rules.rule))
        terms = Terms(start, players_from(settings, settings.you_start))
        self._start(new_game(self._services, terms), way_back=route.way_back)

    def resume(self, entry: "Entry | None") -> None:
        """Go on with a game from the library, by default the latest unfinished one."""
        latest = self._latest
        if latest and latest.is_unfinished and (not entry or entry.id == latest.saved_as):
            latest.came_from = None
            self._show(latest)
        else:
            self._before_next_key(partial(self._resume_saved, entry))

    def forget(self, deleted_id: int) -> None:
        """Stop offering to continue a game that has been deleted from the library."""
        if self._latest and self._latest.saved_as == deleted_id:
            self._latest = None

    def _game_from_settings(self) -> MatchState:
        """Return a new game with the remembered board, opponent, opening and clock."""
        from gomoku_app.ui.game.local_session import new_game, players_from

        settings = self._services.settings
        players = players_from(settings, settings.you_start)
        start = Position.empty(settings.rules)
        given = settings.named_opening.stones(start.rules) if settings.named_opening else ()
        terms = Terms(start, players, settings.opening, settings.time_control, given=given)
        return new_game(self._services, terms)

    def _start(
        self, state: MatchState, *saved_as: Any, way_back: Callable[[], Message] | None = None
    ) -> None:
        """Show a game in a new session. Against Auto, its level is picked first."""
        from gomoku_app.ui.game.local_session import LocalSession

        if AUTO in levels_in(state, self._services):
            self._before_next_key(partial(self._start_at_suited_level, state, way_back))
        else:
            self._latest = LocalSession(self._services, state, *saved_as)
            self._latest.came_from = way_back
            self._show(self._latest)

    def _before_next_key(self, work: Callable[[], Any]) -> None:
        self._owner.run_worker(work, group=HOLDS_INPUT)

    async def _start_at_suited_level(
        self, state: MatchState, way_back: Callable[[], Message] | None
    ) -> None:
        """Start a game against the level that the player's rating suggests."""
        from gomoku_app.library.results import first_move_in
        from gomoku_app.ui.game.local_session import history_of

        level = (await history_of(self._services)).rating.auto_level(first_move_in(state.terms))
        terms = replace(state.terms.against(level.id), is_auto=True)
        self._start(replace(state, terms=terms), way_back=way_back)

    async def _resume_saved(self, entry: "Entry | None") -> None:
        """Load an unfinished game from the library and show it, or say why that fails."""
        from gomoku_app.library.working_copy import unfinished_game

        try:
            saved = await self._services.storage.ask(lambda games: unfinished_game(games, entry))
        except GomokuError as trouble:
            self._cannot_continue(trouble)
        else:
            self._start(*saved)


def levels_in(state: MatchState, services: Services) -> set[str | None]:
    """Return each player's level, or None for a person. An added engine is left out."""
    return {player.bot for player in state.terms.players}.difference(services.settings.engines)
