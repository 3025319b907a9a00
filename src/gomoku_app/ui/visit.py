"""The app that a visitor to `gomoku serve` gets: it has a lobby, and no way into the host."""

import gc
import os
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, singledispatchmethod
from random import Random
from typing import TYPE_CHECKING, Any

from textual import work
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Input, TextArea

from gomoku_app.ai import Limits
from gomoku_app.config.folders import settings_path
from gomoku_app.config.settings import Settings, Starter
from gomoku_app.config.settings_file import load_settings, save_settings
from gomoku_app.game import GomokuError
from gomoku_app.library.working_copy import record_of
from gomoku_app.lobby import messages
from gomoku_app.lobby.club_views import ClubView, RatedMember
from gomoku_app.lobby.lobby import LobbyProblem
from gomoku_app.lobby.messages import ToVisitor, Welcome
from gomoku_app.lobby.notices import HostProblem
from gomoku_app.lobby.remote import Link, SearchTurns
from gomoku_app.lobby.views import LobbyView
from gomoku_app.play import saved
from gomoku_app.text import N_, _, explain, plain
from gomoku_app.text.club import bye_notice
from gomoku_app.text.lobby import abort_notice, full_library_notice, guest_notice
from gomoku_app.ui import routes
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.menu.screen import MenuScreen
from gomoku_app.ui.online.archive import ArchiveScreen
from gomoku_app.ui.online.chat import ChatLog, ChatScreen
from gomoku_app.ui.online.club_screen import Asked, ClubScreen
from gomoku_app.ui.online.lobby import LobbyScreen
from gomoku_app.ui.online.remote_session import RemoteSession
from gomoku_app.ui.online.tournament import TournamentScreen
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
    BINDINGS = [
        Binding(
            "ctrl+t",
            "chat",
            N_("Chat"),
            False,
            priority=True,
            tooltip=N_("Talk with the other members"),
        )
    ]

    lobby = var(LobbyView(), init=False)
    club: var[ClubView | None] = var(None, init=False)  # None unless the visitor is a member.

    def __init__(self, link: Link, welcome: Welcome, open_library: Callable[[], "Library"]) -> None:
        self._open_library = open_library
        self._searches = SearchTurns(link, lambda: self.call_later(self._say_host_is_busy))
        super().__init__(limits=Limits(welcome.think_time))
        self.link, self.welcome = link, welcome
        self.farewell = ""  # It is printed once the terminal is restored.
        self._offer_path = settings_path().with_name("offer.toml")
        self._offer_terms = (
            load_settings(self._offer_path)[0] if self._offer_path.exists() else None
        )
        self._chat = ChatLog()
        self._announced = {(welcome.name, "")}  # Who has offered a game, and to whom.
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
        self.open(LobbyScreen(self.services, self.welcome, self.lobby, self.club, terms))
        self._warn_if_library_is_full()

    def on_open_tournament(self) -> None:
        if not isinstance(self.screen, LobbyScreen):
            self.on_open_lobby()
        if self.club:
            self.open(TournamentScreen(self.services, self.club, self.welcome.name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "chat":
            is_open = any(isinstance(screen, ChatScreen) for screen in self.screen_stack)
            return bool(self.club) and not (is_open or self._is_playing)
        return super().check_action(action, parameters)

    def action_chat(self) -> None:
        self.clear_notifications()
        self.push_screen(ChatScreen(self._chat))

    def show_game(self, session: Session) -> None:
        super().show_game(session)
        self._check_room_for(session)

    def on_session_changed(self, event: Session.Changed) -> None:
        self._check_room_for(event.session)  # A rematch against the computer begins this way.

    def on_asked(self, event: Asked) -> None:
        if isinstance(event.request, messages.JoinTable):
            self._table = None  # It may be the table that was just left.
        self.link.send(event.request)

    def on_lobby_screen_offered(self, event: LobbyScreen.Offered) -> None:
        before, self._offer_terms = self._offer_terms or Settings(), event.terms
        self.services.storage.start(partial(save_settings, self._offer_path, before, event.terms))

    def on_open_reading(self, route: routes.OpenReading) -> None:
        """Refuse a paste during a game, since it would open the analysis board and its engine."""
        if self._is_playing:
            route.prevent_default()
            self.tell(GomokuError(LobbyProblem.STILL_PLAYING))

    def watch_lobby(self, lobby: LobbyView) -> None:
        """Update the lobby's screen, and announce a new offer on the menu, a challenge anywhere.

        Each name is announced once, so that nobody can fill the menu with notices.
        """
        for screen in self.screen_stack:
            if isinstance(screen, LobbyScreen):
                screen.view = lobby
        if self._is_playing or isinstance(self.screen, LobbyScreen):
            return
        heard = (
            ["", self.welcome.name] if isinstance(self.screen, MenuScreen) else [self.welcome.name]
        )
        offers = [(each.names[0], each.to) for each in lobby.offers if each.to in heard]
        if new := [each for each in offers if each not in self._announced]:
            self._announced.update(new)
            name, to = new[-1]
            news = (
                _("{name} challenges you in the lobby.")
                if to
                else _("{name} offers a game in the lobby.")
            )
            self.notify(news.format(name=name), markup=False)

    def watch_club(self, before: ClubView | None, club: ClubView) -> None:
        """Update the club's screens, and tell a player who has a bye that the round has begun."""
        if news := bye_notice(before and before.tournament, club.tournament, self.welcome.name):
            self.notify(news, timeout=30, markup=False)
        for screen in self.screen_stack:
            if isinstance(screen, LobbyScreen | ClubScreen):
                screen.club = club

    def _members(self) -> dict[str, RatedMember]:
        return {each.name: each for each in self.club.ratings} if self.club else {}

    @property
    def _is_playing(self) -> bool:
        return bool(self._table and self._table.is_playing)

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
    def _club_changed(self, message: messages.ClubChanged) -> None:
        self.club = message.view

    @_hear.register
    def _archive_page(self, message: messages.ArchivePage) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, ArchiveScreen):
                screen.games = message.games

    @_hear.register
    def _fetched_game(self, message: messages.FetchedGame) -> None:
        if isinstance(self.screen, ArchiveScreen):
            with self.screen.reporting():
                record = record_of(saved.load(message.match), message.date)
                if message.to_review:
                    self.on_review_game(routes.ReviewGame(record))
                else:
                    self.on_analyse(routes.Analyse(record, ply=0))

    @_hear.register
    def _chatted(self, message: messages.Chatted) -> None:
        """Keep new lines of chat, and announce the last in the lobby or at a table."""
        self._chat.lines += message.lines
        is_at_table = bool(self._table and not (self._table.has_left or self._is_playing))
        if isinstance(self.screen, ChatScreen):
            self.screen.show()
        elif not self._chat.is_quiet and (
            is_at_table or isinstance(self.screen, LobbyScreen | ClubScreen)
        ):
            for line in self._chat.unmuted(message.lines)[-1:]:
                self.notify(f"{line.name}: {line.text}", title=_("Chat (Ctrl+T)"), markup=False)

    @_hear.register
    def _table_changed(self, message: messages.TableChanged) -> None:
        view, table = message.view(self.services.now()), self._table
        if not table or table.view.id != view.id:
            self.clear_notifications()
            if isinstance(self.focused, Input | TextArea):
                self.inputs.skip_rest_of_line()
            self._table = RemoteSession(view, self._members, self.link.send, self.services.now)
            self.show_game(self._table)
            if self._table.is_playing and self.services.settings.bell:
                self.bell()
        elif table.has_left:
            return  # This was sent before the host knew of the leaving.
        elif view.aborted_by is not None:
            self.on_open_lobby()
            if view.is_paired:
                self.on_open_tournament()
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
