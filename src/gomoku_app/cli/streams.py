"""Standard output and error, which may be closed, full or no longer read."""

import errno
import io
import os
import sys
from typing import TextIO

_WRITE_ERRORS = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)
_CLOSED_PIPE = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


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


def is_closed_pipe(error: OSError) -> bool:
    return error.errno in (errno.EPIPE, _CLOSED_PIPE)


def is_write_error(error: OSError) -> bool:
    return error.errno in (*_WRITE_ERRORS, _CLOSED_PIPE) and error.filename is None


def note(text: str, end: str = "\n") -> None:
    """To standard error. That it cannot be written is no reason to stop."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Or Python would complain when it flushes the stream on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
