"""Settings, each applied at once and remembered."""

import os
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from gomoku_app.config.folders import settings_path
from gomoku_app.config.settings import Characters, Language, Ruler, StoneSize, ThemeName
from gomoku_app.game import Position, Record, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.language import LANGUAGES
from gomoku_app.text import _, plain
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.screens.base import BaseScreen, focus_commands
from gomoku_app.ui.widgets.chooser import Chooser, Option
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line, heading

_SAMPLE_RULES, _SAMPLE_MOVES = Rules(7, 7), "d4 e5 e4 c4 f3 c5 d5"
_THREADS = 1, 2, 4, 8, 16


class SettingsScreen(BaseScreen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (64, "-wide")]  # noqa: RUF012 (Textual's own)
    DEFAULT_CSS = """
    SettingsScreen Horizontal { height: 1fr; }
    SettingsScreen VerticalScroll { width: 40; padding: 0 1; align-vertical: middle; }
    SettingsScreen Diagram { width: 1fr; margin: 1 0; }
    SettingsScreen #note { height: 2; padding: 0 1; color: $quiet; }
    SettingsScreen.-narrow Diagram { display: none; }
    SettingsScreen.-narrow VerticalScroll { width: 1fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._note, self._key_bar = Line(id="heading"), Line(id="note"), KeyBar()

    def compose(self) -> ComposeResult:
        self._sample = Diagram()
        choosers = (Chooser("", id=name) for name in self._choices())
        yield self._heading
        yield Horizontal(VerticalScroll(*choosers, can_focus=False), self._sample)
        yield self._note
        yield self._key_bar

    def on_mount(self) -> None:
        self._redraw()

    def about(self) -> list[str]:
        kept = _("Settings are kept in {path}, which you can edit.")
        return [kept.format(path=plain(str(settings_path())))] if self.gomoku.owns_machine else []

    def commands(self) -> Sequence[Command]:
        return [
            *focus_commands(self, "down j", "up k"),
            *self.chooser_hints(),
            self.help_command(),
            self.menu_command(),
        ]

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Chooser):
            self._note.show(self.focused.option.note)

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        self.gomoku.remember(None, **{event.chooser.id or "": event.value})
        self.gomoku.apply_theme(self.gomoku.settings)
        self._redraw()

    def _choices(self) -> dict[str, tuple[str, list[Option]]]:
        if not self.gomoku.owns_machine:
            return _looks()
        counts = {count for count in _THREADS if count <= (os.cpu_count() or 1)}
        note = _("For master and the analysis board")
        threads = [Option(n, str(n), note) for n in sorted({*counts, self.gomoku.settings.threads})]
        return {**_looks(), "threads": (_("Threads"), threads)}

    def _redraw(self) -> None:
        for name, (title, options) in self._choices().items():
            chooser = self.query_one(f"#{name}", Chooser)
            chooser.title = title
            chooser.offer(options, getattr(self.gomoku.settings, name))
        moves = parse_points(_SAMPLE_MOVES, _SAMPLE_RULES)
        position = Record.of_moves(Position.empty(_SAMPLE_RULES), moves).final_position()
        self._sample.show(position, moves if self.gomoku.settings.move_numbers else ())
        self._heading.show(heading(_("Settings")))
        self._key_bar.show(self.commands())
        self.on_descendant_focus()


def _looks() -> dict[str, tuple[str, list[Option]]]:
    def switch(note: str) -> list[Option]:
        return [Option(False, _("Off"), note), Option(True, _("On"), note)]

    themes = [
        Option(ThemeName.WOOD, _("Wood"), _("A wooden board in a dark room")),
        Option(ThemeName.DARK, _("Dark"), _("A slate board")),
        Option(ThemeName.LIGHT, _("Light"), _("For a bright room")),
        Option(ThemeName.CONTRAST, _("High contrast"), _("Safe for colour-blind players")),
    ]
    sizes = [
        Option(StoneSize.LARGE, _("Large"), _("As large as the window allows")),
        Option(StoneSize.MEDIUM, _("Medium"), _("At most two lines tall")),
        Option(StoneSize.SMALL, _("Small"), _("One character, for fonts that show seams")),
    ]
    rulers = [
        Option(Ruler.LETTERS, _("Letters"), _("Columns are A, B, C")),
        Option(Ruler.NUMBERS, _("Numbers"), _("Columns are 1, 2, 3")),
    ]
    characters = [
        Option(Characters.AUTO, _("Automatic"), _("What the terminal seems able to draw")),
        Option(Characters.UNICODE, "Unicode", _("Round stones and lines")),
        Option(Characters.WIDE, _("Unbent"), _("For terminals that draw the board too wide")),
        Option(Characters.ASCII, "ASCII", _("Nothing but ASCII, and so only English")),
    ]
    languages = [
        Option(Language.AUTO, _("Automatic"), _("From the locale")),
        *(Option(Language(code), name) for code, name in LANGUAGES.items()),
    ]
    return {
        "theme": (_("Theme"), themes),
        "stone_size": (_("Stones"), sizes),
        "move_numbers": (_("Numbering"), switch(_("Move numbers on the stones"))),
        "ruler": (_("Columns"), rulers),
        "confirm_clicks": (_("Two clicks"), switch(_("A second click confirms a move"))),
        "bell": (_("Bell"), switch(_("Rings when your opponent moves, and when time is low"))),
        "characters": (_("Characters"), characters),
        "language": (_("Language"), languages),
    }
