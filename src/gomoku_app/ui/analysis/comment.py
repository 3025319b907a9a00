"""The dialog for writing a comment on a move."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from gomoku_app.text import N_, _, plain
from gomoku_app.ui.dialogs.dialog import Dialog


class CommentScreen(Dialog[bool]):
    """A text editor that passes on every change at once, so no way of closing it loses text."""

    ABOUT_THE_BOARD = True
    BINDINGS = [Binding("escape", "back", N_("Done"))]
    DEFAULT_CSS = """
    CommentScreen TextArea { height: 1fr; background: $surface; scrollbar-size-vertical: 1; }
    CommentScreen.-narrow TextArea { height: 5; }
    """

    def __init__(self, comment: str, write: Callable[[str], None]) -> None:
        super().__init__(_("Comment"))
        self._write = write
        text = plain(comment, lines=True)
        self._editor = TextArea(text, compact=True, highlight_cursor_line=False)

    def compose_box(self) -> ComposeResult:
        yield self._editor

    def on_mount(self) -> None:
        self._editor.move_cursor(self._editor.document.end)

    def on_text_area_changed(self) -> None:
        self._write(self._editor.text)

    def action_back(self) -> None:
        self.close(True)
