"""Copes with standard streams that are closed, full, or no longer read."""

import errno
import io
import os
import sys
from typing import TextIO

from gomoku_app.game.errors import is_closed_pipe

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def replace_closed() -> None:
    """Open the null device for each standard stream that is closed.

    No file can then take its descriptor. Output is opened read-only, so that writing to it fails
    like any other write.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_RDONLY))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def use_utf8() -> None:
    """Make output UTF-8 on Windows, whose code pages lack the letters of most players' names."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")


def is_write_error(error: OSError) -> bool:
    """Tell whether an error came from writing to a stream rather than to a named file."""
    return (error.errno in _WRITE_ERRORS or is_closed_pipe(error)) and error.filename is None


def note(text: str, end: str = "\n") -> None:
    """Print to standard error, and go on even if that fails."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Point a failed stream at the null device, so that Python's last flush does not complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
