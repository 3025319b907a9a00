"""The rules and keys of the screen underneath."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gomoku_app.text import _
from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.key_bar import Command, KeyBar


class HelpScreen(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, about: Sequence[str], commands: Sequence[Command]) -> None:
        super().__init__()
        self._about = about
        self._keys = [(command.label, command.help) for command in commands if command.help]
        self._keys.append(("Ctrl+Q", _("Quit")))

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = _("Help")
            with VerticalScroll():
                for paragraph in self._about:
                    yield Static(Content(paragraph), classes="paragraph")
                for label, meaning in self._keys:
                    with Horizontal(classes="key"):
                        yield Static(Content(label), classes="label")
                        yield Static(Content(meaning), classes="meaning")
            yield KeyBar(self.commands())

    def commands(self) -> Sequence[Command]:
        return [Command("escape q question_mark f1 enter space", self.close, "Esc", _("Close"))]
