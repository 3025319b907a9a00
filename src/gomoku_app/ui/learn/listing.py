"""A list of things to do, beside a preview of the one that is highlighted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.game import Position
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.learner_screen import LearnerScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList


class ListRow(NamedTuple):
    """A line of the list. One with nothing to `open` is the title of those below it."""

    name: str
    open: Callable[[], object] | None = None
    about: str = ""
    note: str = ""  # Shown beside the name.
    is_done: bool = False
    preview: Callable[[], Position | None] = lambda: None


class ListingScreen(LearnerScreen):
    AUTO_FOCUS = "ChoiceList"
    DEFAULT_CSS = """
    ListingScreen {
        #body { height: 1fr; align-horizontal: center; }
        #rows { width: 46; margin: 1 0 0 1; }
        ChoiceList { height: auto; max-height: 1fr; }
        ChoiceList > .option-list--option-disabled { color: $quiet; }
        #lead, #summary { height: auto; padding: 0 1; }
        #lead { margin-bottom: 1; }
        #summary { margin-top: 1; }
        Diagram { width: 1fr; max-width: 96; margin: 1 1 0 1; }
        #about { height: 3; padding: 0 2; color: $quiet; content-align-vertical: middle; }
        &.-narrow Diagram { display: none; }
        &.-narrow #rows { width: 1fr; }
    }
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.heading, self._about = Heading(), Caption(id="about")
        self._lead, self._summary = Caption(id="lead"), Caption(id="summary")
        self._list, self._preview = ChoiceList(), Diagram()
        self._rows: Sequence[ListRow] = ()

    def compose(self) -> ComposeResult:
        yield self.heading
        rows = Vertical(self._lead, self._list, self._summary, id="rows")
        yield Horizontal(rows, self._preview, id="body")
        yield from (self._about, KeyBar())

    def show_rows(
        self,
        rows: Sequence[ListRow],
        first: int | None = None,
        lead: str = "",
        summary: Content | str = "",
    ) -> None:
        """Show the rows between two optional texts, and highlight the `first` if one is given."""
        self._rows = rows
        for caption, text in ((self._lead, lead), (self._summary, summary)):
            caption.text, caption.display = text, bool(text)
        width = max((cell_len(row.name) for row in rows if row.open), default=0) + 2
        self._list.show(Option(_shown(row, width), disabled=not row.open) for row in rows)
        if rows and (first is not None or self._list.highlighted is None):
            self._list.highlighted = first or 0
        self._describe()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for row in self._rows[event.option_index :][:1]:
            if row.open:
                row.open()

    def _describe(self) -> None:
        for row in self._rows[self._list.highlighted or 0 :][:1]:
            self._preview.show(row.preview())
            self._about.text = row.about


def _shown(row: ListRow, width: int) -> Content:
    if not row.open:
        return Content(row.name)
    name = Content.styled(row.name, "" if row.is_done else "bold").truncate(width, pad=True)
    return Content.assemble("✓ " if row.is_done else "  ", name, row.note)
