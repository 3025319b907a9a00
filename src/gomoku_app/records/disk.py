"""Files as bytes, with the system's refusals turned into problems."""

import errno
import os
from pathlib import Path
from tempfile import TemporaryFile

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import cause_of
from gomoku_app.records.api import Format
from gomoku_app.records.atomic import create_atomically, write_atomically
from gomoku_app.records.limits import MOST_BYTES
from gomoku_app.records.problems import RecordProblem

_EXTENSIONS = {
    ".sgf": Format.SGF,
    ".psq": Format.PSQ,
    ".txt": Format.MOVELIST,
    ".lib": Format.RENLIB,
}


def format_of(name: str) -> Format:
    if found := _EXTENSIONS.get(Path(name).suffix.lower()):
        return found
    raise GomokuError(RecordProblem.UNKNOWN_EXTENSION)


def load(name: str) -> bytes:
    """One byte past the limit is enough to refuse a file, even an endless one."""
    try:
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise GomokuError(RecordProblem.NO_SUCH_FILE) from None
    except (OSError, ValueError) as error:
        raise GomokuError(RecordProblem.UNREADABLE, cause=cause_of(error)) from None


def check_writable(name: str, force: bool) -> None:
    """For a command to call before its work, which may take hours."""
    try:
        if Path(name).is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        TemporaryFile(dir=Path(name).resolve().parent).close()
    except (OSError, ValueError, RuntimeError) as error:
        cause = GomokuError(RecordProblem.UNWRITABLE, cause=cause_of(error))
        raise GomokuError(RecordProblem.IN_FILE, name=name, cause=cause) from None
    if os.path.lexists(name) and not force:
        raise GomokuError(RecordProblem.NEEDS_FORCE, name=name)


def save(name: str, data: bytes, force: bool) -> None:
    try:
        (write_atomically if force else create_atomically)(Path(name), data)
    except FileExistsError:
        raise GomokuError(RecordProblem.FILE_EXISTS) from None
    except (OSError, ValueError, RuntimeError) as error:  # The last is a loop of links.
        raise GomokuError(RecordProblem.UNWRITABLE, cause=cause_of(error)) from None
