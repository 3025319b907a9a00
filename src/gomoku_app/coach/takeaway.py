"""The one thing that a game has to teach its player, found within a second or two."""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

from gomoku_app.coach.adviser import Adviser, Evaluation
from gomoku_app.coach.diagnosis import idea_of_win, win_of
from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import Mistake, Severity
from gomoku_app.coach.patterns import is_forced, is_four
from gomoku_app.coach.plans import passed
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.coach.review import GoodMove, Review
from gomoku_app.coach.reviewer import complete, weigh
from gomoku_app.game import Colour, Move, Position

SECONDS_FOR_A_GAME = (
    0.1  # Its nodes are shared among the moves, each of which takes a few searches.
)
_CHECKING_SHARE = 0.25  # Of the game's nodes, for the one move that is picked.
_MOST_CHECKED = 3
_SHORTEST_GAME = 20  # Moves. A shorter game is not searched harder for it.
_WITHIN_SIGHT = 7  # Plies. The longer a win is than this, the less a learner can be told from it.
_PLAINLY_MISSED = 5  # Plies.
_LONGEST_TOLD = 11  # Plies.
_CLEARLY_LONGER = 4  # Plies.
_TURNS_LOOKED_BACK = 8
_MOST_DEFENCES = 12


class Takeaway(NamedTuple):
    """A move with its idea, and its position as a puzzle."""

    move: Mistake | GoodMove
    idea: Idea
    puzzle: Puzzle

    @property
    def is_mistake(self) -> bool:
        return isinstance(self.move, Mistake)


def find_takeaway(
    review: Review, colour: Colour, adviser: Adviser
) -> tuple[Review, Takeaway | None]:
    """Review one side's moves roughly, and return that review with the takeaway.

    That is the side's costliest mistake, or else its best move, or else the win that beat it. It
    always has an idea.
    """
    review = _quick_review(review, colour, adviser.nodes, adviser.stop)
    if adviser.stop.is_set():
        return review, None
    mistake = _costliest(review, colour)
    is_unexplained = review.loser is colour and not (mistake and _explains_a_loss(mistake))
    if is_unexplained and (
        found := _last_defence(review, colour, adviser.with_effort(_CHECKING_SHARE))
    ):
        return review, found
    is_too_long = mistake and mistake.plan and mistake.plan.plies > _LONGEST_TOLD
    if is_too_long and (found := _best_move(review, colour.other)):
        return review, found
    if mistake and mistake.idea:
        return review, Takeaway(mistake, mistake.idea, mistake.puzzle())
    return review, _best_move(review, colour) or _best_move(review, colour.other)


def _quick_review(review: Review, colour: Colour, nodes: int, stop: Event) -> Review:
    """Return a rough review of one side's moves, with a closer look at the costliest mistake."""
    for_a_move = max(1, nodes // max(len(review.moves), _SHORTEST_GAME))
    review, checked = complete(review, for_a_move, stop, colour), set[int]()
    while not stop.is_set() and (mistake := _costliest(review, colour)):
        if mistake.number in checked:
            break
        if len(checked) == _MOST_CHECKED:
            return replace(review, mistaken=review.mistaken & checked)
        checked.add(mistake.number)
        review = weigh(review, mistake.number, max(1, round(nodes * _CHECKING_SHARE)), stop)
    return review


def _best_move(review: Review, colour: Colour) -> Takeaway | None:
    """Return the first move from which the side's last win was short, or its last good move."""
    starts = [good.number for good in review.winning_moves if good.position.to_move is colour]
    for number in (n for n in review.turns_of(colour) if starts and n >= starts[-1]):
        position = review.positions[number - 1]
        plan = win_of(position, review.played(number))
        if plan and len(plan.line) == plan.plies <= _LONGEST_TOLD and (idea := idea_of_win(plan)):
            puzzle = Puzzle(position, PuzzleTask.WIN, plan.line, (idea,))
            return Takeaway(GoodMove(number, position, plan.line[0], idea, plan), idea, puzzle)
    for good in reversed(review.good_moves.values()):
        if good.position.to_move is colour and good.avoided and good.idea:
            return Takeaway(good, good.idea, good.avoided.puzzle())
    return None


def _last_defence(review: Review, colour: Colour, adviser: Adviser) -> Takeaway | None:
    """Return the loser's last move that allowed a short win which could have been stopped.

    To the search the game may have been lost long before, by a win that neither player saw. What
    a learner can use is the threat that really beat them.
    """
    for number in reversed(review.turns_of(colour)[-_TURNS_LOOKED_BACK:]):
        position, move = review.positions[number - 1], review.moves[number - 1]
        threat = adviser.win_by_threats(passed(position), _WITHIN_SIGHT)
        allowed = threat and adviser.win_by_threats(position.play(move), _WITHIN_SIGHT)
        if (
            threat
            and allowed
            and (holds := _stopping(position, max(threat.plies, allowed.plies), adviser))
        ):
            played = Evaluation(1, allowed.line, allowed.plies).before(move)
            mistake = Mistake(number, position, played, Evaluation(0, holds[:1]))
            if mistake.idea:
                puzzle = Puzzle(
                    position, PuzzleTask.DEFEND, holds, (mistake.idea,), threat=threat.line
                )
                return Takeaway(mistake, mistake.idea, puzzle)
    return None


def _stopping(position: Position, plies: int, adviser: Adviser) -> tuple[Move, ...]:
    """Return the moves, other than fours, that leave the opponent no win of about so many plies."""
    longest = plies + _CLEARLY_LONGER
    moves = [move for move, loss in adviser.losses(position).items() if not 0 < loss <= longest]
    quiet = [move for move in moves if not is_four(position, move) or is_forced(position, move)]
    return tuple(
        m for m in quiet[:_MOST_DEFENCES] if not adviser.win_by_threats(position.play(m), longest)
    )


def _costliest(review: Review, colour: Colour) -> Mistake | None:
    """Return the mistake that the side has most to learn from.

    The winner is told only of a blunder that is plain to see, and otherwise gets its best move.
    """
    mistakes = [m for m in review.mistakes if m.colour is colour and m.idea]
    if review.loser is colour.other:
        mistakes = [m for m in mistakes if m.severity is Severity.BLUNDER and is_within_sight(m)]

    def worth(mistake: Mistake) -> float:
        # A mistake that decided the game counts double, and a short win is worth telling however
        # bad the position was.
        lasting = max(0, *map(review.lasting_cost, (mistake.number, *mistake.repeats)))
        return (0.25 * bool(mistake.plan) + mistake.cost + lasting) * _sight(mistake)

    return max(mistakes, key=worth, default=None)


def is_within_sight(mistake: Mistake) -> bool:
    """Return whether a mistake missed or allowed a win that is short enough to see at a glance."""
    return _sight(mistake) == 1


def _explains_a_loss(mistake: Mistake) -> bool:
    """Return whether a loser would see at once why this mistake cost them the game."""
    if mistake.missed and mistake.missed.plies <= _PLAINLY_MISSED:
        return True
    return bool(mistake.allowed and mistake.allowed.plies <= _WITHIN_SIGHT)


def _sight(mistake: Mistake) -> float:
    """Return how easy it is to see what went wrong, from 1 for a short win down towards 0."""
    lengths = [plan.plies for plan in (mistake.missed, mistake.allowed) if plan]
    return min(1, _WITHIN_SIGHT / min(lengths, default=2 * _WITHIN_SIGHT))
