"""Asking for a line of text."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from gomoku_app.game import GomokuError
from gomoku_app.text import _, explain
from gomoku_app.ui.screens.base import Dialog
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import Line


class PromptScreen(Dialog[str]):
    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    PromptScreen {
        Vertical.box { width: 70; }
        Input, Input:focus { background: $panel; padding: 0 1; }
    }
    """

    def __init__(
        self, question: str, text: str = "", check: Callable[[str], object] = str.strip
    ) -> None:
        """The box stays open, with the text in it, while `check` raises GomokuError."""
        super().__init__()
        self._question, self._check = question, check
        self._input = Input(text, compact=True, max_length=1000)
        self._input.cursor_blink = False
        self._trouble = Line(id="trouble")

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield Static(Content(self._question), classes="paragraph")
            yield self._input
            yield self._trouble
            with Horizontal(classes="buttons"):
                yield Action(Command("", self.on_input_submitted, "Enter", _("OK")))
                yield Action(Command("", self.close, "Esc", _("Cancel")))

    def commands(self) -> Sequence[Command]:
        return [Command("escape", self.close)]

    def on_input_submitted(self) -> None:
        text = self._input.value.strip()
        try:
            if text:
                self._check(text)
        except GomokuError as error:
            self._trouble.show(explain(error))
        else:
            self.close(text or None)
