"""What all screens share: a table of keys, and a way to the app."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from textual import events
from textual.screen import ModalScreen, Screen

from gomoku_app.text import _
from gomoku_app.ui.widgets.key_bar import Command, find

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp

Result = TypeVar("Result")


class BaseScreen(Screen[Result], Generic[Result]):
    """Keys are run from here and not from bindings, which Textual checks a step later.

    That keeps them in the order typed even when a slow link delivers several at once.
    """

    _is_unfinished = False

    @property
    def gomoku(self) -> "GomokuApp":
        return cast("GomokuApp", self.app)

    def commands(self) -> Sequence[Command]:
        return []

    def about(self) -> list[str]:
        """The paragraphs that open this screen's help."""
        return []

    def help_command(self) -> Command:
        return Command("question_mark f1", self.show_help, "?", _("Help"), _("This help"))

    def menu_command(self) -> Command:
        return Command("q escape", self.gomoku.show_menu, "q", _("Menu"), _("Back to the menu"))

    def chooser_hints(self) -> list[Command]:
        """For the key bar. The keys themselves are run by the focused line."""
        press = self.app.simulate_key
        return [
            Command("", self.focus_next, "↑↓", _("Move"), _("Go to another line")),
            Command("", lambda: press("right"), "←→", _("Change"), _("Change the line's value")),
            Command("", lambda: press("enter"), "Enter", _("Choose")),
        ]

    def show_help(self) -> None:
        from gomoku_app.ui.screens.help import HelpScreen

        self.gomoku.ask(HelpScreen(self.about(), self.commands()), lambda run: run())

    def put_away(self) -> None:
        """Stop any workers and save what is unsaved: the screen is being left."""

    async def on_event(self, event: events.Event) -> None:
        """Textual stops composing a screen that is closed while it opens, yet goes on to use it."""
        if isinstance(event, events.Mount):
            self._is_unfinished = not self.display or self.app.return_code is not None
        if not self._is_unfinished or isinstance(event, events.Callback | events.Unmount):
            await super().on_event(event)

    def on_unmount(self) -> None:
        """One of Textual's caches keeps what closed screens drew, which grows to tens of MB."""
        with suppress(ImportError, AttributeError):
            from textual._styles_cache import StylesCache

            StylesCache.get_inner_outer.cache_clear()

    def confirm(self, question: str, yes: str, no: str, then: Callable[[], object]) -> None:
        from gomoku_app.ui.screens.confirm import ConfirmScreen

        self.gomoku.ask(ConfirmScreen(question, yes, no), lambda sure: sure and then())

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self.is_active and not self.is_modal and event.text.strip():
            with self.gomoku.reporting():
                self.take_paste(event)

    def take_paste(self, event: events.Paste) -> None:
        from gomoku_app.records import read

        self.gomoku.open_reading(read(event.text))

    def on_key(self, event: events.Key) -> None:
        # A key can still arrive after an earlier one has closed or covered the screen.
        if not self.is_active or self.take_key(event):
            event.stop()
            event.prevent_default()

    def take_key(self, event: events.Key) -> bool:
        if command := find(self.commands(), event):
            command.run()
        return command is not None


class Dialog(BaseScreen[Result], ModalScreen[Result], Generic[Result]):
    """A box over another screen. Escape, or a click outside it, closes it with no answer."""

    DEFAULT_CSS = """
    /* Not dimmed: dimmed wood turns grey and olive in 256 colours. */
    Dialog { align: center middle; background: transparent; }
    Dialog .box, Dialog OptionList.box:focus {
        width: 48;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 1 2;
        border: round $primary;
        border-title-style: bold;
        background: $surface;
        background-tint: transparent;
    }
    Dialog .paragraph { margin-bottom: 1; }
    Dialog .buttons { height: 1; }
    Dialog .buttons Action { text-align: center; }
    Dialog #trouble { height: 3; padding: 1 1 0 1; color: $warning; }
    """

    def commands(self) -> Sequence[Command]:
        return [Command("escape q", self.close), Command("question_mark", self.show_help)]

    def close(self, result: Result | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    def on_click(self, event: events.Click) -> None:
        if self.get_widget_at(*event.screen_offset)[0] is self:
            self.close()


def focus_commands(screen: Screen[Result], forward: str, back: str) -> list[Command]:
    return [Command(forward, screen.focus_next), Command(back, screen.focus_previous)]
