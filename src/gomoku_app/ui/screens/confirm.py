"""A question with yes and no."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_app.ui.screens.base import Dialog, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.key_bar import Command


class ConfirmScreen(Dialog[bool]):
    AUTO_FOCUS = "#no"  # So that a stray Enter does no harm.

    def __init__(self, question: str, yes: str, no: str) -> None:
        super().__init__()
        self._question = question
        self._yes = Command("y", lambda: self.close(True), "y", yes, yes)
        self._no = Command("n", lambda: self.close(False), "n", no, no)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield Static(Content(self._question), classes="paragraph")
            with Horizontal(classes="buttons"):
                yield Action(self._yes, id="yes")
                yield Action(self._no, id="no")

    def commands(self) -> Sequence[Command]:
        moving = focus_commands(self, "right down l j", "left up h k")
        return [self._yes, self._no, *moving, *super().commands()]
