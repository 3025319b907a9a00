"""Points, sizes and boards as people type and read them."""

import re
import unicodedata
from collections.abc import Iterable

from gomoku_app.game.errors import GomokuError, Problem
from gomoku_app.game.points import PASS, Colour, Move, Point
from gomoku_app.game.position import Position
from gomoku_app.game.rules import Rules, RulesProblem
from gomoku_app.language import N_

_LETTERED = re.compile(r"([a-z])[\s,]*([0-9]{1,4})")
_NUMBERED = re.compile(r"([0-9]{1,4})[\s,]+([0-9]{1,4})")
_SIZE = re.compile(r"([0-9]{1,4})(?:\s*[x×*]\s*([0-9]{1,4}))?")
_SYMBOLS = {Colour.BLACK: "X", Colour.WHITE: "O", None: "."}


class NotationProblem(Problem):
    NOT_A_POINT = N_('"{text}" is not a point. Type a letter and a number: {example}.')


def parse_move(text: str, rules: Rules) -> Move:
    """Parse a typed move: `h8`, `H8`, `8 8` or `8,8` (column, then row), or `pass`."""
    typed = narrow(text).lower()
    if typed == str(PASS):
        return PASS
    if found := _LETTERED.fullmatch(typed):
        point = Point(ord(found[1]) - ord("a"), int(found[2]) - 1)
    elif found := _NUMBERED.fullmatch(typed):
        point = Point(int(found[1]) - 1, int(found[2]) - 1)
    else:
        raise GomokuError(NotationProblem.NOT_A_POINT, text=text.strip(), example=rules.centre)
    rules.check_on_board(point, name=typed.upper())
    return point


def parse_points(names: str, rules: Rules) -> tuple[Point, ...]:
    """Parse points that are separated by spaces, such as `h8 i9 j10`. Passes are left out."""
    moves = (parse_move(name, rules) for name in names.split())
    return tuple(move for move in moves if isinstance(move, Point))


def names_of(moves: Iterable[Move]) -> str:
    """Return the moves as text, such as `h8 i9 pass`."""
    return " ".join(map(str, moves))


def parse_size(text: str) -> tuple[int, int]:
    """Parse a board's size, such as `15` or `7x6`, into its width and height."""
    if not (found := _SIZE.fullmatch(narrow(text).lower())):
        raise GomokuError(RulesProblem.BAD_SIZE, size=text)
    return int(found[1]), int(found[2] or found[1])


def from_centre(across: int, down: int, rules: Rules) -> Point:
    """Return the point at an offset from the centre, as Gomocup's openings give them.

    The point may be off the board.
    """
    return Point(rules.width // 2 + across, rules.height - 1 - rules.height // 2 - down)


def diagram(position: Position, last: Move | None = None) -> str:
    """Draw the board in ASCII with its rulers. X is Black, and the last move is in brackets."""
    rules = position.rules
    letters = "   " + " ".join(chr(ord("A") + column) for column in range(rules.width))
    lines = [letters]
    for row in reversed(range(rules.height)):
        cells = (_SYMBOLS[position[Point(column, row)]] for column in range(rules.width))
        line = list(f" {' '.join(cells)} ")
        if isinstance(last, Point) and last.row == row:
            line[2 * last.column], line[2 * last.column + 2] = "(", ")"
        lines.append(f"{row + 1:2}{''.join(line)}".rstrip())
    return "\n".join(lines)


def narrow(text: str) -> str:
    """Return the text stripped, and with full-width letters, digits and signs made ASCII.

    Chinese and Japanese keyboards type those.
    """
    return unicodedata.normalize("NFKC", text).strip()
