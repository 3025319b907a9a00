"""Standard output and error, which may be closed, full or no longer read."""

import errno
import io
import os
import sys
from typing import TextIO

from gomoku_app.game.errors import is_closed_pipe

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def replace_closed() -> None:
    """A write to a closed output then fails like any other, and no file takes its place."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_RDONLY))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def use_utf8() -> None:
    """In pipes and files Windows would use a code page, which lacks most players' names."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")


def is_write_error(error: OSError) -> bool:
    return (error.errno in _WRITE_ERRORS or is_closed_pipe(error)) and error.filename is None


def note(text: str, end: str = "\n") -> None:
    """To standard error. That it cannot be written is no reason to stop."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Or Python would complain when it flushes the stream on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
