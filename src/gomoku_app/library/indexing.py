"""Brings the explorer's index of positions up to date with the games."""

import re
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from threading import Event
from typing import NamedTuple

from gomoku_app.game import Colour, GomokuError, Position, Rules
from gomoku_app.game.named_openings import named_opening
from gomoku_app.library.library import Library
from gomoku_app.library.positions import NO_MOVE, line_rows, main_line_keys
from gomoku_app.records import read
from gomoku_app.records.formats.sgf.values import moves_on

# The index stores a result as its place in this.
RESULTS = (None, Colour.BLACK, "draw", Colour.WHITE)
# Batches are large because keys are random, so even a small one rewrites much of the index.
_BATCH = 6000
_NEXT = """
    SELECT game, unindexed.sgf, games.sgf, revision, winner, opening, width, height, connect
    FROM unindexed LEFT JOIN games ON id = game ORDER BY game DESC LIMIT ?
"""
_IS_UNCHANGED = """
    DELETE FROM unindexed WHERE game = ?1 AND (SELECT revision FROM games WHERE id = ?1) IS ?2
        AND sgf IS ?3
"""
# This matches a stored game that is only moves in turn from the empty board, as most are.
_PLAIN_GAME = re.compile(
    rb"\(;(?:(?!A[BWE]\[|PL\[)[A-Z0-9]++(?:\[(?:[^\]\\]++|\\.)*+\])++)*+\n"
    rb"((?:;B\[[a-z]{2}\]\n?(?:;W\[[a-z]{2}\]\n?|(?=\))))*+)\)\n",
    re.DOTALL,
)


class _Indexed(NamedTuple):
    """What the index holds for one version of a game."""

    positions: list[tuple[int, int]]  # Each is a position's key and the number of the move made.
    opening: str | None


def backlog(library: Library) -> int:
    """Return how many games are waiting to be indexed."""
    return int(library.read("SELECT count(*) FROM unindexed")[0][0])


def update_index(library: Library, report: Callable[[float], object], stop: Event) -> None:
    """Index every game that was added, changed or deleted since the last time.

    `report` is given the share done, from 0 to 1. The batches that were finished before a stop are
    kept.
    """
    total, done = backlog(library), 0
    while batch := library.read(_NEXT, _BATCH):
        games = []
        for game in batch:
            if stop.is_set():
                return
            new = _indexed_plain(game[2], *game[6:]) or _indexed(game[2])
            games.append((game[:6], _indexed(game[1]), new))
            report(min(1, (done := done + 1) / max(1, total)))
        with library.writing() as database:
            rows: list[tuple[int, int, int, int]] = []
            for (game, before, _sgf, revision, winner, opening), old, new in games:
                # Another copy of the app may have changed the game, or indexed it, meanwhile.
                if not database.execute(_IS_UNCHANGED, (game, revision, before)).rowcount:
                    continue
                database.executemany(
                    "DELETE FROM positions"
                    " WHERE key = ? AND move = ? AND result IN (0, 1, 2, 3) AND game = ?",
                    ((*position, game) for position in old.positions),
                )
                result = RESULTS.index(winner)
                rows += [(key, move, result, game) for key, move in new.positions]
                if new.opening != opening:
                    naming = "UPDATE games SET opening = ? WHERE id = ?"
                    database.execute(naming, (new.opening, game))
            rows.sort(key=itemgetter(0))
            database.executemany("INSERT OR IGNORE INTO positions VALUES (?, ?, ?, ?)", rows)


def _indexed_plain(sgf: bytes | None, width: int, height: int, connect: int) -> _Indexed | None:
    """Return what `_indexed` would for a game that is only moves, or None for any other.

    It is several times faster, since it builds no record.
    """
    if not (isinstance(sgf, bytes) and (found := _PLAIN_GAME.fullmatch(sgf))):
        return None
    try:
        start, points = _empty(width, height, connect), moves_on(width, height)
        moves = [points[text[2:4]] for text in found[1].decode().split(";")[1:]]
    except (GomokuError, KeyError):  # The row is damaged.
        return None
    opening = named_opening(start, moves)
    return _Indexed(line_rows(start, moves), opening and opening.code)


@cache
def _empty(width: int, height: int, connect: int) -> Position:
    return Position.empty(Rules(width, height, connect))


def _indexed(sgf: bytes | None) -> _Indexed:
    """Return the positions and the named opening of a stored game, or none if it is unreadable."""
    try:
        record = read(sgf, encoding="utf-8").records[0] if sgf else None
    except GomokuError:  # Opening that game says what is wrong with it.
        record = None
    if not record:
        return _Indexed([], None)
    steps = main_line_keys(record)
    positions = [(keys.key, keys.number_of(move) if move else NO_MOVE) for keys, move in steps]
    opening = named_opening(record.start, record.moves())
    return _Indexed(positions, opening and opening.code)
