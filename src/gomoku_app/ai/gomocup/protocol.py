"""What both ends of the Gomocup protocol share: lines, points and rule numbers."""

import os
import re
from collections.abc import Iterator

from gomoku_app.game import PASS, Move, Point, Rule, Rules

RULE_NUMBERS = {
    Rule.FREESTYLE: 0,
    Rule.STANDARD: 1,
    Rule.RENJU: 4,
    Rule.CARO: 8,
    Rule.CARO_EXACT: 9,
}
NO_CLOCK = 2_147_483_647  # As `time_left`.
OWN, OPPONENT = 1, 2  # The third number of a stone in BOARD.

_LONGEST_LINE = 4096
_PASS = (-1, -1)
_NUMBERS = re.compile(r"-?[0-9]{1,20}(?:(?:\s*,\s*|\s+)-?[0-9]{1,20})*")


def read_lines(descriptor: int) -> Iterator[str]:
    """Yield each line from a file descriptor as soon as CR or LF ends it.

    A line that is too long comes in pieces.
    """
    rest = b""
    while chunk := os.read(descriptor, _LONGEST_LINE):
        *lines, rest = re.split(rb"[\r\n]", rest + chunk)
        if len(rest) > _LONGEST_LINE:
            lines, rest = [*lines, rest], b""
        yield from (line.decode("utf-8-sig", "replace") for line in lines)
    yield rest.decode("utf-8-sig", "replace")


def numbers(text: str) -> list[int]:
    """Return the numbers in text such as `7,7` or `15 15`, or none if it holds anything else."""
    if not _NUMBERS.fullmatch(text.strip()):
        return []
    return [int(number) for number in text.replace(",", " ").split()]


def move_at(x: int, y: int, rules: Rules) -> Move:
    """Return the move for the protocol's coordinates, whose rows count from the top.

    The point may be off the board.
    """
    return PASS if (x, y) == _PASS else Point(x, rules.height - 1 - y)


def spell(move: Move, rules: Rules) -> str:
    """Return a move as the protocol writes it, such as `7,7`."""
    x, y = (move.column, rules.height - 1 - move.row) if isinstance(move, Point) else _PASS
    return f"{x},{y}"
