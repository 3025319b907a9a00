"""The card on which a game, or the analysis board's engine, is set up."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import Button

from gomoku_app.config.settings import Settings
from gomoku_app.play.terms import TimeControl
from gomoku_app.text import _
from gomoku_app.ui.dialogs.chooser import BETWEEN_ROWS, Chooser, Setting
from gomoku_app.ui.dialogs.dialog import Dialog
from gomoku_app.ui.dialogs.picker import Item
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.machine import Engines
from gomoku_app.ui.setup.custom_board import CustomBoardScreen
from gomoku_app.ui.setup.fields import Field, Question, own_item, value_of, with_choices
from gomoku_app.ui.widgets.caption import Caption


class Setup(NamedTuple):
    """What the set-up card closes with."""

    settings: Settings
    is_ready: bool  # Whether the player asked to start at once.


class SetupCard(Dialog[Setup]):
    AUTO_FOCUS = "Chooser"
    BINDINGS = [*BETWEEN_ROWS, Binding("1", "close(True)", show=False)]
    DEFAULT_CSS = """
    SetupCard #box { width: 56; }
    SetupCard VerticalScroll { height: 7; max-height: 45vh; scrollbar-size-vertical: 1; }
    SetupCard #note { height: 3; padding: 0 1; color: $quiet; }
    """

    choices: var[dict[str, Any]] = var(dict, init=False)

    def __init__(
        self,
        title: str,
        start: str,
        settings: Settings,
        fields: Mapping[str, Field],
        engines: Engines | None,
    ) -> None:
        """Show a row for each of `fields`, and a button labelled `start`.

        Without `engines`, the player cannot add one.
        """
        super().__init__(title)
        self._start, self._settings, self._fields = start, settings, fields
        self._engines = engines
        self._note = Caption(id="note")
        self._own_items: dict[str, Item] = {}  # They stay, so that a step away can be undone.

    def compose_box(self) -> ComposeResult:
        yield VerticalScroll(*(Chooser(id=name) for name in self._fields), can_focus=False)
        yield self._note
        with Horizontal(id="buttons"):
            yield Button(f"1  {self._start}", compact=True, action="screen.close(True)")
            yield Button("Esc  " + _("Back"), compact=True, action="screen.back")

    def on_mount(self) -> None:
        self.watch_choices()

    def watch_choices(self) -> None:
        """Show each row's items and value, and hide the rows that do not apply to this game."""
        settings = with_choices(self._settings, self.choices)
        for name, field in self._fields.items():
            chooser, value = self.query_one(f"#{name}", Chooser), value_of(settings, name)
            items = [
                item
                for item in field.items(settings)
                if self._engines or item.value is not Question.ENGINE
            ]
            chooser.display = len(items) > 1
            if chooser.display:
                if value not in [item.value for item in items]:
                    self._own_items[name] = own_item(name, value)
                own = self._own_items.get(name)
                if own and own.value not in [item.value for item in items]:
                    items.insert(len(items) - items[-1].listed_only, own)
                chooser.setting = Setting(_(field.title), items, value)
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        """Show the note on the focused row's value."""
        self._note.text = (
            self.focused.setting.item.note if isinstance(self.focused, Chooser) else ""
        )

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        """Take a row's new value, or first ask for a custom board, clock or engine."""
        choose = partial(self._choose, event.name)
        match event.value:
            case Question.BOARD:
                self.ask(
                    CustomBoardScreen(with_choices(self._settings, self.choices).rules), choose
                )
            case Question.CLOCK:
                question = _("Minutes each, then seconds added a move, such as 5+3")
                prompt = PromptScreen(_("Clock"), question, check=TimeControl.parse)
                self.ask(prompt, lambda text: choose(str(TimeControl.parse(text))))
            case Question.ENGINE if engines := self._engines:
                question = _("The command that starts a Gomocup engine")
                prompt = PromptScreen(_("Engine"), question, check=engines.find_program)
                self.ask(prompt, lambda command: choose(self._add_engine(engines, command)))
            case value:
                choose(value)

    def key_left(self) -> None:
        if isinstance(self.focused, Button):
            self.query(Button).first().focus()

    def key_right(self) -> None:
        if isinstance(self.focused, Button):
            self.query(Button).last().focus()

    def action_close(self, is_ready: bool) -> None:
        """Close with the chosen settings, and with whether to start at once."""
        self.close(Setup(with_choices(self._settings, self.choices), is_ready))

    def action_back(self) -> None:
        self.action_close(is_ready=False)

    def _choose(self, name: str, value: object) -> None:
        self.choices = self.choices | {name: value}

    def _add_engine(self, engines: Engines, command: str) -> str:
        """Add an engine to the card's settings, and return its name."""
        name, command = engines.new_entry(self._settings, command)
        self._settings = replace(self._settings, engines=self._settings.engines | {name: command})
        return name
