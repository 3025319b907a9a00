"""Starting and continuing games that are played in this app, and not in a host's lobby.

The game itself is imported only once one starts, so that the menu comes up at once.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.dom import DOMNode

from gomoku_app.ai.levels import AUTO
from gomoku_app.game import Colour, GomokuError, Position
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
        return self._latest.state if self._latest and self._latest.is_unfinished else None

    def play(self, route: routes.Play) -> None:
        self._start(route.state or self._game_from_settings())

    def play_on(self, route: routes.PlayOn) -> None:
        from gomoku_app.ui.game.local_session import players_from

        first = route.start.to_move
        yours = route.yours or (first.other if len(route.moves) % 2 else first)
        players = players_from(self._services.settings, you_first=yours is Colour.BLACK)
        self._start(MatchState.begin(Terms(route.start, players, is_practice=True), route.moves))

    def resume(self, entry: "Entry | None") -> None:
        """Without an entry, the latest unfinished game."""
        latest = self._latest
        if latest and latest.is_unfinished and (not entry or entry.id == latest.saved_as):
            self._show(latest)
        else:
            self._before_next_key(partial(self._resume_saved, entry))

    def forget(self, deleted_id: int) -> None:
        if self._latest and self._latest.saved_as == deleted_id:
            self._latest = None

    def _game_from_settings(self) -> MatchState:
        from gomoku_app.ui.game.local_session import new_game, players_from

        settings = self._services.settings
        players = players_from(settings, settings.you_start)
        start = Position.empty(settings.rules)
        given = settings.named_opening.stones(start.rules) if settings.named_opening else ()
        terms = Terms(start, players, settings.opening, settings.time_control, given=given)
        return new_game(self._services, terms)

    def _start(self, state: MatchState, *saved_as: Any) -> None:
        from gomoku_app.ui.game.local_session import LocalSession

        if AUTO in levels_in(state, self._services):
            self._before_next_key(partial(self._start_at_suited_level, state))
        else:
            self._latest = LocalSession(self._services, state, *saved_as)
            self._show(self._latest)

    def _before_next_key(self, work: Callable[[], Any]) -> None:
        self._owner.run_worker(work, group=HOLDS_INPUT)

    async def _start_at_suited_level(self, state: MatchState) -> None:
        from gomoku_app.ui.game.local_session import history_of

        level = (await history_of(self._services)).rating.level
        self._start(replace(state, terms=replace(state.terms.against(level.id), is_auto=True)))

    async def _resume_saved(self, entry: "Entry | None") -> None:
        from gomoku_app.library.working_copy import unfinished_game

        try:
            saved = await self._services.storage.ask(lambda games: unfinished_game(games, entry))
        except GomokuError as trouble:
            self._cannot_continue(trouble)
        else:
            self._start(*saved)


def levels_in(state: MatchState, services: Services) -> set[str | None]:
    """Each player's level, or None for a person. An added engine is no level, whatever its name."""
    return {player.bot for player in state.terms.players}.difference(services.settings.engines)
