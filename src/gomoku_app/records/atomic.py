"""Writing a file so that it is either the old one or the new one, never a part."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    target = path.resolve()  # A link stays a link.
    with _draft(target, data) as draft:
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def create_atomically(path: Path, data: bytes) -> None:
    """Raises FileExistsError rather than replace a file, even one that has only just appeared."""
    with _draft(path, data) as draft:
        try:
            os.link(draft, path)
        except OSError:  # The name is taken, or this disk has no hard links.
            path.touch(exist_ok=False)
            draft.replace(path)


@contextmanager
def _draft(target: Path, data: bytes) -> Iterator[Path]:
    draft = target.with_name(f".gomoku-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
