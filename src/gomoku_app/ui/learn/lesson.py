"""The lesson, for someone who has never played."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from gomoku_app.coach.lesson import Exercise, Topic, exercises
from gomoku_app.coach.progress import lesson_page, note_lesson_page
from gomoku_app.game import GomokuError, Move, Point
from gomoku_app.text import N_, _, explain
from gomoku_app.text import coach as words
from gomoku_app.text.game import move_name, rules_in_full
from gomoku_app.text.lesson import page
from gomoku_app.text.prose import joined
from gomoku_app.ui.advice import ADVISED
from gomoku_app.ui.board.drawing.look import Picture
from gomoku_app.ui.board.parts import Prose
from gomoku_app.ui.board.screen import PLACE, PlacingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.learn.keys import HINT, NEXT, SKIP
from gomoku_app.ui.services import Services
from gomoku_app.ui.widgets.caption import Caption, paragraphs, titled
from gomoku_app.ui.widgets.lists import ActionList


class Progress(NamedTuple):
    exercise: Exercise
    picture: Picture
    to_find: tuple[Point, ...]  # Empty once the exercise is done.
    feedback: str = ""

    @classmethod
    def begin(cls, exercise: Exercise) -> "Progress":
        position = exercise.position
        return cls(exercise, Picture(position, placing=position.to_move), tuple(exercise.answers()))

    def after(self, move: Move) -> "Progress":
        exercise, position = self.exercise, self.exercise.position
        if isinstance(move, Point) and exercise.topic is Topic.FOULS:
            return self._after_foul(move)
        played = position.play(move)
        if move in self.to_find:
            line = exercise.sequel and Picture.of_line(position, [move, *exercise.sequel])
            return Progress(exercise, line or Picture(played, move), ())
        detail, picture = "", self.picture
        if isinstance(move, Point) and exercise.make:
            detail = words.makes(exercise.made(move), position.rules)
        elif isinstance(move, Point) and (threat := exercise.left_by(move)):
            detail = words.threatens([threat], position.rules)
            picture = replace(picture, lit=threat.stones)
        feedback = joined(_("Not {move}.").format(move=move_name(move)), detail)
        return self._replace(picture=picture, feedback=feedback)

    def hinted(self) -> "Progress":
        answer = self.to_find[0]
        picture = replace(self.picture, hint=answer, labels={answer: ADVISED})
        feedback = _("Try {move}.").format(move=move_name(answer))
        return self._replace(picture=picture, feedback=feedback)

    def _after_foul(self, point: Point) -> "Progress":
        try:
            self.exercise.position.play(point)
            feedback = _("{move} is allowed.").format(move=move_name(point))
        except GomokuError as refusal:
            feedback = explain(refusal)
        left = tuple(foul for foul in self.to_find if foul != point)
        tried = self.picture.forbidden.difference(left)
        picture = replace(self.picture, hint=None, labels={}, lit=tried)
        return Progress(self.exercise, picture, left, feedback)


class LessonScreen(PlacingScreen):
    BINDINGS = [
        PLACE,
        NEXT,
        HINT,
        Binding("left_square_bracket", "previous", N_("Previous"), tooltip=N_("Go back a page")),
        SKIP,
    ]

    progress: var[Progress] = var(None, init=False)  # type: ignore[arg-type]

    def __init__(self, services: Services) -> None:
        self._exercises, self._index = exercises(), 0
        super().__init__(services, self._exercises[0].position)
        self.set_reactive(LessonScreen.progress, Progress.begin(self._exercises[0]))
        self._title, self._prose = Caption(classes="title"), Prose(is_short=True)

    def compose_panel(self) -> ComposeResult:
        yield from (self._title, self._prose, ActionList("go_on", can_focus=False))

    def on_mount(self) -> None:
        self._find_page()

    def resume(self) -> None:
        self._turn_to(self._index)
        self.watch_progress()

    def about(self) -> list[str]:
        exercise = self.progress.exercise
        return [joined(*page(exercise.topic)[1:3]), *rules_in_full(exercise.position.rules)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_done = not self.progress.to_find
        possible = {"place": not is_done, "hint": not is_done, "skip": not is_done}
        return (possible | {"go_on": is_done, "previous": self._index > 0}).get(action, True)

    def watch_progress(self) -> None:
        exercise, picture, to_find, feedback = self.progress
        title, teaching, task, praise = page(exercise.topic)
        count = _("{number} of {total}").format(number=self._index + 1, total=len(self._exercises))
        self.heading.text, self._title.text = titled(_("Learn"), count), title
        self.board.picture, self.board.show_cursor = picture, bool(to_find)
        said = Content.styled(feedback, "$warning" if to_find else "")
        last = Content.styled(task, "bold") if to_find else Content.styled(praise, "bold $success")
        self._prose.caption.text = paragraphs(teaching, said, last)
        self.status.summary = joined(feedback, last.plain)
        self.say("")
        self.refresh_bindings()

    def place(self, move: Move) -> None:
        if self.progress.to_find:
            self.progress = self.progress.after(move)

    def action_hint(self) -> None:
        self.progress = self.progress.hinted()
        self.board.cursor = self.progress.to_find[0]

    def action_previous(self) -> None:
        self._turn_to(self._index - 1)
        self._note_page(self._index)

    def action_go_on(self) -> None:
        self._note_page(self._index + 1)
        if self._index + 1 < len(self._exercises):
            self._turn_to(self._index + 1)
        else:
            self.notify(_("That is all you need to play: Esc, then 1. Or go on, to learn to win."))
            self.action_back()

    action_skip = action_go_on

    @work(group=HOLDS_INPUT)
    async def _find_page(self) -> None:
        with suppress(GomokuError):  # The lesson needs no library.
            self._turn_to(await self.services.storage.ask(lesson_page) % len(self._exercises))

    def _note_page(self, index: int) -> None:
        """Not in a worker of this screen, which the last page closes."""
        storage = self.services.storage

        async def note() -> None:
            with suppress(GomokuError):
                await storage.ask(lambda library: note_lesson_page(library, index))

        self.app.run_worker(note, group=HOLDS_INPUT)  # type: ignore[arg-type]

    def _turn_to(self, index: int) -> None:
        self._index = index
        self.progress = Progress.begin(self._exercises[index])
        self.board.cursor = Point(0, self.board.rules.centre.row)  # The centre is often the answer.
