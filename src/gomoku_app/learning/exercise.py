"""What every kind of exercise offers. One screen serves lessons, puzzles and "try again" by it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from gomoku_app.coach.adviser import Adviser
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move, Position


class Ruling(Enum):
    SOLVED = auto()
    RIGHT = auto()  # There is more to do.
    WRONG = auto()
    UNCLEAR = auto()  # It is not the answer, but is not held against the learner either.


class Judgement(NamedTuple):
    """The answer to a move: the ruling, the slides that show why, and what is left to do."""

    ruling: Ruling
    slides: Sequence[Slide]
    rest: "Exercise | None" = None  # Given when the ruling is RIGHT.
    goes_on: bool = False  # It is solved, and the next exercise follows without a pause.


Search: TypeAlias = Callable[[Adviser], Judgement]


class Exercise(Protocol):
    @property
    def position(self) -> Position: ...

    @property
    def goal(self) -> str:
        """A short title, such as "Win in 3"."""

    def prompt(self) -> Slide | None:
        """Return the slide that asks for a move. A worked example has none, only its solution."""

    def judge(self, move: Move) -> Judgement | Search:
        """Return the answer to a move, or the search that finds it. Raises for an illegal move."""

    def hints(self) -> Sequence[Slide]:
        """Return the hints in order, of which the last gives the point away."""

    def solution(self) -> Sequence[Slide]:
        """Return the slides that step through the answer."""
