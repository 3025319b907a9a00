"""What several features do with books: read them, choose one, merge into it, and export it."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TypeVar

from gomoku_app.books.exporting import export_book
from gomoku_app.books.importing import MergeReport, merge
from gomoku_app.books.shelf import Shelf, checked_name, open_shelf
from gomoku_app.config.folders import books_path
from gomoku_app.game import GomokuError, Record
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _, explain, plain
from gomoku_app.text.books import merge_summary, merged_so_far
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.dialogs.prompt import PromptScreen
from gomoku_app.ui.dialogs.save_as import save_as
from gomoku_app.ui.dialogs.waiting import News, WaitingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services

T = TypeVar("T")

_LOCK_SECONDS = 0.5  # The storage thread also saves games, so it never waits long.
_MOST_WARNINGS = 20
# RenLib shows text in the code page of the Windows that it runs on.
_CODE_PAGES = {
    None: N_("The first encoding that fits its text"),
    "gbk": N_("For Windows in simplified Chinese"),
    "big5": N_("For Windows in traditional Chinese"),
    "cp932": N_("For Windows in Japanese"),
    "cp949": N_("For Windows in Korean"),
    "cp1251": N_("For Windows in Russian"),
    "cp1252": N_("For Windows in English or a western language"),
}


async def with_shelf(services: Services, work: Callable[[Shelf], T], *, writes: bool = False) -> T:
    """Run `work` with the player's books on the storage thread, as one transaction if it writes."""
    assert services.files, "A host's visitor has no books."

    def run(_library: Library) -> T:
        with open_shelf(books_path(), create=writes, patience=_LOCK_SECONDS) as shelf:
            if not writes:
                return work(shelf)
            with shelf.writing():
                return work(shelf)

    return await services.storage.ask(run)


def ask_name(screen: FullScreen, title: str, name: str, then: Callable[[str], object]) -> None:
    """Ask for a book's name, beginning with `name`."""
    prompt = PromptScreen(title, _("The book's name:"), name, checked_name)
    screen.ask(prompt, lambda text: then(checked_name(text)))


def merge_into_a_book(
    screen: FullScreen,
    add: Callable[[Shelf, str, Job], MergeReport],
    new_name: str = "",
    then: Callable[[str], object] = lambda name: None,
) -> None:
    """Ask which book, new or old, and run `add` in a dialog and then `then`, with its name."""

    def run(name: str) -> None:
        def work(job: Job) -> str:
            with open_shelf(books_path(), create=True) as shelf:
                report = add(shelf, name, job)
            warnings = map(explain, report.warnings[:_MOST_WARNINGS])
            return "\n".join([merge_summary(report), *warnings])

        screen.ask(WaitingScreen(screen.services, plain(name), work), lambda _done: then(name))

    def chosen(name: str | None) -> None:
        if name:
            run(name)
        else:
            ask_name(screen, _("New book"), new_name, run)

    async def choose() -> None:
        with screen.reporting():
            books = await with_shelf(screen.services, Shelf.books)
            items = [Item(book.name, plain(book.name)) for book in books]
            if items:
                picker = PickerScreen(_("Into which book?"), [*items, Item(None, _("New book"))])
                screen.ask(picker, lambda item: chosen(item.value))
            else:
                chosen(None)

    screen.run_worker(choose, group=HOLDS_INPUT)  # type: ignore[arg-type]


def reporter(job: Job) -> Callable[[int], None]:
    """Return the function by which a merge shows its progress in its dialog."""
    return lambda moves: job.send(News(merged_so_far(moves)))


def add_games(screen: FullScreen, records: Callable[[Library], Iterable[Record]]) -> None:
    """Ask which book, and merge into it the games that `records` gives."""

    def add(shelf: Shelf, name: str, job: Job) -> MergeReport:
        with closing(screen.services.storage.open_library(_LOCK_SECONDS)) as library:
            return merge(shelf, name, records(library), job.stop, reporter(job))

    merge_into_a_book(screen, add)


def export(screen: FullScreen, name: str) -> None:
    """Ask for a format and a file's name, and write a book there."""

    def chosen(suffix: str, encoding: str | None) -> None:
        def write(path: str, force: bool) -> list[GomokuError]:
            with open_shelf(books_path()) as shelf:
                return export_book(shelf.book(name), path, force, encoding)

        question = _(
            "Name the file. It gets the moves and notes, but not your repertoire or the engine's"
            " values."
        )
        save_as(screen, question, name + suffix, [suffix], write)

    items = [Item((".lib", code), "RenLib", _(about)) for code, about in _CODE_PAGES.items()]
    items.append(Item((".sgf", None), "SGF", _("Any language, and any board")))
    screen.ask(PickerScreen(_("Export"), items), lambda item: chosen(*item.value))
