"""The folder `unsaved/`, where games and notes wait as files until the library has them.

A file is named RUN-NUMBER.json, and holds a JSON pair: the game's id and revision in the library,
or null, and its columns. The process that wrote it holds RUN.lock for as long as it lives.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from gomoku_app.library.entries import Row, Slot
from gomoku_app.library.locks import take_lock
from gomoku_app.library.working_copy import WorkingCopy
from gomoku_app.records.atomic import write_atomically


class WaitingGame(NamedTuple):
    """A game in the folder."""

    slot: Slot | None  # The game in the library of which it is a later version.
    row: Row


@dataclass
class _File:
    """A file that this process has written, and the version of the game that it holds."""

    path: Path
    version: int
    row: Row


class UnsavedFolder:
    """This process's files in the folder, one for each working copy. Any thread may use it.

    Threads may overtake each other, so each call names the version of the game that it is about.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._run = os.urandom(6).hex()
        self._run_lock: sqlite3.Connection | None = None
        self._files: dict[WorkingCopy, _File] = {}
        self._removed: WeakKeyDictionary[WorkingCopy, int] = WeakKeyDictionary()
        self._mutex = Lock()

    def put(self, copy: WorkingCopy, version: int, row: Row) -> bool:
        """Write a game's file, and return whether that version or a later one is now on disk."""
        with self._mutex:
            file = self._files.get(copy)
            if version <= self._removed.get(copy, -1) or (file and file.version > version):
                return True
            path = file.path if file else self.folder / f"{self._run}-{version:06}.json"
            return self._write(copy, _File(path, version, row))

    def remove(self, copy: WorkingCopy, version: int) -> None:
        """Delete a game's file, unless it holds a later version than this one."""
        with self._mutex:
            self._removed[copy] = max(version, self._removed.get(copy, -1))
            if (file := self._files.get(copy)) and file.version > version:
                self._write(copy, file)  # The copy's revision in the library has changed.
            elif file:
                del self._files[copy]
                with suppress(OSError):
                    file.path.unlink()

    def close(self) -> None:
        """Release the files that are left, so that the next run takes them in."""
        if self._run_lock:
            self._run_lock.close()
            with suppress(OSError):
                (self.folder / f"{self._run}.lock").unlink()

    def recover(self, save: Callable[[Row, Slot | None], object]) -> None:
        """Save and delete the files of processes that have ended. A file that fails stays."""
        paths = sorted([*self.folder.glob("*.json"), *self.folder.glob("*.lock")], key=_run_of)
        for run, files in groupby(paths, _run_of):
            with suppress(OSError, sqlite3.Error):
                if lock := take_lock(lock_path := self.folder / f"{run}.lock"):
                    with closing(lock):
                        for path in sorted(set(files) - {lock_path}):
                            _recover(path, save)
                    lock_path.unlink()

    def _write(self, copy: WorkingCopy, file: _File) -> bool:
        """Write a copy's file under this process's lock, and return whether that worked."""
        data = json.dumps([copy.slot, file.row], default=bytes.decode).encode()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._run_lock = self._run_lock or take_lock(self.folder / f"{self._run}.lock")
            write_atomically(file.path, data)
        except (OSError, sqlite3.Error):
            return False
        self._files[copy] = file
        return True


def waiting_games(folder: Path) -> Iterator[WaitingGame | None]:
    """Yield the game of each file in the folder, or None for a file that cannot be read."""
    for path in sorted(folder.glob("*.json")):
        with suppress(FileNotFoundError):  # A running app has just moved it into the library.
            saved_at = path.stat().st_mtime
            game = _read(path)
            yield game and game._replace(row=game.row | {"saved_at": saved_at})


def _recover(path: Path, save: Callable[[Row, Slot | None], object]) -> None:
    """Save one file's game and delete the file. If either fails, the file stays."""
    with suppress(OSError, ValueError):  # The library's GomokuError is a ValueError.
        if game := _read(path):
            save(game.row, game.slot)
            path.unlink()


def _read(path: Path) -> WaitingGame | None:
    """Return the game in a file, or None if the file is damaged."""
    with suppress(PermissionError, ValueError, LookupError, TypeError, AttributeError):
        slot, row = json.loads(path.read_bytes())
        return WaitingGame(slot and Slot(*slot), row | {"sgf": row["sgf"].encode()})
    return None


def _run_of(path: Path) -> str:
    """Return the id of the process that wrote a file, with which the file's name starts."""
    return path.stem.partition("-")[0]
