"""The app as a visitor to `gomoku serve` has it: with a lobby, and with no way into the host."""

import gc
import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any

from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from gomoku_app.ai import Limits
from gomoku_app.config.settings import Settings, Starter
from gomoku_app.game import GomokuError
from gomoku_app.lobby import wire
from gomoku_app.lobby.lobby import LobbyProblem
from gomoku_app.lobby.remote import Link, SearchTurns
from gomoku_app.lobby.views import LobbyView
from gomoku_app.lobby.wire import Ask, HostProblem, Tell, Welcome
from gomoku_app.text import _, explain, plain
from gomoku_app.text.lobby import guest_notice
from gomoku_app.ui import routes
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.menu.screen import MenuScreen
from gomoku_app.ui.online.lobby import LobbyScreen
from gomoku_app.ui.online.remote_session import RemoteSession
from gomoku_app.ui.services import SearchQuota, Services
from gomoku_app.ui.storage import Storage

if TYPE_CHECKING:
    from gomoku_app.library.library import Library

_SEARCH_MEMORY_MB = 2
_BETWEEN_APOLOGIES = 120  # Seconds.


@dataclass
class Heard(Message):
    """From the host."""

    verb: Tell
    arguments: list[Any]


class VisitApp(GomokuApp):
    lobby = var(LobbyView(), init=False)

    def __init__(self, link: Link, welcome: Welcome, open_library: Callable[[], "Library"]) -> None:
        self._open_library = open_library
        self._searches = SearchTurns(link, lambda: self.call_later(self._apologise))
        super().__init__(limits=Limits(welcome.think_time))
        self.link, self.welcome = link, welcome
        self.farewell = ""  # To be printed once the terminal is restored.
        self._offer_terms: Settings | None = None
        self._announced = {welcome.name}
        self._apologised: float | None = None
        self._table: RemoteSession | None = None

    def make_services(self, settings: Settings, rng: Random, limits: Limits) -> Services:
        """Return a visitor's services, which have no access to the host's files or engines."""
        # A folder for unsaved games would be a way round the limit on a visitor's library.
        storage = Storage(lambda _patience: self._open_library(), None, self.report)
        quota = SearchQuota(_SEARCH_MEMORY_MB, self._searches.turn)
        settings = _without_engines(settings)
        return Services(settings, storage, rng, limits, quota=quota, has_lobby=True)

    def on_ready(self) -> None:
        self.link.listen(self._receive)
        self.screen_change_signal.subscribe(self, self._give_memory_back)
        if self.welcome.is_guest:
            self.notify(guest_notice(), timeout=8, markup=False)

    def on_open_lobby(self) -> None:
        terms = self._offer_terms or replace(self.services.settings, starts=Starter.ALTERNATE)
        self.clear_notifications()
        self.close_down_to_menu()
        self.open(LobbyScreen(self.services, self.welcome, self.lobby, terms))

    def on_lobby_screen_asked(self, event: LobbyScreen.Asked) -> None:
        if event.verb is Ask.WATCH:
            self._table = None  # It may be the table that was just left.
        self._request(event.verb, *event.arguments)

    def on_lobby_screen_offered(self, event: LobbyScreen.Offered) -> None:
        self._offer_terms = event.terms

    def on_open_reading(self, route: routes.OpenReading) -> None:
        """A paste would lead to the analysis board and its engine."""
        if self._table and self._table.is_playing:
            route.prevent_default()
            self.tell(GomokuError(LobbyProblem.STILL_PLAYING))

    def on_heard(self, event: Heard) -> None:
        facts, *more = event.arguments
        match event.verb:
            case Tell.LOBBY:
                self.lobby = wire.load_lobby(facts)
            case Tell.TABLE:
                self._show_table(facts)
            case Tell.ACTED if self._table and self._table.view.id == facts:
                self._table.answered(wire.load_error(more[0]) if more and more[0] else None)
            case Tell.NOTICE:
                self.tell(wire.load_error(facts))
            case Tell.FAREWELL:
                self.farewell = self.farewell or explain(wire.load_error(facts))
                self.exit()

    def watch_lobby(self, lobby: LobbyView) -> None:
        """Each name is announced once, so that nobody can fill the menu with notices."""
        for screen in self.screen_stack:
            if isinstance(screen, LobbyScreen):
                screen.view = lobby
        new = [offer.names[0] for offer in lobby.offers if offer.names[0] not in self._announced]
        if new and isinstance(self.screen, MenuScreen):
            self._announced.update(new)
            news = _("{name} offers a game. Press 8 for the lobby.")
            self.notify(news.format(name=new[-1]), markup=False)

    def tell(self, trouble: GomokuError) -> None:
        if "path" in trouble.fields:
            _log(explain(trouble))
            if "key" in trouble.fields:  # A line of the settings, which only the host can edit.
                return
            trouble = GomokuError(HostProblem.NO_STORAGE)
        super().tell(trouble)

    def crash_report(self, error: BaseException) -> str:
        """Both the traceback and what is returned go to the host's log."""
        _log("".join(traceback.format_exception(getattr(error, "error", error))))
        self.farewell = explain(GomokuError(HostProblem.CRASHED))
        return f"{self.welcome.name}: {self.farewell}"

    def _request(self, verb: Ask, *arguments: object) -> None:
        self.link.send(wire.encode(verb, *arguments))

    def _receive(self, line: bytes) -> None:
        verb, arguments = wire.decode(line)
        if verb == Tell.MAY_SEARCH:
            self._searches.call(*arguments)
        else:
            self.post_message(Heard(Tell(verb), arguments))

    def _show_table(self, facts: Any) -> None:
        view, table = wire.load_table(facts, self.services.now()), self._table
        if not table or table.view.id != view.id:
            self.clear_notifications()
            self._table = RemoteSession(view, self._request, self.services.now)
            self.show_game(self._table)
            if self._table.is_playing and self.services.settings.bell:
                self.bell()
        # News of a table that was left was sent before the host knew of the leaving.
        elif not table.has_left and (news := table.show(view)):
            self.clear_notifications()
            self.notify(news, timeout=60, markup=False)

    def _give_memory_back(self, screen: Screen[Any]) -> None:
        """A closed screen and its hash table are in a cycle. Collecting is off during start-up."""
        if gc.isenabled() and not screen.is_modal:
            self.call_after_refresh(gc.collect)

    def _apologise(self) -> None:
        now = self.services.now()
        if self._apologised is None or now - self._apologised > _BETWEEN_APOLOGIES:
            self._apologised = now
            self.notify(explain(GomokuError(HostProblem.SEARCHES_BUSY)), markup=False)


def _without_engines(settings: Settings) -> Settings:
    usual = Settings()
    bots = {name: getattr(settings, name) for name in ("opponent", "black_bot", "white_bot")}
    gone = [name for name, bot in bots.items() if bot in settings.engines]
    return replace(settings, engines={}, **{name: getattr(usual, name) for name in gone})


def _log(text: str) -> None:
    """Straight to the descriptor, since Textual captures `sys.stderr`."""
    os.write(2, f"{plain(text, lines=True)}\n".encode())
