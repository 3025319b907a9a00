"""A list of things to solve, each with how much of it is done, beside a preview."""

from collections.abc import Callable
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import OptionList

from gomoku_app.coach.practice import Practice
from gomoku_app.game import Position
from gomoku_app.library.library import Library
from gomoku_app.ui.board.diagram import Diagram
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.puzzle import PuzzleScreen
from gomoku_app.ui.learn.sets import PuzzleSet
from gomoku_app.ui.routes import Open
from gomoku_app.ui.screen import FullScreen
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, Heading
from gomoku_app.ui.widgets.key_bar import KeyBar
from gomoku_app.ui.widgets.lists import ChoiceList

_NAME_WIDTH, _BAR_WIDTH = 21, 8


class Line(NamedTuple):
    name: str
    about: str
    preview: Position | None
    screen: Callable[[], Screen[None]]
    done: int = 0
    total: int = 0
    note: str = ""  # In place of the bar.


class Listing(NamedTuple):
    heading: Content = Content()
    lines: tuple[Line, ...] = ()
    first: int = 0  # The line to begin on.


class SetListScreen(FullScreen):
    AUTO_FOCUS = "ChoiceList"
    DEFAULT_CSS = """
    SetListScreen {
        #body { height: 1fr; align-horizontal: center; }
        ChoiceList { width: 41; height: 1fr; margin: 1 0 0 1; }
        Diagram { width: 1fr; max-width: 96; margin: 1 1 0 1; }
        #about { height: 3; padding: 0 2; color: $quiet; content-align-vertical: middle; }
        &.-narrow Diagram { display: none; }
        &.-narrow ChoiceList { width: 1fr; }
    }
    """

    listing = var(Listing(), init=False, always_update=True)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._heading, self._about = Heading(), Caption(id="about")
        self._list, self._preview = ChoiceList(), Diagram()

    def read(self, library: Library | None) -> Listing:
        """In the storage thread, or without a library if that cannot be read."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._list, self._preview, id="body")
        yield from (self._about, KeyBar())

    def resume(self) -> None:
        self._load()

    def practice_in(self, library: Library | None) -> Practice:
        return Practice.read(library, self.services.today()) if library else Practice()

    def line_of(self, puzzles: PuzzleSet, practice: Practice) -> Line:
        first = puzzles.next(practice)
        return Line(
            puzzles.name,
            puzzles.about,
            first.position if first else None,
            lambda: PuzzleScreen(self.services, puzzles, practice),
            sum(map(practice.is_solved, puzzles.puzzles)),
            len(puzzles.puzzles),
        )

    def watch_listing(self, before: Listing, listing: Listing) -> None:
        self._heading.text = listing.heading
        self._list.show(map(_shown, listing.lines))
        if self._list.highlighted is None or listing.first != before.first:
            self._list.highlighted = listing.first

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        line = self.listing.lines[event.option_index]
        self._preview.show(line.preview)
        self._about.text = line.about

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.go(Open(self.listing.lines[event.option_index].screen()))

    @work(group=HOLDS_INPUT)
    async def _load(self) -> None:
        listing = None
        with self.reporting():
            listing = await self.services.storage.ask(self.read)
        self.listing = listing or self.read(None)


def _shown(line: Line) -> Content:
    name = Content.styled(line.name, "bold").truncate(_NAME_WIDTH, ellipsis=True, pad=True)
    if line.note or not line.total:
        return name + " " + line.note
    filled = -(-_BAR_WIDTH * line.done // line.total)
    count = "✓" if line.done == line.total else f"{line.done}/{line.total}"
    return name + f" {'━' * filled}{'─' * (_BAR_WIDTH - filled)} {count}"
