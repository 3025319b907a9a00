"""The explorer's pane: what was played in this position, in the library's games."""

from dataclasses import dataclass

from textual import work
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.game import GomokuError, Move, Point, Position, Rule
from gomoku_app.library.entries import Entry
from gomoku_app.library.explorer import Played, games_at, moves_played, selection
from gomoku_app.library.library import Library
from gomoku_app.library.listing import Condition, ids_of
from gomoku_app.text import _, explain, plain
from gomoku_app.text.filter import GameFilter
from gomoku_app.text.game import move_name, rule_name
from gomoku_app.text.library import game_count
from gomoku_app.text.prose import joined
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
    """Lists the moves that the library's games have in `position`, with their results."""

    DEFAULT_CSS = "ExplorerPane .rows { height: 1fr; min-height: 3; }"

    position: var[Position | None] = var(None, init=False)  # None stops the explorer.
    filter = var("", init=False)
    counts_all_rules = var(False, init=False)
    played: var[list[Played]] = var(list, init=False, always_update=True)

    @dataclass
    class Chosen(Message):
        move: Move

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._storage, self._indexer = services.storage, Indexer(self, services)
        self._among: bytes | None = None
        self._chosen_by: tuple[str, Rule | None] | None = None  # This filter and rule gave those.
        self._notice = ""  # This says why the answer may be incomplete.
        self._is_indexed = False
        self._is_answered = False  # The list is for this position, and counts every game.
        self._sentence, self._list = Caption(classes="sentence"), ChoiceList(classes="rows")
        self._columns = Caption(
            _row(_("Played"), _("Games"), _("Won"), _("Lost")), classes="columns"
        )
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        yield from (self._sentence, self._columns, self._list)
        yield ActionList("games", "filter", "all_rules", can_focus=False)

    @property
    def summary(self) -> str:
        rule = rule_name(self._rule) if self._rule else _("any rule")
        if not self.played and not self._notice:
            if not self._is_answered:
                return ""
            none = _("No game with {words} has this position.")
            none = none if self.filter else _("No game in your library has this position.")
            only = _("Only {rule} games are counted.").format(rule=rule) if self._rule else ""
            return joined(none.format(words=plain(self.filter)), only)
        count = game_count(sum(each.games for each in self.played))
        return " · ".join(filter(None, [count, plain(self.filter), rule, self._notice]))

    def marked(self, picture: Picture) -> Picture:
        """Return the board's picture with each played move's number of games on it."""
        counts = {each.move: each.games for each in self.played if isinstance(each.move, Point)}
        labels = {point: words.in_brief(min(count, 99_000)) for point, count in counts.items()}
        return picture.rated(labels)

    async def games(self) -> list[Entry]:
        """Return the library's games that reach this position and fit the filter."""
        position, among = self.position, await self._games_that_count()
        assert position
        return await self._storage.ask(lambda games: games_at(games, position, among, MOST_GAMES))

    def watch_position(self, before: Position | None, position: Position | None) -> None:
        """Look up the new position. When the pane comes into view, update the index too."""
        if not position:
            self._indexer.drop()
            return
        if not before:
            self._is_indexed, self._chosen_by = False, None
            self._indexer.update()
        self._is_answered, self.played = False, []
        self._look_up()

    def watch_filter(self) -> None:
        self._look_up()

    watch_counts_all_rules = watch_filter

    def watch_played(self) -> None:
        """Show the summary and a row for each move."""
        self._sentence.text, self._columns.display = self.summary, bool(self._moves)
        self._list.set_options(map(_played_row, self._moves))
        self.post_message(self.Changed())

    def on_indexer_progressed(self, event: Indexer.Progressed) -> None:
        self._notice = event.words
        self._look_up()

    def on_indexer_finished(self) -> None:
        self._notice, self._is_indexed = "", True
        self._chosen_by = None  # Older games may only now have their openings.
        self._look_up()

    def on_job_failed(self, event: Job.Failed) -> None:
        event.stop()
        self._notice = explain(event.error)
        self._look_up()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        """Ask the screen to play the clicked move."""
        for played in self._moves[event.option_index :][:1]:
            assert played.move
            self.post_message(self.Chosen(played.move))

    @property
    def _rule(self) -> Rule | None:
        """The rule of the games that count, or None for any."""
        return self.position.rules.rule if self.position and not self.counts_all_rules else None

    async def _games_that_count(self) -> bytes | None:
        """Return the games of the rule that fit the filter, as a `selection`, or None for all."""
        wanted = text, rule = self.filter, self._rule

        def pick(library: Library) -> bytes:
            conditions = [GameFilter(library).condition(text)]
            conditions += [Condition("rule = ?", (rule,))] if rule else []
            return selection(ids_of(library, Condition.joined("AND", conditions)))

        if wanted != self._chosen_by:
            among = await self._storage.ask(pick) if text or rule else None
            self._among, self._chosen_by = among, wanted
        return self._among

    @property
    def _moves(self) -> list[Played]:
        """The moves that were played here, without the entry for the games that end here."""
        return [played for played in self.played if played.move]

    @work(group=HOLDS_INPUT)
    async def _look_up(self) -> None:
        """Read the position's moves from the library, and show them if it is still the position."""
        if not (position := self.position):
            return
        wanted, is_indexed = (position, self.filter, self._rule), self._is_indexed
        try:
            among = await self._games_that_count()
            played = await self._storage.ask(lambda games: moves_played(games, position, among))
        except GomokuError as error:
            self._notice, played = explain(error), []
        if wanted == (self.position, self.filter, self._rule):
            self._is_answered, self.played = is_indexed, played


def _played_row(played: Played) -> Content:
    """Return a move's row: its games, and the shares won and lost of those that have a result."""
    assert played.move
    ended = played.won + played.drawn + played.lost
    shares = (f"{count / ended:.0%}" if ended else "-" for count in (played.won, played.lost))
    return _row(move_name(played.move), str(played.games), *shares)


def _row(first: str, *figures: str) -> Content:
    """Return a row of the list: a bold first cell, and then figures aligned to the right."""
    cells = (Content(text) for text in figures)
    padded = (
        c.pad_left(width - c.cell_length) for c, width in zip(cells, _WIDTHS[1:], strict=True)
    )
    return Content(first).truncate(_WIDTHS[0], pad=True).stylize("bold") + Content().join(padded)
