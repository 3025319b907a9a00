"""Solving a puzzle against the longest defence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.coach.progress import PuzzleResult, note_result
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.solving import Answer, known_answer, searched_answer
from gomoku_app.game import Move, Record
from gomoku_app.text import N_, _
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import game_title, rules_in_full
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.drawing.mark import stone_mark
from gomoku_app.ui.board.parts import Prose
from gomoku_app.ui.board.screen import ANALYSE, PLACE, PlacingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.attempt import Attempt
from gomoku_app.ui.learn.keys import HINT, NEXT, SKIP
from gomoku_app.ui.routes import Analyse
from gomoku_app.ui.services import Services
from gomoku_app.ui.terminal.app import palette_of
from gomoku_app.ui.widgets.caption import Caption, paragraphs, titled
from gomoku_app.ui.widgets.lists import ActionList

_SECONDS_FOR_A_MOVE = 1.5


class ListedPuzzle(NamedTuple):
    puzzle: Puzzle
    number: int
    is_own: bool

    @property
    def group(self) -> str:
        return _("From your games") if self.is_own else words.grade_name(self.puzzle.grade)


@dataclass
class Answered(Message):
    move: Move
    answer: Answer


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

    def __init__(self, services: Services, queue: Sequence[ListedPuzzle]) -> None:
        """It starts with the first of `queue`."""
        puzzle = queue[0].puzzle
        super().__init__(services, puzzle.position)
        self.set_reactive(PuzzleScreen.attempt, Attempt(puzzle, puzzle.line))
        self._queue, self._advice = list(queue), AdviceRunner(self, services)
        self._title, self._prose = Caption(classes="title"), Prose(is_short=True)

    def compose_panel(self) -> ComposeResult:
        yield from (self._title, self._prose, ActionList("go_on", "retry", can_focus=False))

    def resume(self) -> None:
        self.watch_attempt(self.attempt, self.attempt)

    def suspend(self) -> None:
        self._advice.drop()

    def about(self) -> list[str]:
        advice = _(
            "Keep making threats, so that your opponent must keep blocking. Any move that still"
            " wins by force is accepted."
        )
        return [advice, rules_in_full(self.attempt.puzzle.rules)[-1]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        attempt = self.attempt
        match action:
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
        listed, puzzle, task = self._queue[0], attempt.puzzle, words.task(attempt.puzzle)
        name = _("Puzzle {number}").format(number=listed.number)
        self.heading.text = titled(name, listed.group, *game_title(puzzle.rules)[1:])
        self.board.picture, self.board.show_cursor = attempt.picture(), not attempt.beyond
        stone = Content.from_rich_text(stone_mark(puzzle.to_move, puzzle.rules, palette_of(self)))
        self._title.text = Content.assemble(stone, " ", words.goal(puzzle))
        self._prose.caption.text = paragraphs(task, attempt.message)
        self.status.summary = attempt.message.plain or task
        self.say("")
        self.refresh_bindings()
        if not attempt.is_checking:
            self._advice.drop()
        if attempt.is_solved:
            self._note(puzzle, PuzzleResult.HELPED if attempt.was_helped else PuzzleResult.SOLVED)
        elif attempt.was_helped and not before.was_helped:
            self._note(puzzle, PuzzleResult.TRIED)

    def place(self, move: Move) -> None:
        attempt, position = self.attempt, self.attempt.position
        if self.check_action("retry", ()):
            self.action_undo()
        elif attempt.beyond:
            return
        elif answer := known_answer(position, move, attempt.known):
            self.attempt = attempt.answered(move, answer)
        else:
            self.attempt = attempt.checking(move)
            self._advice.ask(
                _SECONDS_FOR_A_MOVE,
                lambda adviser: Answered(move, searched_answer(adviser, position, move)),
            )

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
        if len(self._queue) == 1:
            self.action_back()
            return
        del self._queue[0]
        puzzle = self._queue[0].puzzle
        self.attempt = Attempt(puzzle, puzzle.line)
        self.board.cursor = puzzle.rules.centre

    action_skip = action_go_on

    def action_analyse(self) -> None:
        attempt = self.attempt
        moves = attempt.played + attempt.beyond
        self.go(Analyse(Record.of_moves(attempt.puzzle.position, moves), ply=0))

    @work(group=HOLDS_INPUT)
    async def _note(self, puzzle: Puzzle, result: PuzzleResult) -> None:
        with self.reporting():
            await self.services.storage.ask(lambda library: note_result(library, puzzle, result))
