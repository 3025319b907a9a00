"""The table of games."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from gomoku_app.library.entries import Entry
from gomoku_app.text import _
from gomoku_app.text.library import COLUMNS

_FIXED_WIDTHS = {"date": 10, "result": 11, "moves": 6, "game": 19}  # The names share the rest.
# A column is shown only if the table is at least this wide.
_LEAST_WIDTHS = {"date": 44, "moves": 52, "game": 76}


class GameTable(ScrollView, can_focus=True, inherit_bindings=False):
    """A scrolling table of games, of which one is chosen.

    It draws only the rows in view. Textual's `DataTable` measures every cell, which is too slow for
    a large library.
    """

    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("home", "go_to(0)", show=False),
        Binding("end", "go_to(-1)", show=False),
    ]
    COMPONENT_CLASSES = {"game-table--heading", "game-table--chosen"}
    DEFAULT_CSS = """
    GameTable {
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-color: $quiet;
        pointer: pointer;
        & > .game-table--heading { color: $primary; text-style: bold; }
        & > .game-table--chosen { color: $background; background: $primary; }
    }
    """

    entries: reactive[Sequence[Entry]] = reactive((), init=False, always_update=True)
    index = reactive(0, init=False, always_update=True)
    # This is the column to sort by, and whether the order is descending.
    order: reactive[tuple[str, bool] | None] = reactive(None)

    class Moved(Message):
        """Another game has been chosen."""

    class Opened(Message):
        """The chosen game was clicked again."""

    @dataclass
    class HeadingClicked(Message):
        column: str

    @property
    def chosen(self) -> Entry | None:
        """The game under the cursor, or None if the table is empty."""
        return self.entries[self.index] if self.index < len(self.entries) else None

    def watch_entries(self, before: Sequence[Entry], entries: Sequence[Entry]) -> None:
        """Keep the cursor on the same game in the new list, or else on the same row."""
        self.virtual_size = Size(0, len(entries) + 1)
        chosen = before[self.index].id if self.index < len(before) else None
        self.index = next((i for i, entry in enumerate(entries) if entry.id == chosen), self.index)

    def validate_index(self, index: int) -> int:
        return clamp(index, 0, max(0, len(self.entries) - 1))

    def watch_index(self, index: int) -> None:
        """Scroll the chosen row into view, and announce the choice."""
        # The region has two lines, since the headings cover the first line in view.
        self.call_after_refresh(self.scroll_to_region, Region(0, index, 1, 2), animate=False)
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        self.index += by

    def action_turn_page(self, by: int) -> None:
        self.index += by * max(1, self.size.height - 1)

    def action_go_to(self, index: int) -> None:
        """Choose a row by its index. -1 is the last."""
        self.index = index % max(1, len(self.entries))

    def on_click(self, event: events.Click) -> None:
        """Sort by a clicked heading, choose a clicked row, or open it if it was chosen already."""
        index, right = self.scroll_offset.y + event.y - 1, 0
        if event.y == 0:
            for column, width in self._widths().items():
                if right <= event.x <= (right := right + width + 1):
                    self.post_message(self.HeadingClicked(column))
                    return
        elif index == self.index and self.entries:
            self.post_message(self.Opened())
        elif index < len(self.entries):
            self.index = index

    def render_line(self, y: int) -> Strip:
        """Draw the headings on the first line in view, and a game on any other."""
        width, widths = self.scrollable_content_region.width, self._widths()
        index, style = self.scroll_offset.y + y - 1, self.rich_style
        if not self.entries or index >= len(self.entries):
            return Strip.blank(width, style)
        if y == 0:
            texts = [self._heading(column) for column in widths]
            style = self.get_component_rich_style("game-table--heading")
        else:
            texts = [COLUMNS[column].text(self.entries[index]) for column in widths]
            if index == self.index:
                style = self.get_component_rich_style("game-table--chosen")
        cells = zip(texts, widths.values(), strict=True)
        line = Content(" ").join(Content(t).truncate(w, ellipsis=True, pad=True) for t, w in cells)
        return Strip((" " + line).render_segments()).apply_style(style).crop_extend(0, width, style)

    def _heading(self, column: str) -> str:
        """Return a column's heading, with an arrow if the table is sorted by it."""
        arrow = {(column, False): "▲", (column, True): "▼"}.get(self.order or ("", False), "")
        return _(COLUMNS[column].heading) + arrow

    def _widths(self) -> dict[str, int]:
        """Return the width of each column for which there is room."""
        width = self.size.width
        shown = [column for column in COLUMNS if width >= _LEAST_WIDTHS.get(column, 0)]
        spare = width - 2 - sum(_FIXED_WIDTHS.get(column, 0) + 1 for column in shown)
        return {column: _FIXED_WIDTHS.get(column, max(1, spare // 2)) for column in shown}
