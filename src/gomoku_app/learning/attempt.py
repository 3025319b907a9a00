"""One try at an exercise, as a value: what is shown, and what the learner may do next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move
from gomoku_app.language import _
from gomoku_app.learning.exercise import Exercise, Judgement, Ruling


class Stage(Enum):
    ASKING = auto()
    CHECKING = auto()  # The search is judging a move.
    REFUTED = auto()  # The answer to a wrong move is on the board.
    SOLVED = auto()
    SHOWN = auto()  # The solution, or a worked example, is on the board.


@dataclass(frozen=True, eq=False)
class Attempt:
    exercise: Exercise  # What is left of it, after the right moves so far.
    stage: Stage
    slides: Sequence[Slide]
    index: int = 0  # Of the slide that is shown.
    hints: int = 0  # Taken for this move.
    has_failed: bool = False  # By a wrong move, a hint or giving up.

    @classmethod
    def begin(cls, exercise: Exercise) -> "Attempt":
        if prompt := exercise.prompt():
            return cls(exercise, Stage.ASKING, [prompt])
        return cls(exercise, Stage.SHOWN, exercise.solution())

    @property
    def slide(self) -> Slide:
        return self.slides[self.index]

    @property
    def is_finished(self) -> bool:
        return self.stage in (Stage.SOLVED, Stage.SHOWN)

    @property
    def has_more_slides(self) -> bool:
        return self.index + 1 < len(self.slides)

    def stepped(self, by: int) -> "Attempt":
        """Return the attempt at a later or an earlier slide, as far as there is one."""
        return replace(self, index=min(max(self.index + by, 0), len(self.slides) - 1))

    def checking(self, move: Move) -> "Attempt":
        """Return the attempt while the search judges this move."""
        return self._at(Stage.CHECKING, [Slide(self.exercise.position, _("Thinking..."), (move,))])

    def judged(self, judgement: Judgement) -> "Attempt":
        """Return the attempt after the answer to a move."""
        ruling, slides, rest, _goes_on = judgement
        if rest:
            return replace(self._at(Stage.ASKING, slides), exercise=rest, hints=0)
        if ruling is Ruling.SOLVED:
            return self._at(Stage.SOLVED, slides)
        has_failed = self.has_failed or ruling is Ruling.WRONG
        return replace(self._at(Stage.REFUTED, slides), has_failed=has_failed)

    def retried(self) -> "Attempt":
        """Return the attempt with a wrong move taken back."""
        return replace(Attempt.begin(self.exercise), hints=self.hints, has_failed=self.has_failed)

    def hinted(self) -> "Attempt":
        """Return the attempt with its next hint shown."""
        hints = self.exercise.hints()
        shown = self._at(Stage.ASKING, [hints[min(self.hints, len(hints) - 1)]])
        return replace(shown, hints=self.hints + 1, has_failed=True)

    def given_up(self) -> "Attempt":
        """Return the attempt with the solution shown."""
        return replace(self._at(Stage.SHOWN, self.exercise.solution()), has_failed=True)

    def _at(self, stage: Stage, slides: Sequence[Slide]) -> "Attempt":
        return replace(self, stage=stage, slides=slides, index=0)
