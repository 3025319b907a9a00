"""The table of file formats. Each format is a module in this folder and a row of `FORMATS`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from gomoku_app.game import GomokuError, Record
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.records import limits
from gomoku_app.records.formats import contest, movelist, playok, pos, psq, renlib, rif, sav, sgf
from gomoku_app.records.limits import MOST_BYTES, Limit
from gomoku_app.records.reader import Reader
from gomoku_app.records.values import Format, Writing


@dataclass(frozen=True)
class FileFormat:
    """How one format is recognised, read and written."""

    # This is a test for a binary file, or a pattern to look for in the start of a text.
    sign: Callable[[Reader], bool] | re.Pattern[str] | None
    read: Callable[[Reader], Iterator[Record]]
    suffix: str = ""
    write: Callable[[list[Record]], tuple[str | bytes, list[GomokuError]]] | None = None
    name: Format | None = None  # The public `write` knows the format by this name.
    most_bytes: int = 5_000_000  # A move can take as little as two bytes.


_TYPED = FileFormat(None, movelist.read, ".txt", movelist.write, Format.MOVELIST)
FORMATS = (
    FileFormat(sgf.SIGN, sgf.read, ".sgf", sgf.write, Format.SGF, MOST_BYTES),
    FileFormat(psq.SIGN, psq.read, ".psq", psq.write, Format.PSQ),
    FileFormat(playok.SIGN, playok.read, name=Format.PLAYOK, most_bytes=32_000_000),
    FileFormat(renlib.is_renlib, renlib.read, ".lib", renlib.write, Format.RENLIB),
    FileFormat(rif.SIGN, rif.read, ".rif", most_bytes=MOST_BYTES),
    FileFormat(sav.SIGN, sav.read, ".sav"),
    FileFormat(pos.is_pos, pos.read, ".pos"),
    FileFormat(contest.SIGN, contest.read),
    _TYPED,
)


class FormatProblem(Problem):
    UNKNOWN_EXTENSION = N_("The name must end in one of {suffixes}.")
    READ_ONLY_FORMAT = N_("That format is only read. Write one of {suffixes}.")
    NO_GAMES = N_("There are no games to write.")


def read(reader: Reader) -> Iterator[Record]:
    """Recognise a file's format by its content, and return an iterator over its games."""
    binary = (row for row in FORMATS if callable(row.sign) and row.sign(reader))
    row = next(binary, None) or _by_sign(head := reader.head())
    full_width = None if row else _by_sign(unicodedata.normalize("NFKC", head))
    row = row or full_width or _TYPED
    limits.check(len(reader.data), row.most_bytes, Limit.TOO_BIG)
    if full_width:
        limits.check(len(reader.data), _TYPED.most_bytes, Limit.TOO_BIG)
        reader.replace_text(unicodedata.normalize("NFKC", reader.text))
    return row.read(reader)


def named(name: Format) -> FileFormat:
    """Return the row of the table for a public format name."""
    return next(row for row in FORMATS if row.name is name)


def for_file(name: str) -> FileFormat:
    """Return the format that a file name's extension stands for, or raise GomokuError."""
    suffix = PurePath(name).suffix.lower()
    if row := next((row for row in FORMATS if suffix and row.suffix == suffix), None):
        return row
    raise GomokuError(FormatProblem.UNKNOWN_EXTENSION, suffixes=_written())


def write(records: list[Record], row: FileFormat) -> Writing:
    """Write games in a format, or raise GomokuError if it is only read or there are none."""
    if not row.write:
        raise GomokuError(FormatProblem.READ_ONLY_FORMAT, suffixes=_written())
    if not records:
        raise GomokuError(FormatProblem.NO_GAMES)
    data, warnings = row.write(records)
    return Writing(data if isinstance(data, bytes) else data.encode(errors="replace"), warnings)


def _by_sign(head: str) -> FileFormat | None:
    """Return the text format whose pattern matches earliest in the start of a file, if any."""
    signs = ((row.sign.search(head), row) for row in FORMATS if isinstance(row.sign, re.Pattern))
    places = {found.start(): row for found, row in signs if found}
    return places[min(places)] if places else None


def _written() -> str:
    """Return the extensions that can be written, as a list for a message."""
    return ", ".join(row.suffix for row in FORMATS if row.write)
