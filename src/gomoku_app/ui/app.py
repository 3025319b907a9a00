"""The app: what is remembered, and the ways between its screens.

Screens are imported when they are first shown, so that the menu comes up at once.
"""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, TypeVar

from gomoku_app.ai import Limits
from gomoku_app.config.folders import library_path, settings_path
from gomoku_app.config.settings import Settings
from gomoku_app.config.settings_file import load_settings, save_settings
from gomoku_app.game import Colour, GomokuError, Position, Record
from gomoku_app.text import _, explain
from gomoku_app.ui.screens.base import BaseScreen, Dialog
from gomoku_app.ui.terminal.app import TerminalApp
from gomoku_app.ui.widgets.key_bar import Command

if TYPE_CHECKING:
    from gomoku_app.library.entries import Slot
    from gomoku_app.library.library import Library
    from gomoku_app.records import Reading
    from gomoku_app.ui.games import Games
    from gomoku_app.ui.screens.analysis import AnalysisScreen

Answer = TypeVar("Answer")


class GomokuApp(TerminalApp):
    CSS_PATH = Path(__file__).with_name("app.tcss")

    owns_machine = True  # So it may use files, engines and more threads.
    memory_mb: int | None = None  # For each search, if it is to have less than it usually takes.

    def __init__(
        self,
        begin: Callable[["GomokuApp"], object] | None = None,
        seed: int | None = None,
        limits: Limits | None = None,
    ) -> None:
        """`begin` opens the first screen. Without it, or if it opens none, that is the menu."""
        super().__init__()
        self.settings, self._notices = load_settings(settings_path())
        self.apply_theme(self.settings)
        self.rng = random.Random(seed)
        self._limits = limits or Limits()
        self.now: Callable[[], float] = time.monotonic
        self.today: Callable[[], str] = lambda: time.strftime("%Y-%m-%d")
        self._begin = begin
        self._mentioned_slow_search = False
        self._shown: BaseScreen[None] | None = None
        self._analysis: AnalysisScreen | None = None

    def on_mount(self) -> None:
        if self._begin:
            with self.reporting():
                self._begin(self)
        if not self._shown:
            self.show_menu()
        for notice in self._notices:
            self.tell(notice)

    def on_unmount(self) -> None:
        self.put_away()
        if "games" in vars(self):
            self.games.close()
        if "library" in vars(self):
            self.library.close()

    def put_away(self) -> None:
        """Stop all work and save what is unsaved, since the screen or the app is about to go."""
        if self._shown:
            self._shown.put_away()

    def mention_slow_search(self) -> None:
        """Once, and only when something that searches is about to be used."""
        from gomoku_app.ai.analysis import is_compiled

        if not (is_compiled() or self._mentioned_slow_search):
            self._mentioned_slow_search = True
            self.notify(
                _(
                    "The search is not compiled, so it is far slower and weaker."
                    " Install a C compiler, and then gomoku again."
                ),
                severity="warning",
                timeout=12,
            )

    def search_slot(self, stop: Event) -> AbstractContextManager[object]:
        """Every search runs inside this, so that a host can bound how many run at once."""
        return nullcontext()

    def ask(self, dialog: Dialog[Answer], then: Callable[[Answer], object]) -> None:
        """`then` is called unless the dialog is cancelled."""

        def closed(answer: Answer | None) -> None:
            if answer is not None:
                then(answer)

        self.push_screen(dialog, closed)

    def tell(self, trouble: GomokuError) -> None:
        self.notify(explain(trouble), severity="warning", timeout=12, markup=False)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except GomokuError as trouble:
            self.tell(trouble)

    def remember(self, settings: Settings | None = None, **changes: object) -> None:
        before = self.settings
        self.settings = replace(settings or before, **changes)  # type: ignore[arg-type]
        if self.settings != before:
            try:
                save_settings(settings_path(), before, self.settings)
            except GomokuError as trouble:
                self.clear_notifications()
                self.tell(trouble)

    @property
    def limits(self) -> Limits:
        return replace(self._limits, threads=self.settings.threads if self.owns_machine else 1)

    @cached_property
    def library(self) -> "Library":
        library = self.open_library()
        if library.trouble:
            self.tell(library.trouble)
        return library

    def open_library(self) -> "Library":
        from gomoku_app.library.library import Library

        return Library(library_path())

    @cached_property
    def games(self) -> "Games":
        from gomoku_app.ui.games import Games

        return Games(self)

    @property
    def can_continue(self) -> bool:
        if "games" in vars(self) and self.games.unfinished:
            return True
        with self.reporting():
            has_library = "library" in vars(self) or os.path.lexists(library_path())
            return has_library and self.library.last_unfinished() is not None
        return False

    def go_to(self, screen: BaseScreen[None], prepare: Callable[[], object] | None = None) -> None:
        """Close any dialogs and show `screen`. `prepare` runs once the last one is put away."""
        while self._shown and self.screen is not self._shown:
            self.pop_screen()
        self.put_away()
        before, self._shown = self._shown, screen
        if prepare:
            prepare()
        if before is None:
            self.push_screen(screen)
        elif before is not screen:
            self.switch_screen(screen)

    def show_menu(self) -> None:
        from gomoku_app.ui.screens.menu import MenuScreen

        self.go_to(MenuScreen())

    def show_library(self, chosen: int | None = None, text_filter: str = "") -> None:
        from gomoku_app.ui.screens.library import LibraryScreen

        self.go_to(LibraryScreen(chosen, text_filter))

    def open_record(
        self,
        record: Record | None = None,
        back: Callable[[], None] | None = None,
        slot: "Slot | None" = None,
        ply: int | None = None,
    ) -> None:
        """On the analysis board, after `ply` moves or else at the end. `q` leads `back`."""
        from gomoku_app.ui.screens.analysis import AnalysisScreen, Subject

        record = record or Record(Position.empty(self.settings.rules))
        self.mention_slow_search()
        subject = Subject(record, back or self.show_menu, slot, ply)
        if screen := self._analysis:
            self.go_to(screen, lambda: screen.open(subject))
        else:
            self._analysis = AnalysisScreen(subject, self.palette)
            self.install_screen(self._analysis, "analysis")
            self.go_to(self._analysis)

    def open_saved(self, game_id: int, back: Callable[[], None]) -> None:
        with self.reporting():
            record, slot = self.library.record(game_id)
            # Notes on a game that was played here are kept beside it, so its result stands.
            was_played = self.library.match(game_id)[0] is not None
            self.open_record(record, back, None if was_played else slot)

    def review(self, record: Record, back: Callable[[], None], yours: Colour | None) -> None:
        from gomoku_app.ui.screens.review import ReviewScreen

        self.mention_slow_search()
        self.go_to(ReviewScreen(record, self.palette, back, yours))

    def show_puzzles(self) -> None:
        from gomoku_app.ui.screens.puzzles import PuzzlesScreen

        self.go_to(PuzzlesScreen())

    def show_settings(self) -> None:
        from gomoku_app.ui.screens.settings import SettingsScreen

        self.go_to(SettingsScreen())

    def show_lesson(self) -> None:
        from gomoku_app.ui.screens.lesson import LessonScreen

        self.go_to(LessonScreen(self.palette))

    def more_actions(self) -> dict[str, Command]:
        """Lines that a host adds to the menu, by id."""
        return {}

    def open_reading(self, reading: "Reading") -> None:
        """One game goes on the analysis board. Of several, the player picks one."""
        from gomoku_app.ui import transfer

        transfer.open_reading(self, reading)
