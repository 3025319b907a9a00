"""The searches that fill a review in. They go backward, so that each proof helps the next."""

from dataclasses import replace
from itertools import takewhile

from gomoku_app.coach.adviser import HOPELESS, Adviser, Evaluation, is_way_out
from gomoku_app.coach.mistakes import INACCURATE, PLAIN_TO_SEE
from gomoku_app.coach.patterns import is_forced
from gomoku_app.coach.reasons import Idea, reason_for
from gomoku_app.coach.review import Review

SECONDS_A_MOVE = 0.2
_PRAISEWORTHY = 0.25  # By this much a good move is better than the next best.
_LOOK_HARDER = 3  # Times as long, for the move that lost the game.


def further(review: Review, adviser: Adviser) -> Review:
    """With one more move weighed."""
    if None not in review.evaluations:
        return _settle(review, adviser)
    index = max(index for index, known in enumerate(review.evaluations) if known is None)
    if index == len(review.moves) or index + 1 in review.irregular:
        return _with(review, index, adviser.evaluate(review.positions[index]))
    if not review.is_judged(index + 1):
        return _with(review, index, adviser.evaluate(review.positions[index], 0.5))
    return _weigh(review, adviser, index + 1)


def complete(review: Review, adviser: Adviser) -> Review:
    while not (review.is_complete or adviser.stop.is_set()):
        review = further(review, adviser)
    return review


def _weigh(review: Review, adviser: Adviser, number: int) -> Review:
    """Compare a move with the best of the others."""
    position, move = review.positions[number - 1], review.moves[number - 1]
    played = _played(review, number)
    if is_forced(position, move) and played.is_won:
        return _with(review, number - 1, played)
    if played.is_won:
        return _praised(_with(review, number - 1, played), adviser, number, None)
    if played.is_lost and (whatever := adviser.evaluate(position, 0.5)).is_lost:
        return _with(review, number - 1, whatever)
    other = adviser.alternative(position, move)
    if other and other.rank() > played.rank() and not other.is_lost:
        return _blamed(_with(review, number - 1, other), adviser, number)
    if not other:
        return _with(review, number - 1, played)
    return _praised(_with(review, number - 1, _unproved(played)), adviser, number, other)


def _blamed(review: Review, adviser: Adviser, number: int, is_decisive: bool = False) -> Review:
    """With the better move's reason, if the move played was a mistake."""
    position, played = review.positions[number - 1], _played(review, number)
    best = review.evaluations[number - 1]
    assert best
    is_plain = played.is_lost and -(played.win_in or 0) <= PLAIN_TO_SEE + 1
    is_mistake = (
        (is_decisive and best.chance - played.chance >= HOPELESS)
        or best.chance - played.chance >= INACCURATE
        or (best.is_won and (played.chance < 1 - HOPELESS or (best.win_in or 0) <= PLAIN_TO_SEE))
        or (
            played.is_lost
            and is_way_out(position, best)
            and (is_plain or best.chance >= 2 * HOPELESS)
        )
    )
    if not is_mistake:
        return review
    reason = reason_for(adviser, position, best)
    if reason.loses:  # A longer look has refuted the better move too.
        return _with(review, number - 1, _unproved(played))
    return replace(review, reasons={**review.reasons, number: reason})


def _praised(review: Review, adviser: Adviser, number: int, other: Evaluation | None) -> Review:
    """With the move's reason, if it was much better than the rest, or began a long win."""
    position, move = review.positions[number - 1], review.moves[number - 1]
    played = _played(review, number)
    if is_forced(position, move):
        return review
    if other is None:
        # Of one attack, the first move gets the praise. The later ones were weighed before it.
        if (played.win_in or 0) <= PLAIN_TO_SEE:
            return review
        turns = range(number + 2, len(review.moves) + 1, 2)
        attack = set(takewhile(lambda later: _played(review, later).is_won, turns))
        kept = {n: why for n, why in review.reasons.items() if n not in attack}
        return replace(review, reasons={**kept, number: reason_for(adviser, position, played)})
    if played.chance - other.chance < _PRAISEWORTHY:
        return review
    reason = reason_for(adviser, position, played)
    if reason.is_generic or reason.idea is Idea.LAST_STAND:
        return review
    if not reason.is_only:
        refutation = adviser.plan(position.play(other.line[0]), 0.25) if other.is_lost else None
        reason = replace(reason, other=other.line[0], other_loses=refutation)
    return replace(review, reasons={**review.reasons, number: reason})


def _settle(review: Review, adviser: Adviser) -> Review:
    """Make sure of the loser's last chance. If it was none, the next call tries the one before."""
    number = review.last_chance
    if not number or any(number in (m.number, *m.repeats) for m in review.mistakes):
        return replace(review, is_settled=True)
    position, move = review.positions[number - 1], review.moves[number - 1]
    # What the move led to is known by now: the loser's next turn shows it.
    later = review.chance(position.to_move, min(number + 1, len(review.moves))) or 0
    played = _played(review, number)
    played = played._replace(chance=min(played.chance, later))
    after = review.evaluations[number]
    assert after
    review = _with(review, number, after._replace(chance=1 - played.chance))
    review = replace(review, reasons={n: r for n, r in review.reasons.items() if n != number})
    harder = replace(adviser, limits=adviser.part(_LOOK_HARDER))
    other = None if is_forced(position, move) else harder.alternative(position, move)
    if other and other.chance > played.chance and is_way_out(position, other):
        review = _blamed(_with(review, number - 1, other), adviser, number, is_decisive=True)
    else:
        review = _with(review, number - 1, _unproved(played))
    return replace(review, is_settled=review.last_chance == number)


def _played(review: Review, number: int) -> Evaluation:
    after = review.evaluations[number]
    assert after
    return after.before(review.moves[number - 1])


def _unproved(played: Evaluation) -> Evaluation:
    """That one move loses by force is no proof that the position does."""
    return played._replace(win_in=None) if played.is_lost else played


def _with(review: Review, index: int, evaluation: Evaluation) -> Review:
    evaluations = review.evaluations
    return replace(
        review, evaluations=(*evaluations[:index], evaluation, *evaluations[index + 1 :])
    )
