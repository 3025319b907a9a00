"""Slow work in a worker thread, with answers that are dropped once nobody wants them."""

from collections.abc import Callable
from functools import partial
from threading import Event, Lock
from typing import TYPE_CHECKING, TypeVar, cast

from textual.widget import Widget

from gomoku_app.game import GomokuError

if TYPE_CHECKING:
    from gomoku_app.ui.app import GomokuApp

Answer = TypeVar("Answer")

_LONGEST_REFRESH = 0.25  # Seconds.


class Job:
    def __init__(self, owner: Widget) -> None:
        self.stop = Event()  # Asks the work to finish with what it has.
        self.drawn = Event()
        self.wanted = True
        self._owner = owner

    def go_on(self) -> bool:
        """From the worker: take back a request to hurry. False if the job is dropped."""
        self.stop.clear()
        return self.wanted

    def send(self, receive: Callable[[Answer], object], answer: Answer) -> None:
        """From the worker: have the interface call `receive`, unless the job is dropped by then."""
        self._owner.call_later(lambda: self.wanted and receive(answer))


class Background:
    """One job at a time. Its owner must `drop` on leaving, or quitting would wait for the work."""

    def __init__(self, owner: Widget, failed: Callable[[GomokuError], object]) -> None:
        self._owner, self._failed = owner, failed
        self._job: Job | None = None
        self._one_at_a_time = Lock()  # A dropped job may still be using what the next one needs.

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Job], Answer], done: Callable[[Answer], object]) -> None:
        self.drop()
        self._job = Job(self._owner)
        run = partial(self._run, self._job, work, done)
        self._owner.call_after_refresh(self._job.drawn.set)
        self._owner.run_worker(run, "background", thread=True)

    def hurry(self) -> None:
        if self._job:
            self._job.stop.set()

    def drop(self) -> None:
        if self._job:
            self._job.wanted = False
            self._job.stop.set()
            self._job.drawn.set()
            self._job = None

    def _run(
        self, job: Job, work: Callable[[Job], Answer], done: Callable[[Answer], object]
    ) -> None:
        # What the player just did is to be on screen first. A screen that closes never says so.
        job.drawn.wait(_LONGEST_REFRESH)
        with self._one_at_a_time, cast("GomokuApp", self._owner.app).search_slot(job.stop):
            try:
                if job.wanted:
                    job.send(partial(self._finish, done), work(job))
            except GomokuError as error:
                job.send(partial(self._finish, self._failed), error)

    def _finish(self, receive: Callable[[Answer], object], answer: Answer) -> None:
        self._job = None
        receive(answer)
