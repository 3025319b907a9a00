"""The list of books, from which each is opened, drilled, imported into or exported."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from gomoku_app.books import built_in
from gomoku_app.books.importing import MergeReport, import_into
from gomoku_app.books.repertoire import card_keys
from gomoku_app.books.shelf import Shelf
from gomoku_app.game import Rule, Rules
from gomoku_app.learning.drill import due_dates
from gomoku_app.learning.tries import Try, tries_in
from gomoku_app.text import N_, _, plain
from gomoku_app.text import books as words
from gomoku_app.text.game import rule_name
from gomoku_app.ui import book_files, routes
from gomoku_app.ui.book_files import ask_name, with_shelf
from gomoku_app.ui.dialogs.confirm import ConfirmScreen
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading, titled
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList, in_columns

_WIDEST_NAME = 26


class _Row(NamedTuple):
    name: str
    note: str
    cards: int = 0  # This counts the positions of its repertoire.
    built_in: Rules | None = None  # It is a built-in book, which the player has not copied yet.


class BooksScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    BINDINGS = [
        Binding(
            "ctrl+r",
            "drill",
            N_("Drill"),
            tooltip=N_("Practise the moves that you marked as yours"),
        ),
        Binding("i", "import", N_("Import"), tooltip=N_("Merge a file or a folder into a book")),
        Binding("ctrl+n", "new", N_("New book"), tooltip=N_("Begin an empty book")),
        Binding("e", "export", N_("Export"), tooltip=N_("Write the book as .lib or .sgf")),
        Binding("f2", "rename", N_("Rename"), False, tooltip=N_("Give the book another name")),
        Binding("d,delete", "delete", N_("Delete"), False, tooltip=N_("Delete this book")),
    ]
    DEFAULT_CSS = """
    BooksScreen {
        ChoiceList { height: 1fr; margin: 1 1 0 1; }
        #about { height: auto; padding: 1 2; color: $quiet; }
    }
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._heading, self._list, self._about = Heading(), ChoiceList(), Caption(id="about")
        self._rows: list[_Row] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._list, self._about, KeyBar())

    def resume(self) -> None:
        self._heading.text = titled(_("Books"))
        self._load()

    def about(self) -> list[str]:
        return [
            _(
                "A book holds opening positions, and finds each in any order of moves and any"
                " orientation. Open one and press Ctrl+Y after a move to make it yours. The drill"
                " then asks for your moves, and so does Today."
            )
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        row = self._chosen
        if action == "drill":
            return bool(row and row.cards)
        return action not in ("export", "rename", "delete") or bool(row and not row.built_in)

    def on_option_list_option_highlighted(self) -> None:
        """Say what can be done with the highlighted book."""
        if not (row := self._chosen):
            return
        if row.built_in:
            self._about.text = _(
                "Made by our engine with short searches. Enter opens your own copy."
            )
        elif row.cards:
            self._about.text = _("Enter opens it, and Ctrl+R drills your repertoire.")
        else:
            self._about.text = _(
                "Enter opens it. There, Ctrl+Y marks a move as yours, for the drill."
            )
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if (row := self._chosen) and (rules := row.built_in):
            self._make(row.name, rules, copies=True)
        elif row:
            self.go(routes.OpenBook(row.name))

    def on_paste(self, event: events.Paste) -> None:
        """Import the files that were dragged in."""
        if self.services.files and (paths := self.services.files.dropped_paths(event.text)):
            event.stop()
            self._import(paths)

    def action_drill(self) -> None:
        assert self._chosen
        self.go(routes.Drill(self._chosen.name))

    def action_import(self) -> None:
        files = self.services.files
        assert files
        question = _("Name a file, a folder or a zip archive, or drag it here.")
        self.ask(
            PromptScreen(_("Import"), question),
            lambda name: self._import(files.dropped_paths(name) or [files.typed_path(name)]),
        )

    def action_new(self) -> None:
        """Ask for a name and a rule, and open the new book."""
        own = self.services.settings.rules
        choices = dict.fromkeys([own, *(Rules(rule=rule) for rule in Rule)])
        items = [Item(rules, words.board_name(rules)) for rules in choices]

        def named(name: str) -> None:
            self.ask(PickerScreen(plain(name), items), lambda item: self._make(name, item.value))

        ask_name(self, _("New book"), "", named)

    def action_export(self) -> None:
        assert self._chosen
        book_files.export(self, self._chosen.name)

    def action_rename(self) -> None:
        assert self._chosen
        old = self._chosen.name
        ask_name(self, _("Rename"), old, lambda new: self._change(lambda s: s.rename(old, new)))

    def action_delete(self) -> None:
        assert self._chosen
        name = self._chosen.name
        question = _('Delete the book "{name}" for good?').format(name=plain(name))
        dialog = ConfirmScreen(question, _("Delete"), _("Keep"))
        self.confirm(dialog, lambda: self._change(lambda shelf: shelf.delete(name)))

    @property
    def _chosen(self) -> _Row | None:
        return next(iter(self._rows[self._list.highlighted or 0 :]), None)

    def _import(self, paths: Sequence[Path]) -> None:
        def add(shelf: Shelf, name: str, job: Job) -> MergeReport:
            return import_into(shelf, name, paths, None, job.stop, book_files.reporter(job))

        book_files.merge_into_a_book(self, add, paths[0].stem, self._load)

    @work(group=HOLDS_INPUT)
    async def _make(self, name: str, rules: Rules, copies: bool = False) -> None:
        """Make a book and open it. It is empty, unless it `copies` the built-in one."""

        def make(shelf: Shelf) -> None:
            book = shelf.create(name, rules)
            if copies:
                built_in.copy_into(book, rules)

        with self.reporting():
            await with_shelf(self.services, make, writes=True)
            self.go(routes.OpenBook(name))

    @work(group=HOLDS_INPUT)
    async def _change(self, change: Callable[[Shelf], None]) -> None:
        with self.reporting():
            await with_shelf(self.services, change, writes=True)
        self._load()

    @work(group=HOLDS_INPUT)
    async def _load(self, name: str = "") -> None:
        """List the books, and highlight the one with this name, or else the one that was."""
        name = name or (self._chosen.name if self._chosen else "")
        today = date.fromisoformat(self.services.today())
        with self.reporting():
            tries = await self.services.storage.ask(tries_in)
            self._rows = await with_shelf(self.services, partial(_rows, tries, today))
        names = [plain(row.name) for row in self._rows]
        width = min(_WIDEST_NAME, max(map(cell_len, names), default=0)) + 2
        self._list.set_options(in_columns(plain(row.name), width, row.note) for row in self._rows)
        same = (i for i, row in enumerate(self._rows) if row.name.lower() == name.lower())
        self._list.highlighted = next(same, 0)
        self.on_option_list_option_highlighted()


def _rows(tries: Sequence[Try], today: date, shelf: Shelf) -> list[_Row]:
    """Return a row for each book, and then one for each built-in book that has not been copied."""
    rows = []
    for book in shelf.books():
        days = due_dates(card_keys([book]), tries, today).values()
        due = words.due(sum(day <= today for day in days), len(days))
        note = " · ".join(filter(None, [words.about_book(book.rules, book.size()), due]))
        rows.append(_Row(book.name, note, len(days)))
    for rules in built_in.RULES:
        name = _("{rule} openings").format(rule=rule_name(rules.rule))
        if not shelf.find(name):
            rows.append(_Row(name, _("Built in: the 26 openings, to the fifth move"), 0, rules))
    return rows
