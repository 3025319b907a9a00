"""A game's review. It fills in as the search goes, and can be read meanwhile."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widgets import OptionList

from gomoku_app.ai.analysis import is_compiled
from gomoku_app.books.book import BookLine
from gomoku_app.books.repertoire import Departure, departure_of
from gomoku_app.books.shelf import Shelf
from gomoku_app.coach import stored_reviews
from gomoku_app.coach.mistakes import Severity
from gomoku_app.coach.review import Review
from gomoku_app.coach.reviewer import SECONDS_A_MOVE, further
from gomoku_app.game import Colour, GomokuError, Point
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.study import playable
from gomoku_app.learning.own_games import keep_puzzles, was_played_here
from gomoku_app.library.library import Library
from gomoku_app.play.opening_record import opening_of
from gomoku_app.text import N_, _
from gomoku_app.text import review as words
from gomoku_app.text.books import departure_sentence
from gomoku_app.text.game import colour_name, game_title, opening_title
from gomoku_app.text.library import named_players
from gomoku_app.text.play import opening_name
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.export_dialog import EXPORT, export
from gomoku_app.ui.board.grid import Board
from gomoku_app.ui.board.parts import Prose, StepButtons
from gomoku_app.ui.board.screen import ANALYSE, PLAY_ON, STEPS, BoardScreen
from gomoku_app.ui.book_files import with_shelf
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.review.cursor import ReviewCursor
from gomoku_app.ui.review.graph import Curve, Graph
from gomoku_app.ui.routes import Analyse, OpenBook, PlayOn, ReviewGame, TakeLesson, TryAgain
from gomoku_app.ui.services import Services
from gomoku_app.ui.slides import picture_of
from gomoku_app.ui.widgets.caption import Caption, titled
from gomoku_app.ui.widgets.lists import ChoiceList

_ALL_THE_WAY = 1000


@dataclass
class Reviewed(Message):
    review: Review  # With one more move.


class ReviewScreen(BoardScreen):
    BINDINGS = [
        Binding("left,h", "step(-1)", N_("Step"), key_display="←→"),
        Binding("right,l", "step(1)", show=False),
        *(replace(binding, show=False) for binding in STEPS),
        Binding(
            "right_square_bracket,down,j",
            "mistake(1)",
            N_("Next mistake"),
            tooltip=N_("Go to the next mistake"),
        ),
        Binding(
            "left_square_bracket,up,k",
            "mistake(-1)",
            N_("Previous mistake"),
            False,
            tooltip=N_("Go to the previous mistake"),
        ),
        Binding("enter,space", "line", N_("Show line"), tooltip=N_("Step through the best play")),
        Binding(
            "t,1", "try_again", N_("Try again"), tooltip=N_("Find a better move for each mistake")
        ),
        Binding("s", "lesson", N_("Lesson"), tooltip=N_("Take this idea's lesson")),
        Binding(
            "plus",
            "add_line",
            N_("Add to book"),
            tooltip=N_("Add the new move to your book, and open it"),
        ),
        PLAY_ON,
        Binding("b", "better", N_("Better move"), tooltip=N_("Show what was better")),
        ANALYSE,
        Binding(
            "percent_sign", "engine", N_("Engine"), False, tooltip=N_("Stop or start reviewing")
        ),
        EXPORT,
    ]
    DEFAULT_CSS = """
    ReviewScreen Panel .title { margin: 0; }
    ReviewScreen Prose { min-height: 4; }
    ReviewScreen Graph { margin: 0; }
    ReviewScreen.-low Graph { height: 7; }
    ReviewScreen.-low StepButtons { margin: 0; }
    ReviewScreen #accuracy { text-wrap: nowrap; }
    ReviewScreen ChoiceList { height: 3; max-height: 25%; min-height: 15%; }
    ReviewScreen ChoiceList > .option-list--option { padding: 0; }
    """

    cursor: var[ReviewCursor] = var(None, init=False)  # type: ignore[arg-type]
    is_searching = var(False, init=False)

    def __init__(self, services: Services, cursor: ReviewCursor) -> None:
        super().__init__(services, cursor.page().slide.position)
        self.set_reactive(ReviewScreen.cursor, cursor)
        self._advice = AdviceRunner(self, services)
        self._title, self._prose = Caption(classes="title"), Prose()
        self.graph, self._mistakes = Graph(), ChoiceList()
        self._mistakes.can_focus = self.board.show_cursor = False
        self._accuracy = Caption(id="accuracy")
        self._listed: dict[int, Content] = {}  # By move number.
        self._new_puzzles = ""
        self._departure: Departure | None = None

    def compose_panel(self) -> ComposeResult:
        yield from (self._title, StepButtons(), self._prose)
        yield from (self.graph, self._accuracy, self._mistakes)

    def resume(self) -> None:
        record = self.cursor.record
        players = named_players(record, self.cursor.yours)
        opening = opening_title(named_opening(record.start, record.moves()), record.rules)
        about = players, *game_title(record.rules), opening_name(opening_of(record).opening)
        self.heading.text = titled(_("Review"), *about, opening)
        self.is_searching = not self.cursor.review.is_complete
        self.watch_cursor()
        self._recall()
        if self.services.files:
            self._look_in_books()

    def suspend(self) -> None:
        self.workers.cancel_group(self, HOLDS_INPUT)

    def about(self) -> list[str]:
        graph = _(
            "The curve shows who stood better, with a ? at each mistake. ?? marks a blunder, ? a"
            " mistake, ?! an inaccuracy and ! a good move. Click the curve or a stone to go there."
        )
        accuracy = _("Accuracy is 100% for a side whose moves never lowered its chances.")
        marks = _("The better move is marked on the board. Wins you missed become puzzles.")
        return [graph, joined(accuracy, marks)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        cursor = self.cursor
        match action:
            case "mistake":
                return bool(cursor.review.mistakes)
            case "try_again":
                return bool(
                    cursor.mistake or any(self._is_yours(m.colour) for m in cursor.review.mistakes)
                )
            case "lesson":
                return cursor.page().idea is not None
            case "line":
                return bool(cursor.variation or cursor.telling_line)
            case "better":
                return bool(cursor.better_line and not cursor.variation)
            case "play_on":
                return cursor.to_play_on() is not None
            case "engine":
                return not cursor.review.is_complete
            case "add_line":
                return bool(self._departure)
            case "export":
                return bool(self.services.files)
        return True

    def on_reviewed(self, event: Reviewed) -> None:
        """Start a job for each move, so that a host can let other players' searches in between."""
        review = event.review
        self.is_searching = not review.is_complete
        self.cursor = self.cursor.knowing(review)
        if self.is_searching:
            self._advice.ask(
                SECONDS_A_MOVE,
                lambda adviser: Reviewed(further(review, adviser.nodes, adviser.stop)),
            )
        else:
            self._keep(review)

    def watch_cursor(self) -> None:
        """Show the cursor's place on the board, in the notes, on the curve and in the list."""
        cursor, review, rules = self.cursor, self.cursor.review, self.cursor.record.rules
        title, slide, idea = cursor.page()
        self.board.picture = picture_of(slide)
        if isinstance(latest := (None, *review.moves[: cursor.number], *slide.line)[-1], Point):
            self.board.cursor = latest  # A board that scrolls follows it.
        self._title.text = title
        if (
            self._departure
            and cursor.number == len(self._departure.line.moves)
            and not cursor.variation
        ):
            slide = replace(slide, words=joined(self._left_book, slide.words))
        self._prose.caption.text = Content.assemble(
            (f"{idea.label}\n" if idea else "", "bold"), slide.words
        )
        self.graph.curve = Curve(
            list(map(review.blacks_chance, range(len(review.positions)))),
            {m.number: m.severity is not Severity.INACCURACY for m in review.mistakes},
            cursor.number,
            *(_("{colour} ahead").format(colour=colour_name(c, rules)) for c in Colour),
        )
        if list(self._listed.items()) != list(
            (listed := _notable_moves(cursor, self._departure)).items()
        ):
            self._listed = listed
            self._mistakes.set_options(listed.values())
        numbers = list(listed)
        self._mistakes.highlighted = (
            numbers.index(cursor.number) if cursor.number in listed else None
        )
        self._accuracy.text = words.accuracy_in_brief(review) if review.is_complete else ""
        self.status.summary = "" if self.is_searching else f"{title} · {slide.words}"
        self.status.tip = self._progress()
        self.refresh_bindings()

    watch_is_searching = watch_cursor

    def on_board_clicked(self, event: Board.Clicked) -> None:
        self.cursor = self.cursor.at_point(event.point)

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        self.action_step(event.by)

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self.cursor = self.cursor.at(event.number)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for number in list(self._listed)[event.option_index :][:1]:
            self.cursor = self.cursor.at(number)

    def action_step(self, by: int) -> None:
        self.cursor = self.cursor.stepped(by)

    def action_to_start(self) -> None:
        self.action_step(-_ALL_THE_WAY)

    def action_to_end(self) -> None:
        self.action_step(_ALL_THE_WAY)

    def action_mistake(self, way: int) -> None:
        self.cursor = self.cursor.at_mistake(way)

    def action_line(self) -> None:
        """Open the line, or step through it, or after its end go back to the game."""
        cursor, variation = self.cursor, self.cursor.variation
        if variation and variation.shown < len(variation.line):
            self.action_step(1)
        else:
            self.cursor = cursor.showing(None if variation else cursor.telling_line)

    def action_better(self) -> None:
        self.cursor = self.cursor.showing(self.cursor.better_line)

    def action_engine(self) -> None:
        if self.is_searching:
            self._advice.drop()
            self.is_searching = False
        else:
            self.resume()

    def action_try_again(self) -> None:
        self.go(TryAgain(self.cursor.to_try_again()))

    def action_lesson(self) -> None:
        if idea := self.cursor.page().idea:
            self.go(TakeLesson(idea))

    def action_play_on(self) -> None:
        if game := self.cursor.to_play_on():
            cursor = self.cursor
            self.go(
                PlayOn(
                    *game,
                    cursor.yours,
                    partial(ReviewGame, cursor.record, cursor.yours, cursor.number),
                )
            )

    def action_analyse(self) -> None:
        cursor = self.cursor
        notes = words.annotated(cursor.record, cursor.review)
        self.go(Analyse(notes, ply=cursor.depth(cursor.number)))

    @work(group=HOLDS_INPUT)
    async def action_add_line(self) -> None:
        """Add the game to the book as far as the move that left it, and open the book there."""
        assert self._departure
        name, line = self._departure[:2]
        with self.reporting():
            await with_shelf(self.services, lambda s: s.book(name).add_line(line), writes=True)
            self.go(OpenBook(name, line))

    def action_export(self) -> None:
        export(self, words.annotated(self.cursor.record, self.cursor.review))

    def action_back(self) -> None:
        if self.cursor.variation:
            self.cursor = self.cursor.showing(None)
        else:
            super().action_back()

    def _progress(self) -> str:
        """Return how far the review has come, or its summary once it is complete."""
        review = self.cursor.review
        if self.is_searching:
            return _("Reviewing the game: {percent}%").format(percent=round(100 * review.done))
        if not review.is_complete:
            return _("The review was stopped. Press % to go on.")
        return joined(words.summary(review), self._new_puzzles, self._left_book)

    @property
    def _left_book(self) -> str:
        """The sentence on where the game left one of the player's books, if it did."""
        return departure_sentence(self._departure, self.cursor.yours) if self._departure else ""

    @work(group=HOLDS_INPUT)
    async def _look_in_books(self) -> None:
        record, yours = self.cursor.record, self.cursor.yours
        start, moves = playable(record.start, record.root.main_line())

        def look(shelf: Shelf) -> Departure | None:
            return departure_of(shelf.books(), BookLine(start, tuple(moves)), yours)

        if start == record.start:  # Otherwise the moves' numbers would not be the review's.
            with self.reporting():
                self._departure = await with_shelf(self.services, look)
                self.watch_cursor()

    def _is_yours(self, colour: Colour) -> bool:
        return self.cursor.yours in (None, colour)

    @work(group=HOLDS_INPUT)
    async def _recall(self) -> None:
        """Load the stored review of this game, or else start searching."""
        review = self.cursor.review
        if not review.is_complete:
            with suppress(GomokuError):  # A review needs no library.
                recall = stored_reviews.recall
                review = await self.services.storage.ask(lambda games: recall(games, review))
        self.on_reviewed(Reviewed(review))

    @work
    async def _keep(self, review: Review) -> None:
        """Store the finished review, and keep the player's missed wins as puzzles."""

        def keep(library: Library) -> int:
            if is_compiled():  # An interpreted search sees too little for its review to be kept.
                stored_reviews.keep(library, review)
            own = (m for m in review.mistakes if self._is_yours(m.colour) and m.missed)
            puzzles = [mistake.puzzle() for mistake in own]
            is_own = puzzles and (self.cursor.yours or was_played_here(library, self.cursor.record))
            return keep_puzzles(library, puzzles) if is_own else 0

        with self.reporting():
            if count := await self.services.storage.ask(keep):
                self._new_puzzles = words.new_puzzles(count)
                self.status.tip = self._progress()


def _notable_moves(cursor: ReviewCursor, departure: Departure | None) -> dict[int, Content]:
    """Return a line for each mistake and then each good move, by number, the player's first."""
    review = cursor.review
    marks = {m.number: (words.mark(m), words.kind_name(m)) for m in cursor.mistakes}
    marks |= {
        n: (words.GOOD_MARK, words.praise_name(good)) for n, good in review.good_moves.items()
    }
    if departure:
        marks.setdefault(len(departure.line.moves), ("", _("Out of the book")))
    lines = {}
    for number, (mark, name) in marks.items():
        is_theirs = cursor.yours not in (None, review.positions[number - 1].to_move)
        lines[number] = Content.styled(f"{number:2} {mark:2} {name}", "$quiet" if is_theirs else "")
    return lines
