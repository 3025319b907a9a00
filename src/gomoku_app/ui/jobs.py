"""Slow work in a worker thread. Its answers are Messages, which are dropped once it is unwanted."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from threading import Event, Lock

from textual.message import Message
from textual.widget import Widget
from textual.worker import active_worker

from gomoku_app.game import GomokuError
from gomoku_app.ui.services import Services

HOLDS_INPUT = "holds-input"  # The group of workers whose answer the next key may depend on.
_LONGEST_REFRESH = 0.25  # Seconds.


class Job:
    """One piece of work. Its function gets this, to send answers and to learn when to stop."""

    @dataclass
    class Failed(Message):
        error: GomokuError

    def __init__(self, owner: Widget, services: Services) -> None:
        self.stop = Event()  # Asks the work to finish with what it has.
        self.may_start = Event()
        self.is_wanted = True
        self._owner, self._quota = owner, services.quota
        self._sent: list[Message] = []

    def searching(self) -> AbstractContextManager[object]:
        """Return the context in which a search must run. On a host, it waits for a free core."""
        return self._quota.turn(self.stop) if self._quota else nullcontext()

    def send(self, message: Message) -> None:
        """Post an answer to the widget that started the job, unless the job has been dropped."""
        self._sent.append(message)  # This comes first, so that a drop from now on finds it.
        if self.is_wanted:
            self._owner.post_message(message)

    def drop(self) -> None:
        """Stop the work and cancel its answers, even those that already wait in a queue."""
        self.is_wanted = False
        self.stop.set()
        self.may_start.set()
        for message in self._sent:
            message.prevent_default().stop()


class ScreenJobs:
    """The jobs of one screen and its widgets. None runs while the screen is covered or closed."""

    def __init__(self) -> None:
        self._runners: set[JobRunner] = set()
        self._is_stopped = False

    def admit(self, runner: "JobRunner") -> bool:
        """Take charge of the runner, and return whether it may start a job now."""
        self._runners.add(runner)
        return not self._is_stopped

    def stop(self) -> None:
        """Drop every job, and admit none until `resume`."""
        self._is_stopped = True
        for runner in self._runners:
            runner.drop()

    def resume(self) -> None:
        self._is_stopped = False


class JobRunner:
    """Runs one job at a time for a widget. The widget's screen stops it on leaving."""

    def __init__(self, owner: Widget, services: Services) -> None:
        self._owner, self._services = owner, services
        self._job: Job | None = None
        self._one_at_a_time = Lock()  # A dropped job may still be using what the next one needs.

    def start(self, work: Callable[[Job], Message | None], group: str = "jobs") -> None:
        """Drop the present job, and run `work` in a thread. What it returns goes to the widget."""
        self.drop()
        jobs: ScreenJobs = self._owner.screen.jobs  # type: ignore[attr-defined]
        if not jobs.admit(self):
            return
        self._job = Job(self._owner, self._services)
        # What the player has just done is drawn first, since the work would slow the drawing.
        self._owner.call_after_refresh(self._job.may_start.set)
        self._owner.run_worker(partial(self._run, self._job, work), "job", group, thread=True)

    def hurry(self) -> None:
        """Ask the job to finish now, and to answer with what it has."""
        if self._job:
            self._job.stop.set()

    def drop(self) -> None:
        """Stop the job, and cancel its answers."""
        if self._job:
            self._job.drop()
            self._job = None

    def _run(self, job: Job, work: Callable[[Job], Message | None]) -> None:
        # Textual leaves the worker in this variable of a pooled thread, and it holds the screen.
        active_worker.set(None)  # type: ignore[arg-type]
        job.may_start.wait(_LONGEST_REFRESH)  # A screen that closes is never drawn again.
        with self._one_at_a_time:
            try:
                if job.is_wanted and (answer := work(job)):
                    job.send(answer)
            except GomokuError as error:
                job.send(Job.Failed(error))
