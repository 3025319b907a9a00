"""The dialog for a board of the player's own size and line length."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Button

from gomoku_app.game import GomokuError, Rules
from gomoku_app.game.rules import CONNECTS, SIZES
from gomoku_app.text import _, explain
from gomoku_app.ui.dialogs.chooser import BETWEEN_ROWS, Chooser, Setting
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.dialogs.picker import Item
from gomoku_app.ui.widgets.caption import Caption


class CustomBoardScreen(Dialog[Rules]):
    AUTO_FOCUS = "Chooser"
    BINDINGS = [*BETWEEN_ROWS, Binding("1", "finish", show=False)]
    DEFAULT_CSS = """
    CustomBoardScreen #box { width: 48; }
    CustomBoardScreen #trouble { height: 2; padding: 0 1; }
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(_("Your own board"))
        self._rules = rules
        self._trouble = Caption(id="trouble")

    def compose_box(self) -> ComposeResult:
        for name, title, values in (
            ("width", _("Width"), SIZES),
            ("height", _("Height"), SIZES),
            ("connect", _("In a row"), CONNECTS),
        ):
            chooser, items = Chooser(id=name), [Item(value, str(value)) for value in values]
            chooser.setting = Setting(title, items, getattr(self._rules, name))
            yield chooser
        yield self._trouble
        use = Button("1  " + _("Use this board"), compact=True, action="screen.finish")
        yield Horizontal(use, id="buttons")

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        chooser = self.query_one(f"#{event.name}", Chooser)
        chooser.setting = chooser.setting._replace(value=event.value)
        self._chosen()

    def action_finish(self) -> None:
        if rules := self._chosen():
            self.close(rules)

    def _chosen(self) -> Rules | None:
        """Return the rules that the rows describe, or show what is wrong and return None."""
        self._trouble.text = ""
        try:
            return Rules(*(chooser.setting.value for chooser in self.query(Chooser)))
        except GomokuError as error:
            self._trouble.text = explain(error)
            return None
