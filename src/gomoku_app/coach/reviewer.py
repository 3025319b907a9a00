"""The searches that fill a review in. They go backward, so that each move is seen with hindsight.

Each move is weighed by a fresh search, on a board turned to a standard orientation. So a review
depends only on the game and the nodes, and not on the clock, the load or which way up it is.
"""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

from gomoku_app.ai.analysis import Analyst
from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation, is_way_out
from gomoku_app.coach.mistakes import LEAST_COST, PLAIN_TO_SEE, Severity
from gomoku_app.coach.patterns import is_forced
from gomoku_app.coach.puzzles import turned_position
from gomoku_app.coach.review import Review
from gomoku_app.game import Colour, Move, Position
from gomoku_app.game.notation import names_of
from gomoku_app.game.symmetry import Transform, symmetries

SECONDS_A_MOVE = 0.2
_MEMORY_MB = 4
_PRAISEWORTHY = 0.25  # By this much a good move is better than the next best.
_NOISE = 0.08  # Two searches of equal effort must differ by more, or the moves are as good.
_CHECKING_EFFORT = 4
_EFFORT_IN_DANGER = 12  # For a better move that still leaves the mover behind.
_IN_DANGER = 0.35
_SLIM = 0.02  # With less, a move is as good as lost even if that cannot be proved.
_MOST_CHECKED = 3


class _Weighed(NamedTuple):
    """What was found about one move."""

    evaluation: Evaluation  # Of the position before it.
    is_mistake: bool = False
    next_best: Evaluation | None = None  # Given only if it is much worse than the move.


def further(review: Review, nodes: int, stop: Event, only: Colour | None = None) -> Review:
    """Return the review with one more position searched. `only` limits whose moves are judged."""
    index = max(index for index, known in enumerate(review.evaluations) if known is None)
    is_followed = index < len(review.moves) and index + 1 not in review.irregular
    is_wanted = only in (None, review.positions[index].to_move)
    if is_followed and is_wanted and review.is_judged(index + 1):
        return weigh(review, index + 1, nodes, stop)
    turn = _standard_turn(review.positions[index])
    position = turned_position(review.positions[index], turn)
    evaluation = _fresh_adviser(nodes, stop).evaluate(position).turned(turn.undo)
    if is_followed and not is_wanted:
        evaluation = max(evaluation, _unproved(review.played(index + 1)), key=Evaluation.rank)
    return _with(review, index, evaluation)


def complete(review: Review, nodes: int, stop: Event, only: Colour | None = None) -> Review:
    """Return the review with every position searched, unless `stop` is set first."""
    while not (review.is_complete or stop.is_set()):
        review = further(review, nodes, stop, only)
    return review


def weigh(review: Review, number: int, nodes: int, stop: Event) -> Review:
    """Return the review with one move judged, or judged again. What follows it must be known."""
    position, played = review.positions[number - 1], review.played(number)
    turn = _standard_turn(position, played)
    found = _compare(
        _fresh_adviser(nodes, stop), turned_position(position, turn), played.turned(turn)
    )
    next_best = {n: other for n, other in review.next_best.items() if n != number}
    if found.next_best:
        next_best[number] = found.next_best.turned(turn.undo)
    mistaken = review.mistaken | {number} if found.is_mistake else review.mistaken - {number}
    review = replace(review, mistaken=mistaken, next_best=next_best)
    return _with(review, number - 1, found.evaluation.turned(turn.undo))


def _compare(adviser: Adviser, position: Position, played: Evaluation) -> _Weighed:
    """Compare the move that was played with the best of the others."""
    move = played.line[0]
    if played.is_won:
        return _Weighed(played)
    if played.is_lost and (whatever := adviser.evaluate(position, 0.5)).is_lost:
        return _Weighed(whatever)
    if not (other := adviser.alternative(position, move)):
        return _Weighed(played)
    if _is_mistake(position, played, other):
        other = _checked(adviser, position, move, other)
        if _is_mistake(position, played, other) and _is_beyond_noise(
            adviser, position, played, other
        ):
            return _Weighed(other, is_mistake=True)
    if other.rank() > played.rank() and not other.is_lost:
        return _Weighed(other)
    is_good = played.chance - other.chance >= _PRAISEWORTHY and not is_forced(position, move)
    return _Weighed(_unproved(played), next_best=other if is_good else None)


def _is_mistake(position: Position, played: Evaluation, best: Evaluation) -> bool:
    """Return whether the move played falls far enough short of the best to be pointed out."""
    if best.is_won:
        return played.chance < 1 - HOPELESS or (best.win_in or 0) <= PLAIN_TO_SEE
    if played.is_lost:
        is_plain = -(played.win_in or 0) <= PLAIN_TO_SEE + 1
        return is_way_out(position, best) and best.chance >= (_SLIM if is_plain else HOPELESS)
    return best.chance - played.chance >= LEAST_COST[Severity.INACCURACY]


def _checked(adviser: Adviser, position: Position, played: Move, other: Evaluation) -> Evaluation:
    """Return the better move after a much longer search, or the next best if that refutes it."""
    rejected = [played]
    while not other.is_won:
        other = adviser.after(position, other.line[0], _CHECKING_EFFORT)
        if other.win_in is None and _SLIM <= other.chance < _IN_DANGER:
            other = adviser.after(position, other.line[0], _EFFORT_IN_DANGER)
        rejected.append(other.line[0])
        if other.chance >= _SLIM or len(rejected) > _MOST_CHECKED:
            break
        following = adviser.alternative(position, *rejected)
        if not following or following.chance < _SLIM:
            break
        other = following
    return adviser.played_out(position, other) if other.is_won else other


def _is_beyond_noise(
    adviser: Adviser, position: Position, played: Evaluation, best: Evaluation
) -> bool:
    """Return whether the move played is still worse when searched as long as the better one."""
    if played.chance < HOPELESS:
        return True
    again = adviser.after(position, played.line[0], _CHECKING_EFFORT)
    if best.is_won and (best.win_in or 0) <= PLAIN_TO_SEE:
        return not again.is_won
    return best.chance - again.chance >= _NOISE


def _standard_turn(position: Position, played: Evaluation | None = None) -> Transform:
    """Return the turn that brings every orientation of this position and line to the same one."""
    sides = [position.stones.of(colour) for colour in Colour]

    def form(turn: Transform) -> tuple[object, str]:
        stones = [sorted(map(turn, side)) for side in sides]
        return stones, names_of(played.turned(turn).line) if played else ""

    return min(symmetries(position.rules), key=form)


def _fresh_adviser(nodes: int, stop: Event) -> Adviser:
    return Adviser(Analyst(0, _MEMORY_MB), nodes, stop)


def _unproved(played: Evaluation) -> Evaluation:
    """Return the evaluation without a proved loss, since another move might have held."""
    return played._replace(win_in=None) if played.is_lost else played


def _with(review: Review, index: int, evaluation: Evaluation) -> Review:
    known = review.evaluations
    return replace(review, evaluations=(*known[:index], evaluation, *known[index + 1 :]))
