"""The library: a table of games, and the final position of the chosen one."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.reactive import var
from textual.widgets import Input

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.entries import Entry, Slot
from gomoku_app.library.importing import ImportReport, import_sources
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import record_to_study
from gomoku_app.records import read
from gomoku_app.text import N_, _
from gomoku_app.text import library as words
from gomoku_app.text.filter import about_filter, matching
from gomoku_app.ui import routes
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.board.export_dialog import EXPORT, export
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.indexer import Indexer
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.library.importing import ImportScreen
from gomoku_app.ui.library.table import GameTable
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar

_FIRST_SHOWN = 200


class LibraryScreen(FullScreen):
    AUTO_FOCUS = "GameTable"
    BINDINGS = [
        Binding("enter", "continue", N_("Continue"), tooltip=N_("Go on with this game")),
        Binding("enter,a", "analyse", N_("Open"), tooltip=N_("Open it on the analysis board")),
        Binding("v", "review", N_("Review"), tooltip=N_("Find the game's mistakes")),
        Binding("slash", "filter", N_("Filter"), tooltip=N_("Show only games with some words")),
        Binding("o", "sort", N_("Sort"), tooltip=N_("Sort by a column. So does a click on it")),
        Binding("i", "import", N_("Import"), tooltip=N_("Add the games of a file or a folder")),
        Binding(
            "f",
            "progress",
            N_("Progress"),
            tooltip=N_("Your rating, and the levels you have beaten"),
        ),
        EXPORT,
        Binding("d,delete", "delete", N_("Delete"), tooltip=N_("Delete this game")),
    ]
    DEFAULT_CSS = """
    LibraryScreen {
        #body { height: 1fr; }
        #games { margin-top: 1; }
        Input, Input:focus { display: none; margin: 0 1 1 1; padding: 0 1; background: $panel; }
        &.-filtering Input { display: block; }
        Diagram { width: 42%; min-width: 34; margin: 1 0 0 0; }
        #details { padding: 0 1; color: $quiet; }
        &.-narrow Diagram { display: none; }
    }
    """

    entries: var[list[Entry]] = var(list, init=False, always_update=True)  # The latest is first.

    def __init__(self, services: Services, importing: Sequence[Path] = ()) -> None:
        super().__init__(services)
        self._importing = importing
        self._heading, self._details = Heading(), Caption(id="details")
        self.table, self._preview = GameTable(), Diagram()
        self._filter = Input(placeholder=_("A name, rule, opening, or 2019-2024"), compact=True)
        self._indexer, self._count, self._is_whole = Indexer(self, services), "", False

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(Vertical(self._filter, self.table, id="games"), self._preview, id="body")
        yield from (self._details, KeyBar())

    def resume(self) -> None:
        """Load the games, and start the import that the screen was opened for, if any."""
        self._load()
        if sources := self._importing:
            self._importing = ()
            self._import(lambda: sources)

    def about(self) -> list[str]:
        return [_("Every game you play is kept here. Paste a game to import it."), about_filter()]

    def on_indexer_progressed(self, event: Indexer.Progressed) -> None:
        self._heading.text = titled(_("Library"), self._count, event.words)

    def on_indexer_finished(self, event: Indexer.Finished) -> None:
        if event.has_changed:  # Games from before the index now have their openings' names.
            self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry, has_files = self.table.chosen, bool(self.services.files)
        return {
            "continue": bool(entry and entry.unfinished),
            **dict.fromkeys(("analyse", "review", "delete"), bool(entry)),
            **dict.fromkeys(("filter", "sort"), bool(self.entries) and not self._filter.has_focus),
            "export": bool(entry) and has_files,
            "import": has_files,
        }.get(action, True)

    def watch_entries(self) -> None:
        self._arrange()

    def on_game_table_moved(self) -> None:
        """Show the final position and the details of the chosen game."""
        self.refresh_bindings()
        self._show_position()
        if entry := self.table.chosen:
            parts = words.players(entry), words.details(entry), words.aids(entry)
            self._details.text = " · ".join(filter(None, parts))
        elif self.entries and not self._is_whole:
            self._details.text = _("The older games have not been read yet.")
        elif self.entries:
            self._details.text = _("No game has those words. Esc shows them all again.")
        else:
            self._details.text = _("No games yet. Play one, or paste one here.")

    def on_game_table_opened(self) -> None:
        """Continue the chosen game if it is unfinished, and otherwise open it for analysis."""
        (self.action_continue if self.check_action("continue", ()) else self.action_analyse)()

    def on_game_table_heading_clicked(self, event: GameTable.HeadingClicked) -> None:
        self._sort_by(event.column)

    def on_input_changed(self) -> None:
        """Apply the filter as it is typed."""
        self._arrange(from_top=True)

    def on_input_submitted(self) -> None:
        """Move from the filter to the table, and hide the filter if it is empty."""
        self.table.focus()
        self.set_class(bool(self._filter.value), "-filtering")

    def key_down(self) -> None:
        """Let the down arrow move from the filter to the table."""
        if self._filter.has_focus:
            self.on_input_submitted()

    def on_paste(self, event: events.Paste) -> None:
        """Import the pasted games, or the files that were dragged in."""

        def take(library: Library, job: Job, report: Callable[[float], None]) -> ImportReport:
            files = self.services.files
            if files and (paths := files.dropped_paths(event.text)):
                return import_sources(library, paths, report=report, stop=job.stop)
            return import_sources(library, [read(event.text)])

        event.stop()
        if event.text.strip():
            self.ask(ImportScreen(self.services, take), lambda _done: self._load())

    def action_continue(self) -> None:
        self.go(routes.Continue(self.table.chosen))

    def action_analyse(self) -> None:
        self._with_record(lambda entry, record, slot: self.go(routes.Analyse(record, slot)))

    def action_review(self) -> None:
        def review(entry: Entry, record: Record, slot: Slot | None) -> None:
            self.go(routes.ReviewGame(record, Colour(entry.you) if entry.you else None))

        self._with_record(review)

    def action_export(self) -> None:
        self._with_record(lambda entry, record, slot: export(self, record))

    def action_filter(self) -> None:
        self.add_class("-filtering")
        self._filter.focus()

    def action_sort(self) -> None:
        items = [Item(name, _(column.heading)) for name, column in words.COLUMNS.items()]
        index = list(words.COLUMNS).index(self.table.order[0]) if self.table.order else 0
        picker = PickerScreen(_("Sort by (again to reverse)"), items, index)
        self.ask(picker, lambda item: self._sort_by(item.value))

    def action_import(self) -> None:
        files = self.services.files
        assert files
        question = _("Name a file, a folder or a zip archive, or drag it here.")
        prompt = PromptScreen(_("Import"), question)
        self.ask(
            prompt,
            lambda name: self._import(
                lambda: files.dropped_paths(name) or [files.typed_path(name)]
            ),
        )

    def action_progress(self) -> None:
        self.go(routes.OpenProgress())

    def action_delete(self) -> None:
        if entry := self.table.chosen:
            question = _("Delete {players} for good?").format(players=words.players(entry))
            dialog = ConfirmScreen(question, _("Delete"), _("Keep"))
            self.confirm(dialog, lambda: self._delete(entry))

    def action_back(self) -> None:
        """Clear the filter if there is one, and otherwise leave the screen."""
        if self.has_class("-filtering"):
            self._filter.value = ""
            self.on_input_submitted()
        else:
            super().action_back()

    def _sort_by(self, column: str) -> None:
        """Sort by a column, in reverse if the table is already sorted by it."""
        self.table.order = column, self.table.order == (column, False)
        self._arrange(from_top=True)

    def _import(self, sources: Callable[[], Sequence[Path]]) -> None:
        """Import the files that `sources` gives, in a dialog, and then load the list again."""

        def take(library: Library, job: Job, report: Callable[[float], None]) -> ImportReport:
            return import_sources(library, sources(), report=report, stop=job.stop)

        self.ask(ImportScreen(self.services, take), lambda _done: self._load())

    @work(group=HOLDS_INPUT)
    async def _load(self) -> None:
        """Load the list of games. The next key waits until its first part is there."""
        await self._load_entries()

    async def _load_entries(self) -> None:
        """Read the games: the latest first, since all of a large library take seconds."""
        most = -1 if self.entries else _FIRST_SHOWN
        try:
            entries = await self.services.storage.ask(lambda library: library.entries(most))
        except GomokuError as trouble:
            self.go(routes.Trouble(trouble))
            self._arrange()
            return
        self._is_whole, self.entries = len(entries) != most, entries
        if not self._is_whole:
            self.run_worker(self._load_entries)  # type: ignore[arg-type]
        else:
            self._indexer.update()

    @work(group=HOLDS_INPUT)
    async def _arrange(self, from_top: bool = False) -> None:
        """Filter and sort the games in a thread, and show them unless the input has changed."""
        wanted = entries, text, order = self.entries, self._filter.value, self.table.order
        shown = await asyncio.to_thread(_arranged, entries, text, order)
        if wanted == (self.entries, self._filter.value, self.table.order):
            self.table.entries = shown
            if from_top:
                self.table.index = 0
            self._count = words.game_count(len(shown))
            if entries and not self._is_whole:
                self._count = _("only the latest {count} so far").format(count=len(entries))
            self._heading.text = titled(_("Library"), self._count)

    @work(exclusive=True, group="preview")
    async def _show_position(self) -> None:
        """Draw the chosen game's final position in the preview."""
        position = None
        if entry := self.table.chosen:
            with self.reporting():
                position = await self.services.storage.ask(
                    lambda games: games.final_position(entry)
                )
        self._preview.show(position)

    @work(group=HOLDS_INPUT)
    async def _with_record(self, use: Callable[[Entry, Record, Slot | None], None]) -> None:
        """Read the chosen game's record, and pass it to `use` if the screen is still in front."""
        if entry := self.table.chosen:
            with self.reporting():
                loaded = await self.services.storage.ask(partial(record_to_study, entry))
                if self.is_active:
                    use(entry, *loaded)

    @work(group=HOLDS_INPUT)
    async def _delete(self, entry: Entry) -> None:
        """Delete a game from the library, and load the list again."""
        with self.reporting():
            await self.services.storage.ask(lambda library: library.delete(entry.id))
            self.go(routes.GameDeleted(entry.id))
        self._load()


def _arranged(entries: list[Entry], text: str, order: tuple[str, bool] | None) -> list[Entry]:
    """Return the games that fit the filter, in the order of a column if one is given."""
    entries = matching(entries, text)
    return words.COLUMNS[order[0]].sort(entries, order[1]) if order else entries
