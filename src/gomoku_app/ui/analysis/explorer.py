"""The explorer's pane: what was played in this position, in the library's games."""

import asyncio
from dataclasses import dataclass, replace

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.game import GomokuError, Move, Point, Position
from gomoku_app.library.entries import Entry
from gomoku_app.library.explorer import Played, games_at, moves_played, selection
from gomoku_app.text import _, explain, plain
from gomoku_app.text.filter import matching
from gomoku_app.text.game import move_name
from gomoku_app.text.library import game_count
from gomoku_app.ui.analysis import words
from gomoku_app.ui.analysis.pane import Pane
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.indexer import Indexer
from gomoku_app.ui.jobs import HOLDS_INPUT, Job
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption
from gomoku_app.ui.widgets.lists import ActionList, ChoiceList

MOST_GAMES = 200
_WIDTHS = (6, 7, 5, 5)


class ExplorerPane(Pane):
    DEFAULT_CSS = "ExplorerPane .rows { height: 1fr; min-height: 3; }"

    position: var[Position | None] = var(None, init=False)  # None stops it.
    filter = var("", init=False)
    played: var[list[Played]] = var(list, init=False, always_update=True)

    @dataclass
    class Chosen(Message):
        move: Move

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._storage, self._indexer = services.storage, Indexer(self, services)
        self._among: bytes | None = None
        self._notice = ""  # Why the answer may be incomplete.
        self._is_indexed = False
        self._is_answered = False  # For this position, and from all the games.
        self._sentence, self._list = Caption(classes="sentence"), ChoiceList(classes="rows")
        self._columns = Caption(
            _row(_("Played"), _("Games"), _("Won"), _("Lost")), classes="columns"
        )
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._sentence, self._columns, self._list)
        yield ActionList("games", "filter", can_focus=False)

    @property
    def summary(self) -> str:
        if not self.played and not self._notice:
            if not self._is_answered:
                return ""
            none = _("No game with {words} has this position.")
            none = none if self.filter else _("No game in your library has this position.")
            return none.format(words=plain(self.filter))
        count = game_count(sum(each.games for each in self.played))
        return " · ".join(filter(None, [count, plain(self.filter) or _("any rule"), self._notice]))

    def marked(self, picture: Picture) -> Picture:
        counts = {each.move: each.games for each in self.played if isinstance(each.move, Point)}
        labels = {point: words.in_brief(min(count, 99_000)) for point, count in counts.items()}
        return replace(picture, labels={**picture.labels, **labels}, hint=next(iter(labels), None))

    async def games(self) -> list[Entry]:
        position, among = self.position, self._among
        assert position
        return await self._storage.ask(lambda games: games_at(games, position, among, MOST_GAMES))

    def watch_position(self, before: Position | None, position: Position | None) -> None:
        if not position:
            self._indexer.drop()
            return
        if not before:
            self._is_indexed = False
            self._indexer.update()
        self._is_answered, self.played = False, []
        self._look_up()

    @work(group=HOLDS_INPUT)
    async def watch_filter(self, text: str) -> None:
        try:
            entries = await self._storage.ask(lambda library: library.entries()) if text else []
        except GomokuError as error:
            self._notice, entries = explain(error), []
        ids = [entry.id for entry in await asyncio.to_thread(matching, entries, text)]
        if text == self.filter:
            self._among = selection(ids) if text else None
            self._look_up()

    def watch_played(self) -> None:
        self._sentence.text, self._columns.display = self.summary, bool(self._moves)
        self._list.set_options(map(_played_row, self._moves))
        self.post_message(self.Changed())

    def on_indexer_progressed(self, event: Indexer.Progressed) -> None:
        self._notice = event.words
        self._look_up()

    def on_indexer_finished(self) -> None:
        self._notice, self._is_indexed = "", True
        self.watch_filter(self.filter)  # Older games may only now have their openings.

    def on_job_failed(self, event: Job.Failed) -> None:
        event.stop()
        self._notice = explain(event.error)
        self._look_up()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for played in self._moves[event.option_index :][:1]:
            assert played.move
            self.post_message(self.Chosen(played.move))

    @property
    def _moves(self) -> list[Played]:
        """Without the games that end here."""
        return [played for played in self.played if played.move]

    @work(group=HOLDS_INPUT)
    async def _look_up(self) -> None:
        if not (position := self.position):
            return
        among, is_indexed = self._among, self._is_indexed
        try:
            played = await self._storage.ask(lambda games: moves_played(games, position, among))
        except GomokuError as error:
            self._notice, played = explain(error), []
        if (position, among) == (self.position, self._among):
            self._is_answered, self.played = is_indexed, played


def _played_row(played: Played) -> Content:
    """The shares are of the games that have a result."""
    assert played.move
    ended = played.won + played.drawn + played.lost
    shares = (f"{count / ended:.0%}" if ended else "-" for count in (played.won, played.lost))
    return _row(move_name(played.move), str(played.games), *shares)


def _row(first: str, *figures: str) -> Content:
    cells = (Content(text) for text in figures)
    padded = (
        c.pad_left(width - c.cell_length) for c, width in zip(cells, _WIDTHS[1:], strict=True)
    )
    return Content(first).truncate(_WIDTHS[0], pad=True).stylize("bold") + Content().join(padded)
