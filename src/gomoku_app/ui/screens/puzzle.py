"""Solving a puzzle against the longest defence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.content import Content

from gomoku_app.coach.patterns import purpose_of
from gomoku_app.coach.progress import PuzzleResult, note_result
from gomoku_app.coach.puzzles import Puzzle
from gomoku_app.coach.solving import Answer, Ruling, known_answer, searched_answer
from gomoku_app.game import Move, Point, Position, Record
from gomoku_app.game.rules import is_tic_tac_toe
from gomoku_app.text import _, coach
from gomoku_app.text import puzzles as words
from gomoku_app.text.game import rule_name, rules_in_full
from gomoku_app.ui.advice import ADVISED, Advice
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.widgets.coach_panel import CoachPanel
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import heading
from gomoku_app.ui.widgets.panel import chip

_SECONDS_FOR_A_MOVE = 1.5


class Listed(NamedTuple):
    puzzle: Puzzle
    number: int
    is_own: bool

    @property
    def group(self) -> str:
        return _("Your games") if self.is_own else words.grade_name(self.puzzle.grade)


class Stage(NamedTuple):
    """The solver is to move, and wins."""

    played: tuple[Move, ...]
    known: tuple[Move, ...]  # How, as far as that is known.


class PuzzleScreen(BoardScreen):
    def __init__(
        self, queue: Sequence[Listed], palette: Palette, back: Callable[[Puzzle], None]
    ) -> None:
        """It starts with the first of `queue`. `back` is told which was the last."""
        self._queue, self._back = list(queue), back
        self._panel = CoachPanel()
        super().__init__(Picture(self.puzzle.position), palette, self._panel)
        self._advice = Advice(self)
        self._stages = [Stage((), self.puzzle.line)]
        self._beyond: tuple[Move, ...] = ()  # On the board after the last stage's moves.
        self._message = Content()
        self._hints = 0  # For this move.
        self._was_helped = self._is_finished = False

    @property
    def puzzle(self) -> Puzzle:
        return self._queue[0].puzzle

    def on_mount(self) -> None:
        self.redraw()

    def put_away(self) -> None:
        self._advice.drop()

    def about(self) -> list[str]:
        advice = _(
            "Keep making fours and open threes, so that your opponent must keep blocking. Any move"
            " that still wins by force is accepted."
        )
        return [advice, rules_in_full(self.puzzle.rules)[-1]]

    def place(self, move: Move) -> None:
        if self._beyond:
            if not self._is_finished and not self._advice.busy:
                self._take_back()
            return
        position = self._position
        if answer := known_answer(position, move, self._stages[-1].known):
            self._answered(move, answer)
            return
        self._advice.ask(
            _SECONDS_FOR_A_MOVE,
            lambda adviser: searched_answer(adviser, position, move),
            partial(self._answered, move),
        )
        self._tell(_("Thinking..."), "$quiet", (move,))

    def redraw(self) -> None:
        listed, puzzle = self._queue[0], self.puzzle
        name = _("Puzzle {number}").format(number=listed.number)
        self.heading.show(heading(name, listed.group, rule_name(puzzle.rules.rule)))
        self.show(self._picture())
        step, task = self._next_step(), words.task(puzzle)
        stone = chip(puzzle.to_move, is_tic_tac_toe(puzzle.rules), self.board.palette)
        title = Content.assemble(stone, " ", (words.goal(puzzle), "bold $primary"))
        self._panel.show(title, [task, self._message], step)
        self.say("" if self.panel_region else self._message.plain or task)
        self.offer_commands(self._puzzle_commands(step))

    @property
    def _position(self) -> Position:
        return Picture.of_line(self.puzzle.position, self._stages[-1].played).position

    def _picture(self) -> Picture:
        stage = self._stages[-1]
        moves = stage.played + self._beyond
        picture = Picture.of_line(self.puzzle.position, moves)
        if self._beyond:
            return replace(picture, last=moves[-1])
        picture = replace(picture, last=moves[-1] if moves else None, placing=self.puzzle.to_move)
        if self._hints and isinstance(point := stage.known[0], Point):
            picture = replace(picture, lit=purpose_of(picture.position, point).stones)
            if self._hints > 1:
                return replace(picture, hint=point, labels={**picture.labels, point: ADVISED})
        return picture

    def _next_step(self) -> Command | None:
        if self._is_finished:
            return Command("enter space", self._next, "Enter", _("Next puzzle"), _("Next puzzle"))
        if self._beyond and not self._advice.busy:
            return Command("enter space", self._take_back, "Enter", _("Try again"), _("Try again"))
        return None

    def _puzzle_commands(self, step: Command | None) -> list[Command]:
        placing = [c for c in self.board_commands() if not step or "enter" not in c.keys]
        solving = [
            Command("t", self._hint, "t", _("Hint"), _("A hint. A second one shows the point")),
            Command("s", self._show_solution, "s", _("Solution"), _("Show the solution")),
        ]
        study = Command("o", self._analyse, "o", _("Open"), _("Open it on the analysis board"))
        return [
            *([step] if step else []),
            *([study] if self._is_finished else solving),
            Command("u", self._take_back, "u", _("Undo"), _("Take back your last move")),
            Command("n", self._next, "n", "" if self._is_finished else _("Skip"), _("Next puzzle")),
            *placing,
            self.help_command(),
            Command("q escape", self._leave, "q", _("Puzzles"), _("Back to the list")),
        ]

    def _tell(self, message: str, style: str = "", beyond: tuple[Move, ...] = ()) -> None:
        self._message, self._beyond = Content.styled(message, style), beyond
        self.redraw()

    def _answered(self, move: Move, answer: Answer) -> None:
        self._hints = 0
        if answer.ruling is Ruling.SOLVED:
            self._is_finished = True
            self._note(PuzzleResult.HELPED if self._was_helped else PuzzleResult.SOLVED)
            praise = _("Solved, with help.") if self._was_helped else _("Solved!")
            self._tell(praise, "bold $success", (move,))
            return
        is_slower = answer.plies >= len(self._stages[-1].known)
        feedback = words.feedback(answer, move, self.puzzle.to_move, is_slower)
        if answer.ruling is Ruling.WINS:
            self._stages.append(
                Stage((*self._stages[-1].played, move, answer.line[0]), answer.line[1:])
            )
            self._tell(feedback, "$success")
            return
        if answer.ruling is not Ruling.UNPROVED:
            self._count_as_help()
        self._tell(feedback, "$warning", (move, *answer.line))

    def _take_back(self) -> None:
        self._advice.drop()
        if not self._beyond and len(self._stages) > 1:
            self._stages.pop()
        self._hints, self._is_finished = 0, False
        self._tell("")

    def _hint(self) -> None:
        self._advice.drop()
        self._count_as_help()
        purpose = purpose_of(self._position, self._stages[-1].known[0])
        self._hints += 1 if purpose.stones else 2
        if self._hints > 1:
            self._tell(coach.advice(purpose, self.puzzle.rules))
        else:
            stones = coach.move_names(sorted(purpose.stones))
            self._tell(_("Look at {stones}. Another hint shows the point.").format(stones=stones))

    def _show_solution(self) -> None:
        self._advice.drop()
        self._count_as_help()
        self._is_finished, known = True, self._stages[-1].known
        self._tell(_("The win: {moves}").format(moves=coach.move_names(known)), beyond=known)

    def _count_as_help(self) -> None:
        self._was_helped = True
        self._note(PuzzleResult.TRIED)

    def _note(self, result: PuzzleResult) -> None:
        with self.gomoku.reporting():
            note_result(self.gomoku.library, self.puzzle, result)

    def _next(self) -> None:
        if len(self._queue) == 1:
            self._leave()
            return
        del self._queue[0]
        self._stages, self._beyond, self._was_helped = [Stage((), self.puzzle.line)], (), False
        self._take_back()
        self.board.cursor = self.puzzle.rules.centre

    def _analyse(self) -> None:
        record = Record.of_moves(self.puzzle.position, self._stages[-1].played + self._beyond)
        self.gomoku.open_record(record, self._leave, ply=0)

    def _leave(self) -> None:
        self._back(self.puzzle)
