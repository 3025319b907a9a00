"""The app: it owns what the screens share, and takes them where they ask to go.

A feature is imported when it is first opened, so that the menu comes up at once.
"""

import asyncio
from collections.abc import Iterable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from textual import events, on, work
from textual.app import SystemCommand
from textual.binding import Binding
from textual.command import CommandPalette
from textual.message import Message
from textual.screen import Screen

from gomoku_app.ai import Limits
from gomoku_app.ai.levels import searches
from gomoku_app.config.folders import library_path, settings_path, unsaved_folder
from gomoku_app.config.settings import Settings
from gomoku_app.config.settings_file import load_settings
from gomoku_app.game import GomokuError, Position, Record
from gomoku_app.text import N_, _, explain
from gomoku_app.ui import routes
from gomoku_app.ui.input_queue import InputQueue
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.local_games import LocalGames, levels_in
from gomoku_app.ui.machine import Engines, Files
from gomoku_app.ui.places import places_for
from gomoku_app.ui.screen import BaseScreen, FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.storage import Storage
from gomoku_app.ui.terminal.app import TerminalApp
from gomoku_app.ui.widgets.shortcuts import Shortcut, shortcuts_of

if TYPE_CHECKING:
    from gomoku_app.library.library import Library
    from gomoku_app.ui.game.screen import GameScreen
    from gomoku_app.ui.session import Session
    from gomoku_app.ui.setup.card import Setup

_MOST_WARNINGS = 3


