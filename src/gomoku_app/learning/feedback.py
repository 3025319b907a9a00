"""Slides that several kinds of exercise share."""

from gomoku_app.coach.patterns import is_forced, is_four, purpose_of
from gomoku_app.coach.plans import Plan
from gomoku_app.coach.slide import Slide
from gomoku_app.game import Move, Position
from gomoku_app.language import _
from gomoku_app.learning.exercise import Judgement, Ruling
from gomoku_app.text.coach import does
from gomoku_app.text.game import move_name
from gomoku_app.text.plans import line_slides
from gomoku_app.text.prose import joined
from gomoku_app.text.reasons import loses


def right_move(position: Position, move: Move) -> Slide:
    """Return the slide that gives the point away, and says what a stone there does."""
    purpose = purpose_of(position, move)
    words = joined(_("Play {move}.").format(move=move_name(move)), does(purpose, position.rules))
    return Slide(position, words, stones=purpose.stones, good=frozenset([move]))


def refutation(position: Position, move: Move, plan: Plan) -> Judgement:
    """Return the judgement of a move that allows `plan`, which can then be stepped through."""
    danger = frozenset(plan.line[:1])
    is_blocked = is_four(position, move) and is_forced(plan.position, plan.line[0])
    words = joined(_("That four is simply blocked.") if is_blocked else "", loses(move, plan))
    first = Slide(position, words, (move,), stones=plan.stones, danger=danger)
    steps = line_slides(position, (move, *plan.line))[1::2]
    return Judgement(Ruling.WRONG, [first, *steps])
