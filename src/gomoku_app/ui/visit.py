"""The app as a visitor to `gomoku serve` has it: with a lobby, and with no way into the host."""

import gc
import os
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, Any

from textual.reactive import var

from gomoku_app.ai import Level, Limits
from gomoku_app.config.settings import BOTS, PERSON, Settings
from gomoku_app.game import GomokuError
from gomoku_app.lobby import wire
from gomoku_app.lobby.lobby import LobbyProblem
from gomoku_app.lobby.remote import Link, SearchTurns
from gomoku_app.lobby.views import LobbyView
from gomoku_app.lobby.wire import Ask, HostProblem, Tell, Welcome
from gomoku_app.text import _, explain, plain
from gomoku_app.text.lobby import guest_notice
from gomoku_app.ui.app import GomokuApp
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.screens.menu import MenuScreen
from gomoku_app.ui.widgets.key_bar import Command

if TYPE_CHECKING:
    from gomoku_app.library.library import Library
    from gomoku_app.records import Reading
    from gomoku_app.ui.remote import RemoteTable

_SEARCH_MEMORY_MB = 2
_BETWEEN_APOLOGIES = 120  # Seconds.


class VisitApp(GomokuApp):
    owns_machine = False

    hall: var[LobbyView] = var(LobbyView(), init=False)

    def __init__(self, link: Link, welcome: Welcome, open_library: Callable[[], "Library"]) -> None:
        super().__init__(limits=Limits(welcome.think_time))
        self.link, self.welcome = link, welcome
        self.settings = _without_engines(self.settings)
        self.memory_mb = _SEARCH_MEMORY_MB
        self.farewell = ""  # To be printed once the terminal is restored.
        self.last_offer: Settings | None = None
        self._open_library = open_library
        self._searches = SearchTurns(link, lambda: self.call_later(self._apologise))
        self._announced = {welcome.name}
        self._apologised: float | None = None
        self._table: RemoteTable | None = None
        self._left_table: int | None = None

    def on_ready(self) -> None:
        self.link.listen(self._receive)
        if self.welcome.is_guest:
            self.notify(guest_notice(), timeout=8, markup=False)

    def request(self, verb: Ask, *arguments: object) -> None:
        self.link.send(wire.encode(verb, *arguments))

    def more_actions(self) -> dict[str, Command]:
        meaning = _("Play or watch the others who are here")
        return {"lobby": Command("8", self.show_lobby, "8", _("Lobby"), meaning)}

    def show_lobby(self) -> None:
        from gomoku_app.ui.screens.lobby import LobbyScreen

        self.clear_notifications()
        self.go_to(LobbyScreen(self))

    def watch_game(self, table_id: int) -> None:
        self._left_table = None
        self.request(Ask.WATCH, table_id)

    def go_to(self, screen: BaseScreen[None], prepare: Callable[[], object] | None = None) -> None:
        """Every way off the board leads through here, so the host hears of them all."""
        if self._table:
            self._table.close()
            self.request(Ask.LEAVE, self._table.view.id)
            self._left_table, self._table = self._table.view.id, None
            self.clear_notifications()
        super().go_to(screen, prepare)
        self.call_after_refresh(_give_memory_back)

    def open_reading(self, reading: "Reading") -> None:
        """A paste would lead to the analysis board and its engine."""
        if self._table and self._table.is_playing:
            raise GomokuError(LobbyProblem.STILL_PLAYING)
        super().open_reading(reading)

    def open_library(self) -> "Library":
        return self._open_library()

    def search_slot(self, stop: Event) -> AbstractContextManager[None]:
        return self._searches.turn(stop)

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

    def watch_hall(self, hall: LobbyView) -> None:
        """Each name is announced once, so that nobody can fill the menu with notices."""
        new = [offer.names[0] for offer in hall.offers if offer.names[0] not in self._announced]
        if new and isinstance(self.screen, MenuScreen):
            self._announced.update(new)
            news = _("{name} offers a game. 8 opens the lobby.")
            self.notify(news.format(name=new[-1]), markup=False)

    def _receive(self, line: bytes) -> None:
        verb, arguments = wire.decode(line)
        if verb == Tell.MAY_SEARCH:
            self._searches.call(*arguments)
        else:
            self.call_later(self._hear, Tell(verb), *arguments)

    def _hear(self, verb: Tell, facts: Any, refusal: Any = None) -> None:
        match verb:
            case Tell.LOBBY:
                self.hall = wire.load_lobby(facts)
            case Tell.TABLE:
                self._show_table(facts)
            case Tell.ACTED if self._table and self._table.view.id == facts:
                self._table.answered(refusal and wire.load_error(refusal))
            case Tell.NOTICE:
                self.tell(wire.load_error(facts))
            case Tell.FAREWELL:
                self.farewell = self.farewell or explain(wire.load_error(facts))
                self.exit()

    def _show_table(self, facts: Any) -> None:
        from gomoku_app.ui.remote import RemoteTable

        view = wire.load_table(facts, self.now())
        if self._table and self._table.view.id == view.id:
            self._table.show(view)
        elif view.id != self._left_table:  # Or it was sent before the host knew of the leaving.
            table = RemoteTable(self, view)
            self.clear_notifications()
            self.games.sit(table.sitting)
            self._table = table
            if table.is_playing and self.settings.bell:
                self.bell()

    def _apologise(self) -> None:
        if self._apologised is None or self.now() - self._apologised > _BETWEEN_APOLOGIES:
            self._apologised = self.now()
            self.notify(explain(GomokuError(HostProblem.SEARCHES_BUSY)), markup=False)


def _without_engines(settings: Settings) -> Settings:
    usual = Settings()
    bots = {name: getattr(settings, name) for name in ("opponent", "black_bot", "white_bot")}
    gone = [name for name, bot in bots.items() if bot not in (*Level, PERSON, BOTS)]
    return replace(settings, engines={}, **{name: getattr(usual, name) for name in gone})


def _give_memory_back() -> None:
    """The last game's hash table is in a cycle."""
    if gc.isenabled():  # It is off during start-up.
        gc.collect()


def _log(text: str) -> None:
    """Straight to the descriptor, since Textual captures `sys.stderr`."""
    os.write(2, f"{plain(text, lines=True)}\n".encode())
