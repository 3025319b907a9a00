"""All the values of one choice, each with its line of explanation."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import OptionList

from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.chooser import Option


class PickerScreen(Dialog[Option]):
    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    PickerScreen OptionList.box, PickerScreen OptionList.box:focus { width: 78; padding: 1; }
    PickerScreen OptionList.box:focus > .option-list--option-highlighted {
        color: $background;
        background: $primary;
        text-style: none;
    }
    """

    def __init__(self, title: str, options: Sequence[Option], index: int = 0) -> None:
        super().__init__()
        self._title, self._options, self._index = title, options, index

    def compose(self) -> ComposeResult:
        width = max(Content(option.name).cell_length for option in self._options) + 2
        lines = (
            Content(option.name).truncate(width, pad=True).stylize("bold") + Content(option.note)
            for option in self._options
        )
        choices = OptionList(*lines, classes="box")
        choices.border_title = Content(self._title)
        choices.highlighted = self._index
        yield choices

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self._options[event.option_index])
