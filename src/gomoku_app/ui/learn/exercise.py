"""The one screen for lessons, puzzles, repeats and "try again": a set of exercises, one by one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from gomoku_app.coach.slide import Slide
from gomoku_app.game import GomokuError, Move, Point, Record, Rule
from gomoku_app.learning.attempt import Attempt, Stage
from gomoku_app.learning.exercise import Exercise, Judgement
from gomoku_app.learning.learner import Learner, note_lesson
from gomoku_app.learning.sets import ExerciseSet, SetItem
from gomoku_app.learning.tries import Grade, Source, Try, note_try
from gomoku_app.library.library import Library
from gomoku_app.text import N_, _
from gomoku_app.text.game import rule_name, rules_in_full
from gomoku_app.text.rating import puzzle_rating
from gomoku_app.ui.advice import AdviceRunner
from gomoku_app.ui.board.drawing.mark import stone_mark
from gomoku_app.ui.board.parts import Prose
from gomoku_app.ui.board.screen import ANALYSE, PLACE, PlacingScreen
from gomoku_app.ui.jobs import HOLDS_INPUT
from gomoku_app.ui.routes import Analyse, Trouble
from gomoku_app.ui.services import Services
from gomoku_app.ui.slides import picture_of
from gomoku_app.ui.terminal.app import palette_of
from gomoku_app.ui.widgets.caption import Caption, paragraphs, titled
from gomoku_app.ui.widgets.lists import ActionList

_SECONDS_FOR_A_MOVE = 0.6
_SECONDS_TO_PREPARE = 3.0
_STYLES = {Stage.CHECKING: "$quiet", Stage.REFUTED: "$warning"}


class ExerciseScreen(PlacingScreen):
    BINDINGS = [
        PLACE,
        Binding("enter,space", "go_on", N_("Next"), tooltip=N_("Go on")),
        Binding("enter,space", "retry", N_("Try again"), tooltip=N_("Try another move")),
        Binding("t", "hint", N_("Hint"), tooltip=N_("Show where to look")),
        Binding("right,l", "show_more", N_("Show more"), tooltip=N_("Show the next step")),
        Binding("right,l", "step(1)", show=False),
        Binding("left,h", "step(-1)", N_("Step back"), False, tooltip=N_("Show the step before")),
        Binding("s,end", "solution", N_("Solution"), tooltip=N_("Show the solution")),
        Binding("x", "skip", N_("Skip"), tooltip=N_("Skip to the next one")),
        replace(ANALYSE, show=False),
    ]

    # It is None while a search works out what there is to find.
    attempt: var[Attempt | None] = var(None, init=False, always_update=True)

    @dataclass
    class Judged(Message):
        judgement: Judgement

    @dataclass
    class Prepared(Message):
        exercise: Exercise

    def __init__(
        self, services: Services, exercises: ExerciseSet, learner: Learner | None = None
    ) -> None:
        """With a `learner`, the heading follows their puzzle rating."""
        super().__init__(services, exercises.items[0].position)
        self._set, self._index = exercises, 0
        self._tries: list[Try] = []
        self._learner = self._learner_before = learner
        self._advice = AdviceRunner(self, services)
        self._title, self._prose = Caption(classes="title"), Prose(is_short=True)

    @property
    def item(self) -> SetItem:
        return self._set.items[self._index]

    def compose_panel(self) -> ComposeResult:
        yield from (
            self._title,
            self._prose,
            ActionList("go_on", "retry", "show_more", can_focus=False),
        )

    def resume(self) -> None:
        if not self.attempt:
            self._begin()
        else:  # A search that was judging a move has been dropped.
            self.attempt = self.attempt.retried() if self._stage is Stage.CHECKING else self.attempt

    def about(self) -> list[str]:
        advice = _(
            "A win is counted in your own moves, with the one that makes five. Any move that"
            " wins as quickly, or holds, is accepted. Numbered stones show what could follow."
        )
        return [advice, rules_in_full(self.item.position.rules)[-1]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        attempt, stage = self.attempt, self._stage
        is_finished = bool(attempt and attempt.is_finished)
        match action:
            case "place" | "move_cursor" | "type_point":
                return stage is Stage.ASKING
            case "hint" | "solution":
                return stage in (Stage.ASKING, Stage.REFUTED)
            case "show_more":
                return bool(attempt and stage is Stage.REFUTED and attempt.has_more_slides)
            case "retry":
                return stage is Stage.REFUTED
            case "go_on" | "analyse":
                return is_finished
            case "skip":
                return not is_finished or bool(attempt and attempt.has_more_slides)
            case "step":
                return bool(
                    attempt and attempt.stepped(int(str(parameters[0]))).index != attempt.index
                )
        return True

    def watch_attempt(self, before: Attempt | None, attempt: Attempt | None) -> None:
        """Show the attempt, and log it if it has just been failed or solved."""
        self._show_heading()
        self._show_attempt(attempt)
        self.say("")
        self.refresh_bindings()
        if not (attempt and before):
            return
        if attempt.has_failed and not before.has_failed:
            self._log(Grade.FAILED)
        if attempt.stage is Stage.SOLVED and before.stage is not Stage.SOLVED:
            self._log(Grade.HELPED if attempt.has_failed else Grade.SOLVED)

    def watch_typed(self, typed: str) -> None:
        """Take a refuted move back as soon as the learner starts to type another."""
        if self._stage is Stage.REFUTED and any(map(str.isdigit, typed)):
            self.action_retry()
        super().watch_typed(typed)

    def place(self, move: Move) -> None:
        """Have the learner's move judged. A refuted move is taken back first.

        A click on a board that shows other stones only takes them back.
        """
        if self.attempt and self._stage is Stage.REFUTED:
            has_other_stones = bool(self.attempt.slide.line)
            self.action_retry()
            if has_other_stones:
                return
        if self.attempt and self._stage is Stage.ASKING:
            answer = self.attempt.exercise.judge(move)
            if isinstance(answer, Judgement):
                self.attempt = self.attempt.judged(answer)
                if answer.goes_on:
                    self._next_item()
                    self.say(answer.slides[0].words, "$success")
            else:
                self.attempt = self.attempt.checking(move)
                self._advice.ask(_SECONDS_FOR_A_MOVE, lambda adviser: self.Judged(answer(adviser)))

    def on_exercise_screen_judged(self, event: Judged) -> None:
        self.attempt = self.attempt and self.attempt.judged(event.judgement)

    def on_exercise_screen_prepared(self, event: Prepared) -> None:
        self.attempt = Attempt.begin(event.exercise)

    def action_step(self, by: int) -> None:
        self.attempt = self.attempt and self.attempt.stepped(by)

    def action_show_more(self) -> None:
        self.action_step(1)

    def action_retry(self) -> None:
        self.attempt = self.attempt and self.attempt.retried()

    def action_hint(self) -> None:
        assert self.attempt
        self.attempt = self.attempt.hinted()
        for move in self.attempt.slide.good:
            self.board.cursor = move if isinstance(move, Point) else self.board.cursor

    def action_solution(self) -> None:
        self.attempt = self.attempt and self.attempt.given_up()

    def action_go_on(self) -> None:
        if self.attempt and self.attempt.has_more_slides:
            self.action_step(1)
        else:
            self._next_item()

    def action_skip(self) -> None:
        if not (self.attempt and self.attempt.has_failed):
            self._log(Grade.SKIPPED)
        self._next_item()

    def action_analyse(self) -> None:
        self.go(Analyse(Record(self.item.position), ply=0))

    @property
    def _stage(self) -> Stage | None:
        return self.attempt.stage if self.attempt else None

    def _begin(self) -> None:
        """Start the present exercise, or the search that works out its task."""
        exercise, position = self.item.exercise, self.item.position
        self._advice.drop()
        self._learner_before, self.attempt = self._learner, None
        if callable(exercise):
            self._advice.ask(_SECONDS_TO_PREPARE, lambda adviser: self.Prepared(exercise(adviser)))
        else:
            self.attempt = Attempt.begin(exercise)
        # The cursor starts near the stones, but on one of them, so that it gives nothing away.
        stones = position.stones.of(position.to_move)
        self.board.cursor = min(
            stones, key=position.rules.centre.distance, default=position.rules.centre
        )

    def _next_item(self) -> None:
        """Go on to the next exercise. After the last, note any lesson as done and close."""
        if self._index + 1 < len(self._set.items):
            self._index += 1
            self._begin()
            return
        if self._set.summary:
            self.notify(self._set.summary(self._tries))
        if idea := self._set.lesson:
            today = self.services.today()
            self._store(lambda library: note_lesson(library, idea, today))
        self.action_back()

    def _show_heading(self) -> None:
        count = _("{number} of {total}").format(number=self._index + 1, total=len(self._set.items))
        rules, rating = self.item.position.rules, ""
        rule = "" if rules.rule is Rule.FREESTYLE else rule_name(rules.rule)
        if (
            self._learner
            and self._learner_before
            and self.item.source in (Source.MIXED, Source.IDEA)
        ):
            rating = puzzle_rating(self._learner.puzzle_rating, self._learner_before.puzzle_rating)
        self.heading.text = titled(self._set.name, count, rule, rating)

    def _show_attempt(self, attempt: Attempt | None) -> None:
        """Draw the attempt's slide on the board, with its goal and its words beside it."""
        position = self.item.position
        if not attempt:
            self.board.picture, self.board.show_cursor = picture_of(Slide(position)), False
            self._title.text, self._prose.caption.text = "", _("Thinking...")
            return
        is_asking, slide = attempt.stage is Stage.ASKING, attempt.slide
        self.board.picture = replace(
            picture_of(slide), placing=position.to_move if is_asking else None
        )
        self.board.show_cursor = is_asking
        stone = Content.from_rich_text(
            stone_mark(position.to_move, position.rules, palette_of(self))
        )
        steps = f" · {attempt.index + 1}/{len(attempt.slides)}" if len(attempt.slides) > 1 else ""
        self._title.text = Content.assemble(stone, " ", attempt.exercise.goal, (steps, "$quiet"))
        parts: list[Content | str] = [Content.styled(slide.words, _STYLES.get(attempt.stage, ""))]
        if attempt.stage is Stage.SOLVED and not attempt.index:
            praise = _("Solved.") if attempt.has_failed else _("Solved!")
            parts.insert(0, Content.styled(praise, "bold $success"))
        # A lesson has said all that already.
        if attempt.is_finished and (idea := self.item.idea) and not self._set.lesson:
            parts.append(Content.assemble((idea.label, "bold"), "\n", idea.sentence))
        self._prose.caption.text = paragraphs(*parts)
        self.status.summary = " ".join(Content.assemble(part).plain for part in parts[:2])

    def _log(self, grade: Grade) -> None:
        """Add a try at the present exercise to the log, if the set's tries are logged."""
        item = self.item
        if item.source:
            tried = Try(
                item.key, date.fromisoformat(self.services.today()), grade, item.source, item.idea
            )
            self._store(lambda library: note_try(library, tried))
            self._tries.append(tried)
            if self._learner:
                self._learner = replace(self._learner, tries=[*self._learner.tries, tried])
                self._show_heading()

    def _store(self, write: Callable[[Library], None]) -> None:
        """Write to the library in a worker of the app, since this screen may be about to close."""
        app, storage = self.app, self.services.storage

        async def store() -> None:
            try:
                await storage.ask(write)
            except GomokuError as trouble:
                app.post_message(Trouble(trouble))

        app.run_worker(store, group=HOLDS_INPUT)  # type: ignore[arg-type]
