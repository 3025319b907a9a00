"""Migration steps that rewrite the stored records of games."""

import sqlite3
from contextlib import suppress

from gomoku_app.game import GomokuError
from gomoku_app.play import saved
from gomoku_app.play.opening_record import note_opening

_WITHOUT_STEPS = """
    SELECT id, match, sgf FROM games
    WHERE match NOT LIKE '%"opening":"free"%' AND NOT instr(sgf, CAST('OPENING[' AS BLOB))
"""


def add_opening_steps(database: sqlite3.Connection) -> None:
    """Copy the steps of an opening rule from each match into its record, as schema 3 began to."""
    from gomoku_app.records import Format, read, write

    for game_id, match, sgf in database.execute(_WITHOUT_STEPS).fetchall():
        with suppress(GomokuError):  # A damaged game stays as it is.
            record = read(sgf, encoding="utf-8").records[0]
            note_opening(record, saved.load(match))
            rewritten = write([record], Format.SGF).data
            database.execute("UPDATE games SET sgf = ? WHERE id = ?", (rewritten, game_id))
