"""A board of the player's own size and line length."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gomoku_app.game import GomokuError, Rules
from gomoku_app.game.rules import CONNECTS, SIZES
from gomoku_app.text import _, explain
from gomoku_app.ui.screens.base import Dialog, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.chooser import Chooser, Option
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import Line


class CustomScreen(Dialog[Rules]):
    AUTO_FOCUS = "Chooser"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        self._trouble = Line(id="trouble")
        self._done = Command("1", self._finish, "1", _("Use this board"))
        self._cancel = Command("escape q 0", self.close, "0", _("Cancel"))

    def compose(self) -> ComposeResult:
        rows = (
            ("width", _("Width"), SIZES),
            ("height", _("Height"), SIZES),
            ("connect", _("In a row"), CONNECTS),
        )
        with Vertical(classes="box") as box:
            box.border_title = _("Custom game")
            for name, title, values in rows:
                chooser = Chooser(title, id=name)
                chooser.offer([Option(n, str(n)) for n in values], getattr(self._rules, name))
                yield chooser
            yield self._trouble
            with Horizontal(classes="buttons"):
                yield Action(self._done, id="done")
                yield Action(self._cancel)

    def commands(self) -> Sequence[Command]:
        moving = focus_commands(self, "down j", "up k")
        return [self._done, self._cancel, *moving, *super().commands()]

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        event.chooser.offer(event.chooser.options, event.value)
        self._chosen()

    def _chosen(self) -> Rules | None:
        width, height, connect = (int(chooser.option.name) for chooser in self.query(Chooser))
        try:
            rules = Rules(width, height, connect)
        except GomokuError as error:
            self._trouble.show(explain(error))
            return None
        self._trouble.show("")
        return rules

    def _finish(self) -> None:
        if rules := self._chosen():
            self.close(rules)
