"""Solving a puzzle against the longest defence."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.coach import solving
from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.practice import Practice, PuzzleResult, note_result
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.rating import Rating
from gomoku_app.game import GomokuError, Move, Record
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import game_title, rules_in_full
from gomoku_app.text.rating import puzzle_rating
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.drawing.mark import stone_mark
from gomoku_app.ui.board.parts import Prose
from gomoku_app.ui.board.screen import ANALYSE, PLACE, PlacingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.attempt import Attempt
from gomoku_app.ui.learn.keys import HINT, NEXT, SKIP
from gomoku_app.ui.learn.sets import PuzzleSet
from gomoku_app.ui.routes import Analyse
from gomoku_app.ui.services import Services
from gomoku_app.ui.terminal.app import palette_of
from gomoku_app.ui.widgets.caption import Caption, paragraphs, titled
from gomoku_app.ui.widgets.lists import ActionList

_SECONDS_FOR_A_MOVE = 1.5
_SECONDS_TO_PREPARE = 3.0


@dataclass
class Answered(Message):
    move: Move
    answer: solving.Answer


@dataclass
class Prepared(Message):
    puzzle: Puzzle  # From a file, now with its solution.


class PuzzleScreen(PlacingScreen):
    BINDINGS = [
        PLACE,
        NEXT,
        Binding("enter,space", "retry", N_("Try again"), tooltip=N_("Try another move")),
        HINT,
        Binding("u,comma", "undo", N_("Undo"), tooltip=N_("Take back your last move")),
        Binding("end", "solution", N_("Solution"), tooltip=N_("Show the solution")),
        SKIP,
        ANALYSE,
    ]

    attempt: var[Attempt] = var(None, init=False)  # type: ignore[arg-type]

    def __init__(
        self, services: Services, puzzles: PuzzleSet, practice: Practice | None = None
    ) -> None:
        """Without `practice`, it is read from the library."""
        self._set, self._practice, self._is_read = puzzles, practice or Practice(), bool(practice)
        self._seen: list[str] = []
        self._rating_before: Rating | None = None
        puzzle = puzzles.next(self._practice)
        assert puzzle
        super().__init__(services, puzzle.position)
        self.set_reactive(PuzzleScreen.attempt, Attempt(puzzle, puzzle.line))
        self._advice = AdviceRunner(self, services)
        self._title, self._prose = Caption(classes="title"), Prose(is_short=True)

    def compose_panel(self) -> ComposeResult:
        yield from (self._title, self._prose, ActionList("go_on", "retry", can_focus=False))

    def on_mount(self) -> None:
        self._rating_before = self._practice.rating
        if not (self._is_read or self._set.is_in_order):
            self._read_practice()

    def resume(self) -> None:
        self.watch_attempt(self.attempt, self.attempt)

    def about(self) -> list[str]:
        advice = _(
            "Keep making threats, so that your opponent must keep blocking. Any move that still"
            " wins by force is accepted."
        )
        if self.attempt.puzzle.is_defence:
            advice = _("Ask what your opponent would do if you passed, and get in the way of that.")
        return [self._set.about or advice, rules_in_full(self.attempt.puzzle.rules)[-1]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        attempt = self.attempt
        match action:
            case "place" | "hint" | "solution" if not attempt.known:
                return None
            case "place":
                return not attempt.beyond
            case "retry":
                return bool(attempt.beyond) and not (attempt.is_finished or attempt.is_checking)
            case "go_on" | "analyse":
                return attempt.is_finished
            case "hint" | "solution" | "skip":
                return not attempt.is_finished
            case "undo":
                return bool(attempt.played or attempt.beyond) or None
        return True

    def watch_attempt(self, before: Attempt, attempt: Attempt) -> None:
        puzzle, task = attempt.puzzle, words.task(attempt.puzzle)
        self._show_heading()
        self.board.picture, self.board.show_cursor = attempt.picture(), not attempt.beyond
        stone = Content.from_rich_text(stone_mark(puzzle.to_move, puzzle.rules, palette_of(self)))
        self._title.text = Content.assemble(stone, " ", words.goal(puzzle))
        teaching = self._set.about if self._set.teaches and not attempt.message else ""
        self._prose.caption.text = paragraphs(
            teaching, "" if attempt.is_finished else task, attempt.message
        )
        self.status.summary = attempt.message.plain or task
        self.say("")
        self.refresh_bindings()
        if not puzzle.line:
            self._advice.ask(_SECONDS_TO_PREPARE, partial(_prepare, puzzle))
        elif not attempt.is_checking:
            self._advice.drop()
        if attempt.is_solved and not before.is_solved:
            self._note(puzzle, PuzzleResult.HELPED if attempt.was_helped else PuzzleResult.SOLVED)
        elif attempt.was_helped and not before.was_helped:
            self._note(puzzle, PuzzleResult.TRIED)

    def place(self, move: Move) -> None:
        attempt, puzzle, position = self.attempt, self.attempt.puzzle, self.attempt.position
        if self.check_action("retry", ()):
            self.action_undo()
        elif attempt.beyond or not attempt.known:
            return
        elif answer := solving.known_answer(puzzle, position, move, attempt.known):
            self.attempt = attempt.answered(move, answer)
        else:
            self.attempt = attempt.checking(move)
            self._advice.ask(
                _SECONDS_FOR_A_MOVE,
                lambda adviser: Answered(
                    move, solving.searched_answer(adviser, puzzle, position, move)
                ),
            )

    def on_prepared(self, event: Prepared) -> None:
        self.attempt = Attempt(event.puzzle, event.puzzle.line)

    def on_answered(self, event: Answered) -> None:
        self.attempt = self.attempt.answered(event.move, event.answer)

    def action_undo(self) -> None:
        self.attempt = self.attempt.taken_back()

    action_retry = action_undo

    def action_hint(self) -> None:
        self.attempt = self.attempt.hinted()
        self.board.cursor = self.board.picture.hint or self.board.cursor

    def action_solution(self) -> None:
        self.attempt = self.attempt.given_up()

    def action_go_on(self) -> None:
        self._seen.append(self.attempt.puzzle.key)
        self._begin_next()

    action_skip = action_go_on

    def action_analyse(self) -> None:
        attempt = self.attempt
        moves = attempt.played + attempt.beyond
        self.go(Analyse(Record.of_moves(attempt.puzzle.position, moves), ply=0))

    def _begin_next(self) -> None:
        if puzzle := self._set.next(self._practice, self._seen):
            self._rating_before = self._practice.rating
            self.attempt = Attempt(puzzle, puzzle.line)
            self.board.cursor = puzzle.rules.centre
        else:
            self.action_back()

    def _show_heading(self) -> None:
        puzzle, total = self.attempt.puzzle, len(self._set.puzzles)
        if self._set.is_in_order:
            details = [_("{number} of {total}").format(number=len(self._seen) + 1, total=total)]
        else:
            details = [puzzle_rating(self._practice.rating, self._rating_before)]
            if self.attempt.is_finished and puzzle.rating:
                details.append(_("Difficulty {rating}").format(rating=puzzle.rating))
        self.heading.text = titled(self._set.name, *game_title(puzzle.rules)[1:], *details)

    @work(group=HOLDS_INPUT)
    async def _read_practice(self) -> None:
        today = self.services.today()
        with suppress(GomokuError):  # Noting a result will say what is wrong.
            self._practice = await self.services.storage.ask(lambda g: Practice.read(g, today))
            self._begin_next()

    @work(group=HOLDS_INPUT)
    async def _note(self, puzzle: Puzzle, result: PuzzleResult) -> None:
        def note(library: Library) -> Practice:
            return note_result(library, puzzle, result, today, is_rated=not self._set.teaches)

        today = self.services.today()
        if self._set.is_remembered:
            with self.reporting():
                self._practice = await self.services.storage.ask(note)
                self._show_heading()


def _prepare(puzzle: Puzzle, adviser: Adviser) -> Message:
    return Prepared(solving.prepared(adviser, puzzle.position))
