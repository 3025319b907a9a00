"""Migration steps that read or rewrite the stored records of games."""

import re
import sqlite3
from contextlib import suppress

from gomoku_app.game import GomokuError
from gomoku_app.play import saved
from gomoku_app.play.opening_record import note_opening

_WITHOUT_STEPS = """
    SELECT id, match, sgf FROM games
    WHERE match NOT LIKE '%"opening":"free"%' AND NOT instr(sgf, CAST('OPENING[' AS BLOB))
"""
_WITH_EVENTS = """
    SELECT id, sgf FROM games
    WHERE instr(sgf, CAST('EV[' AS BLOB)) OR instr(sgf, CAST('RO[' AS BLOB))
"""
_VALUE = r"\[((?:[^\]\\]|\\.)*+)\]"
_PROPERTY = re.compile(rf"([A-Z0-9]+)((?:{_VALUE})+)", re.DOTALL)


def add_opening_steps(database: sqlite3.Connection) -> None:
    """Copy the steps of an opening rule from each match into its record, as schema 3 began to."""
    from gomoku_app.records import Format, read, write

    for game_id, match, sgf in database.execute(_WITHOUT_STEPS).fetchall():
        with suppress(GomokuError):  # A damaged game stays as it is.
            record = read(sgf, encoding="utf-8").records[0]
            note_opening(record, saved.load(match))
            rewritten = write([record], Format.SGF).data
            database.execute("UPDATE games SET sgf = ? WHERE id = ?", (rewritten, game_id))


def copy_events(database: sqlite3.Connection) -> None:
    """Fill the columns `event` and `round` from each game's SGF.

    Only the root is looked at, since reading every game whole would take a minute.
    """
    from gomoku_app.records.formats.sgf.values import unescaped

    rows = []
    for game_id, sgf in database.execute(_WITH_EVENTS):
        text = sgf.decode(errors="replace") if isinstance(sgf, bytes) else ""  # It may be damaged.
        at, root = len("(;"), {}
        while found := _PROPERTY.match(text, at):
            root[found[1]], at = found[2], found.end()
        values = (re.findall(_VALUE, root.get(key, ""), re.DOTALL) for key in ("EV", "RO"))
        rows.append((*(unescaped("EV", " ".join(each)) for each in values), game_id))
    database.executemany("UPDATE games SET event = ?, round = ? WHERE id = ?", rows)
