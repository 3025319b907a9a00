"""Keeps games in the library as they change, and somewhere else when the library cannot."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Row, Slot
from gomoku_app.library.file import LibraryProblem
from gomoku_app.library.library import Library
from gomoku_app.library.working_copy import WorkingCopy
from gomoku_app.records.atomic import write_atomically

# After any other trouble the file may be replaced, and a slot would then name another game.
_PASSING = (LibraryProblem.BUSY, LibraryProblem.DISK_FULL)


class Autosave:
    """Each saving holds the whole game, so one that works makes up for those that failed.

    What the library refuses waits as a file in `folder`, from which a later run takes it in.
    """

    def __init__(
        self, library: Library, folder: Path | None, report: Callable[[GomokuError], object]
    ) -> None:
        self.library, self._folder, self._report = library, folder, report
        self._unsaved: dict[WorkingCopy, Row] = {}
        self._files: dict[WorkingCopy, Path] = {}
        self._has_reported = False

    @property
    def set_aside(self) -> list[Path]:
        """The files that hold what the library refused."""
        return list(self._files.values())

    @property
    def homeless(self) -> list[Row]:
        """What could be written nowhere."""
        return [row for copy, row in self._unsaved.items() if copy not in self._files]

    def save(self, copy: WorkingCopy, row: Row | None) -> bool:
        """Whether it is in the library now. None takes the game out again."""
        try:
            if row:
                copy.slot = self.library.save(row, copy.slot)
            elif copy.slot:
                self.library.delete(*copy.slot)
                copy.slot = None
        except GomokuError as trouble:
            if row:
                self._put_aside(copy, row, trouble)
            return False
        self._has_reported = False
        self._unsaved.pop(copy, None)
        if path := self._files.pop(copy, None):
            with suppress(OSError):
                path.unlink()
        return True

    def retry(self) -> None:
        for copy, row in list(self._unsaved.items()):
            self.save(copy, row)

    def recover(self) -> None:
        """Take in what an earlier run set aside. A file that cannot be taken in stays."""
        for path in sorted(self._folder.glob("*.json")) if self._folder else []:
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                slot, row = json.loads(path.read_bytes())
                self.library.save(row | {"sgf": row["sgf"].encode()}, slot and Slot(*slot))
                path.unlink()

    def _put_aside(self, copy: WorkingCopy, row: Row, trouble: GomokuError) -> None:
        self._unsaved[copy] = row
        if trouble.problem not in _PASSING and "path" in trouble.fields:
            copy.slot = None
        path = self._files.pop(copy, None)
        if self._folder:
            path = path or self._folder / f"{os.urandom(6).hex()}.json"
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(path, json.dumps([copy.slot, row], default=bytes.decode).encode())
                self._files[copy] = path
        is_harmless = trouble.problem is LibraryProblem.BUSY and copy in self._files
        if not (is_harmless or self._has_reported):
            self._has_reported = True
            self._report(trouble)
