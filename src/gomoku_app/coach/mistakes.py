"""What went wrong with one move, and how badly."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from gomoku_app.coach.adviser import Evaluation
from gomoku_app.coach.motifs import Motif, motif_of_loss, motif_of_win
from gomoku_app.coach.patterns import is_forced, is_four
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.puzzles import Puzzle, Theme, theme_of
from gomoku_app.coach.reasons import Reasoning
from gomoku_app.game import Colour, Move, Point, Position

# Shares of a win that one move gives away.
INACCURATE = 0.15
_MISTAKEN = 0.25
_BLUNDERED = 0.4
PLAIN_TO_SEE = 5  # Plies. To miss or allow a win as short as this is always a blunder.


class MistakeKind(StrEnum):
    """The values appear in JSON, as do those of Severity."""

    MISSED_WIN = auto()
    ALLOWED_WIN = auto()
    INACCURACY = auto()


class Severity(StrEnum):
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


@dataclass(frozen=True)
class Mistake:
    number: int  # From 1.
    move: Move
    position: Position  # In which it was made.
    before: Evaluation  # For the mover, by the better move.
    after: Evaluation  # For the opponent.
    reason: Reasoning  # For the better move.
    repeats: tuple[int, ...] = ()  # The later moves that overlooked the same thing.

    @property
    def colour(self) -> Colour:
        return self.position.to_move

    @property
    def better(self) -> Move:
        return self.before.line[0]

    @property
    def kind(self) -> MistakeKind:
        if self.before.is_won:
            return MistakeKind.MISSED_WIN
        return MistakeKind.ALLOWED_WIN if self.after.is_won else MistakeKind.INACCURACY

    @property
    def cost(self) -> float:
        return max(0, self.before.chance - (1 - self.after.chance))

    @property
    def severity(self) -> Severity:
        plies = min(
            (e.win_in for e in (self.before, self.after) if e.win_in and e.is_won), default=0
        )
        if self.cost >= _BLUNDERED or 0 < plies <= PLAIN_TO_SEE:
            return Severity.BLUNDER
        return Severity.MISTAKE if plies or self.cost >= _MISTAKEN else Severity.INACCURACY

    @property
    def proof(self) -> Evaluation | None:
        """The win that was missed, or else the one that was allowed."""
        return next((each for each in (self.before, self.after) if each.is_won), None)

    @cached_property
    def plan(self) -> Plan | None:
        if not (proof := self.proof):
            return None
        start = self.position if self.before.is_won else self.position.play(self.move)
        return Plan(start, proof.line, proof.win_in or 0)

    @property
    def wastes_a_four(self) -> bool:
        position = self.position
        is_choice = is_four(position, self.move) and not is_forced(position, self.move)
        return is_choice and not is_four(position, self.better)

    @property
    def motif(self) -> Motif | None:
        if self.wastes_a_four and not self.after.is_won:
            return Motif.WASTED_FOUR
        if not self.plan:
            return None
        if self.before.is_won:
            return motif_of_win(self.plan)
        return motif_of_loss(self.position, self.move, self.better, self.plan)

    @property
    def stones(self) -> frozenset[Point]:
        """Those that show what went wrong."""
        return self.plan.stones if self.plan else self.reason.stones

    def is_repeated_by(self, later: "Mistake") -> bool:
        """On the same side's next move, with the same win at stake."""
        follows = (
            later.number == (self.repeats or [self.number])[-1] + 2 and later.kind is self.kind
        )
        if not (follows and self.plan and later.plan):
            return False
        points = ({made.point for made in plan.told} for plan in (self.plan, later.plan))
        return bool(set.intersection(*points))

    def puzzle(self) -> Puzzle:
        """The position before it, to be tried again."""
        if self.before.is_won and self.plan and len(self.plan.line) == self.plan.plies:
            return Puzzle.of(self.position, self.plan.line, theme=theme_of(self.plan))
        least = self.before.chance - self.cost / 2
        return Puzzle.of(
            self.position, self.before.line[:1], theme=Theme.DEFENCE, least_chance=least
        )
