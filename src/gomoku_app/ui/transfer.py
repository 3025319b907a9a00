"""Games on their way between the app and files."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from gomoku_app.game import GomokuError, Record
from gomoku_app.records import Reading, read_file, write_file
from gomoku_app.text import _, plain
from gomoku_app.text.library import summary
from gomoku_app.ui.screens.picker import PickerScreen
from gomoku_app.ui.screens.prompt import PromptScreen
from gomoku_app.ui.widgets.chooser import Option

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp
    from gomoku_app.ui.screens.base import BaseScreen

_MOST_WARNINGS = 3
_MOST_LISTED = 500


def export(screen: "BaseScreen[None]", record: Record) -> None:
    app = screen.gomoku

    def write(path: Path, force: bool) -> None:
        with app.reporting():
            report(app, write_file([record], path, force=force))
            app.notify(_("Saved as {path}").format(path=plain(str(path))), markup=False)

    def named(name: str) -> None:
        if _exists(path := _path(name)):
            question = _("{path} exists. Replace it?").format(path=plain(str(path)))
            screen.confirm(question, _("Replace"), _("Cancel"), lambda: write(path, force=True))
        else:
            write(path, force=False)

    question = _("File to write. Its ending picks the format: .sgf, .psq or .txt")
    app.ask(PromptScreen(question, "game.sgf"), named)


def ask_for_file(screen: "BaseScreen[None]", take: Callable[[Callable[[], Reading]], None]) -> None:
    """`take` is handed the reading to do, since a large file belongs in a worker."""
    question = _("File to import: SGF, Piskvork, RenLib, PlayOK or a move list")
    screen.gomoku.ask(PromptScreen(question), lambda name: take(lambda: read_file(_path(name))))


def open_reading(app: "GomokuApp", reading: Reading) -> None:
    def open_one(record: Record) -> None:
        app.open_record(record)
        report(app, reading.warnings)

    if len(reading.records) == 1:
        open_one(reading.records[0])
        return
    app.show_menu()
    options = [
        Option(record, str(number), summary(record))
        for number, record in enumerate(reading.records[:_MOST_LISTED], 1)
    ]
    title = _("Which game?")
    if len(reading.records) > _MOST_LISTED:
        title = _("The first {count}. Import them in the library to see all.").format(
            count=_MOST_LISTED
        )
    app.ask(PickerScreen(title, options), lambda option: open_one(cast(Record, option.value)))


def report(app: "GomokuApp", warnings: Sequence[GomokuError]) -> None:
    for warning in warnings[:_MOST_WARNINGS]:
        app.tell(warning)
    if len(warnings) > _MOST_WARNINGS:
        more = _("More warnings: {count}. gomoku show lists them.")
        app.notify(more.format(count=len(warnings) - _MOST_WARNINGS), severity="warning")


def _path(name: str) -> Path:
    # A file dragged onto a terminal arrives in quotes.
    path = Path(name.strip("'\""))
    try:
        return path.expanduser().absolute()
    except RuntimeError:  # ~name, of no such user.
        return path.absolute()


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # Writing will fail too, and say why.
        return False
