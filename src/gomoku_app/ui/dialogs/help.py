"""The help dialog: what a screen is for, and its keys."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.text import _
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.widgets.caption import Caption, paragraphs
from gomoku_app.ui.widgets.lists import ChoiceList
from gomoku_app.ui.widgets.shortcuts import Shortcut


class HelpScreen(Dialog[Shortcut]):
    """A dialog that lists a screen's keys. Choosing a key's line does what the key does."""

    BINDINGS = [Binding("question_mark,f1", "back", show=False)]
    DEFAULT_CSS = """
    HelpScreen #box { width: 96; height: 1fr; max-height: 46; padding: 0 1; }
    HelpScreen VerticalScroll { height: auto; max-height: 45%; margin: 0 1 1 1; }
    HelpScreen Caption { height: auto; }
    HelpScreen ChoiceList { height: 1fr; text-wrap: wrap; }
    """

    def __init__(self, about: Sequence[str], shortcuts: Sequence[Shortcut]) -> None:
        super().__init__(_("Help"))
        self._about = about
        self._shortcuts = [shortcut for shortcut in shortcuts if shortcut.meaning]

    def compose_box(self) -> ComposeResult:
        if self._about:
            yield VerticalScroll(Caption(paragraphs(*self._about)), can_focus=False)
        names = max((cell_len(each.name) for each in self._shortcuts), default=0)
        keys = ChoiceList(*(_line(each, names) for each in self._shortcuts))
        keys.highlighted = None
        yield keys

    def key_enter(self) -> None:
        """Close the help if no line is highlighted."""
        if self.query_one(ChoiceList).highlighted is None:
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        shortcut = self._shortcuts[event.option_index]
        self.close(None if shortcut.binding.system else shortcut)


def _line(shortcut: Shortcut, name_width: int) -> Option:
    """Return a command's name, its keys and its meaning in three columns, which wrap."""
    line = Table.grid(padding=(0, 2), expand=True)
    line.add_column(width=name_width, style="bold")
    line.add_column(width=12)
    line.add_column(ratio=1, overflow="fold")
    line.add_row(Text(shortcut.name), Text("  ".join(shortcut.keys)), Text(shortcut.meaning))
    return Option(line)
