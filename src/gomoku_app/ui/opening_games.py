"""Turning what was pasted, dropped or named on the command line into somewhere to go."""

from textual.message import Message

from gomoku_app.records import Reading, read, read_file
from gomoku_app.text import _
from gomoku_app.text.library import summary
from gomoku_app.ui.dialogs.picker import Item, PickerScreen
from gomoku_app.ui.machine import Files
from gomoku_app.ui.routes import OpenLibrary, OpenReading

_MOST_LISTED = 500
_LARGEST_TO_OPEN = 2 << 20  # Bytes. A larger file is a collection, which the library suits better.


def route_for_paste(text: str, files: Files | None) -> Message:
    """A file that is dragged onto the terminal arrives as its path. This waits for the disk."""
    paths = files.dropped_paths(text) if files else []
    if not paths:
        return OpenReading(read(text))
    if len(paths) == 1 and paths[0].is_file() and paths[0].stat().st_size <= _LARGEST_TO_OPEN:
        return OpenReading(read_file(paths[0]))
    return OpenLibrary(paths)


def game_picker(reading: Reading) -> PickerScreen:
    """Return a dialog that lists a file's games, for the player to pick one."""
    records = enumerate(reading.records[:_MOST_LISTED], 1)
    title = _("Which game?")
    if len(reading.records) > _MOST_LISTED:
        title = _("The first {count}. Import them in the library to see all.")
    items = [Item(record, str(number), summary(record)) for number, record in records]
    return PickerScreen(title.format(count=_MOST_LISTED), items)
