"""The forms in which games go into the library and come out of it."""

import re
from functools import cache
from typing import NamedTuple

from gomoku_app.game import Colour, Point, Position, Record, Rule, Rules
from gomoku_app.game.named_openings import named_opening
from gomoku_app.game.notation import parse_points


class Entry(NamedTuple):
    """A game as the list shows it. Each field is a column of the table `games`."""

    id: int
    date: str
    black: str
    white: str
    width: int
    height: int
    connect: int
    rule: str
    moves: int
    winner: str | None  # This is a colour or "draw".
    bot: str | None  # This names the opponent in a game against the computer.
    you: str | None  # This is your colour.
    aids: str
    unfinished: int  # This is 1 if the game can be continued.
    opening: str | None = None  # This is the code of a named opening, such as D4.
    event: str = ""
    round: str = ""

    @property
    def rules(self) -> Rules:
        return Rules(self.width, self.height, self.connect, Rule(self.rule))


class Slot(NamedTuple):
    """A game's id in the library, and the revision of it that the holder last saw."""

    id: int
    revision: int


Row = dict[str, object]
_RATING = re.compile(r"\s*\([0-9]+\)$")
_name = cache(Point.__str__)


def row_for(
    record: Record,
    *,
    match: str | None = None,
    bot: str | None = None,
    you: Colour | None = None,
    aids: str = "",
) -> Row:
    """Return the columns that the library stores for a record.

    For a game played here, `match` is the referee's JSON, from which it can be continued.
    """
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
        "event": _storable(" ".join(record.root.properties.get("EV", ()))),
        "round": _storable(" ".join(record.root.properties.get("RO", ()))),
        "stones": "/".join(" ".join(map(_name, side)) for side in final_stones(record)),
        "match": match,
        "sgf": write([record], Format.SGF).data,
    }


def position_from(stones: str, rules: Rules) -> Position:
    """Return the position that the column `stones` describes."""
    black, white = (parse_points(side, rules) for side in stones.split("/"))
    return Position.set_up(rules, black, white, Colour.WHITE)  # A preview marks no fouls.


def without_rating(name: str) -> str:
    """Return a name without the rating that Gomoku Quest adds, as in `Ann (1419)`."""
    return _RATING.sub("", name) if name.endswith(")") else name


def _storable(text: str) -> str:
    """Replace any lone surrogates in the text, which SQLite cannot store."""
    return text.encode(errors="replace").decode()
