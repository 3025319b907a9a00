"""The first screen: Play, and the choices that it plays with."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Center, Container, Vertical, VerticalScroll
from textual.content import Content

from gomoku_app.game import GomokuError, Rules
from gomoku_app.home.settings import PERSON
from gomoku_app.text import _, explain
from gomoku_app.text.game import rules_in_full
from gomoku_app.ui.choices import CHOICES, CUSTOM, choose, value_of
from gomoku_app.ui.screens.base import BaseScreen, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.chooser import Chooser
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line
from gomoku_app.ui.widgets.title import Title


class MenuScreen(BaseScreen[None]):
    AUTO_FOCUS = "#play"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (66, "-wide")]  # noqa: RUF012 (Textual's own)

    def __init__(self) -> None:
        super().__init__()
        self._note = Line(id="note")
        self._suits = Line(id="suits")

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Center(Title(self.gomoku.palette))
            yield Line(_("Five in a row, in your terminal"), id="tagline")
            with Center(), Container(id="columns"):
                with Vertical(id="actions"):
                    for name, command in self._actions().items():
                        yield Action(command, id=name)
                with Vertical(id="choices"):
                    for name, choice in CHOICES.items():
                        yield Chooser(_(choice.title), id=name)
                        if name == "opponent":
                            yield self._suits
            yield self._note
        yield KeyBar(self._key_hints())

    def on_screen_resume(self) -> None:
        self.query_one("#continue").display = self.gomoku.can_continue
        self._show_choices()

    def about(self) -> list[str]:
        return rules_in_full(self.gomoku.settings.rules)

    def commands(self) -> Sequence[Command]:
        actions = self._actions()
        if not self.gomoku.can_continue:
            del actions["continue"]
        commands = [*actions.values(), *focus_commands(self, "down j", "up k"), *self._key_hints()]
        if not isinstance(self.focused, Chooser):
            commands.append(Command("right l", self.query(Chooser).first().focus))
        return commands

    def take_key(self, event: events.Key) -> bool:
        if super().take_key(event):
            return True
        if event.key not in self.active_bindings and event.key != "space":
            advice = _("Press 1 to play or 0 to exit. Arrows and Enter choose; ? is help.")
            self._note.show(Content.styled(advice, "$warning"))
        return False

    def on_descendant_focus(self) -> None:
        self._show_note()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        if event.value != CUSTOM:
            self._choose(event.chooser, event.value)
            return
        from gomoku_app.ui.screens.custom import CustomScreen

        def chosen(rules: Rules | None) -> None:
            if rules:
                self._choose(event.chooser, rules)

        self.app.push_screen(CustomScreen(self.gomoku.settings.rules), chosen)

    def _actions(self) -> dict[str, Command]:
        app = self.gomoku
        return {
            "play": Command("1", app.play, "1", _("Play"), _("Start a game with these choices")),
            "continue": Command(
                "2", app.continue_game, "2", _("Continue"), _("Go on with your unfinished game")
            ),
            "exit": Command("0", app.exit, "0", _("Exit"), _("Leave the game")),
        }

    def _key_hints(self) -> list[Command]:
        return [
            Command("", self.focus_next, "↑↓", _("Move"), _("Go to another line")),
            Command("", lambda: self.app.simulate_key("right"), "←→", _("Change"), _("Change it")),
            Command("", lambda: self.app.simulate_key("enter"), "Enter", _("Choose")),
            self.help_command(),
        ]

    def _choose(self, chooser: Chooser, value: object) -> None:
        try:
            self.gomoku.remember(choose(self.gomoku.settings, chooser.id or "", value))
        except GomokuError as error:
            self._note.show(Content.styled(explain(error), "$warning"))
        else:
            self._show_choices()

    def _show_choices(self) -> None:
        settings = self.gomoku.settings
        for name, choice in CHOICES.items():
            chooser = self.query_one(f"#{name}", Chooser)
            chooser.offer(choice.options(settings), value_of(settings, name))
        self._suits.show(self.query_one("#opponent", Chooser).option.note)
        self.query_one("#starts").disabled = settings.opponent == PERSON
        self._show_note()

    def _show_note(self) -> None:
        if isinstance(self.focused, Action):
            self._note.show(self.focused.command.help)
        elif isinstance(self.focused, Chooser):
            listed = self.focused.id == "opponent"
            self._note.show(_("Enter lists them all") if listed else self.focused.option.note)
