"""What every dialog has: a box, a key bar, and ways to close it."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.screen import ModalScreen

from gomoku_app.ui.screen import BACK, BaseScreen, Result
from gomoku_app.ui.widgets.key_bar import KeyBar


class Dialog(BaseScreen[Result], ModalScreen[Result]):
    """The base of every dialog. Esc, or a click outside the box, closes it with no answer."""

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
        &.-beside #box { dock: right; height: 1fr; padding: 1 1 0 1; }
        &.-beside.-narrow #box {
            dock: bottom;
            width: 100%;
            height: auto;
            margin: 0 0 1 0;
            padding: 0 1;
        }
    }
    """

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title = title
        self._place: Callable[[Size], tuple[Region, Region]] | None = None

    def stand_in(self, place: Callable[[Size], tuple[Region, Region]]) -> None:
        """Cover a board's panel and key bar, whose regions in a window `place` returns."""
        self._place = place
        self.add_class("-beside")

    def compose_box(self) -> ComposeResult:
        """Yield the widgets that go inside the dialog's box."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._title)
            yield from self.compose_box()
        self._box, self._key_bar = box, KeyBar()
        self._take_place()
        yield self._key_bar

    def on_resize(self) -> None:
        self._take_place()

    def _take_place(self) -> None:
        """Size the box and the key bar to what `stand_in` asked for, if there is a panel."""
        if self._place:
            panel, keys = self._place(self.app.size)
            box, bar = self._box.styles, self._key_bar.styles
            box.width = panel.width or None
            box.margin = (panel.y, 0, self.app.size.height - panel.bottom, 0) if panel else None
            bar.width, bar.height, bar.offset = keys.width, keys.height, (keys.x, 0)

    def close(self, result: Result | None = None) -> None:
        """Close the dialog with this answer, unless it is covered or closed already."""
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
