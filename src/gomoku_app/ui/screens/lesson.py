"""The lesson, for someone who has never played."""

from dataclasses import replace
from functools import partial

from textual.content import Content

from gomoku_app.coach.lesson import Exercise, Topic, exercises
from gomoku_app.game import GomokuError, Move, Point
from gomoku_app.text import _, explain
from gomoku_app.text import coach as words
from gomoku_app.text.game import move_name, rules_in_full
from gomoku_app.text.lesson import page
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.screens.board_screen import BoardScreen
from gomoku_app.ui.widgets.coach_panel import CoachPanel
from gomoku_app.ui.widgets.key_bar import Command
from gomoku_app.ui.widgets.line import heading


class LessonScreen(BoardScreen):
    def __init__(self, palette: Palette) -> None:
        self._exercises, self._index = exercises(), 0
        self._panel = CoachPanel()
        super().__init__(Picture(self.exercise.position), palette, self._panel)
        self._picture = self.board.picture
        self._to_find: list[Point] = []
        self._feedback = ""

    @property
    def exercise(self) -> Exercise:
        return self._exercises[self._index]

    def on_mount(self) -> None:
        self._turn_to(0)

    def about(self) -> list[str]:
        teaching, task = page(self.exercise.topic)[1:3]
        return [joined(teaching, task), *rules_in_full(self.exercise.position.rules)]

    def place(self, move: Move) -> None:
        if not self._to_find:
            return
        if isinstance(move, Point) and self.exercise.topic is Topic.FOULS:
            self._try_foul(move)
        else:
            after = self.exercise.position.play(move)
            if move not in self._to_find:
                self._correct(move)
            elif sequel := self.exercise.sequel:
                self._succeed(Picture.of_line(self.exercise.position, [move, *sequel]))
            else:
                self._succeed(Picture(after, move))
        self.redraw()

    def redraw(self) -> None:
        title, teaching, task, praise = page(self.exercise.topic)
        count = _("{number} of {total}").format(number=self._index + 1, total=len(self._exercises))
        self.heading.show(heading(_("Learn"), count))
        self.show(self._picture)
        step = None if self._to_find else self._next_command()
        if step:
            said = [Content(self._feedback), Content.styled(praise, "bold $success")]
        else:
            said = [Content.styled(self._feedback, "$warning"), Content.styled(task, "bold")]
        first = said[0] if self._feedback else teaching
        self._panel.show(Content.styled(title, "bold $primary"), [first, said[1]], step)
        self.say("" if self.panel_region else joined(*(part.plain for part in said)))
        self.offer_commands(self._lesson_commands(step))

    def _lesson_commands(self, step: Command | None) -> list[Command]:
        hint = Command("t", self._hint, "t", _("Hint"), _("Show where to play"))
        skip = Command("n", self._go_on, "n", _("Skip"), _("Go on to the next page"))
        back = partial(self._turn_to, self._index - 1)
        placing = [c for c in self.board_commands() if not step or "enter" not in c.keys]
        return [
            *([step, *placing] if step else [*placing, hint, skip]),
            *([Command("p", back, "p", _("Back"), _("Go back a page"))] if self._index else []),
            self.help_command(),
            self.menu_command(),
        ]

    def _next_command(self) -> Command:
        name = _("Finish") if self.exercise is self._exercises[-1] else _("Next")
        return Command("enter space n", self._go_on, "Enter", name, name)

    def _turn_to(self, index: int) -> None:
        self._index, self._feedback = index, ""
        position = self.exercise.position
        self._picture = Picture(position, placing=position.to_move)
        self._to_find = self.exercise.answers()
        self.board.cursor = Point(0, position.rules.centre.row)  # The centre is often the answer.
        self.redraw()

    def _go_on(self) -> None:
        if self.exercise is self._exercises[-1]:
            self.notify(_("That is all you need. Play a game, or try the puzzles."))
            self.gomoku.show_menu()
        else:
            self._turn_to(self._index + 1)

    def _hint(self) -> None:
        answer = self._to_find[0]
        self._picture = replace(self._picture, hint=answer, labels={answer: ADVISED})
        self._feedback = _("Try {move}.").format(move=move_name(answer))
        self.redraw()

    def _succeed(self, picture: Picture) -> None:
        self._picture, self._to_find, self._feedback = picture, [], ""

    def _correct(self, move: Move) -> None:
        exercise, position = self.exercise, self.exercise.position
        detail = ""
        if isinstance(move, Point) and exercise.make:
            detail = words.makes(exercise.made(move), position.rules)
        elif isinstance(move, Point) and (threat := exercise.left_by(move)):
            detail = words.threatens([threat], position.rules)
            self._picture = replace(self._picture, lit=threat.stones)
        self._feedback = joined(_("Not {move}.").format(move=move_name(move)), detail)

    def _try_foul(self, point: Point) -> None:
        try:
            self.exercise.position.play(point)
            self._feedback = _("{move} is allowed.").format(move=move_name(point))
        except GomokuError as refusal:
            self._feedback = explain(refusal)
        self._to_find = [foul for foul in self._to_find if foul != point]
        tried = self._picture.forbidden.difference(self._to_find)
        self._picture = replace(self._picture, hint=None, labels={}, lit=tried)