class GomokuApp(TerminalApp):
    BINDINGS = [
        Binding(
            "ctrl+p",
            "command_palette",
            N_("Commands"),
            priority=True,
            system=True,
            tooltip=N_("Search for a command by its name"),
        ),
        Binding(
            "ctrl+q",
            "quit",
            N_("Quit"),
            False,
            priority=True,
            tooltip=N_("Quit. Your game is saved"),
        ),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]
    CSS = """
    Toast { width: 56; max-width: 90%; }
    ToastRack { margin-bottom: 2; }
    CommandPalette { background: transparent; }
    CommandPalette > Vertical { width: 70; max-width: 100%; margin-top: 1; }
    CommandPalette #--input, CommandPalette #--input.--list-visible { border: none; padding: 1 0; }
    CommandPalette CommandInput { height: 1; border: none; padding: 0 2; }
    CommandPalette CommandList { scrollbar-size-vertical: 1; }
    CommandPalette SearchIcon { display: none; }
    """

    def __init__(self, *first: Message, seed: int | None = None, limits: Limits | None = None):
        """`first` are the routes to take at the start. Without any, it opens the menu."""
        super().__init__()
        settings, notices = load_settings(settings_path())
        self.services = self.make_services(settings, Random(seed), limits or Limits())
        self.parting_words = self.services.parting_words
        self.inputs = InputQueue(self)
        self.apply_theme(settings)
        self._first = [*(first or [routes.Back()]), *map(routes.Trouble, notices)]
        self._game_screen: GameScreen | None = None
        self._games = LocalGames(self, self.services, self._show_local_game, self._cannot_continue)
        self._has_mentioned_slow_search = self._is_shut_down = False

    def make_services(self, settings: Settings, rng: Random, limits: Limits) -> Services:
        """Return the services of a player at their own machine."""
        storage = Storage(_open_library, unsaved_folder(), self.report)
        return Services(settings, storage, rng, limits, Files(), Engines())

    def on_mount(self) -> None:
        for route in self._first:
            self.post_message(route)
        self._input_task = asyncio.create_task(self.inputs.run())
        self._input_task.add_done_callback(self._input_ended)
        self.app_suspend_signal.subscribe(self, self._stop_for_shell, immediate=True)
        self.app_resume_signal.subscribe(self, self._go_on_after_shell)

    def on_unmount(self) -> None:
        self._input_task.cancel()
        self.shut_down()

    def shut_down(self) -> None:
        """Stop every screen's work and save what is left. A second call does nothing."""
        if self._is_shut_down:
            return
        self._is_shut_down = True
        for screen in reversed(self._full_screens):
            screen.set_resumed(False)
            screen.keep_edits()
        words, self.has_lost_work = self.services.storage.close()
        self.parting_words += words

    async def on_event(self, event: events.Event) -> None:
        if not self.inputs.holds_back(event):
            await super().on_event(event)

    async def run_action(self, action: Any, *args: Any, **kwargs: Any) -> bool:
        return self.inputs.refuses(action) or await super().run_action(action, *args, **kwargs)

    # Help and the command palette, which both list the screen's bindings.

    def action_help(self) -> None:
        from gomoku_app.ui.dialogs.help import HelpScreen

        def chosen(shortcut: Shortcut | None) -> None:
            if shortcut:
                self.call_later(shortcut.run)

        if isinstance(screen := self.screen, BaseScreen):
            self.push_screen(HelpScreen(screen.about(), shortcuts_of(screen)), chosen)

    def action_command_palette(self) -> None:
        if not self.screen.is_modal or "question_mark" in self.screen.active_bindings:
            self.push_screen(CommandPalette(placeholder=_("Search for a command")))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """No text field's cursor blinks, so that nothing is sent while idle."""
        if hasattr(event.widget, "cursor_blink"):
            event.widget.cursor_blink = False

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Yield the screen's actions, and then every place by its name.

        Textual's own commands are left out, since one would save files on a host.
        """
        for each in shortcuts_of(screen):
            if (
                each.name
                and (each.meaning or each.action == "app.help")
                and not each.binding.system
            ):
                yield SystemCommand(each.name, f"{each.keys[0]}  {each.meaning}", each.run)
        game = self._game_screen
        if not (game and game in self.screen_stack and game.session.leaving_costs):
            for route, name, about in places_for(self.services).values():
                yield SystemCommand(
                    _(name), _(about), partial(self.post_message, routes.Jump(route()))
                )

    # The ways between screens.

    def on_back(self) -> None:
        from gomoku_app.ui.menu.screen import MenuScreen

        self._close_screens(keeping=max(0, len(self._full_screens) - 1))
        if not self._full_screens:
            self.push_screen(MenuScreen(self.services, self._games.in_hand))

    def on_jump(self, jump: routes.Jump) -> None:
        self.close_down_to_menu()
        if not self._full_screens:
            self.on_back()
        self.post_message(jump.route)

    def on_open(self, route: routes.Open) -> None:
        self.open(route.screen)

    def on_play(self, route: routes.Play) -> None:
        self._games.play(route)

    def on_play_on(self, route: routes.PlayOn) -> None:
        self._games.play_on(route)

    def on_play_level(self, route: routes.PlayLevel) -> None:
        self._games.play_level(route)

    def on_continue(self, route: routes.Continue) -> None:
        self._games.resume(route.entry)

    def on_game_deleted(self, event: routes.GameDeleted) -> None:
        self._games.forget(event.id)

    def on_set_up_game(self) -> None:
        """Open the set-up card, remember its choices, and start the game if that is asked."""
        from gomoku_app.ui.setup.card import SetupCard
        from gomoku_app.ui.setup.fields import FIELDS

        def closed(setup: "Setup | None") -> None:
            if setup:
                self.services.remember(setup.settings)
                if setup.is_ready:
                    self.post_message(routes.Play())

        settings, engines = self.services.settings, self.services.engines
        self.push_screen(
            SetupCard(_("Set up a game"), _("Play"), settings, FIELDS, engines), closed
        )

    def on_analyse(self, route: routes.Analyse) -> None:
        from gomoku_app.ui.analysis.screen import AnalysisScreen

        record = route.record or Record(Position.empty(self.services.settings.rules))
        self._mention_slow_search()
        self.open(AnalysisScreen(self.services, record, route.slot, route.ply))

    def on_open_reading(self, route: routes.OpenReading) -> None:
        """Open a file's game, or a list to pick from, and show the first of its warnings."""
        from gomoku_app.ui.opening_games import game_picker

        records, warnings = route.reading.records, route.reading.warnings
        self.close_down_to_menu()
        if len(records) == 1:
            self.on_analyse(routes.Analyse(records[0]))
        else:
            if not self._full_screens:
                self.on_back()
            self._full_screens[0].ask(
                game_picker(route.reading),
                lambda item: self.post_message(routes.Analyse(item.value)),
            )
        for warning in warnings[:_MOST_WARNINGS]:
            self.tell(warning)
        if (more := len(warnings) - _MOST_WARNINGS) > 0:
            words = _("More warnings: {count}. gomoku show lists them.").format(count=more)
            self.notify(words, severity="warning")

    def on_review_game(self, route: routes.ReviewGame) -> None:
        from gomoku_app.ui.review.cursor import ReviewCursor
        from gomoku_app.ui.review.screen import ReviewScreen

        self._mention_slow_search()
        self.open(
            ReviewScreen(self.services, ReviewCursor.begin(route.record, route.yours, route.number))
        )

    def on_open_library(self, route: routes.OpenLibrary) -> None:
        from gomoku_app.ui.library.screen import LibraryScreen

        self.close_down_to_menu()
        self.open(LibraryScreen(self.services, route.importing))

    def on_open_books(self) -> None:
        from gomoku_app.ui.books.screen import BooksScreen

        self.open(BooksScreen(self.services))

    @work(group=HOLDS_INPUT)
    async def on_open_book(self, route: routes.OpenBook) -> None:
        from gomoku_app.ui.analysis.book_screen import book_screen

        try:
            screen = await book_screen(self.services, route)
            if route.edits is not None:  # The game closed the list that the book was opened from.
                self.on_open_books()
            self.open(screen)
        except GomokuError as trouble:
            self._cannot_continue(trouble)

    @work(group=HOLDS_INPUT)
    async def on_drill(self, route: routes.Drill) -> None:
        from gomoku_app.ui.learn.opening import drill_screen

        try:
            self.open(await drill_screen(self.services, route.book))
        except GomokuError as trouble:
            self.tell(trouble)

    def on_open_progress(self) -> None:
        from gomoku_app.ui.progress.screen import ProgressScreen

        self.open(ProgressScreen(self.services))

    def on_open_today(self) -> None:
        from gomoku_app.ui.learn.today import TodayScreen

        self.open(TodayScreen(self.services))

    def on_open_lessons(self) -> None:
        from gomoku_app.ui.learn.lessons import LessonsScreen

        self.open(LessonsScreen(self.services))

    def on_open_puzzles(self) -> None:
        from gomoku_app.ui.learn.puzzles import PuzzlesScreen

        self.open(PuzzlesScreen(self.services))

    @on(routes.TakeLesson)
    @on(routes.Practise)
    @on(routes.TryAgain)
    @work(group=HOLDS_INPUT)
    async def _open_exercises(
        self, route: routes.TakeLesson | routes.Practise | routes.TryAgain
    ) -> None:
        from gomoku_app.ui.learn.opening import exercise_screen

        self.open(await exercise_screen(self.services, route))

    def on_open_settings(self) -> None:
        from gomoku_app.ui.settings.screen import SettingsScreen

        self.open(SettingsScreen(self.services))

    def on_look_changed(self) -> None:
        self.apply_theme(self.services.settings)

    def on_paste(self, event: events.Paste) -> None:
        if event.text.strip() and not self.screen.is_modal:
            self._open_paste(event.text)

    def on_trouble(self, event: routes.Trouble) -> None:
        if not isinstance(event.error, GomokuError):
            raise event.error
        self.tell(event.error)

    def tell(self, trouble: GomokuError) -> None:
        self.notify(explain(trouble), severity="warning", timeout=10, markup=False)

    def open(self, screen: Screen[None]) -> None:
        """Open a screen over the present one, which stops its work until `Back` leads to it."""
        self._close_screens(keeping=len(self._full_screens))
        for covered in self._full_screens:
            covered.set_resumed(False)
        self.push_screen(screen)

    def close_down_to_menu(self) -> None:
        screens = self._full_screens
        self._close_screens(keeping=int(bool(screens and screens[0].IS_MENU)))

    def show_game(self, session: "Session") -> None:
        """Close down to the menu, and show a session on the one game screen."""
        from gomoku_app.ui.game.screen import GameScreen

        self.close_down_to_menu()
        if not self._game_screen:
            self._game_screen = GameScreen(self.services, session)
            self.install_screen(self._game_screen, "game")
        self._game_screen.session = session
        self.open(self._game_screen)

    @property
    def _full_screens(self) -> list[FullScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, FullScreen)]

    def _close_screens(self, keeping: int) -> None:
        """Close every dialog, and all but the first so many of the other screens."""
        while self.screen.is_modal or len(self._full_screens) > keeping:
            if isinstance(screen := self.screen, FullScreen):
                screen.set_resumed(False)
                screen.leave()
            self.pop_screen()

    def _show_local_game(self, session: "Session") -> None:
        if any(map(searches, levels_in(session.state, self.services))):
            self._mention_slow_search()
        self.show_game(session)

    def _cannot_continue(self, trouble: GomokuError) -> None:
        self.tell(trouble)
        if not self._full_screens:
            self.on_back()

    @work(group=HOLDS_INPUT)
    async def _open_paste(self, text: str) -> None:
        """Open the game or import the files that pasted text names."""
        from gomoku_app.ui.opening_games import route_for_paste

        try:
            route = await asyncio.to_thread(route_for_paste, text, self.services.files)
        except GomokuError as trouble:
            route = routes.Trouble(trouble)
        self.post_message(route)

    def _mention_slow_search(self) -> None:
        """Warn that the search is interpreted, once, when something is about to use it."""
        from gomoku_app.ai.analysis import is_compiled

        if not (is_compiled() or self._has_mentioned_slow_search):
            self._has_mentioned_slow_search = True
            words = _(
                "The search is not compiled, so it is far slower and weaker."
                " Install a C compiler, and then gomoku again."
            )
            self.notify(words, severity="warning", timeout=12)

    def report(self, error: Exception) -> None:
        """Show a GomokuError to the player, or end the app on any other. Any thread may call it."""
        self.post_message(routes.Trouble(error))

    def _input_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.report(error)

    def _stop_for_shell(self, _app: object) -> None:
        for screen in self._full_screens:
            screen.set_resumed(False)
        self.services.storage.flush()

    def _go_on_after_shell(self, _app: object) -> None:
        for screen in self._full_screens[-1:]:
            screen.set_resumed(True)


def _open_library(patience: float) -> "Library":
    from gomoku_app.library.library import Library

    return Library(library_path(), patience=patience)
