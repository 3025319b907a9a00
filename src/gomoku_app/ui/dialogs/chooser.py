"""A row that holds one of a few values. Enter lists them all in a dialog."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_app.text import N_
from gomoku_app.ui.dialogs.picker import Item, PickerScreen

_TITLE_WIDTH = 13

# The keys that move between the rows of a screen of Choosers.
BETWEEN_ROWS = [
    Binding("down,j", "app.focus_next", N_("Move"), key_display="↑↓"),
    Binding("up,k", "app.focus_previous", show=False),
]


class Setting(NamedTuple):
    """What a Chooser shows: its title, the items to choose from, and the chosen value."""

    title: str
    items: Sequence[Item]
    value: Any

    @property
    def position(self) -> int:
        """The index of the chosen item."""
        return [item.value for item in self.items].index(self.value)

    @property
    def item(self) -> Item:
        """The chosen item."""
        return self.items[self.position]


class Chooser(Widget, can_focus=True):
    """A one-line widget that steps through a setting's values.

    Textual's `Select` is three lines tall, and cannot step from one value to the next.
    """

    BINDINGS = [
        Binding("right,l", "step(1)", N_("Change"), key_display="←→"),
        Binding("left,h", "step(-1)", show=False),
        Binding("enter,space", "list", N_("List all")),
    ]
    DEFAULT_CSS = """
    Chooser { height: 1; padding: 0 1; pointer: pointer; text-wrap: nowrap; }
    Chooser:focus { color: $background; background: $primary; }
    """

    setting = reactive(Setting("", [Item(None, "")], None), init=False)

    @dataclass
    class Chosen(Message):
        """The player picked a value. The owner accepts it by changing `setting`."""

        name: str
        value: Any

    def render(self) -> Content:
        room = max(1, self.size.width - _TITLE_WIDTH - 4)
        title = Content(self.setting.title).truncate(_TITLE_WIDTH, ellipsis=True, pad=True)
        name = Content(self.setting.item.name).truncate(room, ellipsis=True)
        name = name.pad_left((room - name.cell_length) // 2).truncate(room, pad=True)
        return Content.assemble(title, "‹ ", name.stylize("bold"), " ›")

    def action_step(self, by: int) -> None:
        """Pick the next or the previous item, skipping those that are only in the full list."""
        items, here = self.setting.items, self.setting.position
        onward = (items[(here + by * steps) % len(items)] for steps in range(1, len(items) + 1))
        self._choose(next(item for item in onward if not item.listed_only))

    def action_list(self) -> None:
        """Open a dialog that lists all the items."""
        title, items, _value = self.setting
        self.app.push_screen(PickerScreen(title, items, self.setting.position), self._choose)

    def on_mouse_move(self) -> None:
        """Take the focus. The Enter event would also come when a row scrolls under the mouse."""
        self.focus()

    def on_click(self, event: events.Click) -> None:
        """Step if one of the arrows was clicked, and otherwise list all the items."""
        x = event.x - self.gutter.left
        if abs(x - _TITLE_WIDTH) <= 1:
            self.action_step(-1)
        elif x >= self.size.width - 2:
            self.action_step(1)
        else:
            self.action_list()

    def _choose(self, item: Item | None) -> None:
        """Tell the owner that an item was picked, unless it is None."""
        if item:
            self.post_message(self.Chosen(self.id or "", item.value))
