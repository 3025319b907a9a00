"""Asking for a line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from gomoku_app.game import GomokuError
from gomoku_app.text import N_, explain
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.widgets.caption import Caption


class PromptScreen(Dialog[str]):
    BINDINGS = [Binding("enter", "submit", N_("OK"), priority=True)]
    DEFAULT_CSS = """
    PromptScreen #box { width: 70; }
    PromptScreen Input, PromptScreen Input:focus { background: $panel; padding: 0 1; }
    """

    def __init__(
        self,
        title: str,
        question: str,
        text: str = "",
        check: Callable[[str], object] = str.strip,
        may_be_empty: bool = False,
    ) -> None:
        """Ask `question`. The box stays open, with the text in it, while `check` refuses that."""
        super().__init__(title)
        self._question, self._check, self._may_be_empty = question, check, may_be_empty
        self._input = Input(text, compact=True, max_length=4000)
        self._trouble = Caption(id="trouble")

    def compose_box(self) -> ComposeResult:
        yield Caption(self._question, classes="paragraph")
        yield self._input
        yield self._trouble

    def action_submit(self) -> None:
        """Close with the typed text, or show the GomokuError that `check` raises for it."""
        text = self._input.value.strip()
        try:
            if text:
                self._check(text)
        except GomokuError as error:
            self._trouble.text = explain(error)
        else:
            self.close(text if text or self._may_be_empty else None)
