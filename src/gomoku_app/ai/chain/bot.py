"""A bot that asks its links in order. The first to offer a point decides."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from threading import Event
from typing import NamedTuple, TypeAlias, TypeVar

from gomoku_app.ai.bot import Decision, Limits
from gomoku_app.ai.chain.attention import overlook
from gomoku_app.ai.chain.weights import chance_by_shapes
from gomoku_app.ai.naming import is_true_of, name_move
from gomoku_app.ai.reasons import Reason
from gomoku_app.game import PASS, GomokuError, Move, Point, Position, Rules
from gomoku_app.game.position import MoveProblem
from gomoku_app.game.stones import Stones
from gomoku_app.game.threats import Outlook, Prospect, Threat

_T = TypeVar("_T")


class Candidate(NamedTuple):
    """A point that a link offers."""

    point: Point
    because: Sequence[Prospect] = ()  # What the point makes, or takes from the opponent.


# A link offers the legal points that it finds equally best, or none.
Link: TypeAlias = Callable[[Outlook], list[Candidate]]
Chain: TypeAlias = tuple[tuple[Reason, Link], ...]


def best(items: Iterable[_T], rank: Callable[[_T], tuple[int, ...]]) -> list[_T]:
    """Return all the items that share the highest rank."""
    ranked = [(rank(item), item) for item in items]
    highest = max((value for value, _ in ranked), default=None)
    return [item for value, item in ranked if value == highest]


@dataclass(slots=True)
class ChainBot:
    """A bot that plays by a chain. It takes milliseconds, so it heeds no limits and no stop."""

    chain: Chain
    rng: Random
    attention: float = 1  # Below 1, it overlooks shapes.
    _seen: Stones | None = None  # When it last moved.

    def supports(self, rules: Rules) -> bool:
        return True

    def chance(self, position: Position, limits: Limits, stop: Event) -> float:
        return chance_by_shapes(self._look_at(position))

    def decide(self, position: Position, limits: Limits, stop: Event) -> Decision:
        if position.outcome:
            raise GomokuError(MoveProblem.GAME_OVER)
        outlook = self._look_at(position)
        self._seen = position.stones
        for reason, link in self.chain:
            if candidates := link(outlook):
                point, because = self.rng.choice(candidates)
                stones = tuple(sorted({stone for each in because for stone in each.stones()}))
                # A bot that overlooks things must not claim to have stopped what it did not see.
                whole = Outlook(position) if self.attention < 1 else outlook
                win_in = _proved(whole, point)
                if not is_true_of(reason, whole, point):
                    return Decision(point, *name_move(whole, point, win_in), None, (point,), win_in)
                return Decision(point, reason, stones, line=(point,), win_in=win_in)
        return Decision(PASS, Reason.NO_LEGAL_POINT, line=(PASS,), win_in=_proved(outlook, PASS))

    def _look_at(self, position: Position) -> Outlook:
        """Return the shapes on the board, less those that the bot overlooks."""
        outlook, them = Outlook(position), position.to_move.other
        if self.attention < 1:
            new = set(position.stones.of(them)).difference(
                self._seen.of(them) if self._seen else ()
            )
            overlook(outlook, self.attention, new.pop() if len(new) == 1 else None, self.rng)
        return outlook


def _proved(outlook: Outlook, move: Move) -> int | None:
    """Return the plies to a five that the shapes alone prove, negative for the opponent's.

    It relies on every chain to make a five, or else to stop all the opponent's, whenever it can.
    """
    made = outlook.own[move].threat if isinstance(move, Point) else Threat.NONE
    if made is Threat.FIVE:
        return 1
    fives = outlook.their_threats(Threat.FIVE)
    if fives and (not isinstance(move, Point) or outlook.left_after(move, fives, Threat.FIVE)):
        return -2
    return 3 if made >= Threat.DOUBLE_FOUR else None
