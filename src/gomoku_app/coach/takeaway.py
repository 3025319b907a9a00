"""The one thing that a game has to teach its player, found within a second or two."""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

from gomoku_app.coach.ideas import Idea
from gomoku_app.coach.mistakes import Mistake, Severity
from gomoku_app.coach.puzzles import Puzzle, PuzzleTask
from gomoku_app.coach.review import GoodMove, Review
from gomoku_app.coach.reviewer import complete, weigh
from gomoku_app.game import Colour

SECONDS_FOR_A_GAME = (
    0.1  # Its nodes are shared among the moves, each of which takes a few searches.
)
_CHECKING_SHARE = 0.25  # Of the game's nodes, for the one move that is picked.
_MOST_CHECKED = 3
_SHORTEST_GAME = 20  # Moves. A shorter game is not searched harder for it.
_WITHIN_SIGHT = 7  # Plies. The longer a win is than this, the less a learner can be told from it.


class Takeaway(NamedTuple):
    """A move of the player's with its idea, and its position as a puzzle."""

    move: Mistake | GoodMove
    idea: Idea
    puzzle: Puzzle

    @property
    def is_mistake(self) -> bool:
        return isinstance(self.move, Mistake)


def quick_review(review: Review, colour: Colour, nodes: int, stop: Event) -> Review:
    """Return a rough review of one side's moves, in which the takeaway has had a closer look."""
    for_a_move = max(1, nodes // max(len(review.moves), _SHORTEST_GAME))
    review, checked = complete(review, for_a_move, stop, colour), set[int]()
    while not stop.is_set() and (mistake := _costliest(review, colour)):
        if mistake.number in checked:
            break
        if len(checked) == _MOST_CHECKED:
            return _without_unchecked(review, checked)
        checked.add(mistake.number)
        review = weigh(review, mistake.number, max(1, round(nodes * _CHECKING_SHARE)), stop)
    return review


def takeaway_of(review: Review, colour: Colour) -> Takeaway | None:
    """Return the side's costliest mistake, or else its best move. Each must have an idea."""
    if (mistake := _costliest(review, colour)) and mistake.idea:
        return Takeaway(mistake, mistake.idea, mistake.puzzle())
    for good in reversed(review.winning_moves):
        is_whole = good.win and len(good.win.line) == good.win.plies
        if good.position.to_move is colour and good.win and good.idea and is_whole:
            puzzle = Puzzle(good.position, PuzzleTask.WIN, good.win.line, (good.idea,))
            return Takeaway(good, good.idea, puzzle)
    return None


def _costliest(review: Review, colour: Colour) -> Mistake | None:
    """Return the mistake that the side has most to learn from.

    The winner is told only of a blunder that is plain to see, and otherwise gets its best move.
    """
    mistakes = [m for m in review.mistakes if m.colour is colour and m.idea]
    if review.loser is colour.other:
        mistakes = [m for m in mistakes if m.severity is Severity.BLUNDER and _sight(m) == 1]

    def worth(mistake: Mistake) -> float:
        # A mistake that decided the game counts double, and a short win is worth telling however
        # bad the position was.
        lasting = max(0, *map(review.lasting_cost, (mistake.number, *mistake.repeats)))
        return (0.25 * bool(mistake.plan) + mistake.cost + lasting) * _sight(mistake)

    return max(mistakes, key=worth, default=None)


def _sight(mistake: Mistake) -> float:
    """Return how easy it is to see what went wrong, from 1 for a short win down towards 0."""
    lengths = [plan.plies for plan in (mistake.missed, mistake.allowed) if plan]
    return min(1, _WITHIN_SIGHT / min(lengths, default=2 * _WITHIN_SIGHT))


def _without_unchecked(review: Review, checked: set[int]) -> Review:
    return replace(review, mistaken=review.mistaken & checked)
