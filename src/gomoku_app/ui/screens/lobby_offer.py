"""The terms of a game to offer."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gomoku_app.game import GomokuError
from gomoku_app.lobby.views import Proposal
from gomoku_app.play.seat import Seat
from gomoku_app.text import _
from gomoku_app.ui import questions
from gomoku_app.ui.choices import CHOICES, Question, choose, value_of
from gomoku_app.ui.screens.base import Dialog, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.chooser import Chooser, Option
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import Line

if TYPE_CHECKING:
    from gomoku_app.ui.visit import VisitApp

_SHARED = ("game", "rule", "opening", "clock")  # With the menu, whose choices are the first guess.


class OfferScreen(Dialog[Proposal]):
    AUTO_FOCUS = "#done"
    DEFAULT_CSS = """
    OfferScreen Vertical.box { width: 56; }
    OfferScreen #note { height: 4; padding: 1 1 0 1; color: $quiet; }
    """

    def __init__(self, app: "VisitApp") -> None:
        super().__init__()
        self._visit = app
        self._terms = app.last_offer or app.settings
        self._note = Line(id="note")
        self._starts = Chooser(_("Who starts"), id="starts")
        self._done = Command("1", self._finish, "1", _("Offer"), _("Offer this game"))
        self._cancel = Command("escape q 0", self.close, "0", _("Cancel"))

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = _("Offer a game")
            for name in _SHARED:
                yield Chooser(_(CHOICES[name].title), id=name)
            yield self._starts
            yield self._note
            with Horizontal(classes="buttons"):
                yield Action(self._done, id="done")
                yield Action(self._cancel)

    def on_mount(self) -> None:
        starters = [
            Option(None, _("Draw lots"), _("A rematch changes sides")),
            Option(Seat.FIRST, _("You"), _("Moving first is an advantage")),
            Option(Seat.SECOND, _("Your opponent"), _("A harder game for you")),
        ]
        self._starts.offer(starters, None)
        self._show()

    def commands(self) -> Sequence[Command]:
        on_buttons = isinstance(self.focused, Action)
        moving = focus_commands(
            self, "down j" + " right" * on_buttons, "up k" + " left" * on_buttons
        )
        return [self._done, self._cancel, *moving, *super().commands()]

    def on_descendant_focus(self) -> None:
        self._note.show(self.focused.option.note if isinstance(self.focused, Chooser) else "")

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        if event.chooser is self._starts:
            self._starts.offer(self._starts.options, event.value)
            self._show()
        elif isinstance(event.value, Question):
            questions.ask(self._visit, event.value, partial(self._choose, event.chooser.id or ""))
        else:
            self._choose(event.chooser.id or "", event.value)

    def _choose(self, name: str, value: object) -> None:
        with self._visit.reporting():
            self._terms = choose(self._terms, name, value)
        self._show()

    def _suits(self, name: str, option: Option) -> bool:
        try:
            return isinstance(option.value, Question) or bool(
                choose(self._terms, name, option.value)
            )
        except GomokuError:
            return False

    def _show(self) -> None:
        for name in _SHARED:
            options = [o for o in CHOICES[name].options(self._terms) if self._suits(name, o)]
            self.query_one(f"#{name}", Chooser).offer(options, value_of(self._terms, name))
        self.on_descendant_focus()

    def _finish(self) -> None:
        terms = self._visit.last_offer = self._terms
        seat = cast(Seat | None, self._starts.option.value)
        self.close(Proposal(terms.rules, terms.opening, terms.time_control, seat))
