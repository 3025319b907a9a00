"""Slow work in a worker thread. Its answers are Messages, dropped once nobody wants them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from threading import Event, Lock

from textual.message import Message
from textual.widget import Widget

from gomoku_app.game import GomokuError
from gomoku_app.ui.services import Services

HOLDS_INPUT = "holds-input"  # The group of workers whose answer the next key may depend on.
_LONGEST_REFRESH = 0.25  # Seconds.


class Job:
    @dataclass
    class Failed(Message):
        error: GomokuError

    def __init__(self, owner: Widget, services: Services) -> None:
        self.stop = Event()  # Asks the work to finish with what it has.
        self.may_start = Event()
        self.is_wanted = True
        self._owner, self._services = owner, services
        self._sent: list[Message] = []

    def searching(self) -> AbstractContextManager[object]:
        """Every search runs inside this, so that a host can bound how many run at once."""
        return self._services.search_slot(self.stop)

    def send(self, message: Message) -> None:
        self._sent.append(message)  # First, so that a drop from now on finds it.
        if self.is_wanted:
            self._owner.post_message(message)

    def drop(self) -> None:
        self.is_wanted = False
        self.stop.set()
        self.may_start.set()
        for message in self._sent:  # Some may be in a queue already.
            message.prevent_default().stop()


class JobRunner:
    """One job at a time. Its owner must `drop` on leaving, or quitting would wait for the work."""

    def __init__(self, owner: Widget, services: Services) -> None:
        self._owner, self._services = owner, services
        self._job: Job | None = None
        self._one_at_a_time = Lock()  # A dropped job may still be using what the next one needs.

    def start(self, work: Callable[[Job], Message | None], group: str = "jobs") -> None:
        self.drop()
        self._job = Job(self._owner, self._services)
        # What the player has just done is drawn first, since the work would slow the drawing.
        self._owner.call_after_refresh(self._job.may_start.set)
        self._owner.run_worker(partial(self._run, self._job, work), "job", group, thread=True)

    def hurry(self) -> None:
        if self._job:
            self._job.stop.set()

    def drop(self) -> None:
        if self._job:
            self._job.drop()
            self._job = None

    def _run(self, job: Job, work: Callable[[Job], Message | None]) -> None:
        job.may_start.wait(_LONGEST_REFRESH)  # A screen that closes is never drawn again.
        with self._one_at_a_time:
            try:
                if job.is_wanted and (answer := work(job)):
                    job.send(answer)
            except GomokuError as error:
                job.send(Job.Failed(error))
