"""The app that a visitor to `gomoku serve` gets: it has a lobby, and no way into the host."""

import gc
import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import singledispatchmethod
from random import Random
from typing import TYPE_CHECKING, Any

from textual import work
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from gomoku_app.ai import Limits
from gomoku_app.config.settings import Settings, Starter
from gomoku_app.game import GomokuError
from gomoku_app.lobby import messages
from gomoku_app.lobby.lobby import LobbyProblem
from gomoku_app.lobby.messages import ToVisitor, Welcome
from gomoku_app.lobby.notices import HostProblem
from gomoku_app.lobby.remote import Link, SearchTurns
from gomoku_app.lobby.views import LobbyView
from gomoku_app.text import _, explain, plain
from gomoku_app.text.lobby import abort_notice, full_library_notice, guest_notice
from gomoku_app.ui import routes
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.menu.screen import MenuScreen
from gomoku_app.ui.online.lobby import LobbyScreen
from gomoku_app.ui.online.remote_session import RemoteSession
from gomoku_app.ui.services import SearchQuota, Services
from gomoku_app.ui.session import Session
from gomoku_app.ui.storage import Storage

if TYPE_CHECKING:
    from gomoku_app.library.library import Library

_SEARCH_MEMORY_MB = 2
_SECONDS_BETWEEN_BUSY_NOTICES = 120


@dataclass
class HostSaid(Message):
    """Carries a message from the link's thread into the app's queue."""

    message: ToVisitor


