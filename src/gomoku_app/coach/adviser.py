"""The coach's questions to the search."""

from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analyser import Analyser
from gomoku_app.ai.analysis import Appraisal, Proof, Verdict
from gomoku_app.coach.patterns import Pattern, formation_at
from gomoku_app.game import Move, Point, Position

HOPELESS = 0.05
_SHARE_FOR_PROOF = 0.35
_DEFENCES_TRIED = 4


class Evaluation(NamedTuple):
    """How a position stands for the side to move."""

    chance: float
    line: tuple[Move, ...] = ()  # The best play that was found.
    win_in: int | None = None  # Plies to a proved five; negative when it is the opponent's.

    @classmethod
    def of(cls, found: Appraisal | Proof) -> "Evaluation":
        """A Proof must be of a win."""
        if found.win_in is not None:
            return cls(float(found.win_in > 0), found.line, found.win_in)
        assert isinstance(found, Appraisal)
        return cls(found.chance, found.line)

    @property
    def is_won(self) -> bool:
        return (self.win_in or 0) > 0

    @property
    def is_lost(self) -> bool:
        return (self.win_in or 0) < 0


@dataclass(frozen=True, slots=True)
class Adviser:
    """Each single search gets `limits`, or a share of them, and never more."""

    analyser: Analyser
    limits: Limits
    stop: Event

    def win(self, position: Position, share: float = 1) -> Proof:
        return self.analyser.find_win(position, self._part(share), self.stop)

    def loss(self, position: Position, share: float = 1) -> Proof:
        return self.analyser.defend(position, self._part(share), self.stop)

    def best(self, position: Position, share: float = 1, count: int = 1) -> list[Appraisal]:
        return self.analyser.best_moves(position, self._part(share), self.stop, count)

    def quick_win(self, position: Position) -> Evaluation | None:
        proof = self.win(position, _SHARE_FOR_PROOF)
        return Evaluation.of(proof) if proof.verdict is Verdict.WIN else None

    def evaluate(self, position: Position) -> Evaluation:
        evaluation = Evaluation.of(self.best(position)[0])
        if evaluation.win_in is None:
            return evaluation
        # The proof is in the hash table by now. Asked for, its line goes all the way to the five.
        proof = self.win(position) if evaluation.is_won else self.loss(position)
        return Evaluation.of(proof) if proof.verdict is Verdict.WIN else evaluation

    def defence(self, position: Position, losing: Move) -> Evaluation:
        """The best play but for a move that is known to lose. With no line, none was found."""
        if (proof := self.loss(position, 0.5)).verdict is Verdict.WIN:
            return Evaluation.of(proof)
        best = self.best(position, count=_DEFENCES_TRIED)
        for option in map(Evaluation.of, best):
            if option.line[0] != losing and self._holds(position, option):
                return option
        return Evaluation.of(best[0]) if Evaluation.of(best[0]).is_lost else Evaluation(0.0)

    def refutation(self, position: Position, move: Move) -> Proof | None:
        """The opponent's forced win after `move`, if another move would avoid one."""
        after = position.play(move)
        if after.outcome or (proof := self.win(after)).verdict is not Verdict.WIN:
            return None
        defence = self.defence(position, move)
        return proof if defence.line and not defence.is_lost else None

    def _holds(self, position: Position, option: Evaluation) -> bool:
        if option.win_in is not None:
            return option.is_won
        move = option.line[0]
        if option.chance < HOPELESS and _is_four(position, move):
            return False  # It breaks the chain of threats, but only for a move.
        after = position.play(move)
        return bool(after.outcome) or self.win(after, 0.5).verdict is not Verdict.WIN

    def _part(self, share: float) -> Limits:
        seconds, nodes = self.limits.seconds, self.limits.nodes
        return Limits(seconds and seconds * share, nodes and max(1, round(nodes * share)))


def _is_four(position: Position, move: Move) -> bool:
    made = isinstance(move, Point) and formation_at(position.stones, move, position.to_move)
    return bool(made and made.pattern in (Pattern.FOUR, Pattern.FOUR_THREE))
