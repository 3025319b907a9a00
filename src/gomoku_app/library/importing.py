"""Bringing games into the library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import row_for
from gomoku_app.library.library import Library
from gomoku_app.records import Reading, read_file

_BATCH = 200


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
    sources: Sequence[Path],
    *,
    encoding: str | None = None,
    me: str | None = None,
    report: Callable[[float], None] = lambda share: None,
    stop: Event | None = None,
) -> ImportReport:
    """Files, folders and archives. `report` is given the share done, from 0 to 1."""
    done = ImportReport()
    for index, source in enumerate(sources, 1):
        try:
            _add(library, read_file(source), done, stop)
        except GomokuError as error:
            done.skipped += 1
            done.warnings.append(error)
        report(index / len(sources))
    return done


def import_reading(library: Library, reading: Reading) -> ImportReport:
    done = ImportReport()
    _add(library, reading, done, None)
    return done


def _add(library: Library, reading: Reading, done: ImportReport, stop: Event | None) -> None:
    done.warnings += reading.warnings
    for start in range(0, len(reading.records), _BATCH):
        done.stopped = bool(stop and stop.is_set())
        if done.stopped or done.error:
            return
        rows = list(map(row_for, reading.records[start : start + _BATCH]))
        try:
            library.add(rows)
            done.added += len(rows)
        except GomokuError as error:
            done.error = error