class VisitApp(GomokuApp):
    lobby = var(LobbyView(), init=False)

    def __init__(self, link: Link, welcome: Welcome, open_library: Callable[[], "Library"]) -> None:
        self._open_library = open_library
        self._searches = SearchTurns(link, lambda: self.call_later(self._say_host_is_busy))
        super().__init__(limits=Limits(welcome.think_time))
        self.link, self.welcome = link, welcome
        self.farewell = ""  # It is printed once the terminal is restored.
        self._offer_terms: Settings | None = None
        self._announced = {welcome.name}
        self._said_busy_at: float | None = None
        self._table: RemoteSession | None = None
        self._checked_game = ""  # The token of the last game that was checked for room.

    def make_services(self, settings: Settings, rng: Random, limits: Limits) -> Services:
        """Return a visitor's services, which have no access to the host's files or engines."""
        # A folder for unsaved games would be a way round the limit on a visitor's library.
        storage = Storage(lambda _patience: self._open_library(), None, self.report)
        quota = SearchQuota(_SEARCH_MEMORY_MB, self._searches.turn)
        settings = _without_engines(settings)
        return Services(settings, storage, rng, limits, quota=quota, has_lobby=True)

    def on_ready(self) -> None:
        self.link.listen(lambda message: self.post_message(HostSaid(message)))
        self.screen_change_signal.subscribe(self, self._collect_garbage)
        if self.welcome.is_guest:
            self.notify(guest_notice(), timeout=8, markup=False)

    def on_open_lobby(self) -> None:
        terms = self._offer_terms or replace(self.services.settings, starts=Starter.ALTERNATE)
        self.clear_notifications()
        self.close_down_to_menu()
        self.open(LobbyScreen(self.services, self.welcome, self.lobby, terms))
        self._warn_if_library_is_full()

    def show_game(self, session: Session) -> None:
        super().show_game(session)
        self._check_room_for(session)

    def on_session_changed(self, event: Session.Changed) -> None:
        self._check_room_for(event.session)  # A rematch against the computer begins this way.

    def on_lobby_screen_asked(self, event: LobbyScreen.Asked) -> None:
        if isinstance(event.request, messages.JoinTable):
            self._table = None  # It may be the table that was just left.
        self.link.send(event.request)

    def on_lobby_screen_offered(self, event: LobbyScreen.Offered) -> None:
        self._offer_terms = event.terms

    def on_open_reading(self, route: routes.OpenReading) -> None:
        """Refuse a paste during a game, since it would open the analysis board and its engine."""
        if self._table and self._table.is_playing:
            route.prevent_default()
            self.tell(GomokuError(LobbyProblem.STILL_PLAYING))

    def watch_lobby(self, lobby: LobbyView) -> None:
        """Update the lobby's screen, or announce a new offer on the menu.

        Each name is announced once, so that nobody can fill the menu with notices.
        """
        for screen in self.screen_stack:
            if isinstance(screen, LobbyScreen):
                screen.view = lobby
        new = [offer.names[0] for offer in lobby.offers if offer.names[0] not in self._announced]
        if new and isinstance(self.screen, MenuScreen):
            self._announced.update(new)
            news = _("{name} offers a game in the lobby.")
            self.notify(news.format(name=new[-1]), markup=False)

    def tell(self, trouble: GomokuError) -> None:
        """Show an error to the visitor. One that names a path goes to the host's log instead."""
        if "path" in trouble.fields:
            _log(explain(trouble))
            if "key" in trouble.fields:  # It is about the settings, which only the host can edit.
                return
            trouble = GomokuError(HostProblem.NO_STORAGE)
        super().tell(trouble)

    def crash_report(self, error: BaseException) -> str:
        """Log the traceback for the host alone, and return one more line for that log."""
        _log("".join(traceback.format_exception(getattr(error, "error", error))))
        self.farewell = explain(GomokuError(HostProblem.CRASHED))
        return f"{self.welcome.name}: {self.farewell}"

    # The host's messages.

    def on_host_said(self, event: HostSaid) -> None:
        self._hear(event.message)

    @singledispatchmethod
    def _hear(self, message: ToVisitor) -> None:
        """Handle one kind of message from the host."""
        raise NotImplementedError(message)

    @_hear.register
    def _lobby_changed(self, message: messages.LobbyChanged) -> None:
        self.lobby = message.view

    @_hear.register
    def _table_changed(self, message: messages.TableChanged) -> None:
        view, table = message.view(self.services.now()), self._table
        if not table or table.view.id != view.id:
            self.clear_notifications()
            self._table = RemoteSession(view, self.link.send, self.services.now)
            self.show_game(self._table)
            if self._table.is_playing and self.services.settings.bell:
                self.bell()
        elif table.has_left:
            return  # This was sent before the host knew of the leaving.
        elif view.aborted_by is not None:
            self.on_open_lobby()
            self.notify(abort_notice(view), timeout=15, markup=False)
        elif news := table.update(view):
            self.clear_notifications()
            self.notify(news, timeout=60, markup=False)

    @_hear.register
    def _acted(self, message: messages.Acted) -> None:
        if self._table and self._table.view.id == message.table_id:
            self._table.take_answer(message.refusal.error() if message.refusal else None)

    @_hear.register
    def _may_search(self, message: messages.MaySearch) -> None:
        self._searches.allow(message.ticket)

    @_hear.register
    def _notice(self, message: messages.Notice) -> None:
        self.tell(message.reason.error())

    @_hear.register
    def _farewell(self, message: messages.Farewell) -> None:
        self.farewell = self.farewell or explain(message.reason.error())
        self.exit()

    def _check_room_for(self, session: Session) -> None:
        """Warn, once for each game, if the library has no room for it."""
        if session.state.token != self._checked_game:
            self._checked_game = session.state.token
            self._warn_if_library_is_full(session)

    @work
    async def _warn_if_library_is_full(self, session: Session | None = None) -> None:
        with suppress(GomokuError):  # Saving a game will say what else is wrong.
            is_full = await self.services.storage.ask(_is_full)
            if is_full and (session is None or session.needs_room_in_library):
                notice = full_library_notice(self.welcome)
                self.notify(notice, severity="warning", timeout=20, markup=False)

    def _collect_garbage(self, screen: Screen[Any]) -> None:
        """Free the screen that has just closed, which is in a cycle with its hash table."""
        if gc.isenabled() and not screen.is_modal:  # Collecting is off during start-up.
            self.call_after_refresh(gc.collect)

    def _say_host_is_busy(self) -> None:
        now, last = self.services.now(), self._said_busy_at
        if last is None or now - last > _SECONDS_BETWEEN_BUSY_NOTICES:
            self._said_busy_at = now
            self.notify(explain(GomokuError(HostProblem.SEARCHES_BUSY)), markup=False)


def _is_full(library: "Library") -> bool:
    from gomoku_app.lobby.library import VisitorLibrary

    return isinstance(library, VisitorLibrary) and library.is_full()


def _without_engines(settings: Settings) -> Settings:
    """Return the settings with no added engines, and the default level wherever one was chosen."""
    usual = Settings()
    bots = {name: getattr(settings, name) for name in ("opponent", "black_bot", "white_bot")}
    gone = [name for name, bot in bots.items() if bot in settings.engines]
    return replace(settings, engines={}, **{name: getattr(usual, name) for name in gone})


def _log(text: str) -> None:
    """Write a line to the host's log. It bypasses `sys.stderr`, which Textual captures."""
    os.write(2, f"{plain(text, lines=True)}\n".encode())
