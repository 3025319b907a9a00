"""Past and imported games."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from gomoku_app.game import Colour, GomokuError
from gomoku_app.library.entries import Entry, Row, row_for
from gomoku_app.records import Reading
from gomoku_app.text import _, ngettext, plain
from gomoku_app.text import library as words
from gomoku_app.ui import transfer
from gomoku_app.ui.background import Background, Job
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.screens.base import BaseScreen
from gomoku_app.ui.screens.prompt import PromptScreen
from gomoku_app.ui.screens.table import TableScreen
from gomoku_app.ui.widgets.key_bar import Command, KeyBar
from gomoku_app.ui.widgets.line import Line, heading
from gomoku_app.ui.widgets.long_list import LongList


class LibraryScreen(BaseScreen[None]):
    AUTO_FOCUS = "LongList"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (72, "-wide")]  # noqa: RUF012 (Textual's own)
    DEFAULT_CSS = """
    LibraryScreen {
        Horizontal { height: 1fr; }
        LongList { width: 6fr; max-width: 64; }
        Diagram { width: 5fr; }
        #status { height: 1; padding: 0 1; color: $quiet; }
        &.-narrow Diagram { display: none; }
        &.-narrow LongList { max-width: 100%; }
    }
    """

    def __init__(self, chosen: int | None = None, text_filter: str = "") -> None:
        super().__init__()
        self._first_chosen, self._filter = chosen, text_filter
        self._entries: list[Entry] = []
        self._list = LongList(_lines, lines=2)
        self._heading, self._status = Line(id="heading"), Line(id="status")
        self._key_bar = KeyBar()
        self._importing = Background(self, self._import_failed)

    def compose(self) -> ComposeResult:
        self._preview = Diagram()
        yield self._heading
        yield Horizontal(self._list, self._preview)
        yield self._status
        yield self._key_bar

    def on_mount(self) -> None:
        self._load()
        ids = [entry.id for entry in self._list.items]
        self._list.choose(ids.index(self._first_chosen) if self._first_chosen in ids else 0)

    def put_away(self) -> None:
        self._importing.drop()

    def about(self) -> list[str]:
        return [_("Every game you play is kept here. Paste a game to import it.")]

    def commands(self) -> Sequence[Command]:
        app = self.gomoku
        importing = Command("i", self._ask_for_file, "i", _("Import"), _("Add a file's games"))
        return [
            *(self._game_commands(self._list.chosen) if self._list.chosen else []),
            Command("slash", self._ask_filter, "/", _("Filter"), _("Show only some games")),
            Command("s", self._show_record, "s", _("Record"), _("Your record against each level")),
            *([importing] if app.owns_machine else []),
            *self._list.commands(),
            self.help_command(),
            self.menu_command(),
        ]

    def take_paste(self, event: events.Paste) -> None:
        from gomoku_app.records import read

        self.take(lambda: read(event.text))

    def take(self, reading: Callable[[], Reading]) -> None:
        """Import games. They are read in a worker, and added all at once or not at all."""

        def prepare(job: Job) -> tuple[Reading, list[Row]]:
            found = reading()
            return found, [row_for(record) for record in found.records if job.wanted]

        def add(prepared: tuple[Reading, list[Row]]) -> None:
            found, rows = prepared
            transfer.report(self.gomoku, found.warnings)
            with self.gomoku.reporting():
                self.gomoku.library.add(rows)
                self._filter = ""
                done = ngettext("Imported {count} game.", "Imported {count} games.", len(rows))
                self.notify(done.format(count=len(rows)))
            self._load()

        self._status.show(_("Reading..."))
        self._importing.start(prepare, add)

    def on_long_list_moved(self) -> None:
        entry, position = self._list.chosen, None
        self._key_bar.show(self.commands())
        if entry:
            with self.gomoku.reporting():
                position = self.gomoku.library.final_position(entry)
            self._status.show(" · ".join(filter(None, [words.details(entry), words.aids(entry)])))
        elif self._entries:
            self._status.show(_("No game matches. / changes the filter."))
        else:
            self._status.show(_("No games yet. Play one, or paste one here."))
        self._preview.show(position)

    def on_long_list_opened(self) -> None:
        if self._list.chosen and self.is_active:
            self._game_commands(self._list.chosen)[0].run()

    def _game_commands(self, entry: Entry) -> list[Command]:
        app = self.gomoku
        back = partial(app.show_library, entry.id, self._filter)
        step_through = partial(app.open_saved, entry.id, back)
        meaning = _("Step through it on the analysis board")
        if entry.unfinished:
            go_on = partial(app.games.go_on, entry)
            opening = [
                Command("enter", go_on, "Enter", _("Continue"), _("Go on with this game")),
                Command("o", step_through, "o", _("Open"), meaning),
            ]
        else:
            opening = [Command("enter o", step_through, "Enter", _("Open"), meaning)]
        export = Command(
            "e", partial(self._export, entry), "e", _("Export"), _("Write it to a file")
        )
        return [
            *opening,
            Command(
                "v", partial(self._review, entry, back), "v", _("Review"), _("Find its mistakes")
            ),
            *([export] if app.owns_machine else []),
            Command(
                "d delete", partial(self._ask_to_delete, entry), "d", _("Delete"), _("Delete it")
            ),
        ]

    def _load(self, index: int = 0) -> None:
        with self.gomoku.reporting():
            self._entries = self.gomoku.library.entries()
        self._apply_filter(index)

    def _apply_filter(self, index: int = 0) -> None:
        wanted = self._filter.casefold().split()
        shown = [entry for entry in self._entries if not wanted or _matches(entry, wanted)]
        self._list.show(shown, index)
        count = ngettext("{count} game", "{count} games", len(shown)).format(count=len(shown))
        filtered = f"/{plain(self._filter)}" if wanted else ""
        self._heading.show(heading(_("Library"), count, filtered))

    def _ask_filter(self) -> None:
        def entered(text: str | None) -> None:
            self._filter = text or ""
            self._apply_filter()

        question = _("Show games with these words: a name, date, rule or result")
        self.app.push_screen(PromptScreen(question, self._filter), entered)

    def _ask_for_file(self) -> None:
        transfer.ask_for_file(self, self.take)

    def _import_failed(self, error: GomokuError) -> None:
        self.on_long_list_moved()
        self.gomoku.tell(error)

    def _review(self, entry: Entry, back: Callable[[], None]) -> None:
        with self.gomoku.reporting():
            record = self.gomoku.library.record(entry.id)[0]
            self.gomoku.review(record, back, Colour(entry.you) if entry.you else None)

    def _export(self, entry: Entry) -> None:
        with self.gomoku.reporting():
            transfer.export(self, self.gomoku.library.record(entry.id)[0])

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            with self.gomoku.reporting():
                self.gomoku.games.delete(entry.id)
            self._load(self._list.index)

        question = _("Delete {players} for good?").format(players=words.players(entry))
        self.confirm(question, _("Delete"), _("Keep"), delete)

    def _show_record(self) -> None:
        table = words.record_table(self._entries, self.gomoku.settings.bots)
        self.app.push_screen(TableScreen(_("Your record"), table))


def _lines(entry: Entry) -> list[tuple[str, str]]:
    result = words.result(entry) + "*" * bool(entry.aids)
    return [(words.players(entry), result), (words.details(entry), "")]


def _matches(entry: Entry, wanted: list[str]) -> bool:
    text = " ".join(part for line in _lines(entry) for part in line).casefold()
    return all(word in text for word in wanted)
