"""Writes files so that a crash leaves the old content or the new, and nothing else."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import BinaryIO

DRAFTS = ".gomoku-*.tmp"
_ABANDONED_SECONDS = 600  # A draft that has not grown for this long belongs to no living process.


def write_atomically(path: Path, data: bytes) -> None:
    """Create or replace a file."""
    with atomic_file(path, replace=True) as file:
        file.write(data)


def create_atomically(path: Path, data: bytes) -> None:
    """Create a file, or raise FileExistsError if there is one."""
    with atomic_file(path, replace=False) as file:
        file.write(data)


@contextmanager
def atomic_file(path: Path, *, replace: bool, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Open a draft that becomes the file at `path` if the block ends without an error.

    Without `replace`, a file that is there by then raises FileExistsError. `mode` is the most
    that the file may permit; one that is replaced keeps its permissions within that.
    """
    target = path.resolve() if replace else path  # A symbolic link stays a link.
    draft = target.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    try:
        with _open_draft(draft, mode) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not draft.exists():
                _give_name(file, draft, mode)
        if not replace:
            _rename_if_free(draft, target)
        else:
            if target.exists():
                draft.chmod(target.stat().st_mode & (mode | 0o111))
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open_draft(draft: Path, mode: int) -> BinaryIO:
    """Open a new file beside `draft`. Linux leaves it nameless, so a kill leaves nothing behind.

    Elsewhere it is `draft` itself, and the drafts that killed processes left are removed first.
    """
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):  # Some file systems have no nameless files.
            return os.fdopen(os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, mode), "w+b")
    for other in draft.parent.glob(DRAFTS):
        with suppress(OSError):
            if other.stat().st_mtime < time() - _ABANDONED_SECONDS:
                other.unlink()
    return _create(draft, mode)


def _give_name(nameless: BinaryIO, draft: Path, mode: int) -> None:
    """Make a nameless file's content appear at `draft`, by a hard link or else by a copy."""
    try:
        # Passing a directory makes Python call linkat(), which follows the link in /proc.
        os.link(f"/proc/self/fd/{nameless.fileno()}", draft, src_dir_fd=nameless.fileno())
    except OSError:  # This system allows no hard links.
        with _create(draft, mode) as file:
            nameless.seek(0)
            shutil.copyfileobj(nameless, file)
            file.flush()
            os.fsync(file.fileno())


def _create(draft: Path, mode: int) -> BinaryIO:
    """Create a file with these permissions and open it for writing."""
    return open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))


def _rename_if_free(draft: Path, target: Path) -> None:
    """Give the draft the target's name, or raise FileExistsError if that is taken."""
    try:
        os.link(draft, target)
    except OSError:  # The name is taken, or this disk has no hard links.
        target.touch(exist_ok=False)
        draft.replace(target)
