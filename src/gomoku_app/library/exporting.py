"""The whole library as one SGF collection, and the way back from it.

What the library knows of a game beyond its record travels in the root property LIB, as JSON.
"""

import json
import math
from contextlib import suppress

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.library.entries import Row, row_for
from gomoku_app.library.library import Library
from gomoku_app.play import saved
from gomoku_app.records.formats.sgf.values import escaped

_PROPERTY = "LIB"
_COLUMNS = ("saved_at", "bot", "you", "aids", "match")
_HEADER = b"CA[UTF-8]"  # Every stored game has it in its root.


def exported(library: Library) -> list[bytes]:
    """Each game as SGF, the oldest first."""
    games = []
    for *values, sgf in library.columns(*_COLUMNS, "sgf"):
        facts = {column: value for column, value in zip(_COLUMNS, values, strict=True) if value}
        text = escaped(_PROPERTY, json.dumps(facts, separators=(",", ":")))
        games.append(sgf.replace(_HEADER, _HEADER + f"{_PROPERTY}[{text}]".encode(), 1))
    return games


def restored(record: Record) -> Row:
    """The row of a game from any file. It has `saved_at` only if the game was exported."""
    properties = record.root.properties
    kept = properties.pop(_PROPERTY, None)
    with suppress(
        ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError
    ):
        if kept:
            return _row(record, json.loads(kept[0]))
    if kept:  # It is another program's.
        properties[_PROPERTY] = kept
    return row_for(record)


def _row(record: Record, facts: dict[str, str]) -> Row:
    saved_at, match = float(facts.get("saved_at", 0)), facts.get("match")
    bot, aids = (facts.get(key, "").encode().decode() for key in ("bot", "aids"))
    you = Colour(facts["you"]) if "you" in facts else None
    if match and not _is_same_game(match, record):
        match = None
    row = row_for(record, match=match or None, bot=bot or None, you=you, aids=aids)
    return row | {"saved_at": saved_at if math.isfinite(saved_at) else 0}


def _is_same_game(match: str, record: Record) -> bool:
    """Not if the file has been edited. Going on with the match would then undo the edit."""
    try:
        return match.isascii() and list(saved.load(match).moves) == record.moves()
    except GomokuError:
        return False
