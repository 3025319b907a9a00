"""A dialog that lists all the values of one choice, each with a line of explanation."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import OptionList

from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.widgets.lists import ChoiceList, in_columns


class Item(NamedTuple):
    """One value that can be picked, with its name and a note that explains it."""

    value: Any
    name: str
    note: str = ""
    listed_only: bool = False  # A Chooser's arrows pass over it.


class PickerScreen(Dialog[Item]):
    DEFAULT_CSS = "PickerScreen #box { width: 78; padding: 1; }"

    def __init__(self, title: str, items: Sequence[Item], index: int = 0) -> None:
        super().__init__(title)
        self._items = items
        width = max(cell_len(item.name) for item in items) + 2
        self._list = ChoiceList(*(in_columns(item.name, width, item.note) for item in items))
        self._list.highlighted = index

    def compose_box(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self._items[event.option_index])
