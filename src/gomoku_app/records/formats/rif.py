"""RenjuNet's database: XML tables of players, tournaments, rules and games, joined by id.

Each row is parsed by itself, so that a damaged one costs no other, and none is kept longer than
it is needed.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from gomoku_app.game import (
    Colour,
    Ending,
    GomokuError,
    Outcome,
    Point,
    Position,
    Record,
    Rule,
    Rules,
)
from gomoku_app.game.errors import Problem
from gomoku_app.game.notation import parse_move
from gomoku_app.language import N_
from gomoku_app.records import limits
from gomoku_app.records.limits import Limit
from gomoku_app.records.reader import Reader, ReadProblem, at_line
from gomoku_app.records.wording import iso_date, possible_rules

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SIGN = re.compile(r"<database[\s>]|<!ENTITY")
_COMMENT = rb"<!--.*?(?:-->|\Z)|"
_ROW = re.compile(_COMMENT + rb"<(player|tournament|rule)\s[^<]*?(?=/?>\s*+<)", re.DOTALL)
_GAME = re.compile(
    _COMMENT + rb"(<game\s)(?:[^<>]*/>|(?:[^<]++|<(?!/games?>|game\s))*+(?:</game>)?)", re.DOTALL
)
_LONGEST_ROW = 1_000_000
_WINNERS = {"1": Colour.BLACK, "0": Colour.WHITE, "0.5": None}
_CATEGORIES = {"1": (Rule.RENJU,), "2": (Rule.STANDARD,)}
_Tables = dict[tuple[str, str | None], dict[str, str]]


class RifProblem(Problem):
    ENTITIES = N_("It declares XML entities, which no game file needs.")
    BAD_XML = N_("It is not well-formed XML.")


def read(reader: Reader) -> Iterator[Record]:
    """Yield the games of a RenjuNet database."""
    data = reader.data  # RenjuNet writes UTF-8, though a few of its bytes may be damaged.
    if reader.choices.encoding or reader.encoding.startswith(("utf-16", "utf-32")):
        data = reader.text.encode(errors="replace")
    if b"<!ENTITY" in data:
        raise GomokuError(RifProblem.ENTITIES)
    reader.expect(data.count(b"<game "))
    tables = _tables(data, reader)
    line, counted = 1, 0
    for found in _GAME.finditer(data):
        if found[1]:
            with reader.game(found.end() / len(data)):
                try:
                    yield _record(_element(found[0], reader), tables, reader)
                except GomokuError as cause:
                    line, counted = line + data.count(b"\n", counted, found.start()), found.start()
                    raise at_line(line, cause) from None
    if b"</database>" not in data[-1000:]:
        reader.warn(GomokuError(ReadProblem.CUT_SHORT))


def _tables(data: bytes, reader: Reader) -> _Tables:
    """Return the attributes of every player, tournament and rule, by its table and id."""
    tables: _Tables = {}
    line, counted = 1, 0
    for found in filter(lambda found: found[1], _ROW.finditer(data)):
        try:
            row = _element(found[0] + b"/>", reader)
            tables[row.tag, row.get("id")] = row.attrib
        except GomokuError:
            line, counted = line + data.count(b"\n", counted, found.start()), found.start()
            reader.skip(line, found[0][:100].decode(errors="replace"))
    return tables


def _element(data: bytes, reader: Reader) -> "Element":
    """Parse one row of the XML, or raise GomokuError."""
    from xml.etree.ElementTree import ParseError, fromstring

    limits.check(len(data), _LONGEST_ROW, Limit.TOO_BIG)
    with suppress(ParseError):
        return fromstring(reader.decode(data, "utf-8"))
    raise GomokuError(RifProblem.BAD_XML)


@cache
def _points(rules: Rules) -> dict[str, Point]:
    """Return every point of the board by its name, which is faster than parsing each move."""
    return {str(point): point for point in rules.points()}


def _record(game: "Element", tables: _Tables, reader: Reader) -> Record:
    """Return a game element's record, with its players, tournament and rule looked up."""
    rules = reader.board()
    points, words = _points(rules), game.findtext("move", "").split()
    moves = [points.get(word) or parse_move(word, rules) for word in words]
    record = Record.of_moves(Position.empty(rules), moves)
    players = (tables.get(("player", game.get(colour)), {}) for colour in ("black", "white"))
    record.black, record.white = (
        f"{player.get('name', '')} {player.get('surname', '')}".strip() for player in players
    )
    event, rule = (tables.get((table, game.get(table)), {}) for table in ("tournament", "rule"))
    record.date = iso_date(event.get("start", ""))
    if (score := game.get("bresult")) in _WINNERS:
        record.result = Outcome(Ending.STATED, _WINNERS[score])
    record.root.comment = game.findtext("info", "").strip()
    opening = (f"{key}: {game.get(key)}" for key in ("swap", "alt") if game.get(key))
    name = rule.get("name", "")
    kept = {"EV": event.get("name"), "RO": game.get("round"), "RU": name, "GC": "\n".join(opening)}
    if name in map(str.capitalize, Rule):
        del kept["RU"]
    record.root.properties = {key: [value] for key, value in kept.items() if value}
    return reader.finish(record, _CATEGORIES.get(rule.get("category", "")) or possible_rules(name))
