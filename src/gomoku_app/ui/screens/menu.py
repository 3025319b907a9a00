"""The first screen: Play, and the choices that it plays with."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical, VerticalScroll
from textual.content import Content

from gomoku_app.config.settings import BOTS, PERSON
from gomoku_app.game import GomokuError
from gomoku_app.text import _, explain
from gomoku_app.text.game import rules_in_full
from gomoku_app.ui.board.title import Title
from gomoku_app.ui.choices import CHOICES, Question, choose, value_of
from gomoku_app.ui.screens.base import BaseScreen, focus_commands
from gomoku_app.ui.widgets.action import Action
from gomoku_app.ui.widgets.chooser import Chooser
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line

_WIDE = 60  # Columns enough for the actions and the choices side by side.


class MenuScreen(BaseScreen[None]):
    AUTO_FOCUS = "#play"
    DEFAULT_CSS = """
    MenuScreen VerticalScroll { align-vertical: middle; }
    MenuScreen Title { width: auto; height: auto; color: $primary; text-style: bold; }
    MenuScreen Line { height: 1; text-align: center; color: $quiet; }
    MenuScreen #columns { width: 68; max-width: 100%; height: auto; margin: 1 0; }
    MenuScreen #actions { width: 17; height: auto; margin-right: 2; }
    MenuScreen #choices { width: 1fr; height: auto; }
    MenuScreen #suits { padding-left: 12; }
    MenuScreen #note { height: 2; }
    MenuScreen #columns.narrow { layout: vertical; }
    MenuScreen .narrow #actions { width: 1fr; margin: 0 0 1 0; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._note = Line(id="note")
        self._suits = Line(id="suits")

    def compose(self) -> ComposeResult:
        self._actions = self._list_actions()
        with VerticalScroll(can_focus=False):
            yield Center(Title())
            yield Line(_("Five in a row, in your terminal"), id="tagline")
            with Center(), Horizontal(id="columns"):
                with Vertical(id="actions"):
                    for name, command in self._actions.items():
                        yield Action(command, id=name)
                with Vertical(id="choices"):
                    for name, choice in CHOICES.items():
                        yield Chooser(_(choice.title), id=name)
                        if name == "opponent":
                            yield self._suits
            yield self._note
        yield KeyBar(self._key_hints())

    def on_mount(self) -> None:
        self._show_choices()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are fresh, and doing them again slows the start.

    def on_resize(self, event: events.Resize) -> None:
        self.query_one("#columns").set_class(event.size.width < _WIDE, "narrow")

    def about(self) -> list[str]:
        return rules_in_full(self.gomoku.settings.rules)

    def commands(self) -> Sequence[Command]:
        commands = [
            *self._actions.values(),
            *focus_commands(self, "down j", "up k"),
            *self._key_hints(),
        ]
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
        if isinstance(event.value, Question):
            from gomoku_app.ui.questions import ask

            ask(self.gomoku, event.value, partial(self._choose, event.chooser))
        elif not self._choose(event.chooser, event.value) and event.direction:
            # Step past a value that was refused, or those beyond it would be out of reach.
            refusal, chooser = self._note.text, event.chooser
            beyond = (chooser.index + 2 * event.direction) % len(chooser.options)
            self._choose(chooser, chooser.options[beyond].value)
            self._note.show(refusal)

    def _play(self) -> None:
        if self.gomoku.settings.opponent == BOTS:
            from gomoku_app.ui.questions import ask_for_bots

            ask_for_bots(self.gomoku, self.gomoku.games.play)
        else:
            self.gomoku.games.play()

    def _list_actions(self) -> dict[str, Command]:
        app = self.gomoku
        lines: dict[str, tuple[str, Callable[[], object], str, str]] = {
            "play": ("1", self._play, _("Play"), _("Start a game with these choices")),
            "continue": ("2", lambda: app.games.go_on(), _("Continue"), _("Your unfinished game")),
            "library": ("3", app.show_library, _("Library"), _("Past games, and your record")),
            "analysis": ("4", app.open_record, _("Analysis"), _("Try out moves with the engine")),
            "puzzles": ("5", app.show_puzzles, _("Puzzles"), _("Find the forced win")),
            "learn": ("6", app.show_lesson, _("Learn"), _("A short lesson for newcomers")),
            "settings": ("7", app.show_settings, _("Settings"), _("Theme, language and more")),
        }
        if not app.can_continue:
            del lines["continue"]
        actions = {
            name: Command(key, run, key, *words) for name, (key, run, *words) in lines.items()
        }
        leave = Command("0", app.exit, "0", _("Exit"), _("Leave the game"))
        return actions | app.more_actions() | {"exit": leave}

    def _key_hints(self) -> list[Command]:
        return [*self.chooser_hints(), self.help_command()]

    def _choose(self, chooser: Chooser, value: object) -> bool:
        try:
            self.gomoku.remember(choose(self.gomoku.settings, chooser.id or "", value))
        except GomokuError as error:
            self._note.show(Content.styled(explain(error), "$warning"))
            return False
        self._show_choices()
        return True

    def _show_choices(self) -> None:
        settings = self.gomoku.settings
        for name, choice in CHOICES.items():
            chooser = self.query_one(f"#{name}", Chooser)
            allowed = self.gomoku.owns_machine
            options = [
                o for o in choice.options(settings) if allowed or o.value is not Question.ENGINE
            ]
            chooser.offer(options, value_of(settings, name))
        self._suits.show(self.query_one("#opponent", Chooser).option.note)
        self.query_one("#starts").disabled = settings.opponent in (PERSON, BOTS)
        self._show_note()

    def _show_note(self) -> None:
        if isinstance(self.focused, Action):
            self._note.show(self.focused.command.help)
        elif isinstance(self.focused, Chooser):
            listed = self.focused.id == "opponent"
            self._note.show(_("Enter lists them all") if listed else self.focused.option.note)
