"""Looks up what was played in a position, in the library's games."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from gomoku_app.game import Colour, Move, Position, Record
from gomoku_app.library.entries import Entry
from gomoku_app.library.indexing import RESULTS
from gomoku_app.library.library import ENTRIES, Library
from gomoku_app.library.positions import NO_MOVE, Keys, main_line_keys

_AT = "FROM positions WHERE key = ?1 AND (?2 IS NULL OR substr(?2, game + 1, 1) = x'01')"


class Played(NamedTuple):
    """A move that was played in a position, and how its games ended for the side that moved."""

    move: Move | None  # This is None for the games that ended here.
    games: int
    won: int
    drawn: int
    lost: int


def selection(ids: Collection[int]) -> bytes:
    """Return a set of game ids in the form that the queries here take: a byte for each id.

    SQLite tests such bytes several times faster than it joins a table.
    """
    marks = bytearray(max(ids, default=0) + 1)
    for game in ids:
        marks[game] = 1
    return bytes(marks)


def moves_played(library: Library, position: Position, among: bytes | None = None) -> list[Played]:
    """Return the moves that were played in a position, the commonest first.

    `among` is a `selection` of the games that count, or None for all.
    """
    keys, mover = Keys.of(position), position.to_move
    counts: dict[int, dict[Colour | str | None, int]] = defaultdict(dict)
    query = f"SELECT move, result, count(*) {_AT} GROUP BY move, result"
    for number, result, count in library.read(query, keys.key, among):
        counts[number][RESULTS[result]] = count
    played = (
        Played(
            None if number == NO_MOVE else keys.move_at(number),
            sum(results.values()),
            *(results.get(winner, 0) for winner in (mover, "draw", mover.other)),
        )
        for number, results in counts.items()
    )
    return sorted(played, key=lambda each: -each.games)


def games_at(library: Library, position: Position, among: bytes | None, most: int) -> list[Entry]:
    """Return the `most` last imported games that reach a position, sorted by date, latest first."""
    chosen = f"SELECT game {_AT} ORDER BY game DESC LIMIT ?3"
    query = f"{ENTRIES} WHERE id IN ({chosen}) ORDER BY date DESC, id DESC"
    return list(map(Entry._make, library.read(query, Keys.of(position).key, among, most)))


def ply_of(position: Position, record: Record) -> int | None:
    """Return after how many moves a game's main line reaches the position, or None."""
    key, steps = Keys.of(position).key, enumerate(main_line_keys(record))
    return next((ply for ply, (keys, _move) in steps if keys.key == key), None)
