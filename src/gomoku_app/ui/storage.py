"""All work on the library and the settings file, in order, on one thread of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from gomoku_app.game import GomokuError
from gomoku_app.text import _, plain

if TYPE_CHECKING:
    from gomoku_app.library.autosave import Autosave
    from gomoku_app.library.entries import Row
    from gomoku_app.library.library import Library
    from gomoku_app.library.working_copy import WorkingCopy

Answer = TypeVar("Answer")

# This thread never waits long for another program's lock, or the next move would wait with it.
_LOCK_SECONDS = 0.05
_TRIES = 30


class Storage:
    def __init__(
        self,
        open_library: Callable[[float], "Library"],
        spare_folder: Path | None,
        failed: Callable[[Exception], object],
    ) -> None:
        """`open_library` is given the seconds to wait for a lock. `failed` runs in any thread."""
        self.open_library = open_library
        self._spare_folder, self._failed = spare_folder, failed
        self._thread = ThreadPoolExecutor(1, "storage")

    def start(self, work: Callable[[], Answer]) -> Future[Answer]:
        """For work that nobody awaits."""

        def done(future: Future[Answer]) -> None:
            if isinstance(error := future.exception(), Exception):
                self._failed(error)

        future = self._thread.submit(work)
        future.add_done_callback(done)
        return future

    async def ask(self, work: Callable[["Library"], Answer]) -> Answer:
        """Raises the library's GomokuError. The work is finished even if its caller goes."""
        return await asyncio.shield(self._ask(work))

    def save(self, copy: "WorkingCopy", row: Callable[[], "Row | None"]) -> Future[bool]:
        return self.start(lambda: self._autosave.save(copy, row()))

    def prepare(self) -> None:
        """Do now the slow part of the first saving."""

        def prepare() -> None:
            import_module("gomoku_app.records")
            self._autosave.library.check()

        self._thread.submit(prepare)  # If it fails, so will the saving, which then says why.

    def flush(self) -> None:
        self._thread.submit(lambda: None).result()

    def close(self) -> tuple[list[str], bool]:
        """What to tell the player about unsaved games, and whether any is in no file at all."""
        words = self._thread.submit(self._close).result()
        self._thread.shutdown()
        return words

    @cached_property
    def _autosave(self) -> "Autosave":
        from gomoku_app.library.autosave import Autosave

        autosave = Autosave(self.open_library(_LOCK_SECONDS), self._spare_folder, self._failed)
        autosave.recover()
        return autosave

    async def _ask(self, work: Callable[["Library"], Answer], tries: int = _TRIES) -> Answer:
        def run() -> Answer:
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
        if "_autosave" not in vars(self):
            return [], False
        autosave, words = self._autosave, []
        autosave.retry()
        autosave.library.close()
        if autosave.set_aside:
            sentence = _(
                "The library could not be written, so your work is kept in {folder}."
                " It will be taken in as soon as the library works again."
            )
            words.append(sentence.format(folder=plain(str(self._spare_folder))))
        if rows := autosave.homeless:
            words.append(_("This could not be saved. Copy it into a file that ends in .sgf:"))
            games = (row["sgf"] for row in rows)
            words += [plain(sgf.decode(), lines=True) for sgf in games if isinstance(sgf, bytes)]
        return words, bool(rows)
