"""Games as the library takes them in and lists them."""

from functools import cache
from typing import NamedTuple

from gomoku_app.game import Colour, Point, Position, Record, Rule, Rules
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.notation import parse_points


class Entry(NamedTuple):
    """A line of the list. The fields are columns of the table."""

    id: int
    date: str
    black: str
    white: str
    width: int
    height: int
    connect: int
    rule: str
    moves: int
    winner: str | None  # A colour or "draw".
    bot: str | None  # With `you`, for a game against the computer.
    you: str | None  # Your colour.
    aids: str
    unfinished: int  # Whether it can be continued.
    opening: str | None = None  # The code of a named one.

    @property
    def rules(self) -> Rules:
        return Rules(self.width, self.height, self.connect, Rule(self.rule))


class Slot(NamedTuple):
    """Where a game is kept, and which saving of it its holder has seen."""

    id: int
    revision: int


Row = dict[str, object]
_name = cache(Point.__str__)


def row_for(
    record: Record,
    *,
    match: str | None = None,
    bot: str | None = None,
    you: Colour | None = None,
    aids: str = "",
) -> Row:
    """`match` is the referee's own account of the game, for continuing it."""
    from gomoku_app.records import Format, write
    from gomoku_app.records.replay import final_stones, outcome_on_board

    rules, outcome = record.rules, outcome_on_board(record) or record.result
    opening = named_opening(record.start, moves := record.moves())
    return {
        "date": _storable(record.date),
        "black": _storable(record.black),
        "white": _storable(record.white),
        "width": rules.width,
        "height": rules.height,
        "connect": rules.connect,
        "rule": rules.rule.value,
        "moves": len(moves),
        "winner": outcome and str(outcome.winner or "draw"),
        "bot": bot,
        "you": you and you.value,
        "aids": aids,
        "unfinished": match is not None and outcome is None,
        "opening": opening and opening.code,
        "stones": "/".join(" ".join(map(_name, side)) for side in final_stones(record)),
        "match": match,
        "sgf": write([record], Format.SGF).data,
    }


def position_from(stones: str, rules: Rules) -> Position:
    black, white = (parse_points(side, rules) for side in stones.split("/"))
    return Position.set_up(rules, black, white, Colour.WHITE)  # A preview marks no fouls.


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
