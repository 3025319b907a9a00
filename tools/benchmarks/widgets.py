"""Our key bar and table beside Textual's own: `python -m tools.benchmarks.widgets`."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import DataTable, Footer

from gomoku_app.library.entries import Entry
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import row_of
from gomoku_app.text.library import COLUMNS
from gomoku_app.ui.library.table import GameTable
from gomoku_app.ui.widgets.key_bar import KeyBar
from tests.support.driving import state_of

GAMES = 10_000


class Bare(App[None]):
    BINDINGS = tuple(Binding(key, f"do('{key}')", key * 5) for key in "abcdefgh")
    has_all_keys = True

    def __init__(self, widget: Widget) -> None:
        super().__init__()
        self.widget = widget

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"quiet": "grey"}

    def compose(self) -> ComposeResult:
        yield self.widget

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.has_all_keys or parameters != ("a",)


async def cost(widget: Widget, change: Callable[[Bare], object], times: int) -> float:
    """Return the processor's milliseconds for drawing a change, less those of a pause alone."""

    async def timed(work: Callable[[Bare], object]) -> float:
        began = time.process_time()
        work(app)
        await pilot.pause(0.05)
        await pilot.pause()
        return 1000 * (time.process_time() - began)

    async with (app := Bare(widget)).run_test() as pilot:
        idle = median([await timed(lambda _: None) for _ in range(5)])
        return median([await timed(change) for _ in range(times)]) - idle


def switch_a_key(app: Bare) -> None:
    app.has_all_keys = not app.has_all_keys
    app.refresh_bindings()


def entries() -> list[Entry]:
    with TemporaryDirectory() as folder:
        library = Library(Path(folder, "games.db"))
        library.add([row_of(state_of("e5 e6"), "2026-12-26", 0)])
        [entry] = library.entries()
        library.close()
    return [entry._replace(id=number) for number in range(GAMES)]


async def main() -> None:
    games = entries()

    async def read(ids: Sequence[int]) -> dict[int, Entry]:
        return {number: games[number] for number in ids}

    def fill_ours(app: Bare) -> None:
        app.call_next(app.query_one(GameTable).show, range(GAMES), True)

    def fill_textuals(app: Bare) -> None:
        table = app.query_one(DataTable)
        table.clear(columns=True).add_columns(*COLUMNS)
        table.add_rows([column.text(game) for column in COLUMNS.values()] for game in games)

    for widget in (KeyBar(), Footer()):
        spent = await cost(widget, switch_a_key, 20)
        print(f"A key comes or goes, {type(widget).__name__}: {spent:.1f} ms")
    for table, fill in ((GameTable(read), fill_ours), (DataTable[str](), fill_textuals)):
        print(f"List {GAMES:,} games, {type(table).__name__}: {await cost(table, fill, 3):.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
