"""A question with yes and no."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ChoiceList, keyed


class ConfirmScreen(Dialog[bool]):
    """A dialog that asks a question, and closes with True for yes or False for no."""

    ABOUT_THE_BOARD = True
    DEFAULT_CLASSES = "-over"
    BINDINGS = [Binding("y", "answer(True)", show=False), Binding("n", "answer(False)", show=False)]

    def __init__(self, question: str, yes: str, no: str, harmless: bool = False) -> None:
        """`yes` and `no` label the answers. Enter gives no, unless yes is `harmless`."""
        super().__init__()
        self._question = question
        self._answers = ChoiceList(keyed("y", yes), keyed("n", no))
        self._answers.highlighted = 0 if harmless else 1

    def compose_box(self) -> ComposeResult:
        yield Caption(self._question, classes="paragraph")
        yield self._answers

    def action_answer(self, is_yes: bool) -> None:
        self.close(is_yes)

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # The app refuses this action to pasted text, so Enter must go through it too.
        await self.run_action(f"answer({event.option_index == 0})")
