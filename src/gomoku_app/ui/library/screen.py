"""The library: a table of games, and the final position of the chosen one."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library import listing
from gomoku_app.library.corrections import Fact, correct, facts_to_correct
from gomoku_app.library.entries import Entry, Slot
from gomoku_app.library.importing import ImportReport, import_sources
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import record_to_study
from gomoku_app.records import read
from gomoku_app.records.disk import saving
from gomoku_app.text import N_, _, ngettext
from gomoku_app.text import library as words
from gomoku_app.text.filter import GameFilter, about_filter
from gomoku_app.ui import routes
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.board.export_dialog import EXPORT, export
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.dialogs.save_as import save_as
from gomoku_app.ui.indexer import Indexer
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.library.correcting import ask_correction
from gomoku_app.ui.library.importing import ImportScreen
from gomoku_app.ui.library.table import GameTable
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar

_LOCK_SECONDS = 5.0
_PAUSE_IN_TYPING = 0.15  # Seconds.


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
        Binding(
            "f2",
            "correct",
            N_("Correct"),
            False,
            tooltip=N_("Change its names, date, event or result"),
        ),
        Binding(
            "space",
            "select",
            N_("Select"),
            False,
            tooltip=N_("Select games, to export, delete or add to a book"),
        ),
        Binding(
            "ctrl+a",
            "select_all",
            N_("Select all"),
            False,
            tooltip=N_("Select all that are listed, or none"),
        ),
        Binding(
            "less_than_sign",
            "add_to_book",
            N_("Add to a book"),
            False,
            tooltip=N_("Merge the games into an opening book"),
        ),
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

    def __init__(self, services: Services, importing: Sequence[Path] = ()) -> None:
        super().__init__(services)
        self._importing = importing
        self._heading, self._details = Heading(), Caption(id="details")
        self.table, self._preview = GameTable(self._read_entries), Diagram()
        self._filter = Input(placeholder=_("A name, rule, opening, or 2019-2024"), compact=True)
        self._indexer, self._indexing = Indexer(self, services), ""
        self._has_games, self._filtered_by = False, ""
        self._game_filter: GameFilter | None = None  # Only the storage thread uses it.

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
        self._indexing = event.words
        self._show_heading()

    def on_indexer_finished(self, event: Indexer.Finished) -> None:
        self._indexing = ""
        if event.has_changed:  # Games from before the index now have their openings' names.
            self._arrange()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry, has_files = self.table.chosen, bool(self.services.files)
        return {
            "continue": bool(entry and entry.unfinished),
            **dict.fromkeys(("analyse", "review", "delete", "correct"), bool(entry)),
            **dict.fromkeys(("select", "select_all"), bool(entry) and not self._filter.has_focus),
            **dict.fromkeys(("filter", "sort"), self._has_games and not self._filter.has_focus),
            **dict.fromkeys(("export", "add_to_book"), bool(entry) and has_files),
            "import": has_files,
        }.get(action, True)

    def on_game_table_moved(self) -> None:
        """Show the final position and the details of the chosen game."""
        self.refresh_bindings()
        self._show_position()
        if entry := self.table.chosen:
            parts = (
                words.players(entry),
                words.event(entry),
                words.details(entry),
                words.aids(entry),
            )
            self._details.text = " · ".join(filter(None, parts))
        elif self.table.ids:
            self._details.text = ""
        elif self._has_games:
            self._details.text = _("No game has those words. Esc shows them all again.")
        else:
            self._details.text = _("No games yet. Play one, or paste one here.")

    def on_game_table_opened(self) -> None:
        """Continue the chosen game if it is unfinished, and otherwise open it for analysis."""
        (self.action_continue if self.check_action("continue", ()) else self.action_analyse)()

    def on_game_table_heading_clicked(self, event: GameTable.HeadingClicked) -> None:
        self._sort_by(event.column)

    @work(exclusive=True, group="typing")
    async def on_input_changed(self) -> None:
        """Apply the filter at a pause in the typing, so that no key waits for a query."""
        await asyncio.sleep(_PAUSE_IN_TYPING)
        if self._filter.value != self._filtered_by:
            await self._list_games(from_top=True)

    def on_input_submitted(self) -> None:
        """Move from the filter to the table, and hide the filter if it is empty."""
        self.workers.cancel_group(self, "typing")
        if self._filter.value != self._filtered_by:
            self._arrange(from_top=True)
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
        """Write the selected games as one SGF collection, or else the chosen one in any format."""
        ids = self._picked

        def write(path: str, force: bool) -> list[GomokuError]:
            library = self.services.storage.open_library(_LOCK_SECONDS)
            with closing(library), saving(path, force) as file:
                file.writelines(listing.sgf_of(library, ids))
            return []

        if self.table.selected:
            question = _("Name a file for the selected games. End it in .sgf")
            save_as(self, question, "games.sgf", [".sgf"], write)
        else:
            self._with_record(lambda entry, record, slot: export(self, record))

    def action_select(self) -> None:
        """Select the chosen game or unselect it, and go to the next."""
        if entry := self.table.chosen:
            self.table.selected ^= {entry.id}
            self.table.index += 1
            self._show_heading()

    def action_select_all(self) -> None:
        table = self.table
        table.selected = frozenset(table.ids if len(table.selected) < len(table.ids) else ())
        self._show_heading()

    def action_add_to_book(self) -> None:
        from gomoku_app.ui.book_files import add_games

        add_games(self, partial(listing.records_of, ids=self._picked))

    @work(group=HOLDS_INPUT)
    async def action_correct(self) -> None:
        if entry := self.table.chosen:
            with self.reporting():
                facts = await self.services.storage.ask(partial(facts_to_correct, entry=entry))
                ask_correction(self, entry, facts, partial(self._correct, entry))

    def action_filter(self) -> None:
        self.add_class("-filtering")
        self._filter.focus()
        self._prepare_filter()

    def action_sort(self) -> None:
        columns, sorted_by = self.table.columns, self.table.order and self.table.order[0]
        items = [Item(name, _(words.COLUMNS[name].heading)) for name in columns]
        index = columns.index(sorted_by) if sorted_by in columns else 0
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
        """Delete the selected games, or else the chosen one, after a question."""
        if entry := self.table.chosen:
            question = _("Delete {players} for good?").format(players=words.players(entry))
            if count := len(self.table.selected):
                question = ngettext(
                    "Delete the {count} selected game for good?",
                    "Delete the {count} selected games for good?",
                    count,
                ).format(count=count)
            dialog = ConfirmScreen(question, _("Delete"), _("Keep"))
            self.confirm(dialog, partial(self._delete, self._picked))

    def action_back(self) -> None:
        """Clear the selection, or else the filter, or else leave the screen."""
        if self.table.selected:
            self.table.selected = frozenset()
            self._show_heading()
        elif self.has_class("-filtering"):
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

    @property
    def _picked(self) -> list[int]:
        """The ids of the selected games in the list's order, or else that of the chosen one."""
        table = self.table
        selected = [game for game in table.ids if game in table.selected]
        return selected or list(table.ids[table.index : table.index + 1])

    def _load(self) -> None:
        """List the games again, since the library may have changed."""
        self._game_filter = None
        self._arrange(indexes=True)

    def _filter_for(self, library: Library) -> GameFilter:
        self._game_filter = game_filter = self._game_filter or GameFilter(library)
        return game_filter

    @work
    async def _prepare_filter(self) -> None:
        """Read the texts that a filter is matched against, while its first word is typed."""
        with self.reporting():
            await self.services.storage.ask(lambda library: self._filter_for(library).texts)

    @work(group=HOLDS_INPUT)
    async def _arrange(self, from_top: bool = False, indexes: bool = False) -> None:
        """List the games before the next key is taken. Then, if it `indexes`, index new games."""
        if await self._list_games(from_top) and indexes:
            self._indexer.update()

    async def _list_games(self, from_top: bool) -> bool:
        """List the games that fit the filter, in the table's order. Return whether that worked."""
        wanted = text, order = self._filter.value, self.table.order
        terms, descending = (words.COLUMNS[order[0]].order, order[1]) if order else ((), False)

        def pick(library: Library) -> tuple[list[int], bool, bool]:
            ids = listing.ids_of(
                library, self._filter_for(library).condition(text), terms, descending
            )
            return ids, bool(ids or library.entries(1)), listing.has_events(library)

        with self.reporting():
            ids, self._has_games, self.table.has_events = await self.services.storage.ask(pick)
            if wanted == (self._filter.value, self.table.order):
                await self.table.show(ids, from_top)
                self._filtered_by = text
            self._show_heading()
            return True
        self._show_heading()
        return False

    async def _read_entries(self, ids: Sequence[int]) -> dict[int, Entry]:
        with self.reporting():
            return await self.services.storage.ask(partial(listing.entries_of, ids=ids))
        return {}

    def _show_heading(self) -> None:
        count, selected = words.game_count(len(self.table.ids)), len(self.table.selected)
        chosen = _("{count} selected").format(count=selected) if selected else ""
        self._heading.text = titled(_("Library"), count, chosen, self._indexing)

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
    async def _delete(self, ids: Sequence[int]) -> None:
        """Delete games from the library, and load the list again."""
        with self.reporting():
            for game_id in await self.services.storage.ask(partial(listing.delete_games, ids=ids)):
                self.go(routes.GameDeleted(game_id))
        self._load()

    @work(group=HOLDS_INPUT)
    async def _correct(self, entry: Entry, fact: Fact, text: str) -> None:
        with self.reporting():
            await self.services.storage.ask(lambda library: correct(library, entry.id, fact, text))
        self._load()
