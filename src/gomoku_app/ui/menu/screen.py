"""The first screen: one list, with Play at the top."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress

from rich.cells import cell_len
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.config.folders import library_path
from gomoku_app.game import GomokuError
from gomoku_app.play.state import MatchState
from gomoku_app.text import N_, _
from gomoku_app.text.game import game_name, rules_in_full
from gomoku_app.text.play import move_count, next_game
from gomoku_app.ui import routes
from gomoku_app.ui.board.title import Title
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList, in_columns
from gomoku_app.ui.widgets.shortcuts import Shortcut, shortcuts_of

_LINES = [
    ("1", routes.Play, N_("Play"), N_("Start a new game")),
    ("s", routes.SetUpGame, N_("Set up"), N_("Change the board, opponent, rule or clock")),
    ("2", routes.Continue, N_("Continue"), N_("Go on with your unfinished game")),
    ("3", routes.OpenLibrary, N_("Library"), N_("Your past games")),
    ("f", routes.OpenProgress, N_("Progress"), N_("Your rating, and the levels you have beaten")),
    ("4", routes.Analyse, N_("Analysis"), N_("Try out moves with the engine")),
    ("5", routes.OpenPuzzles, N_("Puzzles"), N_("Find the win, or the only defence")),
    ("6", routes.OpenLesson, N_("Learn"), N_("New to the game? Start here")),
    ("7", routes.OpenSettings, N_("Settings"), N_("Theme, language and more")),
    ("8", routes.OpenLobby, N_("Lobby"), N_("Play or watch other visitors")),
]
_ROUTES = {key: route for key, route, *_words in _LINES}


class MenuScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    IS_MENU = True
    BINDINGS = [
        *(Binding(key, f"go('{key}')", name, False, tooltip=tip) for key, _r, name, tip in _LINES),
        Binding("0", "app.quit", N_("Exit"), False),
    ]
    DEFAULT_CSS = """
    MenuScreen {
        #page { align-vertical: middle; padding-top: 1; }
        Title { width: auto; height: auto; color: $primary; text-style: bold; }
        Caption { text-align: center; color: $quiet; }
        #advice { color: $warning; }
        ChoiceList { width: 68; max-width: 100%; max-height: 85vh; margin: 1 0; }
    }
    """

    unfinished = var("", init=False, always_update=True)  # What Continue would go on with.

    def __init__(self, services: Services, game_in_hand: Callable[[], MatchState | None]) -> None:
        """`game_in_hand` is this run's unfinished game, which may not have been saved."""
        super().__init__(services)
        self._game_in_hand = game_in_hand
        self._list, self._lines = ChoiceList(), list[Shortcut]()
        self._tagline, self._advice = Caption(), Caption(id="advice")

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from (Center(Title()), self._tagline, Center(self._list), self._advice)
        yield KeyBar()

    def resume(self) -> None:
        state = self._game_in_hand()
        self.unfinished = (
            f"{game_name(state.rules)}, {move_count(len(state.moves))}" if state else ""
        )
        self._tagline.text, self._advice.text = _("Five in a row, in your terminal"), ""
        self.refresh_bindings()  # The language may have changed.
        if not state:
            self.call_after_refresh(self._look_in_library)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.watch_unfinished()  # The set-up card may have changed what Play starts.

    def about(self) -> list[str]:
        return rules_in_full(self.services.settings.rules)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_lobby = action == "go" and _ROUTES[str(parameters[0])] is routes.OpenLobby
        return action != "back" and (self.services.has_lobby or not is_lobby)

    def watch_unfinished(self) -> None:
        notes = {
            "1": next_game(self.services.settings),
            "2": self.unfinished or _("No unfinished game"),
        }
        self._lines = [each for each in shortcuts_of(self) if each.keys[0] in (*_ROUTES, "0")]
        width = max(cell_len(line.name) for line in self._lines) + 3
        self._list.show(
            Content.assemble(
                (line.keys[0], "bold"),
                "  ",
                in_columns(line.name, width, notes.get(line.keys[0], line.meaning)),
            )
            for line in self._lines
        )
        self._list.highlighted = self._list.highlighted or 0

    def action_go(self, key: str) -> None:
        self.go(_ROUTES[key]())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.call_later(self._lines[event.option_index].run)

    def on_key(self, event: events.Key) -> None:
        is_known = event.key in self.active_bindings
        advice = _("Press 1 to play or 0 to exit, or use the arrows and Enter.")
        self._advice.text = "" if is_known else advice

    @work(exclusive=True, group="unfinished")
    async def _look_in_library(self) -> None:
        if await asyncio.to_thread(os.path.lexists, library_path()):
            with suppress(GomokuError):  # Continue will say what is wrong.
                if entry := await self.services.storage.ask(lambda games: games.last_unfinished()):
                    self.unfinished = f"{game_name(entry.rules)}, {move_count(entry.moves)}"
