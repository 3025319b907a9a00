"""Reads and writes files as bytes, and turns the system's errors into ones that name the file."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem, cause_of
from gomoku_app.language import N_
from gomoku_app.records.atomic import atomic_file
from gomoku_app.records.limits import MOST_BYTES
from gomoku_app.records.reader import in_file


class DiskProblem(Problem):
    NO_SUCH_FILE = N_("There is no such file.")
    UNREADABLE = N_("It cannot be read ({cause}).")
    FILE_EXISTS = N_("The file already exists.")
    NEEDS_FORCE = N_("{name} already exists. Add --force to replace it.")
    UNWRITABLE = N_("It cannot be written ({cause}).")


def load(name: str) -> bytes:
    """Return a file's bytes, up to one past the size limit, so that an endless file is refused."""
    try:
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None


def unreadable(name: str, error: Exception) -> GomokuError:
    """Return the error to show when the system fails to read this file."""
    if isinstance(error, FileNotFoundError):
        return in_file(name, GomokuError(DiskProblem.NO_SUCH_FILE))
    return in_file(name, GomokuError(DiskProblem.UNREADABLE, cause=cause_of(error)))


def check_writable(name: str, force: bool) -> None:
    """Raise GomokuError now if the file could not be saved after a command's long work."""
    with _writing(name):
        if Path(name).is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        TemporaryFile(dir=Path(name).resolve().parent).close()
    if os.path.lexists(name) and not force:
        raise GomokuError(DiskProblem.NEEDS_FORCE, name=name)


def save(name: str, data: bytes, force: bool) -> None:
    """Write all of a file or nothing. Only `force` replaces one that exists."""
    with saving(name, force) as file:
        file.write(data)


@contextmanager
def saving(name: str, force: bool, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a file to be written in pieces, with the same guarantees as `save`."""
    with _writing(name), atomic_file(Path(name), replace=force, mode=mode) as file:
        yield file


@contextmanager
def _writing(name: str) -> Iterator[None]:
    """Turn a failure to write inside the block into a GomokuError that names the file."""
    try:
        yield
    except GomokuError:
        raise
    except FileExistsError:
        raise in_file(name, GomokuError(DiskProblem.FILE_EXISTS)) from None
    except (OSError, ValueError, RuntimeError) as error:  # A loop of links raises RuntimeError.
        raise in_file(name, GomokuError(DiskProblem.UNWRITABLE, cause=cause_of(error))) from None
