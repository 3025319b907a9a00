"""A small table in a box."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gomoku_app.text import _
from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.key_bar import Command, KeyBar


class TableScreen(Dialog[None]):
    DEFAULT_CSS = """
    TableScreen VerticalScroll.box { width: 64; }
    TableScreen KeyBar { margin-top: 1; padding: 0; }
    """

    def __init__(self, title: str, rows: Sequence[Sequence[str]]) -> None:
        """The first row holds the headings, and the first column the names."""
        super().__init__()
        self._title = title
        self._rows = [[Content(cell) for cell in row] for row in rows]

    def compose(self) -> ComposeResult:
        widths = [
            max(cell.cell_length for cell in column) for column in zip(*self._rows, strict=True)
        ]
        with VerticalScroll(classes="box") as box:
            box.border_title = self._title
            for index, (name, *cells) in enumerate(self._rows):
                numbers = (
                    c.pad_left(w + 3 - c.cell_length)
                    for c, w in zip(cells, widths[1:], strict=True)
                )
                line = Content.assemble(name.truncate(widths[0], pad=True), *numbers)
                yield Static(line if index else line.stylize("bold $primary"))
            yield KeyBar(self.commands())

    def commands(self) -> Sequence[Command]:
        return [Command("escape q enter space", self.close, "Esc", _("Close"))]
