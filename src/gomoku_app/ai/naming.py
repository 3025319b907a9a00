"""Says what a move that the search chose does on the board, such as blocking a four."""

from collections.abc import Iterator, Sequence

from gomoku_app.ai.reasons import Reason
from gomoku_app.game import Move, Point
from gomoku_app.game.shapes import Shape
from gomoku_app.game.threats import Outlook, Prospect, Threat

_WINS_BY_FOURS = {
    Threat.OPEN_FOUR: Reason.MAKE_OPEN_FOUR,
    Threat.DOUBLE_FOUR: Reason.MAKE_DOUBLE_FOUR,
    Threat.FOUR_THREE: Reason.MAKE_FOUR_THREE,
}


def name_move(outlook: Outlook, move: Move, win_in: int | None) -> tuple[Reason, tuple[Point, ...]]:
    """Return the most urgent thing that a legal move does, and the stones that show it."""
    if not isinstance(move, Point):
        return Reason.NO_LEGAL_POINT, ()
    for reason, shown in _possible_reasons(
        outlook, move, is_lost=win_in is not None and win_in < 0
    ):
        if shown:
            return reason, tuple(
                sorted({stone for prospect in shown for stone in prospect.stones()})
            )
    is_central = outlook.is_opening and move.distance(outlook.board.rules.centre) <= 1
    return Reason.OPENING if is_central else Reason.LOOK_AHEAD, ()


def is_true_of(reason: Reason, outlook: Outlook, point: Point) -> bool:
    """Return whether a move that is said to stop a kind of threat leaves none of that kind."""
    if reason not in (Reason.BLOCK_FIVE, Reason.BLOCK_OPEN_THREE, Reason.BLOCK_FOUR_CROSSING):
        return True
    return any(each is reason and shown for each, shown in _possible_reasons(outlook, point, False))


def _possible_reasons(
    outlook: Outlook, point: Point, is_lost: bool
) -> Iterator[tuple[Reason, list[Prospect]]]:
    """Yield each reason, most urgent first, with the prospects that make it true of the move.

    The list is empty for a reason that is not true of it.
    """
    own, theirs = outlook.own[point], outlook.theirs[point]

    def made(is_true: bool) -> list[Prospect]:
        return [own] if is_true else []

    def stopped(threats: Sequence[Prospect]) -> list[Prospect]:
        weakest = min((prospect.threat for prospect in threats), default=Threat.FIVE)
        standing = {prospect.point for prospect in outlook.left_after(point, threats, weakest)}
        return [prospect for prospect in threats if prospect.point not in standing]

    def all_stopped(threats: Sequence[Prospect]) -> list[Prospect]:
        return list(threats) if len(stopped(threats)) == len(threats) else []

    fives, threes = outlook.their_threats(Threat.FIVE), outlook.their_threats(Threat.OPEN_FOUR)
    crossings = outlook.their_threats(Threat.DOUBLE_FOUR, Threat.FOUR_THREE)
    yield Reason.MAKE_FIVE, made(own.threat is Threat.FIVE)
    yield Reason.BLOCK_FIVE, all_stopped(fives)
    if own.threat in _WINS_BY_FOURS:
        yield _WINS_BY_FOURS[own.threat], [own]
    yield Reason.BLOCK_OPEN_THREE, all_stopped(threes)
    yield Reason.BLOCK_ONE_THREAT, stopped(fives)
    is_four = Shape.FOUR in own.shapes
    yield Reason.DELAY_WITH_FOUR if is_lost else Reason.MAKE_FOUR, made(is_four)
    yield Reason.BLOCK_FOUR_CROSSING, all_stopped(crossings)
    yield Reason.BLOCK_ONE_THREAT, stopped(threes) or stopped(crossings)
    if not outlook.is_opening:
        double_threes = outlook.their_threats(Threat.DOUBLE_THREE)
        yield Reason.MAKE_DOUBLE_THREE, made(own.threat is Threat.DOUBLE_THREE)
        yield Reason.MAKE_OPEN_THREE, made(Shape.OPEN_THREE in own.shapes)
        yield Reason.BLOCK_DOUBLE_THREE, stopped(double_threes)
        yield Reason.SPOIL_OPEN_TWO, [theirs] if Shape.OPEN_THREE in theirs.shapes else []
        yield Reason.MAKE_OPEN_TWO, made(Shape.OPEN_TWO in own.shapes)
