"""The settings screen. Each change is applied at once, and remembered."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var

from gomoku_app.config.settings import Settings
from gomoku_app.game import Position, Record, Rules
from gomoku_app.game.notation import parse_points
from gomoku_app.text import _, plain
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.dialogs.chooser import BETWEEN_ROWS, Chooser
from gomoku_app.ui.routes import LookChanged
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.settings.rows import rows_for
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar

_SAMPLE_RULES, _SAMPLE_MOVES = Rules(7, 7), "d4 e5 e4 c4 f3 c5 d5"


class SettingsScreen(FullScreen):
    AUTO_FOCUS = "Chooser"
    BINDINGS = [*BETWEEN_ROWS]
    DEFAULT_CSS = """
    SettingsScreen {
        #body { height: 1fr; align: center middle; }
        #rows { width: 40; padding: 0 1; align-vertical: middle; }
        #note { height: 3; margin-top: 1; padding: 0 1; color: $quiet; }
        Diagram { width: 1fr; max-width: 56; margin: 1 1; }
        &.-narrow Diagram { display: none; }
        &.-narrow #rows { width: 1fr; }
    }
    """

    settings: var[Settings] = var(Settings, init=False, always_update=True)

    def compose(self) -> ComposeResult:
        self._heading, self._note, self._sample = Heading(), Caption(id="note"), Diagram()
        names = rows_for(self.services)
        choosers = (Chooser(id=name) for name in names)
        yield self._heading
        rows = VerticalScroll(*choosers, self._note, id="rows", can_focus=False)
        yield Horizontal(rows, self._sample, id="body")
        yield KeyBar()

    def resume(self) -> None:
        self.settings = self.services.settings

    def about(self) -> list[str]:
        kept = _("Settings are kept in {path}, which you can edit.")
        files = self.services.files
        return [kept.format(path=plain(str(files.settings_path())))] if files else []

    def watch_settings(self, settings: Settings) -> None:
        """Show the settings in the rows and on the sample board."""
        for name, setting in rows_for(self.services).items():
            self.query_one(f"#{name}", Chooser).setting = setting
        moves = parse_points(_SAMPLE_MOVES, _SAMPLE_RULES)
        position = Record.of_moves(Position.empty(_SAMPLE_RULES), moves).final_position()
        self._sample.show(position, moves if settings.move_numbers else ())
        self._heading.text = titled(_("Settings"))
        self.refresh_bindings()
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        """Show the note on the focused row's value."""
        if isinstance(self.focused, Chooser):
            self._note.text = self.focused.setting.item.note

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        self.services.remember(None, **{event.name: event.value})
        self.go(LookChanged())
        self.app.call_later(self.resume)  # After the app, which may change the language.
