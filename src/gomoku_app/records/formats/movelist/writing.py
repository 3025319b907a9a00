"""Records as move lists."""

from collections.abc import Iterable, Iterator

from gomoku_app.game import GomokuError, Move, Record
from gomoku_app.records.flat import Loss, flatten, losses
from gomoku_app.records.replay import fitting_rule


def packed(moves: Iterable[Move]) -> str:
    """As in `h8i9j10`, which other programs take too."""
    return "".join(map(str, moves))


def write(records: list[Record]) -> tuple[str, list[GomokuError]]:
    """One game a line. Among several, each starts with "1." so that none runs into the next."""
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
    rules = record.rules
    if record.black or record.white:
        yield GomokuError(Loss.LOST_NAMES)
    if (rules.width, rules.height) != (15, 15):
        yield GomokuError(Loss.LOST_SIZE, size=f"{rules.width}x{rules.height}")
    if fitting_rule(record) is not rules.rule:
        yield GomokuError(Loss.LOST_RULE, rule=rules.rule)
