"""Runs all work on the library and the settings file, in order, on a thread of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, cached_property
from importlib import import_module
from itertools import count
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from gomoku_app.config.folders import unsaved_folder
from gomoku_app.game import GomokuError
from gomoku_app.text import _, plain

if TYPE_CHECKING:
    from gomoku_app.library.autosave import Autosave
    from gomoku_app.library.entries import Row
    from gomoku_app.library.library import Library
    from gomoku_app.library.unsaved import UnsavedFolder
    from gomoku_app.library.working_copy import WorkingCopy

T = TypeVar("T")

# The thread never waits long for another program's lock, or the next move would wait with it.
_LOCK_SECONDS = 0.05
_TRIES = 30
_SLOW_SAVE_SECONDS = 0.03


class Storage:
    """The screens' way to the library. No method but `flush` and `close` blocks its caller."""

    def __init__(
        self,
        open_library: Callable[[float], "Library"],
        spare_folder: Path | None,
        failed: Callable[[Exception], object],
    ) -> None:
        """`open_library` takes the seconds to wait for a lock, and `failed` runs in any thread.

        `spare_folder` keeps the games that the library refuses. Without it, only drafts and slow
        saves are written to the usual folder, and only for as long as they have to be.
        """
        self.open_library = open_library
        self._folder, self._sets_aside = spare_folder or unsaved_folder(), bool(spare_folder)
        self._failed = failed
        self._thread = ThreadPoolExecutor(1, "storage")
        self._spare_thread = ThreadPoolExecutor(1, "unsaved")  # This one never opens the library.
        self._versions = count()
        self._unsaved: UnsavedFolder | None = None
        self._making_unsaved = Lock()

    def start(self, work: Callable[[], T]) -> Future[T]:
        """Queue work that nobody awaits. If it raises, the app is told."""
        return self._watched(self._thread.submit(work))

    async def ask(self, work: Callable[["Library"], T]) -> T:
        """Run `work` with the library, and return its answer or raise its GomokuError.

        The work is finished even if the caller is cancelled.
        """
        return await asyncio.shield(self._ask(work))

    def save(self, copy: "WorkingCopy", row: Callable[[], "Row | None"]) -> Future[None]:
        """Save the game that `row` makes, or delete it if that gives None.

        The future is done once the game would survive a crash. Checking or listing a large library
        takes seconds, so a save that has to wait is written to a file in the meantime.
        """
        version, row = next(self._versions), cache(row)
        saving = self.start(lambda: self._autosave.save(copy, version, row()))

        def secure() -> None:
            is_slow = not wait([saving], _SLOW_SAVE_SECONDS).done
            game = row() if is_slow else None
            if not (game and self._unsaved_folder().put(copy, version, game)):
                wait([saving])

        return self._watched(self._spare_thread.submit(secure))

    async def is_saved(self, copy: "WorkingCopy") -> bool:
        """Wait for the saves so far, and return whether the library has taken the game."""
        return await self.ask(lambda _library: not self._autosave.was_refused(copy))

    def keep_draft(self, copy: "WorkingCopy", row: "Row") -> None:
        """Write edits to a file, which reaches the library only if the app is killed."""
        version = next(self._versions)
        self._spare_thread.submit(lambda: self._unsaved_folder().put(copy, version, row))

    def discard_draft(self, copy: "WorkingCopy") -> None:
        """Delete the file that `keep_draft` wrote for this game."""
        version = next(self._versions)
        self.start(lambda: self._autosave.discard_draft(copy, version))

    def prepare(self) -> None:
        """Do the slow part of the first save now: the imports, and the check for damage."""

        def prepare() -> None:
            import_module("gomoku_app.records")
            self._autosave.library.check()

        self._thread.submit(prepare)  # If it fails, so will the save, which then says why.

    def flush(self) -> None:
        """Wait until all the work that has been queued is done."""
        for thread in (self._thread, self._spare_thread):
            thread.submit(lambda: None).result()

    def close(self) -> tuple[list[str], bool]:
        """Finish all work. Return what to say about unsaved games, and whether any was lost."""
        self._spare_thread.shutdown()
        words = self._thread.submit(self._close).result()
        self._thread.shutdown()
        if self._unsaved:
            self._unsaved.close()
        return words

    def _watched(self, future: Future[T]) -> Future[T]:
        """Return the future, after arranging for the app to be told if it fails."""

        def done(future: Future[T]) -> None:
            if isinstance(error := future.exception(), Exception):
                self._failed(error)

        future.add_done_callback(done)
        return future

    def _unsaved_folder(self) -> "UnsavedFolder":
        """Return this run's `UnsavedFolder`, which is made on first use by either thread."""
        from gomoku_app.library.unsaved import UnsavedFolder

        with self._making_unsaved:
            self._unsaved = self._unsaved or UnsavedFolder(self._folder)
            return self._unsaved

    @cached_property
    def _autosave(self) -> "Autosave":
        """The open library and its autosave. Making it takes in what earlier runs left unsaved."""
        from gomoku_app.library.autosave import Autosave

        library, unsaved = self.open_library(_LOCK_SECONDS), self._unsaved_folder()
        unsaved.recover(library.save)
        return Autosave(library, unsaved, self._failed, self._sets_aside)

    async def _ask(self, work: Callable[["Library"], T], tries: int = _TRIES) -> T:
        """Run `work` on the storage thread, and try again for a while if the library is locked."""

        def run() -> T:
            self._autosave.retry()
            return work(self._autosave.library)

        try:
            return await asyncio.wrap_future(self._thread.submit(run))
        except GomokuError as trouble:
            from gomoku_app.library.file import LibraryProblem

            if trouble.problem is not LibraryProblem.BUSY or tries == 1:
                raise
        await asyncio.sleep(_LOCK_SECONDS)
        return await self._ask(work, tries - 1)

    def _close(self) -> tuple[list[str], bool]:
        """Retry what is unsaved, close the library, and return what `close` returns."""
        if "_autosave" not in vars(self):
            return [], False
        autosave, words = self._autosave, []
        autosave.retry()
        autosave.library.close()
        if autosave.has_set_aside:
            sentence = _(
                "The library could not be written, so your work is kept in {folder}."
                " It will be taken in as soon as the library works again."
            )
            words.append(sentence.format(folder=plain(str(self._folder))))
        if rows := autosave.lost:
            words.append(_("This could not be saved. Copy it into a file that ends in .sgf:"))
            games = (row["sgf"] for row in rows)
            words += [plain(sgf.decode(), lines=True) for sgf in games if isinstance(sgf, bytes)]
        return words, bool(rows)
