"""Saves games in the library as they change, or in `unsaved/` when the library refuses them."""

from collections.abc import Callable

from gomoku_app.game import GomokuError
from gomoku_app.library.entries import Row
from gomoku_app.library.file import LibraryProblem
from gomoku_app.library.library import Library
from gomoku_app.library.unsaved import UnsavedFolder
from gomoku_app.library.working_copy import WorkingCopy

# After any other trouble the file may be replaced, and a slot would then name another game.
_TEMPORARY = (LibraryProblem.BUSY, LibraryProblem.DISK_FULL)


class Autosave:
    """Saves working copies, and remembers those that failed so that it can try them again.

    Every save holds the whole game, so one that works makes up for all that failed before it.
    """

    def __init__(
        self,
        library: Library,
        unsaved: UnsavedFolder,
        report: Callable[[GomokuError], object],
        sets_aside: bool = True,
    ) -> None:
        """`report` is told of the first failure in a row. `sets_aside` allows the use of files."""
        self.library, self._unsaved = library, unsaved
        self._report, self._sets_aside = report, sets_aside
        self._refused: dict[WorkingCopy, tuple[int, Row]] = {}
        self._only_in_memory: set[WorkingCopy] = set()
        self._has_reported = False

    @property
    def has_set_aside(self) -> bool:
        """Whether any game that the library refused is waiting in a file."""
        return bool(self._refused.keys() - self._only_in_memory)

    @property
    def lost(self) -> list[Row]:
        """The games that could be written neither to the library nor to a file."""
        return [row for copy, (_, row) in self._refused.items() if copy in self._only_in_memory]

    def was_refused(self, copy: WorkingCopy) -> bool:
        """Tell whether the library refused the last save of this game."""
        return copy in self._refused

    def save(self, copy: WorkingCopy, version: int, row: Row | None) -> None:
        """Save a version of a game, or delete the game if `row` is None."""
        try:
            if row:
                copy.slot = self.library.save(row, copy.slot)
            elif copy.slot:
                self.library.delete(*copy.slot)
                copy.slot = None
        except GomokuError as trouble:
            if row:
                self._set_aside(copy, version, row, trouble)
            return
        self._has_reported = False
        self._refused.pop(copy, None)
        self._only_in_memory.discard(copy)
        self._unsaved.remove(copy, version)

    def discard_draft(self, copy: WorkingCopy, version: int) -> None:
        """Forget the edits since the last save, even if the library has yet to take that save."""
        if copy in self._refused:
            self.save(copy, version, self._refused[copy][1])
        else:
            self._unsaved.remove(copy, version)

    def retry(self) -> None:
        """Try again to save every game that the library refused."""
        for copy, (version, row) in list(self._refused.items()):
            self.save(copy, version, row)

    def _set_aside(self, copy: WorkingCopy, version: int, row: Row, trouble: GomokuError) -> None:
        """Remember a game that the library refused, write it to a file, and report the trouble."""
        self._refused[copy] = version, row
        if trouble.problem not in _TEMPORARY and "path" in trouble.fields:
            copy.slot = None
        if not self._sets_aside:
            self._unsaved.remove(copy, version)
        is_on_disk = self._sets_aside and self._unsaved.put(copy, version, row)
        (self._only_in_memory.discard if is_on_disk else self._only_in_memory.add)(copy)
        if not (self._has_reported or (is_on_disk and trouble.problem is LibraryProblem.BUSY)):
            self._has_reported = True
            self._report(trouble)
