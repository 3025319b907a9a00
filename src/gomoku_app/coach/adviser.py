"""The coach's questions to the search. They are limited by nodes alone, so their answers repeat."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from gomoku_app.ai import Limits
from gomoku_app.ai.analysis import Analyst, Appraisal, Proof, Verdict, Wins, is_compiled
from gomoku_app.coach.patterns import is_four
from gomoku_app.coach.plans import Plan
from gomoku_app.game import Colour, Move, Point, Position
from gomoku_app.game.position import score_for
from gomoku_app.game.symmetry import symmetries

HOPELESS = 0.05
_CANDIDATES = 3
_CLOSE = 0.05
_NODES_A_SECOND = 400_000 if is_compiled() else 200


class Evaluation(NamedTuple):
    """How a position stands for the side to move."""

    chance: float
    line: tuple[Move, ...] = ()  # The best play that was found.
    win_in: int | None = None  # Plies to a proved five; negative when it is the opponent's.

    @classmethod
    def of(cls, found: Appraisal | Proof) -> "Evaluation":
        """Convert an answer of the search. A Proof must be of a win."""
        if found.win_in is not None:
            return cls(float(found.win_in > 0), found.line, found.win_in)
        assert isinstance(found, Appraisal)
        return cls(found.chance, found.line)

    def before(self, move: Move) -> "Evaluation":
        """Return the other side's evaluation, just before it made the move that led here."""
        if not self.line and self.chance == 0:  # The move made five.
            return Evaluation(1.0, (move,), 1)
        win_in = self.win_in and (-1 - self.win_in if self.is_won else 1 - self.win_in)
        return Evaluation(1 - self.chance, (move, *self.line), win_in)

    def rank(self) -> tuple[float, int]:
        """Return a sort key in which a better chance, a quicker win or a slower loss is higher."""
        return self.chance, -(self.win_in or 0)

    def turned(self, turn: Callable[[Point], Point]) -> "Evaluation":
        """Return the same evaluation for a board that is turned or mirrored."""
        return self._replace(line=turned_moves(self.line, turn))

    @property
    def is_won(self) -> bool:
        return (self.win_in or 0) > 0

    @property
    def is_lost(self) -> bool:
        return (self.win_in or 0) < 0


def turned_moves(moves: Collection[Move], turn: Callable[[Point], Point]) -> tuple[Move, ...]:
    """Return the moves as they lie on a board that is turned or mirrored."""
    return tuple(turn(move) if isinstance(move, Point) else move for move in moves)


def nodes_for(seconds: float) -> int:
    """Return how many nodes a search gets through in about this time."""
    return max(1, round(seconds * _NODES_A_SECOND))


