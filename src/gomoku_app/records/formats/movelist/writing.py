"""Writes records as lists of moves, and positions as links."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from gomoku_app.game import Colour, GomokuError, Move, Position, Record
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.records.flat import Loss, flatten, losses
from gomoku_app.records.replay import fitting_rule


class LinkProblem(Problem):
    NOT_IN_TURN = N_("A link can hold only stones that Black and White placed in turn.")


def packed(moves: Iterable[Move]) -> str:
    """Return the moves with nothing between them, as in `h8i9j10`."""
    return "".join(map(str, moves))


def gomocalc_link(position: Position, moves: Sequence[Move]) -> str:
    """Return a link that opens this position on gomocalc.com.

    A link holds only alternating stones, so any other position raises GomokuError. Stones that are
    not among `moves` come first.
    """
    order = {move: number for number, move in enumerate(moves, 1)}
    black, white = (sorted(position.stones.of(c), key=lambda p: order.get(p, 0)) for c in Colour)
    if len(black) - len(white) != (position.to_move is Colour.WHITE):
        raise GomokuError(LinkProblem.NOT_IN_TURN)
    stones = (stone for pair in zip_longest(black, white) for stone in pair if stone)
    return f"https://www.gomocalc.com/#/{packed(stones)}"


def write(records: list[Record]) -> tuple[str, list[GomokuError]]:
    """Return the games, one a line, with warnings of what that leaves out.

    If there are several, each starts with "1." so that none runs into the next.
    """
    lines: list[str] = []
    lost: dict[str, GomokuError] = {}
    for record in records:
        nodes, cut = flatten(record, passes=True)
        if not nodes:
            raise GomokuError(Loss.NOTHING_TO_WRITE)
        lines.append("1. " * (len(records) > 1) + " ".join(str(node.move) for node in nodes))
        lost |= {str(loss): loss for loss in (*cut, *losses(record), *_losses(record))}
    return "\n".join([*lines, ""]), list(lost.values())


def _losses(record: Record) -> Iterator[GomokuError]:
    """Yield a warning for the names, size or rule, where a list of moves would lose them."""
    rules = record.rules
    if record.black or record.white:
        yield GomokuError(Loss.LOST_NAMES)
    if (rules.width, rules.height) != (15, 15):
        yield GomokuError(Loss.LOST_SIZE, size=f"{rules.width}x{rules.height}")
    if fitting_rule(record) is not rules.rule:
        yield GomokuError(Loss.LOST_RULE, rule=rules.rule)
