"""The table of file formats. A format is one module here, and one row."""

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
    # A test of a binary file, or a pattern in the start of a text. The earliest match counts.
    sign: Callable[[Reader], bool] | re.Pattern[str] | None
    read: Callable[[Reader], Iterator[Record]]
    suffix: str = ""
    write: Callable[[list[Record]], tuple[str, list[GomokuError]]] | None = None
    name: Format | None = None  # In the public `write`.
    most_bytes: int = 5_000_000  # A move can take as little as two.


_TYPED = FileFormat(None, movelist.read, ".txt", movelist.write, Format.MOVELIST)
FORMATS = (
    FileFormat(sgf.SIGN, sgf.read, ".sgf", sgf.write, Format.SGF, MOST_BYTES),
    FileFormat(psq.SIGN, psq.read, ".psq", psq.write, Format.PSQ),
    FileFormat(playok.SIGN, playok.read, name=Format.PLAYOK, most_bytes=32_000_000),
    FileFormat(renlib.is_renlib, renlib.read, ".lib", name=Format.RENLIB),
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
    """The content decides the format."""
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
    return next(row for row in FORMATS if row.name is name)


def for_file(name: str) -> FileFormat:
    suffix = PurePath(name).suffix.lower()
    if row := next((row for row in FORMATS if suffix and row.suffix == suffix), None):
        return row
    raise GomokuError(FormatProblem.UNKNOWN_EXTENSION, suffixes=_written())


def write(records: list[Record], row: FileFormat) -> Writing:
    if not row.write:
        raise GomokuError(FormatProblem.READ_ONLY_FORMAT, suffixes=_written())
    if not records:
        raise GomokuError(FormatProblem.NO_GAMES)
    text, warnings = row.write(records)
    return Writing(text.encode(errors="replace"), warnings)


def _by_sign(head: str) -> FileFormat | None:
    signs = ((row.sign.search(head), row) for row in FORMATS if isinstance(row.sign, re.Pattern))
    places = {found.start(): row for found, row in signs if found}
    return places[min(places)] if places else None


def _written() -> str:
    return ", ".join(row.suffix for row in FORMATS if row.write)
