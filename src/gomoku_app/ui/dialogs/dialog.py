"""What every dialog has: a box, a key bar, and ways to close it."""

from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from gomoku_app.ui.screen import BACK, BaseScreen, Result
from gomoku_app.ui.widgets.key_bar import KeyBar


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """Esc, or a click outside the box, closes it with no answer."""

    ABOUT_THE_BOARD: ClassVar = False  # Then it takes the place of the panel beside a board.
    BINDINGS = [replace(BACK, tooltip="")]
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background;
        /* Not dimmed: dimmed wood turns grey and olive in 256 colours. */
        &.-beside, &.-over { background: transparent; }
        #box {
            width: 60;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 1 2;
            border: round $primary;
            border-title-style: bold;
            background: $surface;
        }
        .paragraph { height: auto; margin-bottom: 1; }
        #trouble { height: auto; margin-top: 1; color: $warning; }
        #buttons { height: 1; align-horizontal: center; }
        #buttons Button { margin: 0 1; background: $panel; text-style: none; }
        #buttons Button:focus { color: $background; background: $primary; text-style: bold; }
        &.-beside #box {
            dock: right;
            width: 25%;
            min-width: 26;
            max-width: 40;
            height: 1fr;
            margin: 1 0 2 0;
            padding: 1 1 0 1;
        }
        &.-beside.-tight.-widest {
            #box { width: 40%; max-width: 40%; margin: 1 0 5 0; }
            KeyBar { width: 40%; height: 2; padding: 0 1 0 2; offset-x: 60vw; }
        }
        &.-beside.-narrow #box {
            dock: bottom;
            width: 100%;
            max-width: 100%;
            height: auto;
            margin: 0 0 1 0;
            padding: 0 1;
        }
    }
    """

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title = title

    def compose_box(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._title)
            yield from self.compose_box()
        yield KeyBar()

    def close(self, result: Result | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
