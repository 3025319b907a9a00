"""Imports games from files, folders and archives into the library."""

import os
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from threading import Event
from typing import NamedTuple

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.duplicates import KnownGames, digest_of
from gomoku_app.library.entries import Row, without_rating
from gomoku_app.library.export_format import RESULT_COLUMNS, Standing, decode
from gomoku_app.library.library import Library
from gomoku_app.records import Reading
from gomoku_app.records.archives import is_hidden
from gomoku_app.records.collection import Collection
from gomoku_app.records.disk import load, unreadable
from gomoku_app.records.reader import Choices, in_file

_BATCH = 250  # A game that is being played waits for no more than one batch of this many games.


class ImportProblem(Problem):
    IS_THE_LIBRARY = N_("It is the library itself.")
    NOBODY_IS_ME = N_('No player in these games is named "{name}".')


@dataclass
class ImportReport:
    """What an import added and left out."""

    added: int = 0
    duplicates: int = 0  # The library already had these games.
    skipped: int = 0  # These games and files could not be read.
    warnings: list[GomokuError] = field(default_factory=list)
    has_standing: bool = False  # An export brought rated results or learning progress.
    stopped: bool = False
    error: GomokuError | None = None  # This says why the library stopped taking games.


class _Game(NamedTuple):
    """A game that has been read, and is yet to be added."""

    row: Row | None  # This is None if an export has a standing and no games.
    copies: int  # The library should end up with this many games that have this record.
    yours: Colour | None
    standing: Standing | None


def import_sources(
    library: Library,
    sources: Sequence[Path | Reading],
    *,
    me: str | None = None,
    report: Callable[[float], None] = lambda share: None,
    stop: Event | None = None,
    choices: Choices | None = None,
) -> ImportReport:
    """Add the games of files, folders, archives and readings that the library does not have.

    `me` is a player's name to mark as yours, and `report` is given the share done, from 0 to 1. The
    games that came in before a stop or an error stay, and another import goes on from there.
    """
    run = _Import(library, me, report, stop or Event())
    try:
        run.add(run.read(sources, choices or Choices()))
    except GomokuError as error:
        run.outcome.error = error
    return run.outcome


