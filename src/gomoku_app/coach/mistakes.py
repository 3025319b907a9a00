"""What went wrong with one move, and how badly."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.diagnosis import Insight, diagnose, loss_of, win_of
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import HOLDING_CHANCE, Puzzle, PuzzleTask
from gomoku_app.game import Colour, Move, Position

PLAIN_TO_SEE = 5  # Plies. To miss or allow a win as short as this is always a blunder.


class MistakeKind(StrEnum):
    """What a mistake did. The values appear in JSON."""

    MISSED_WIN = auto()
    ALLOWED_WIN = auto()
    INACCURACY = auto()


class Severity(StrEnum):
    """How bad a mistake is. The values appear in JSON."""

    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


# The share of a win that a move must give away to be called each.
LEAST_COST = {Severity.INACCURACY: 0.15, Severity.MISTAKE: 0.25, Severity.BLUNDER: 0.4}


@dataclass(frozen=True)
class Mistake:
    """A move beside a better one. Both evaluations are the mover's, and begin with their moves."""

    number: int  # From 1.
    position: Position  # In which it was made.
    played: Evaluation
    best: Evaluation
    repeats: tuple[int, ...] = ()  # The later moves that overlooked the same thing.

    @property
    def colour(self) -> Colour:
        return self.position.to_move

    @property
    def move(self) -> Move:
        return self.played.line[0]

    @property
    def better(self) -> Move:
        return self.best.line[0]

    @property
    def kind(self) -> MistakeKind:
        if self.best.is_won and not self.ignores_a_threat:
            return MistakeKind.MISSED_WIN
        return MistakeKind.ALLOWED_WIN if self.played.is_lost else MistakeKind.INACCURACY

    @property
    def cost(self) -> float:
        """The share of a win that the move gave away."""
        return max(0, self.best.chance - self.played.chance)

    @property
    def severity(self) -> Severity:
        lengths = [plan.plies for plan in (self.missed, self.allowed) if plan]
        if self.cost >= LEAST_COST[Severity.BLUNDER] or any(n <= PLAIN_TO_SEE for n in lengths):
            return Severity.BLUNDER
        is_mistake = lengths or self.cost >= LEAST_COST[Severity.MISTAKE]
        return Severity.MISTAKE if is_mistake else Severity.INACCURACY

    @cached_property
    def missed(self) -> Plan | None:
        """The mover's own win, which the better move begins."""
        return win_of(self.position, self.best)

    @cached_property
    def allowed(self) -> Plan | None:
        """The opponent's win after the move."""
        return loss_of(self.position, self.played)

    @property
    def plan(self) -> Plan | None:
        """The win that the mistake is told by: the one that was missed, or that was allowed."""
        return self.missed if self.kind is MistakeKind.MISSED_WIN else self.allowed

    @cached_property
    def insight(self) -> Insight | None:
        return diagnose(self.position, self.played, self.best)

    @property
    def idea(self) -> Idea | None:
        return self.insight.idea if self.insight else None

    @property
    def ignores_a_threat(self) -> bool:
        """Whether it left a four or an open three standing, which outweighs any missed win."""
        return self.idea in (Idea.FOUR, Idea.OPEN_THREE, Idea.BROKEN_THREE)

    def is_repeated_by(self, later: "Mistake") -> bool:
        """Return whether the same side's next move overlooked the same win again."""
        is_next = later.number == (self.repeats or [self.number])[-1] + 2
        if not (is_next and later.kind is self.kind and self.plan and later.plan):
            return False
        return not set(self.plan.line[:5:2]).isdisjoint(later.plan.line[:5:2])

    def puzzle(self) -> Puzzle:
        """Return the position before the mistake, to be tried again."""
        ideas = (self.idea,) if self.idea else ()
        if self.missed and not self.ignores_a_threat and len(self.missed.line) == self.missed.plies:
            return Puzzle(self.position, PuzzleTask.WIN, self.missed.line, ideas)
        least = self.best.chance - self.cost / 2
        least = min(least, HOLDING_CHANCE) if self.allowed else least
        return Puzzle(self.position, PuzzleTask.IMPROVE, (self.better,), ideas, least_chance=least)
