"""The first screen: one short list, with Play at the top."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.config.folders import library_path, unsaved_folder
from gomoku_app.game import GomokuError
from gomoku_app.play.state import MatchState
from gomoku_app.text import N_, _
from gomoku_app.text.game import game_title, rules_in_full
from gomoku_app.text.play import move_count, next_game
from gomoku_app.ui.board.title import Title
from gomoku_app.ui.places import PLACES
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList, in_columns

if TYPE_CHECKING:
    from gomoku_app.library.library import Library

_FIRST = "first"
# Each page lists places and other pages. A visitor has the lobby where others have the set-up.
_PAGES = {
    _FIRST: ["play", "continue", "set-up", "today", "learn", "more"],
    "learn": ["lessons", "puzzles", "progress"],
    "more": ["library", "analysis", "settings", "books"],
}
_VISITORS_PAGES = _PAGES | {
    _FIRST: ["play", "continue", "lobby", "today", "learn", "more"],
    "more": ["library", "analysis", "settings", "set-up"],
}
_WORDS = {key: place[1:] for key, place in PLACES.items()} | {
    "learn": (N_("Learn"), N_("Lessons, puzzles and your progress")),
    "more": (N_("More"), N_("Your games, analysis and settings")),
}


class MenuScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    IS_MENU = True
    BINDINGS = [
        *(Binding(str(number), f"choose({number})", show=False) for number in range(7)),
        Binding("s", "open('set-up')", show=False),
    ]
    DEFAULT_CSS = """
    MenuScreen {
        #page { align-vertical: middle; padding-top: 1; }
        Title { width: auto; height: auto; color: $primary; text-style: bold; }
        Caption { text-align: center; color: $quiet; }
        #advice { color: $warning; }
        ChoiceList { width: 68; max-width: 100%; height: 7; max-height: 85vh; margin: 1 0; }
    }
    """

    page = var(_FIRST, init=False)
    notes: var[dict[str, str]] = var(dict, init=False, always_update=True)  # In place of `about`.

    def __init__(self, services: Services, game_in_hand: Callable[[], MatchState | None]) -> None:
        """`game_in_hand` gives this run's unfinished game, which may not have been saved."""
        super().__init__(services)
        self._game_in_hand = game_in_hand
        self._pages = _VISITORS_PAGES if services.has_lobby else _PAGES
        self._list, self._tagline, self._advice = ChoiceList(), Caption(), Caption(id="advice")

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield from (Center(Title()), self._tagline, Center(self._list), self._advice)
        yield KeyBar()

    def resume(self) -> None:
        state = self._game_in_hand()
        unfinished = state and f"{game_title(state.rules)[0]}, {move_count(len(state.moves))}"
        self.notes = {"continue": unfinished or _("No unfinished game")}
        self.page, self._advice.text = _FIRST, ""
        self.refresh_bindings()  # The language may have changed.
        self.call_after_refresh(self._look_in_library)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.watch_notes()  # The set-up card may have changed what Play starts.

    def about(self) -> list[str]:
        return rules_in_full(self.services.settings.rules)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose":
            return parameters[0] in range(len(self._pages[self.page]) + 1)
        return action != "back" or self.page != _FIRST

    def watch_page(self, before: str) -> None:
        self.watch_notes()
        keys = self._pages[self.page]
        self._list.highlighted = keys.index(before) if before in keys and self.is_current else 0
        self.refresh_bindings()

    def watch_notes(self) -> None:
        """List the page's lines, each with its number and its note."""
        is_first, keys = self.page == _FIRST, self._pages[self.page]
        notes = self.notes | {"play": next_game(self.services.settings)}
        lines = [
            (n, _(_WORDS[k][0]), notes.get(k) or _(_WORDS[k][1])) for n, k in enumerate(keys, 1)
        ]
        lines.append((0, _("Exit") if is_first else _("Back"), ""))
        width = max(cell_len(name) for _number, name, _note in lines) + 3
        self._list.show(
            Content.assemble((str(number), "bold"), "  ", in_columns(name, width, note))
            for number, name, note in lines
        )
        self._list.highlighted = self._list.highlighted or 0
        self._tagline.text = (
            _("Five in a row, in your terminal") if is_first else _(_WORDS[self.page][0])
        )

    async def action_choose(self, number: int) -> None:
        """Open the page's line with this number. 0 exits, or goes back from a later page."""
        if number:
            self.action_open(self._pages[self.page][number - 1])
        elif self.page == _FIRST:
            await self.app.run_action("quit")
        else:
            self.action_back()

    def action_open(self, key: str) -> None:
        if key in self._pages:
            self.page = key
        else:
            self.go(PLACES[key].route())

    def action_back(self) -> None:
        self.page = _FIRST

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.action_choose((event.option_index + 1) % (len(self._pages[self.page]) + 1))

    def on_key(self, event: events.Key) -> None:
        is_known = event.key in self.active_bindings or self.page != _FIRST
        advice = _("Press 1 to play or 0 to exit, or use the arrows and Enter.")
        self._advice.text = "" if is_known else advice

    @work(exclusive=True, group="notes")
    async def _look_in_library(self) -> None:
        """Fill in what Continue and Today would do. It comes after the menu is drawn."""
        if not await asyncio.to_thread(
            any, map(os.path.lexists, (library_path(), unsaved_folder()))
        ):
            return
        ask = self.services.storage.ask
        with suppress(GomokuError):  # Continue will say what is wrong.
            if not self._game_in_hand() and (
                entry := await ask(lambda games: games.last_unfinished())
            ):
                unfinished = f"{game_title(entry.rules)[0]}, {move_count(entry.moves)}"
                self.notes = self.notes | {"continue": unfinished}
            note = await ask(self._note_on_today)
            self.notes = self.notes | {"today": note}

    def _note_on_today(self, library: "Library") -> str:
        """Return what is due and the streak, for the line of Today."""
        from gomoku_app.learning.tries import has_tries

        if not has_tries(library):  # Someone who only plays is spared loading the course.
            return ""
        from gomoku_app.learning.learner import Learner
        from gomoku_app.learning.today import stored_day
        from gomoku_app.learning.today_words import in_the_menu

        learner = Learner.read(library, self.services.today(), self.services.settings.rules.rule)
        return in_the_menu(learner, stored_day(library, learner))
