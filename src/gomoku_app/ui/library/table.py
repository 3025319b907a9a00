"""The table of games."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from textual import events, work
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
from gomoku_app.ui.jobs import HOLDS_INPUT

_FIXED_WIDTHS = {"date": 10, "result": 11, "moves": 6, "game": 19}  # The others share the rest.
# A column is shown only if the table is at least this wide.
_LEAST_WIDTHS = {"date": 44, "moves": 52, "game": 76}
_LEAST_WIDTHS_WITH_EVENTS = {"date": 44, "event": 64, "moves": 84, "game": 110}
_PAGE = 200  # So many rows are read on each side of those that are needed.


class GameTable(ScrollView, can_focus=True, inherit_bindings=False):
    """A scrolling table of games, of which one is chosen.

    It holds the games' ids, and reads and draws only the rows near the view. Textual's `DataTable`
    measures every cell, which is too slow for a large library.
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

    selected: reactive[frozenset[int]] = reactive(frozenset(), init=False)  # These are ids.
    has_events = reactive(False)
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

    def __init__(self, read: Callable[[Sequence[int]], Awaitable[dict[int, Entry]]]) -> None:
        """`read` gives the entries of the games with some ids."""
        super().__init__()
        self._read = read
        self.ids: Sequence[int] = ()
        self._entries: dict[int, Entry | None] = {}  # A game that has gone meanwhile has None.

    @property
    def chosen(self) -> Entry | None:
        """The game under the cursor, or None if the table is empty."""
        return self.entry_at(self.index)

    @property
    def columns(self) -> list[str]:
        """The names of the columns. The event is among them only if some game has one."""
        return [column for column in COLUMNS if column != "event" or self.has_events]

    def entry_at(self, index: int) -> Entry | None:
        """Return the game in a row, or None if there is none or it has not been read."""
        return self._entries.get(self.ids[index]) if index < len(self.ids) else None

    async def show(self, ids: Sequence[int], from_top: bool) -> None:
        """List these games. The cursor stays on its game or else its row, unless `from_top`."""

        def row() -> int:
            with suppress(ValueError, IndexError):
                return 0 if from_top else ids.index(self.ids[self.index])
            return min(self.index, len(ids))

        self._entries = await self._rows_near(ids, row())
        index = row()  # The cursor may have moved while the rows were read.
        self.ids, self.virtual_size = ids, Size(0, len(ids) + 1)
        self.selected, self.index = self.selected.intersection(ids), index

    def on_mount(self) -> None:
        self.watch(self, "scroll_y", self._read_what_is_missing, init=False)

    async def _rows_near(self, ids: Sequence[int], *indexes: int) -> dict[int, Entry | None]:
        """Read the games within a page of these rows."""
        near = [game for index in indexes for game in ids[max(0, index - _PAGE) : index + _PAGE]]
        return {**dict.fromkeys(near), **await self._read(near)}

    def _read_what_is_missing(self) -> None:
        top = self.scroll_offset.y
        needed = (*self.ids[top : top + self.size.height], *self.ids[self.index : self.index + 1])
        if any(game not in self._entries for game in needed):
            self._read_page()

    @work(group=HOLDS_INPUT)
    async def _read_page(self) -> None:
        """Read the rows round the cursor and the view, in place of those that were held."""
        ids = self.ids
        entries = await self._rows_near(ids, self.index, self.scroll_offset.y)
        if ids is self.ids:
            self._entries = entries
            self.refresh()
            self.post_message(self.Moved())

    def validate_index(self, index: int) -> int:
        return clamp(index, 0, max(0, len(self.ids) - 1))

    def watch_index(self, index: int) -> None:
        """Scroll the chosen row into view, and announce the choice."""
        # The region has two lines, since the headings cover the first line in view.
        self.call_after_refresh(self.scroll_to_region, Region(0, index, 1, 2), animate=False)
        self._read_what_is_missing()
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        self.index += by

    def action_turn_page(self, by: int) -> None:
        self.index += by * max(1, self.size.height - 1)

    def action_go_to(self, index: int) -> None:
        """Choose a row by its index. -1 is the last."""
        self.index = index % max(1, len(self.ids))

    def on_click(self, event: events.Click) -> None:
        """Sort by a clicked heading, choose a clicked row, or open it if it was chosen already."""
        index, right = self.scroll_offset.y + event.y - 1, 0
        if event.y == 0:
            for column, width in self._widths().items():
                if right <= event.x <= (right := right + width + 1):
                    self.post_message(self.HeadingClicked(column))
                    return
        elif index == self.index and self.ids:
            self.post_message(self.Opened())
        elif index < len(self.ids):
            self.index = index

    def render_line(self, y: int) -> Strip:
        """Draw the headings on the first line in view, and a game on any other."""
        width, widths = self.scrollable_content_region.width, self._widths()
        index, style = self.scroll_offset.y + y - 1, self.rich_style
        entry, tick = self.entry_at(max(0, index)), " "
        if y == 0 and self.ids:
            texts = [self._heading(column) for column in widths]
            style = self.get_component_rich_style("game-table--heading")
        elif not entry:
            return Strip.blank(width, style)
        else:
            texts = [COLUMNS[column].text(entry) for column in widths]
            tick = "✓" if entry.id in self.selected else " "
            if index == self.index:
                style = self.get_component_rich_style("game-table--chosen")
        cells = zip(texts, widths.values(), strict=True)
        line = Content(" ").join(Content(t).truncate(w, ellipsis=True, pad=True) for t, w in cells)
        return (
            Strip((tick + line).render_segments()).apply_style(style).crop_extend(0, width, style)
        )

    def _heading(self, column: str) -> str:
        """Return a column's heading, with an arrow if the table is sorted by it."""
        arrow = {(column, False): "▲", (column, True): "▼"}.get(self.order or ("", False), "")
        return _(COLUMNS[column].heading) + arrow

    def _widths(self) -> dict[str, int]:
        """Return the width of each column for which there is room."""
        width = self.size.width
        least = _LEAST_WIDTHS_WITH_EVENTS if self.has_events else _LEAST_WIDTHS
        shown = [column for column in self.columns if width >= least.get(column, 0)]
        spare = width - 2 - sum(_FIXED_WIDTHS.get(column, 0) + 1 for column in shown)
        return {
            column: _FIXED_WIDTHS.get(column, max(1, spare // (2 + ("event" in shown))))
            for column in shown
        }
