"""The rules and keys of the screen underneath."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gomoku_app.text import _
from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.key_bar import Command, KeyBar


class KeyLine(Horizontal):
    def __init__(self, command: Command, choose: Callable[[Callable[[], object]], None]) -> None:
        label, meaning = Content(command.label), Content(command.help)
        super().__init__(Static(label, classes="label"), Static(meaning, classes="meaning"))
        self._command, self._choose = command, choose

    def on_click(self) -> None:
        self._choose(self._command.run)


class HelpScreen(Dialog[Callable[[], object]]):
    """A click on a key's line does what the key does, so the mouse can reach everything."""

    AUTO_FOCUS = "VerticalScroll"
    DEFAULT_CSS = """
    HelpScreen VerticalScroll.box { width: 78; padding: 0 1 0 2; }
    HelpScreen KeyBar { dock: bottom; padding: 0; }
    HelpScreen KeyLine { height: auto; }
    HelpScreen KeyLine:hover { background: $panel; }
    HelpScreen .label { width: 14; text-style: bold; color: $primary; }
    HelpScreen .meaning { width: 1fr; }
    """

    def __init__(self, about: Sequence[str], commands: Sequence[Command]) -> None:
        super().__init__()
        self._about = about
        self._keys = [command for command in commands if command.help]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="box") as box:
            box.border_title = _("Help")
            for paragraph in self._about:
                yield Static(Content(paragraph), classes="paragraph")
            for command in [*self._keys, Command("", self.app.exit, "Ctrl+Q", help=_("Quit"))]:
                yield KeyLine(command, self.close)
            yield KeyBar(self.commands())

    def commands(self) -> Sequence[Command]:
        return [Command("escape q question_mark f1 enter space", self.close, "Esc", _("Close"))]
