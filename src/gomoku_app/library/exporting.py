"""Writes the whole library as one SGF collection."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from gomoku_app.game import GomokuError
from gomoku_app.library.export_format import COLUMNS, RESULT_COLUMNS, Standing, encode
from gomoku_app.library.file import LibraryProblem, naming_trouble
from gomoku_app.library.library import Library
from gomoku_app.library.salvage import salvage
from gomoku_app.library.unsaved import waiting_games

_NAMES = ("id", "revision", *COLUMNS, "sgf")
_GAMES = f"SELECT {', '.join(_NAMES)} FROM games ORDER BY saved_at, id"
_RESULTS = f"SELECT {RESULT_COLUMNS} FROM results ORDER BY saved_at, rowid"
# Reviews and their motifs are left out, because they are large and can be worked out again.
_PROGRESS = """
    SELECT topic, key, value FROM progress
    WHERE topic NOT GLOB 'reviews-*' AND topic NOT GLOB 'motifs-*' ORDER BY rowid
"""

_Games = list[dict[str, Any]]


class Export(NamedTuple):
    """An exported library, and what is missing from it."""

    data: bytes  # This is empty if there is nothing to export.
    games: int
    unreadable: int  # This counts the games that are known to be left out.
    trouble: GomokuError | None  # This says why the library could not be read whole.


def export(library: Library, unsaved_folder: Path) -> Export:
    """Export every game that can be read, the oldest first, with those that wait to be saved."""
    waiting = list(waiting_games(unsaved_folder))  # A running app may move them into the library.
    stored, standing, unreadable, trouble = _read_or_salvage(library)
    superseded = {game.slot for game in waiting if game}
    games = [game for game in stored if (game["id"], game["revision"]) not in superseded]
    games += [game.row for game in waiting if game]
    whole = list(filter(_is_whole, games))
    unreadable += waiting.count(None) + len(games) - len(whole)
    pieces = [encode(whole[0] if whole else None, standing)] if whole or any(standing) else []
    pieces += map(encode, whole[1:])
    return Export(b"".join(pieces), len(whole), unreadable, trouble)


def _read_or_salvage(library: Library) -> tuple[_Games, Standing, int, GomokuError | None]:
    """Return the library's games and standing, the number of games lost, and any trouble."""
    try:
        try:
            library.check()
        except GomokuError as error:  # A library that only cannot be written is read as usual.
            if error.problem in (LibraryProblem.DAMAGED, LibraryProblem.NEWER):
                raise
        games, standing = _read(library.read)
        return games, standing, 0, None if games else library.trouble
    except GomokuError as trouble:
        with suppress(GomokuError), naming_trouble(library.path):
            copy, lost = salvage(library.path)
            with closing(copy):
                return *_read(lambda query: copy.execute(query).fetchall()), lost, trouble
        return [], Standing([], []), 0, trouble


def _read(read: Callable[[str], list[Any]]) -> tuple[_Games, Standing]:
    """Return all the games and the standing, given a function that runs a query."""
    games = [dict(zip(_NAMES, values, strict=True)) for values in read(_GAMES)]
    results, progress = (
        [row for row in read(query) if not _has_bytes(row)] for query in (_RESULTS, _PROGRESS)
    )
    return games, Standing(results, progress)


def _is_whole(game: dict[str, Any]) -> bool:
    """Tell whether a game still looks as it was written. SQLite does not notice damaged values."""
    with suppress(AttributeError, UnicodeError):
        text = game["sgf"].decode()
        is_sgf = text.startswith("(;FF[4]") and text.endswith(")\n")
        return is_sgf and not _has_bytes(tuple(map(game.get, COLUMNS)))
    return False


def _has_bytes(values: tuple[Any, ...]) -> bool:
    """Tell whether any value is bytes, as text can turn into in a damaged row."""
    return bytes in map(type, values)
