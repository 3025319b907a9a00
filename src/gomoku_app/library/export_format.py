"""What an export holds beyond the games' records, as JSON in the SGF root property LIB.

Each game has its own columns there. The first game also has the rated results and the learning
progress, which belong to no single game.
"""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from gomoku_app.ai.levels import BY_ID
from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.entries import Row, row_for
from gomoku_app.play import saved
from gomoku_app.play.opening_record import note_opening
from gomoku_app.records.formats.sgf.values import escaped

COLUMNS = ("saved_at", "bot", "you", "aids", "match")
RESULT_COLUMNS = "key, saved_at, date, bot, score, first_move"

_PROPERTY = "LIB"
_HEADER = b"CA[UTF-8]"  # Every stored game has this in its root.
_NO_GAME = b"(;FF[4]GM[4]CA[UTF-8])\n"
_BAD_JSON = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


class Standing(NamedTuple):
    """A player's rated results and learning progress, as rows of the tables of those names."""

    results: list[tuple[Any, ...]]
    progress: list[tuple[Any, ...]]


def encode(row: Mapping[str, Any] | None, standing: Standing | None = None) -> bytes:
    """Return a game as exported. Without a game, an empty board carries the standing."""
    facts = {key: row[key] for key in COLUMNS if row.get(key)} if row else {"no_game": True}
    facts |= {key: rows for key, rows in standing._asdict().items() if rows} if standing else {}
    text = escaped(_PROPERTY, json.dumps(facts, separators=(",", ":")))
    sgf: bytes = row["sgf"] if row else _NO_GAME
    return sgf.replace(_HEADER, _HEADER + f"{_PROPERTY}[{text}]".encode(), 1)


def decode(record: Record) -> tuple[Row | None, Standing | None]:
    """Return the library's row for a game from any file, and the standing if it carries one.

    The row has `saved_at` only if the game was exported.
    """
    properties = record.root.properties
    if values := properties.pop(_PROPERTY, None):
        with suppress(*_BAD_JSON):
            facts = json.loads(values[0])
            standing = _standing(facts)
            return None if facts.get("no_game") else _row(record, facts), standing
        properties[_PROPERTY] = values  # It is another program's.
    return row_for(record), None


def _row(record: Record, facts: dict[str, Any]) -> Row:
    """Return the library's row for an exported game, given the JSON of its LIB property."""
    saved_at, match = float(facts.get("saved_at", 0)), None
    bot, aids = (_text(facts.get(key, "")) for key in ("bot", "aids"))
    you = Colour(facts["you"]) if "you" in facts else None
    if text := facts.get("match"):
        with suppress(GomokuError):
            # If the moves were edited in the file, continuing the match would undo the edit.
            if text.isascii() and list((state := saved.load(text)).moves) == record.moves():
                match = text
                note_opening(record, state)
    row = row_for(record, match=match, bot=bot or None, you=you, aids=aids)
    return row | {"saved_at": saved_at if math.isfinite(saved_at) else 0}


def _standing(facts: dict[str, Any]) -> Standing | None:
    """Return the rows that make sense. A file can hold anything, and the rating trusts them."""
    results = [
        (_text(key), float(saved_at), _text(date), bot, score, first_move)
        for key, saved_at, date, bot, score, first_move in facts.get("results", ())
        if bot in BY_ID and score in (0, 0.5, 1) and first_move in (-1, 0, 1)
        if math.isfinite(saved_at)
    ]
    progress = [
        (_text(topic), _text(key), _text(value)) for topic, key, value in facts.get("progress", ())
    ]
    return Standing(results, progress) if results or progress else None


def _text(value: Any) -> str:
    """Return the value if it is text that SQLite can store, and otherwise raise."""
    return str(value.encode().decode())
