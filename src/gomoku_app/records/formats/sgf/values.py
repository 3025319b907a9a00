"""Converts SGF's texts, points and results, in both directions."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from gomoku_app.game import PASS, Colour, Ending, GomokuError, Move, Outcome, Point, Rules
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import narrow, parse_move
from gomoku_app.language import N_
from gomoku_app.records.reader import excerpt

Properties: TypeAlias = dict[str, list[str]]

COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE}
LETTERS = {colour: letter for letter, colour in COLOURS.items()}
ON_THE_BOARD = "board"  # As a value of END, this says that RE only repeats what the stones show.

_ESCAPE = re.compile(r"\\(?:\n|(.))")
_REASONS = {"R": Ending.RESIGNATION, "T": Ending.TIME, "F": Ending.FORFEIT}
_WIN = re.compile(r"(B|W)(?:LACK|HITE)?\s*(?:\+\s*(.?)|WINS?|WON|$)")
_SCORES = dict.fromkeys(["1-0", "黑胜", "黑勝", "先手胜"], Colour.BLACK)
_SCORES |= dict.fromkeys(["0-1", "白胜", "白勝", "后手胜"], Colour.WHITE)
_DRAWS = ("0", "D", "DRAW", "B+DRAW", "W+DRAW", "JIGO", "1/2-1/2", "和棋", "平局")


class SgfProblem(Problem):
    NOT_SGF = N_('"{text}" is not an SGF property such as B[hh].')
    BAD_VALUE = N_('"{text}" is not a valid value of {key}.')
    NOT_UTF8 = N_(
        "It says UTF-8 but is not, so it was read as {encoding}. If names or notes look wrong,"
        " give --encoding."
    )
    SWALLOWED = N_(
        'The text of {key} runs on into "{text}". It may lack its ], or end in a backslash.'
    )


def escaped(key: str, text: str) -> str:
    """Return text with the backslashes that it needs as a value of this property."""
    text = text.replace("\\", "\\\\").replace("]", "\\]")
    if key == "LB":  # A label is a point, a colon and a text, so only later colons are escaped.
        return text.replace(":", "\\:").replace("\\:", ":", 1)
    return text.replace("\\\\:", "\\:") if key == "AP" else text


def unescaped(key: str, text: str) -> str:
    """Return the text of a property's value, without its escaping backslashes.

    AP is a name, a colon and a version, so a colon inside either part keeps its backslash.
    """
    if key == "AP":
        return _ESCAPE.sub(lambda found: found[0] if found[1] == ":" else found[1] or "", text)
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def bad_value(key: str, text: str) -> GomokuError:
    """Return the error which says that this text is not a valid value of the property."""
    return GomokuError(SgfProblem.BAD_VALUE, key=key, text=excerpt(text))


def move_text(move: Move, height: int) -> str:
    """Return a move as SGF's two letters, or "" for a pass."""
    if isinstance(move, Point):
        return chr(ord("a") + move.column) + chr(ord("a") + height - 1 - move.row)
    return ""


@cache
def moves_on(width: int, height: int) -> dict[str, Move]:
    """Return every move on a board by its SGF text. All nodes share these Point objects."""
    points = (Point(column, row) for column in range(width) for row in range(height))
    return {"": PASS, "tt": PASS} | {move_text(point, height): point for point in points}


def move_of(key: str, text: str, rules: Rules) -> Move:
    """Return the move that a value such as `hh` or `h8` names, or raise GomokuError."""
    moves = moves_on(rules.width, rules.height)
    if move := moves.get(text) or moves.get(narrow(text).lower()):
        return move
    if re.fullmatch(r"[A-Za-z]{2}", text):
        rules.check_on_board(Point(-1, -1), name=f"{key}[{text}]")
    if re.fullmatch(r"[A-Za-z][0-9]{1,2}|pass", text):
        return parse_move(text, rules)
    raise bad_value(key, text)


def points_of(key: str, values: Iterable[str], rules: Rules) -> frozenset[Point]:
    """Return the points that values name. Each is a point, or two corners of a rectangle."""
    points: set[Point] = set()
    for value in filter(None, dict.fromkeys(values)):
        corners = value.split(":", 1)
        first, last = move_of(key, corners[0], rules), move_of(key, corners[-1], rules)
        if not (isinstance(first, Point) and isinstance(last, Point)):
            raise bad_value(key, value)
        points |= _rectangle(first, last)
    return frozenset(points)


@lru_cache(maxsize=1024)
def _rectangle(first: Point, last: Point) -> frozenset[Point]:
    """Return all the points of the rectangle with these opposite corners."""
    (left, right), (low, high) = map(sorted, zip(first, last, strict=True))
    return frozenset(Point(x, y) for x in range(left, right + 1) for y in range(low, high + 1))


@lru_cache
def result_of(text: str) -> Outcome | None:
    """Return the outcome that a value of RE states, or None if it states none."""
    plain = narrow(text).upper()
    if plain in _DRAWS or plain in _SCORES:
        return Outcome(Ending.STATED, _SCORES.get(plain))
    if found := _WIN.match(plain):
        return Outcome(_REASONS.get(found[2], Ending.STATED), COLOURS[found[1]])
    return None


def result_text(outcome: Outcome) -> str:
    """Return an outcome as a value of RE, such as `B+R`."""
    if outcome.winner is None:
        return "0"
    reason = next((key for key, ending in _REASONS.items() if ending is outcome.ending), "")
    return f"{LETTERS[outcome.winner]}+{reason}"
