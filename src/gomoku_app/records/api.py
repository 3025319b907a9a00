"""Reading and writing games. The formats load on first use, which keeps start-up short."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib import import_module

from gomoku_app.game import GomokuError, Record, Rule


class Format(StrEnum):
    """Each value names the module that reads it."""

    SGF = auto()
    PSQ = auto()
    MOVELIST = auto()
    RENLIB = auto()
    PLAYOK = auto()


@dataclass(eq=False)
class Reading:
    records: list[Record]  # At least one.
    warnings: list[GomokuError]


@dataclass(eq=False)
class Writing:
    data: bytes
    warnings: list[GomokuError]  # What the format could not hold.


def read(
    data: bytes | str,
    name: str = "",
    *,
    size: int | tuple[int, int] | None = None,
    connect: int | None = None,
    rule: Rule | str | None = None,
) -> Reading:
    """The games in `data`, whose content decides the format. `name` goes into messages.

    `size` (one side, or width and height), `connect` and `rule` override what the data says.
    """
    from gomoku_app.records.detection import detect
    from gomoku_app.records.reader import Reader

    sides = (size, size) if isinstance(size, int) else size
    reader = Reader(name, sides, connect, Rule(rule) if rule else None)
    with _naming(name):
        found, content = detect(data, reader)
        records = import_module(f"{__package__}.{found}").read(content, reader)
    return Reading(records, [_named(name, warning) for warning in reader.warnings()])


def read_file(
    path: str | os.PathLike[str],
    *,
    size: int | tuple[int, int] | None = None,
    connect: int | None = None,
    rule: Rule | str | None = None,
) -> Reading:
    from gomoku_app.records.disk import load

    name = os.fspath(path)
    with _naming(name):
        data = load(name)
    return read(data, name, size=size, connect=connect, rule=rule)


def write(records: Iterable[Record], format: Format | str) -> Writing:
    """SGF holds everything. Piskvork and move lists warn of what they leave out."""
    from gomoku_app.records.problems import RecordProblem

    games, chosen = list(records), Format(format)
    if chosen in (Format.RENLIB, Format.PLAYOK):
        raise GomokuError(RecordProblem.READ_ONLY_FORMAT)
    if not games:
        raise GomokuError(RecordProblem.NOTHING_TO_WRITE)
    text, warnings = import_module(f"{__package__}.{chosen}").write(games)
    return Writing(text.encode(errors="replace"), warnings)


def write_file(
    records: Iterable[Record], path: str | os.PathLike[str], *, force: bool = False
) -> list[GomokuError]:
    """Write the format that the extension names, all or nothing, and return the warnings."""
    from gomoku_app.records.disk import format_of, save

    name = os.fspath(path)
    with _naming(name):
        writing = write(records, format_of(name))
        save(name, writing.data, force)
    return [_named(name, warning) for warning in writing.warnings]


def _named(name: str, error: GomokuError) -> GomokuError:
    from gomoku_app.records.problems import RecordProblem

    return GomokuError(RecordProblem.IN_FILE, name=name, cause=error) if name else error


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except GomokuError as error:
        raise _named(name, error) from None