@dataclass(frozen=True, slots=True)
class Adviser:
    """Asks the search about positions. Each search gets `nodes`, times any `share` given."""

    analyst: Analyst
    nodes: int
    stop: Event

    def with_effort(self, times: float) -> "Adviser":
        """Return an adviser whose searches get so many times the nodes."""
        return replace(self, nodes=max(1, round(self.nodes * times)))

    def win(self, position: Position, share: float = 1) -> Proof:
        """Look for a forced win for the side to move."""
        return self.analyst.find_win(position, self._limits(share), self.stop)

    def loss(self, position: Position, share: float = 1) -> Proof:
        """Look for a proof that every move of the side to move loses."""
        return self.analyst.defend(position, self._limits(share), self.stop)

    def best(self, position: Position, share: float = 1, count: int = 1) -> list[Appraisal]:
        """Return the `count` best moves, the best first."""
        return self.analyst.best_moves(position, self._limits(share), self.stop, count)

    def losses(self, position: Position, share: float = 1) -> dict[Move, int]:
        """Return for each legal point the plies within which it is proved to lose, or else 0.

        The search ends once only one point is left, so that one is not looked at further.
        """

        def is_open(losses: dict[Move, int]) -> bool:
            return list(losses.values()).count(0) > 1

        return self.analyst.losses(position, self._limits(share), self.stop, is_open)

    def plan(self, position: Position, share: float = 1) -> Plan | None:
        """Return the forced win of the side to move, if one is found."""
        if position.outcome or not (proof := self.win(position, share)).win_in:
            return None
        return Plan(position, proof.line, proof.win_in)

    def win_by_threats(self, position: Position, most_plies: int) -> Plan | None:
        """Return the mover's shortest win by fours and open threes, if it is within the plies."""
        if position.outcome:
            return None
        limits = self._limits(1)
        proof = self.analyst.find_win(position, limits, self.stop, Wins.BY_THREATS, most_plies)
        return Plan(position, proof.line, proof.win_in) if proof.win_in else None

    def evaluate(self, position: Position, share: float = 1) -> Evaluation:
        """Return how the position stands. A proved line is played out to the five if possible."""
        if outcome := position.outcome:
            return Evaluation(score_for(position.to_move, outcome))
        evaluation = Evaluation.of(self.best(position, share)[0])
        if evaluation.win_in is None:
            return evaluation
        # The proof is in the hash table by now, so asking for its whole line costs little.
        proof = self.win(position, share) if evaluation.is_won else self.loss(position, share)
        return Evaluation.of(proof) if proof.verdict is Verdict.WIN and proof.line else evaluation

    def after(self, position: Position, move: Move, share: float = 1) -> Evaluation:
        """Return how the position stands for the side to move if it makes this move."""
        return self.evaluate(position.play(move), share).before(move)

    def played_out(self, position: Position, win: Evaluation) -> Evaluation:
        """Return the same win with a line that goes to the five, if one can be found."""
        if len(win.line) == win.win_in:
            return win
        whole = self.after(position, win.line[0], 0.5)
        return whole if whole.is_won else win

    def alternative(self, position: Position, *rejected: Move) -> Evaluation | None:
        """Return the best move other than those rejected and their mirror images, if there is one.

        The move is searched in its own right. It loses by force only if all that were tried do.
        """
        barred = {twin for move in rejected for twin in _equal_moves(position, move)}
        options = self.best(position, 0.5, _CANDIDATES + len(barred) - 1)
        tried: dict[Move, Evaluation] = {}
        for option in (option for option in options if option.move not in barred):
            if tried and max(each.chance for each in tried.values()) >= option.chance - _CLOSE:
                break
            tried[option.move] = self.after(position, option.move, 0.5)
        if tried and all(each.is_lost for each in tried.values()):
            holding = (move for move, plies in self.losses(position).items() if not plies)
            for move in [move for move in holding if move not in {*barred, *tried}][:_CANDIDATES]:
                tried[move] = self.after(position, move, 0.5)
                if not tried[move].is_lost:
                    break
        return max(tried.values(), key=Evaluation.rank, default=None)

    def refutation(self, position: Position, move: Move) -> Plan | None:
        """Return the opponent's forced win after `move`, if another move would avoid one."""
        if not (plan := self.plan(position.play(move))):
            return None
        other = self.alternative(position, move)
        return plan if other and is_way_out(position, other) else None

    def _limits(self, share: float) -> Limits:
        return Limits(nodes=max(1, round(self.nodes * share)))


def is_way_out(position: Position, option: Evaluation) -> bool:
    """Return whether a move really avoids a loss. A four in a hopeless position only delays it."""
    is_delay = option.chance < HOPELESS and is_four(position, option.line[0])
    return not (option.is_lost or is_delay)


def _equal_moves(position: Position, move: Move) -> set[Move]:
    """Return the move and every other that leads to the same position, turned or mirrored."""
    sides = [set(position.stones.of(colour)) for colour in Colour]
    turns = (t for t in symmetries(position.rules) if all(set(map(t, s)) == s for s in sides))
    return {turned_moves([move], turn)[0] for turn in turns}
