"""Writing a comment on a move."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import TextArea

from gomoku_app.text import _, plain
from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.key_bar import Command, KeyBar


class CommentScreen(Dialog[None]):
    """Each change is passed on at once, so however it is closed the text is kept."""

    AUTO_FOCUS = "TextArea"
    DEFAULT_CSS = """
    CommentScreen Vertical.box { width: 70; height: 14; padding: 0 1; }
    CommentScreen TextArea { height: 1fr; background: $surface; }
    CommentScreen KeyBar { padding: 0; }
    """

    def __init__(self, comment: str, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write
        self._editor = TextArea(
            plain(comment, lines=True), compact=True, highlight_cursor_line=False
        )
        self._editor.cursor_blink = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = _("Comment")
            yield self._editor
            yield KeyBar(self.commands())

    def on_mount(self) -> None:
        self._editor.move_cursor(self._editor.document.end)

    def commands(self) -> Sequence[Command]:
        return [Command("escape", self.close, "Esc", _("Done"))]

    def on_text_area_changed(self) -> None:
        self._write(self._editor.text)