class _Import:
    """One run of `import_sources`."""

    def __init__(
        self, library: Library, me: str | None, report: Callable[[float], None], stop: Event
    ) -> None:
        self.outcome = ImportReport()
        self._library, self._me, self._report, self._stop = library, me, report, stop
        self._known, self._began = KnownGames(), 0
        self._share = 0.0
        self._has_met_me = False

    def add(self, games: Iterator[_Game]) -> None:
        """Add the games that are new, a batch to a transaction."""
        self._library.check()
        self._known.catch_up(self._library.read)
        self._began = self._known.last_id
        while batch := list(islice(games, _BATCH)):
            # Duplicates are looked for under the write lock, as another import may be running.
            with self._library.writing() as database:
                self._known.catch_up(self._library.read)
                standings = [game.standing for game in batch if game.standing]
                for standing in standings:
                    _add_standing(database, standing)
                added = [self._add(database, game.row, game) for game in batch if game.row]
            self.outcome.added += added.count(True)
            self.outcome.duplicates += added.count(False)
            self.outcome.has_standing |= bool(standings)
        if self._me and not self._has_met_me and self.outcome.added + self.outcome.duplicates:
            self.outcome.warnings.append(GomokuError(ImportProblem.NOBODY_IS_ME, name=self._me))

    def _add(self, database: sqlite3.Connection, row: Row, game: _Game) -> bool:
        """Add one game, and return False if the library has it already."""
        if self._known.count(row) >= game.copies or self._known.has_later_save(row):
            if game.yours:
                claims = ((game.yours, game_id) for game_id in self._known.unclaimed(row))
                database.executemany("UPDATE games SET you = ? WHERE id = ?", claims)
            return False
        for game_id, saved_at in self._known.earlier_saves(row):
            if game_id <= self._began:  # If the export itself has both saves, both are kept.
                query = "DELETE FROM games WHERE id = ? AND saved_at = ?"
                database.execute(query, (game_id, saved_at))
        row = row | {"you": row["you"] or game.yours}
        self._known.note(row | {"id": self._library.insert(row).id})
        return True

    def read(self, sources: Sequence[Path | Reading], choices: Choices) -> Iterator[_Game]:
        """Yield the games of all the sources, and note in the outcome what cannot be read."""
        files = [file for source in sources for file in self._files(source)]
        for index, file in enumerate(files):
            games: Collection | Reading | None = None
            try:
                if isinstance(file, Reading):
                    games = file
                    yield from self._decoded(file.records)
                else:
                    games = Collection(self._load(file), str(file), choices, keeps_all=False)
                    yield from self._decoded(self._reporting(games, index, len(files)))
            except GomokuError as error:
                self._skip(error)
            if games:
                self.outcome.warnings += games.warnings
                self.outcome.skipped += games.skipped
            if self.outcome.stopped or (self._stop.is_set() and index + 1 < len(files)):
                self.outcome.stopped = True
                return
        self._report(1)

    def _reporting(self, games: Collection, index: int, count: int) -> Iterator[Record]:
        """Yield the games of file `index` of `count`, reporting progress, until asked to stop."""
        for record in games:
            if self._stop.is_set():
                self.outcome.stopped = True
                return
            if (share := (index + games.done) / count) >= self._share + 0.002:
                self._share = share
                self._report(share)
            yield record

    def _decoded(self, records: Iterable[Record]) -> Iterator[_Game]:
        """Turn the records of one file into games that are ready to be added."""
        copies: Counter[bytes] = Counter()  # An export holds a game twice if it was played twice.
        for record in records:
            row, standing = decode(record)
            if row and "saved_at" in row:
                copies[digest_of(row)] += 1
            count = max(1, copies[digest_of(row)]) if row else 0
            yield _Game(row, count, self._colour_of_me(record), standing)

    def _colour_of_me(self, record: Record) -> Colour | None:
        """Return the colour that the player named by `me` has in this game, if any."""
        if self._me:
            for colour, name in zip(Colour, (record.black, record.white), strict=True):
                names = (name.strip().casefold(), without_rating(name).casefold())
                if self._me.strip().casefold() in names:
                    self._has_met_me = True
                    return colour
        return None

    def _files(self, source: Path | Reading) -> Iterator[Path | Reading]:
        """Yield a source itself, or every visible file under it if it is a folder."""
        if isinstance(source, Reading) or not os.path.isdir(source):  # noqa: PTH112 (never raises)
            yield source
            return
        walk = os.walk(source, onerror=lambda error: self._skip(unreadable(error.filename, error)))
        for folder, folders, names in walk:
            if self._stop.is_set():  # Listing a large folder takes minutes.
                self.outcome.stopped = True
                return
            folders[:] = _listed(folders)
            paths = (Path(folder, name) for name in _listed(names))
            yield from filter(os.path.isfile, paths)

    def _load(self, file: Path) -> bytes:
        """Return a file's bytes, or raise GomokuError if it is one of the library's own files."""
        # Opening and closing SQLite's files would release this process's locks on them.
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                if file.name.endswith(ending) and file.samefile(f"{self._library.path}{ending}"):
                    raise in_file(str(file), GomokuError(ImportProblem.IS_THE_LIBRARY))
        return load(str(file))

    def _skip(self, error: GomokuError) -> None:
        """Count a game or file as skipped, and keep the reason as a warning."""
        self.outcome.skipped += 1
        self.outcome.warnings.append(error.with_traceback(None))


def _listed(names: list[str]) -> list[str]:
    """Return the names that are not hidden, in natural order: game2 comes before game10."""
    shown = (name for name in names if not is_hidden(name))
    return sorted(shown, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name.lower()))


def _add_standing(database: sqlite3.Connection, standing: Standing) -> None:
    """Add the rated results and the learning progress that the library does not have yet."""
    insert = f"INSERT OR IGNORE INTO results ({RESULT_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)"
    database.executemany(insert, standing.results)
    database.executemany("INSERT OR IGNORE INTO progress VALUES (?, ?, ?)", standing.progress)
