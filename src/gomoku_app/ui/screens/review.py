"""A game's review. It fills in as the search goes, and can be read meanwhile."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.widget import Widget

from gomoku_app.coach.adviser import Standing
from gomoku_app.coach.patterns import purpose_of
from gomoku_app.coach.progress import keep_own
from gomoku_app.coach.review import SECONDS_A_MOVE, Kind, Mistake, Review
from gomoku_app.game import Colour, Move, Point, Position, Record
from gomoku_app.play.study import playable
from gomoku_app.text import _, coach, ngettext
from gomoku_app.text import review as words
from gomoku_app.text.game import colour_name, move_name
from gomoku_app.text.library import named_players
from gomoku_app.ui import transfer
from gomoku_app.ui.advice import ADVISED, Advice
from gomoku_app.ui.drawing.look import Picture
from gomoku_app.ui.drawing.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.widgets.graph import Graph
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.review_panel import ReviewPanel, progress_bar

_GRAPH_HEIGHT = 4


class Aside(NamedTuple):
    """A line that was not played, and how much of it is on the board."""

    number: int  # Of the game's moves before it.
    standing: Standing
    shown: int = 1

    @property
    def line(self) -> words.Line:
        return words.shown_line(self.standing)


class ReviewScreen(BoardScreen):
    def __init__(
        self,
        record: Record,
        palette: Palette,
        back: Callable[[], None],
        yours: Colour | None = None,
        review: Review | None = None,
        number: int | None = None,
    ) -> None:
        """`review` is what is known already, and `number` the move to show."""
        self.review = review or Review.begin(record)
        self.number = len(self.review.moves) if number is None else number
        self._panel, self.graph = ReviewPanel(self.go_to), Graph(palette, self.go_to)
        super().__init__(Picture(self.review.positions[self.number]), palette, self._panel)
        self._record, self._back, self._yours = record, back, yours
        self._advice = Advice(self)
        self._aside: Aside | None = None
        self._is_untouched = number is None  # Then it ends on the move where the game turned.

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.graph

    def on_mount(self) -> None:
        self._fill_in(self.review)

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
        if (mistake := self._mistake) and move == mistake.better and not self._aside:
            self._open(mistake.number - 1, mistake.before)
        elif move in self.review.moves[: self.number] and not self._aside:
            self.go_to(self.review.moves.index(move) + 1)
        self.redraw()

    def go_to(self, number: int) -> None:
        self.number, self._aside = clamp(number, 0, len(self.review.moves)), None
        self._is_untouched = False
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        if self.board.view.is_whole and self.board.mouse:
            self._step(-1)

    def on_mouse_scroll_down(self) -> None:
        if self.board.view.is_whole and self.board.mouse:
            self._step(1)

    def redraw(self) -> None:
        review, panel = self.review, self._panel
        picture, title, note = self._line_view(self._aside) if self._aside else self._game_view()
        self.show(picture)
        if isinstance(picture.last, Point):
            self.board.cursor = picture.last
        players = named_players(self._record)
        self.heading.show(
            Content.assemble((_("Review"), "bold"), (f" · {players}" * bool(players), "$quiet"))
        )
        chances = list(map(review.blacks_chance, range(len(review.positions))))
        self.graph.show(
            chances, {m.number: words.mark(m.kind) for m in review.mistakes}, self.number
        )
        panel.title.show(Content.styled(title, "bold"))
        panel.prose.show(note)
        panel.mistakes.show(review.mistakes, self.number)
        panel.steps.show(self._step_commands())
        self.status.show(self._status(f"{title}. {note}"))
        self.offer_commands(self._review_commands())

    @property
    def _mistake(self) -> Mistake | None:
        return next((m for m in self.review.mistakes if m.number == self.number), None)

    def _status(self, without_panel: str) -> Content:
        if self._advice.busy:
            return Content.assemble(_("Reviewing"), " ", progress_bar(self.review.done))
        if not self.panel_region:
            return Content(without_panel)
        if not self.review.is_complete:
            return Content(_("The review was stopped. s goes on with it."))
        return Content(words.summary(self.review))

    def _game_view(self) -> tuple[Picture, str, str]:
        review, number = self.review, self.number
        position = review.positions[number]
        note = words.how_it_stands(position, review.standings[number])
        if not number:
            return Picture(position), _("Start"), note
        move = review.moves[number - 1]
        picture, title = (
            Picture(position, move),
            words.move_title(number, position.to_move.other, move),
        )
        if not (mistake := self._mistake):
            return picture, title, note
        if isinstance(better := mistake.better, Point):
            picture = replace(picture, labels={better: ADVISED}, hint=better, lit=mistake.stones)
        turned = _("The game turned here.") if mistake is review.turning_point else ""
        note = coach.joined(words.explanation(mistake), turned)
        return picture, f"{title} {words.mark(mistake.kind)}", note

    def _line_view(self, aside: Aside) -> tuple[Picture, str, str]:
        start, moves = self.review.positions[aside.number], aside.line[: aside.shown]
        before = Picture.of_line(start, moves[:-1]).position
        purpose = purpose_of(before, moves[-1])
        picture = replace(Picture.of_line(start, moves), last=moves[-1], lit=purpose.stones)
        title = (
            _("The win: {step} of {steps}")
            if aside.standing.win_in
            else _("Best play: {step} of {steps}")
        )
        lead = _("{colour} plays {move}.").format(
            colour=colour_name(before.to_move), move=move_name(moves[-1])
        )
        note = coach.joined(lead, coach.does(purpose, start.rules))
        return picture, title.format(step=aside.shown, steps=len(aside.line)), note

    def _review_commands(self) -> list[Command]:
        def key(keys: str, run: Callable[[], object], name: str, meaning: str) -> Command:
            return Command(keys, run, keys[0], name, meaning)

        export = key("w", self._export, "", _("Write the game with these notes to a file"))
        return [
            *self._search_commands(),
            *self._line_commands(),
            *(replace(step, name="") for step in self._step_commands()),
            key("n down j", partial(self._to_mistake, 1), _("Next mistake"), _("The next mistake")),
            key("p up k", partial(self._to_mistake, -1), "", _("The mistake before")),
            Command("home", partial(self._step, -1000), "Home", help=_("To the start")),
            Command("end", partial(self._step, 1000), "End", help=_("To the end")),
            key("g", self._play_on, _("Play on"), _("Play on from here, or retry the mistake")),
            key("o", self._analyse, _("Open"), _("Open it on the analysis board, with the notes")),
            *([export] if self.gomoku.may_use_files else []),
            self.help_command(),
            key("q escape", self._back, _("Leave"), _("Leave the review")),
        ]

    def _step_commands(self) -> list[Command]:
        back, forward = partial(self._step, -1), partial(self._step, 1)
        return [
            Command("left h comma", back, "←", _("Back"), _("A move back")),
            Command("right l full_stop", forward, "→", _("Forward"), _("A move forward")),
        ]

    def _search_commands(self) -> list[Command]:
        if self._advice.busy:
            keys = "s" if self._aside else "s escape"
            return [Command(keys, self._cancel, "s", _("Stop"), _("Stop reviewing"))]
        go_on = Command("s", self._search, "s", _("Go on"), _("Go on reviewing"))
        return [] if self.review.is_complete else [go_on]

    def _line_commands(self) -> list[Command]:
        if self._aside:
            game = partial(self.go_to, self.number)
            return [
                Command(
                    "enter space", self._step_or_close, "Enter", _("Step"), _("A move forward")
                ),
                Command("escape b", game, "Esc", _("Game"), _("Back to the game")),
            ]
        mistake, standing = self._mistake, self.review.standings[self.number]
        lines = []
        if mistake and mistake.kind is not Kind.ALLOWED_WIN:
            lines.append((mistake.number - 1, mistake.before))
        elif standing and standing.line:
            lines.append((self.number, standing))
        commands = [
            Command(
                "enter space",
                partial(self._open, *line),
                "Enter",
                _("Show win") if line[1].win_in else _("Best play"),
                _("Step through the line as numbered stones"),
            )
            for line in lines
        ]
        if mistake and mistake.kind is Kind.ALLOWED_WIN:
            better = partial(self._open, mistake.number - 1, mistake.before)
            commands.append(Command("b", better, "b", _("Better"), _("Show the better move")))
        return commands

    def _search(self) -> None:
        """A job for each move, so that a host can let other players' searches in between."""
        review = self.review
        self._advice.ask(SECONDS_A_MOVE, review.further, self._fill_in)
        self.redraw()

    def _cancel(self) -> None:
        self._advice.drop()
        self.redraw()

    def _fill_in(self, review: Review) -> None:
        self.review = review
        if not review.is_complete:
            self._search()
            return
        if self._is_untouched and review.turning_point:
            self.number = review.turning_point.number
        self.redraw()
        with self.gomoku.reporting():
            puzzles = review.missed_wins(self._yours)
            if puzzles and self._is_own_game() and (new := keep_own(self.gomoku.library, puzzles)):
                news = ngettext(
                    "{count} missed win is now a puzzle.",
                    "{count} missed wins are now puzzles.",
                    new,
                )
                self.status.show(coach.joined(words.summary(review), news.format(count=new)))

    def _is_own_game(self) -> bool:
        """Without a side of your own, it is if two people played it here."""
        library, stones = self.gomoku.library, self.review.positions[-1].stones
        return self._yours is not None or any(
            library.final_position(entry).stones == stones and library.match(entry.id)[0]
            for entry in library.entries()
            if entry.moves == len(self.review.moves)
        )

    def _open(self, number: int, standing: Standing) -> None:
        self._aside, self._is_untouched = Aside(number, standing), False
        self.redraw()

    def _step(self, by: int) -> None:
        if aside := self._aside:
            self._aside = aside._replace(shown=clamp(aside.shown + by, 1, len(aside.line)))
            self.redraw()
        else:
            self.go_to(self.number + by)

    def _step_or_close(self) -> None:
        if self._aside and self._aside.shown < len(self._aside.line):
            self._step(1)
        else:
            self.go_to(self.number)

    def _to_mistake(self, way: int) -> None:
        """Round and round."""
        if numbers := [mistake.number for mistake in self.review.mistakes][::way]:
            self.go_to(next((n for n in numbers if (n - self.number) * way > 0), numbers[0]))

    def _so_far(self) -> tuple[Position, list[Move]]:
        aside = self._aside
        number = aside.number if aside else self.number - bool(self._mistake)
        nodes = list(self._record.root.main_line())
        ends = [0, *(count for count, node in enumerate(nodes, 1) if node.move is not None)]
        start, moves = playable(self._record.start, nodes[: ends[number]])
        return start, [*moves, *(aside.line[: aside.shown] if aside else ())]

    def _play_on(self) -> None:
        if self.board.picture.position.outcome and not (self._mistake and not self._aside):
            self.warn(_("The game is over here. Go back a move to play on."))
        else:
            with self.gomoku.reporting():
                self.gomoku.games.play_from(*self._so_far())

    def _analyse(self) -> None:
        app = self.gomoku
        again = partial(
            ReviewScreen,
            self._record,
            app.palette,
            self._back,
            self._yours,
            self.review,
            self.number,
        )
        notes = words.annotated(self._record, self.review)
        app.open_record(notes, lambda: app.go_to(again()), ply=self.number)

    def _export(self) -> None:
        transfer.export(self, words.annotated(self._record, self.review))

    def _places(self, window: Size) -> dict[Widget, Region]:
        """The graph goes under the board if that costs the board nothing, or else in the panel."""
        whole = super()._places(window)
        panel, below = whole.get(self.panel), whole[self.status].y
        if panel and below - 1 - whole[self.board].height < _GRAPH_HEIGHT:
            rest, graph = panel.split_horizontal(-_GRAPH_HEIGHT)
            return whole | {self.panel: rest, self.graph: graph.shrink((0, 1, 0, 2))}
        places = super()._places(Size(window.width, window.height - _GRAPH_HEIGHT))
        top = places[self.status].y
        places = {w: whole[w] if region.y >= top else region for w, region in places.items()}
        return places | {self.graph: Region(1, top, window.width - 2, _GRAPH_HEIGHT)}
