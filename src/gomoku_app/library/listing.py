"""Picks and orders games in SQL, and reads or deletes those that were picked."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gomoku_app.game import Record
from gomoku_app.library.entries import Entry
from gomoku_app.library.library import ENTRIES, Library

_AMONG = "id IN (SELECT value FROM json_each(?))"
_PAGE = 1000


class Condition(NamedTuple):
    """An SQL condition on the table `games`, with the values of its placeholders."""

    sql: str = "1"
    values: tuple[object, ...] = ()

    @classmethod
    def joined(cls, word: str, conditions: Sequence["Condition"]) -> "Condition":
        """Join conditions by AND or by OR."""
        sql = f" {word} ".join(f"({each.sql})" for each in conditions)
        values = tuple(value for each in conditions for value in each.values)
        return cls(sql or ("1" if word == "AND" else "0"), values)

    @classmethod
    def one_of(cls, fields: Sequence[str], rows: Sequence[Sequence[object]]) -> "Condition":
        """Return the condition that these fields have the values of one of the rows."""
        if not rows:
            return cls("0")
        own = ", ".join(f"ifnull({field}, '')" for field in fields)
        given = ", ".join(f"ifnull(json_extract(value, '$[{n}]'), '')" for n in range(len(fields)))
        return cls(f"({own}) IN (SELECT {given} FROM json_each(?))", (json.dumps(rows),))


def ids_of(
    library: Library, condition: Condition, order: Sequence[str] = (), descending: bool = False
) -> list[int]:
    """Return the ids of the games that fit, sorted by the SQL terms in `order` and latest first."""
    terms = [f"{term} DESC" if descending else term for term in order]
    terms += ["saved_at DESC", "id DESC"]
    query = f"SELECT id FROM games WHERE {condition.sql} ORDER BY {', '.join(terms)}"
    return [game_id for (game_id,) in library.read(query, *condition.values)]


def entries_of(library: Library, ids: Sequence[int]) -> dict[int, Entry]:
    """Return the list's entries for those of these games that still exist, by id."""
    rows = library.read(f"{ENTRIES} WHERE {_AMONG}", json.dumps(ids))
    return {row[0]: Entry._make(row) for row in rows}


def has_events(library: Library) -> bool:
    return bool(library.read("SELECT 1 FROM games WHERE event != '' LIMIT 1"))


def sgf_of(library: Library, ids: Sequence[int]) -> Iterator[bytes]:
    """Yield the stored SGF of these games, in this order."""
    for start in range(0, len(ids), _PAGE):
        page = ids[start : start + _PAGE]
        found = dict(library.read(f"SELECT id, sgf FROM games WHERE {_AMONG}", json.dumps(page)))
        yield from (found[game_id] for game_id in page if game_id in found)


def records_of(library: Library, ids: Sequence[int]) -> Iterator[Record]:
    """Yield the records of these games, in this order."""
    from gomoku_app.records import read

    return (read(sgf, encoding="utf-8").records[0] for sgf in sgf_of(library, ids))


def delete_games(library: Library, ids: Sequence[int]) -> list[int]:
    """Delete all these games or none, and return the ids of those that were unfinished."""
    with library.writing() as database:
        unfinished = ids_of(library, Condition(f"unfinished AND {_AMONG}", (json.dumps(ids),)))
        database.execute(f"DELETE FROM games WHERE {_AMONG}", (json.dumps(ids),))
    return unfinished
