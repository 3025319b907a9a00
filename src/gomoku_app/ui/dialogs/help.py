"""What a screen is for, and its keys."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gomoku_app.text import _
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.widgets.caption import Caption, paragraphs
from gomoku_app.ui.widgets.lists import ChoiceList
from gomoku_app.ui.widgets.shortcuts import Shortcut


class HelpScreen(Dialog[Shortcut]):
    """Choosing a key's line does what the key does."""

    DEFAULT_CLASSES = "-over"
    BINDINGS = [Binding("question_mark,f1", "back", show=False)]
    DEFAULT_CSS = """
    HelpScreen #box { width: 80; height: 1fr; max-height: 38; padding: 0 1; }
    HelpScreen VerticalScroll { height: auto; max-height: 45%; margin: 0 1 1 1; }
    HelpScreen Caption { height: auto; }
    HelpScreen.-over.-tight.-widest { background: $background; }
    HelpScreen ChoiceList { height: 1fr; }
    """

    def __init__(self, about: Sequence[str], shortcuts: Sequence[Shortcut]) -> None:
        super().__init__(_("Help"))
        self._about = about
        self._shortcuts = [shortcut for shortcut in shortcuts if shortcut.meaning]

    def compose_box(self) -> ComposeResult:
        if self._about:
            yield VerticalScroll(Caption(paragraphs(*self._about)), can_focus=False)
        keys = ChoiceList(*map(_line, self._shortcuts))
        keys.highlighted = None
        yield keys

    def key_enter(self) -> None:
        if self.query_one(ChoiceList).highlighted is None:
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        shortcut = self._shortcuts[event.option_index]
        self.close(None if shortcut.binding.system else shortcut)


def _line(shortcut: Shortcut) -> Option:
    keys = Content("  ".join(shortcut.keys)).truncate(16, pad=True)
    return Option(Content.assemble(keys.stylize("bold"), shortcut.meaning))
