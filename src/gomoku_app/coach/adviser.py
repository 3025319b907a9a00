"""The coach's questions to the search."""

from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Appraisal, Proof, Verdict
from gomoku_app.coach.patterns import is_four
from gomoku_app.coach.plans import Plan
from gomoku_app.game import Move, Position
from gomoku_app.game.position import score_for

HOPELESS = 0.05
_CANDIDATES = 3
_CLOSE = 0.05
_NODES_A_SECOND = 400_000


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

    def before(self, move: Move) -> "Evaluation":
        """For the other side, before it made the move that led here."""
        if not self.line and self.chance == 0:  # The move made five.
            return Evaluation(1.0, (move,), 1)
        win_in = self.win_in and (-1 - self.win_in if self.is_won else 1 - self.win_in)
        return Evaluation(1 - self.chance, (move, *self.line), win_in)

    def rank(self) -> tuple[float, int]:
        """Higher is better: a quicker win, and a slower loss."""
        return self.chance, -(self.win_in or 0)

    @property
    def is_won(self) -> bool:
        return (self.win_in or 0) > 0

    @property
    def is_lost(self) -> bool:
        return (self.win_in or 0) < 0


def limits_for(seconds: float) -> Limits:
    """About so long. It counts nodes, so that it repeats; the seconds only cut a slow one short."""
    return Limits(2 * seconds, max(1, round(seconds * _NODES_A_SECOND)))


@dataclass(frozen=True, slots=True)
class Adviser:
    """Each single search gets `limits`, or a share of them."""

    analyst: Analyst
    limits: Limits
    stop: Event

    def win(self, position: Position, share: float = 1) -> Proof:
        return self.analyst.find_win(position, self.part(share), self.stop)

    def loss(self, position: Position, share: float = 1) -> Proof:
        return self.analyst.defend(position, self.part(share), self.stop)

    def best(self, position: Position, share: float = 1, count: int = 1) -> list[Appraisal]:
        return self.analyst.best_moves(position, self.part(share), self.stop, count)

    def losses(self, position: Position, share: float = 1) -> dict[Move, int]:
        """For each legal point, the plies within which it loses, or 0. The last is left at 0."""

        def is_open(losses: dict[Move, int]) -> bool:
            return list(losses.values()).count(0) > 1

        return self.analyst.losses(position, self.part(share), self.stop, is_open)

    def plan(self, position: Position, share: float = 1) -> Plan | None:
        """The forced win of the side to move, if one is found."""
        if position.outcome or not (proof := self.win(position, share)).win_in:
            return None
        return Plan(position, proof.line, proof.win_in)

    def evaluate(self, position: Position, share: float = 1) -> Evaluation:
        if outcome := position.outcome:
            return Evaluation(score_for(position.to_move, outcome))
        evaluation = Evaluation.of(self.best(position, share)[0])
        if evaluation.win_in is None:
            return evaluation
        # The proof is in the hash table by now. Asked for, its line goes all the way to the five.
        proof = self.win(position, share) if evaluation.is_won else self.loss(position, share)
        return Evaluation.of(proof) if proof.verdict is Verdict.WIN and proof.line else evaluation

    def after(self, position: Position, move: Move, share: float = 1) -> Evaluation:
        """How the position stands if this move is made."""
        return self.evaluate(position.play(move), share).before(move)

    def played_out(self, position: Position, win: Evaluation) -> Evaluation:
        """The same first move, with a line that goes to the five if one can be found."""
        if len(win.line) == win.win_in:
            return win
        whole = self.after(position, win.line[0], 0.5)
        return whole if whole.is_won else win

    def alternative(self, position: Position, played: Move) -> Evaluation | None:
        """The best other move, searched in its turn. It loses by force only if all of them do."""
        options = [o for o in self.best(position, 0.5, _CANDIDATES) if o.move != played]
        tried: dict[Move, Evaluation] = {}
        for option in options:
            if tried and max(each.chance for each in tried.values()) >= option.chance - _CLOSE:
                break
            tried[option.move] = self.after(position, option.move, 0.5)
        if tried and all(each.is_lost for each in tried.values()):
            losses = self.losses(position)
            left = [
                move for move, plies in losses.items() if not plies and move not in (played, *tried)
            ]
            for move in left[:_CANDIDATES]:
                tried[move] = self.after(position, move, 0.5)
                if not tried[move].is_lost:
                    break
        return max(tried.values(), key=Evaluation.rank, default=None)

    def refutation(self, position: Position, move: Move) -> Plan | None:
        """The opponent's forced win after `move`, if another move would avoid one."""
        if not (plan := self.plan(position.play(move))):
            return None
        other = self.alternative(position, move)
        return plan if other and is_way_out(position, other) else None

    def part(self, share: float) -> Limits:
        seconds, nodes = self.limits.seconds, self.limits.nodes
        return Limits(seconds and seconds * share, nodes and max(1, round(nodes * share)))


def is_way_out(position: Position, option: Evaluation) -> bool:
    """Not a four in a hopeless position: that breaks the chain of threats for one move only."""
    is_delay = option.chance < HOPELESS and is_four(position, option.line[0])
    return not (option.is_lost or is_delay)
