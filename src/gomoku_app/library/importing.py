"""Bringing games into the library."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from threading import Event
from typing import Any

from gomoku_app.game import Colour, GomokuError, Record
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.library.entries import Row
from gomoku_app.library.exporting import restored
from gomoku_app.library.library import Library
from gomoku_app.records import Reading
from gomoku_app.records.archives import is_hidden
from gomoku_app.records.collection import Collection
from gomoku_app.records.disk import load, unreadable
from gomoku_app.records.reader import Choices, in_file

_BATCH = 250  # Games to a transaction. A game being played waits for no more than that.
_OPENING = re.compile(rb"OPENING(?:\[[^]]*\])+")
_RATING = re.compile(r"\s*\([0-9]+\)$")


class ImportProblem(Problem):
    IS_THE_LIBRARY = N_("It is the library itself.")
    NOBODY_IS_ME = N_('No player in these games is named "{name}".')


@dataclass
class ImportReport:
    added: int = 0
    duplicates: int = 0  # Games that the library already had.
    skipped: int = 0  # Games and files that could not be read.
    warnings: list[GomokuError] = field(default_factory=list)
    stopped: bool = False
    error: GomokuError | None = None  # Why the library stopped taking games.


def import_sources(
    library: Library,
    sources: Sequence[Path | Reading],
    *,
    encoding: str | None = None,
    me: str | None = None,
    report: Callable[[float], None] = lambda share: None,
    stop: Event | None = None,
    choices: Choices | None = None,
) -> ImportReport:
    """Files, folders and archives. `report` is given the share done, from 0 to 1.

    The games that came in before a stop or an error stay, and another import goes on from there.
    """
    run = _Import(library, me, report, stop or Event())
    try:
        run.add(run.rows(sources, choices or Choices(encoding=encoding)))
    except GomokuError as error:
        run.outcome.error = error
    return run.outcome


def import_reading(library: Library, reading: Reading) -> ImportReport:
    return import_sources(library, [reading])


class _Import:
    def __init__(
        self, library: Library, me: str | None, report: Callable[[float], None], stop: Event
    ) -> None:
        self.outcome = ImportReport()
        self._library, self._me, self._report, self._stop = library, me, report, stop
        self._held: Counter[bytes] = Counter()  # The library's games, by digest.
        self._unclaimed: dict[bytes, list[int]] = defaultdict(list)  # The ids of those not yours.
        self._claims: dict[int, Colour] = {}
        self._share = 0.0
        self._has_met_me = False

    def add(self, rows: Iterator[Row]) -> None:
        self._library.check()
        for game_id, you, sgf in self._library.columns("id", "you", "sgf"):
            self._held[digest := _digest(sgf)] += 1
            if self._me and not you:
                self._unclaimed[digest].append(game_id)
        while batch := list(islice(rows, _BATCH)):
            self._library.add(batch)
            self.outcome.added += len(batch)
        if self._claims:
            self._library.claim(self._claims)
        if self._me and not self._has_met_me and self.outcome.added + self.outcome.duplicates:
            self.outcome.warnings.append(GomokuError(ImportProblem.NOBODY_IS_ME, name=self._me))

    def rows(self, sources: Sequence[Path | Reading], choices: Choices) -> Iterator[Row]:
        """Of the games that are new."""
        files = [file for source in sources for file in self._files(source)]
        for index, file in enumerate(files):
            games: Collection | Reading | None = None
            try:
                if isinstance(file, Reading):
                    games = file
                    yield from self._new(file.records)
                else:
                    games = Collection(self._load(file), str(file), choices, keeps_all=False)
                    yield from self._new(self._reporting(games, index, len(files)))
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
        for record in games:
            if self._stop.is_set():
                self.outcome.stopped = True
                return
            if (share := (index + games.done) / count) >= self._share + 0.002:
                self._share = share
                self._report(share)
            yield record

    def _new(self, records: Iterable[Record]) -> Iterator[Row]:
        twins: Counter[bytes] = Counter()  # An export holds twice a game that was played twice.
        for record in records:
            row = restored(record)
            digest, yours = _digest(row["sgf"]), self._colour_of_me(record)
            if "saved_at" in row:
                twins[digest] += 1
            if self._held[digest] < max(1, twins[digest]):
                self._held[digest] += 1
                yield row | {"you": row["you"] or yours}
            else:
                self.outcome.duplicates += 1
                if yours:
                    self._claims |= dict.fromkeys(self._unclaimed.get(digest, ()), yours)

    def _colour_of_me(self, record: Record) -> Colour | None:
        if self._me:
            for colour, name in zip(Colour, (record.black, record.white), strict=True):
                names = (name.strip().casefold(), _RATING.sub("", name).casefold())
                if self._me.strip().casefold() in names:
                    self._has_met_me = True
                    return colour
        return None

    def _files(self, source: Path | Reading) -> Iterator[Path | Reading]:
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
        # Opening and closing SQLite's files would release this process's locks on them.
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                if file.name.endswith(ending) and file.samefile(f"{self._library.path}{ending}"):
                    raise in_file(str(file), GomokuError(ImportProblem.IS_THE_LIBRARY))
        return load(str(file))

    def _skip(self, error: GomokuError) -> None:
        self.outcome.skipped += 1
        self.outcome.warnings.append(error.with_traceback(None))


def _listed(names: list[str]) -> list[str]:
    """As a file manager shows them: game2 comes before game10."""
    shown = (name for name in names if not is_hidden(name))
    return sorted(shown, key=lambda name: re.sub("[0-9]+", lambda n: n[0].zfill(20), name.lower()))


def _digest(sgf: Any) -> bytes:
    """Without the opening's steps, which earlier versions did not keep."""
    return blake2b(_OPENING.sub(b"", sgf), digest_size=16).digest()
