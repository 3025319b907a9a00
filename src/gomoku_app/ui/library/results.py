"""Your results against each level."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DataTable

from gomoku_app.text import _
from gomoku_app.ui.dialogs.dialog import Dialog


class ResultsScreen(Dialog[None]):
    BINDINGS = [Binding("enter,space", "back", show=False, priority=True)]
    DEFAULT_CSS = """
    ResultsScreen {
        #box { width: auto; }
        DataTable { width: auto; }
        DataTable:focus { background-tint: transparent; }
        DataTable > .datatable--header { color: $primary; background: $surface; }
    }
    """

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        """The first row holds the headings."""
        super().__init__(_("Your results"))
        self._rows = [[Text(cell) for cell in row] for row in rows]

    def compose_box(self) -> ComposeResult:
        table = DataTable[Text](show_cursor=False)
        table.add_columns(*self._rows[0])
        table.add_rows(self._rows[1:])
        yield table
