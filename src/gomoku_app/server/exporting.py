"""The club's tables as CSV."""

import csv
import io
import sqlite3
from collections.abc import Iterable

from gomoku_app.server.archive import Archive
from gomoku_app.server.members import Members
from gomoku_app.server.tournament import stored_tournaments


def table_as_csv(database: sqlite3.Connection, of_ratings: bool) -> bytes:
    """Return the standings of the latest tournament that has begun, or else the ratings."""
    begun = next((each for each in stored_tournaments(database) if each.rounds), None)
    if begun and not of_ratings:
        heading = ["place", "name", "points", "buchholz_cut", "buchholz", "berger", "withdrawn"]
        return _csv([heading, *((*s[:-1], int(s.is_withdrawn)) for s in begun.standings())])
    table = Archive(database).table(Members(database).all())
    rows = ((each.name, each.rating, int(each.is_provisional), each.games) for each in table)
    return _csv([["name", "rating", "provisional", "games"], *rows])


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Return rows as CSV with all text in quotes. No member's name can begin a formula."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()
