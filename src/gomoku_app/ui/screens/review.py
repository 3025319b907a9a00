"""A game's review. It fills in as the search goes, and can be read meanwhile."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size
from textual.widget import Widget

from gomoku_app.coach.progress import keep_own, was_played_here
from gomoku_app.coach.review import SECONDS_A_MOVE, Review
from gomoku_app.game import Colour, Move, Point, Record
from gomoku_app.text import _
from gomoku_app.text import review as words
from gomoku_app.text.game import rule_name
from gomoku_app.text.library import named_players
from gomoku_app.text.prose import joined
from gomoku_app.ui import transfer
from gomoku_app.ui.advice import Advice
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.tour import Aside, Tour
from gomoku_app.ui.widgets.graph import Graph
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import heading
from gomoku_app.ui.widgets.review_panel import ReviewPanel, progress_bar

_GRAPH_HEIGHT = 4
_ALL_THE_WAY = 1000


class ReviewScreen(BoardScreen):
    def __init__(
        self,
        record: Record,
        palette: Palette,
        back: Callable[[], None],
        yours: Colour | None = None,
        tour: Tour | None = None,
    ) -> None:
        """With a `tour`, it goes on from there."""
        self.tour = tour or Tour(record)
        go_to = partial(self._do, self.tour.go_to)
        self._panel, self.graph = ReviewPanel(go_to), Graph(palette, go_to)
        super().__init__(self.tour.sight().picture, palette, self._panel)
        self._back, self._yours = back, yours
        self._advice = Advice(self)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.graph

    def on_mount(self) -> None:
        if self in self.app.screen_stack:  # Or it was left while it opened.
            self._fill_in(self.tour.review)

    def put_away(self) -> None:
        self._advice.drop()

    def about(self) -> list[str]:
        return [
            _(
                "The graph shows who stood better: Black above the middle, White below. ?? marks a"
                " move that missed or allowed a forced win, and ? an inaccuracy. Click the graph or"
                " a stone to go to that move."
            ),
            _("On the board, * marks the better move. Wins that you missed become puzzles."),
        ]

    def place(self, move: Move) -> None:
        self._do(self.tour.point_at, move)

    def step(self, by: int) -> None:
        self._do(self.tour.step, by)

    def redraw(self) -> None:
        tour, review, panel = self.tour, self.tour.review, self._panel
        picture, title, note = tour.sight()
        self.show(picture)
        if isinstance(picture.last, Point):
            self.board.cursor = picture.last
        about = [rule_name(picture.position.rules.rule), named_players(tour.record)]
        self.heading.show(heading(_("Review"), *(about if self.panel_region else [title])))
        chances = list(map(review.blacks_chance, range(len(review.positions))))
        marks = {mistake.number: words.mark(mistake.kind) for mistake in review.mistakes}
        self.graph.show(chances, marks, tour.number)
        panel.title.show(Content.styled(title, "bold"))
        panel.prose.show(note)
        panel.mistakes.show(review.mistakes, tour.number)
        panel.steps.show(self._step_commands())
        self.status.show(self._status(note))
        self.offer_commands(self._review_commands())

    def _do(self, action: Callable[..., None], *arguments: Any) -> None:
        action(*arguments)
        self.redraw()

    def _status(self, note: str) -> Content:
        review = self.tour.review
        if self._advice.busy:
            return Content.assemble(_("Reviewing"), " ", progress_bar(review.done))
        if not self.panel_region:
            return Content(note)
        if not review.is_complete:
            return Content(_("The review was stopped. s goes on with it."))
        return Content(words.summary(review))

    def _review_commands(self) -> list[Command]:
        def jump(way: int) -> Callable[[], None]:
            return partial(self._do, self.tour.to_mistake, way)

        start, end = (partial(self.step, by * _ALL_THE_WAY) for by in (-1, 1))
        export = Command(
            "w", self._export, "w", help=_("Write the game with these notes to a file")
        )
        play_on = _("Play on from here, or retry the mistake")
        return [
            *self._search_commands(),
            *self._line_commands(),
            *(replace(command, name="") for command in self._step_commands()),
            Command("n down j", jump(1), "n", _("Next mistake"), _("The next mistake")),
            Command("p up k", jump(-1), "p", help=_("The mistake before")),
            Command("home", start, "Home", help=_("To the start")),
            Command("end", end, "End", help=_("To the end")),
            Command("g", self._play_on, "g", _("Play on"), play_on),
            Command("o", self._analyse, "o", _("Open"), _("Open it on the analysis board")),
            *([export] if self.gomoku.owns_machine else []),
            self.help_command(),
            Command("q escape", self._back, "q", _("Leave"), _("Leave the review")),
        ]

    def _step_commands(self) -> list[Command]:
        back, forward = (partial(self.step, by) for by in (-1, 1))
        return [
            Command("left h comma", back, "←", _("Back"), _("A move back")),
            Command("right l full_stop", forward, "→", _("Forward"), _("A move forward")),
        ]

    def _search_commands(self) -> list[Command]:
        if self._advice.busy:
            keys, stop = (
                "s" if self.tour.aside else "s escape",
                partial(self._do, self._advice.drop),
            )
            return [Command(keys, stop, "s", _("Stop"), _("Stop reviewing"))]
        go_on = Command("s", self._search, "s", _("Go on"), _("Go on reviewing"))
        return [] if self.tour.review.is_complete else [go_on]

    def _line_commands(self) -> list[Command]:
        def opening(aside: Aside | None) -> Callable[[], None]:
            return partial(self._do, tour.open, aside)

        tour, commands = self.tour, []
        if tour.aside:
            step = partial(self._do, tour.step_or_close)
            return [
                Command("enter space", step, "Enter", _("Step"), _("A move forward")),
                Command("escape b", opening(None), "Esc", _("Game"), _("Back to the game")),
            ]
        if line := tour.telling_line:
            name = _("Show win") if line.evaluation.win_in else _("Best play")
            meaning = _("Step through the line as numbered stones")
            commands.append(Command("enter space", opening(line), "Enter", name, meaning))
        if better := tour.better_line:
            name = "" if better == line else _("Better")
            commands.append(Command("b", opening(better), "b", name, _("Show the better move")))
        return commands

    def _search(self) -> None:
        """A job for each move, so that a host can let other players' searches in between."""
        self._advice.ask(SECONDS_A_MOVE, self.tour.review.further, self._fill_in)
        self.redraw()

    def _fill_in(self, review: Review) -> None:
        self.tour.learn(review)
        if review.is_complete:
            self.redraw()
            with self.gomoku.reporting():
                self._keep_puzzles(review)
        else:
            self._search()

    def _keep_puzzles(self, review: Review) -> None:
        if not (puzzles := review.missed_wins(self._yours)):
            return
        library = self.gomoku.library
        is_own = self._yours or was_played_here(library, self.tour.record)
        if is_own and (count := keep_own(library, puzzles)):
            self.status.show(joined(words.summary(review), words.new_puzzles(count)))

    def _play_on(self) -> None:
        if game := self.tour.to_play_on():
            with self.gomoku.reporting():
                self.gomoku.games.play_from(*game)
        else:
            self.warn(_("The game is over here. Go back a move to play on."))

    def _analyse(self) -> None:
        app, tour = self.gomoku, self.tour
        again = partial(ReviewScreen, tour.record, app.palette, self._back, self._yours, tour)
        notes = words.annotated(tour.record, tour.review)
        app.open_record(notes, lambda: app.go_to(again()), ply=tour.depth(tour.number))

    def _export(self) -> None:
        transfer.export(self, words.annotated(self.tour.record, self.tour.review))

    def _places(self, window: Size) -> dict[Widget, Region]:
        """The graph goes under the board if that costs the board nothing, or else in the panel."""
        whole = super()._places(window)
        spare = whole[self.status].y - 1 - whole[self.board].height
        height = _GRAPH_HEIGHT if spare >= _GRAPH_HEIGHT else _GRAPH_HEIGHT // 2
        if spare < _GRAPH_HEIGHT and (panel := whole.get(self.panel)):
            rest, graph = panel.split_horizontal(-_GRAPH_HEIGHT)
            return whole | {self.panel: rest, self.graph: graph.shrink((0, 1, 0, 2))}
        places = super()._places(Size(window.width, window.height - height))
        top = places[self.status].y
        places = {w: whole[w] if region.y >= top else region for w, region in places.items()}
        return places | {self.graph: Region(1, top, window.width - 2, height)}
