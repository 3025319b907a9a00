"""The coach's searches, run as jobs."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from textual.message import Message
from textual.widget import Widget

from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services

if TYPE_CHECKING:
    from gomoku_app.ai.analysis import Analyst
    from gomoku_app.coach.adviser import Adviser

_MEMORY_MB = 16
_LEAST_SECONDS = (
    0.2  # No limit on the computer's time cuts the coach below this, so reviews repeat.
)


class Advisers:
    """Makes advisers that share one hash table, so only one of them may work at a time."""

    def __init__(self, services: Services, memory_mb: int) -> None:
        self._services, self._memory_mb = services, memory_mb

    def adviser(self, seconds: float, job: Job) -> "Adviser":
        """Return an adviser whose searches take about so long, within the app's limits."""
        from gomoku_app.coach.adviser import Adviser, nodes_for

        most = self._services.most
        nodes = nodes_for(min(seconds, max(most.seconds or seconds, _LEAST_SECONDS)))
        return Adviser(self._analyst, min(nodes, most.nodes or nodes), job.stop)

    @cached_property
    def _analyst(self) -> "Analyst":
        from gomoku_app.ai.analysis import Analyst

        return Analyst(0, min(self._memory_mb, self._services.memory_mb or self._memory_mb))


class AdviceRunner(JobRunner):
    """Runs one of the coach's questions at a time."""

    def __init__(self, owner: Widget, services: Services) -> None:
        super().__init__(owner, services)
        self._advisers = Advisers(services, _MEMORY_MB)

    def ask(
        self, seconds: float, work: Callable[["Adviser"], Message], group: str = "jobs"
    ) -> None:
        """Run `work` with an adviser whose searches take about so long, and post its answer."""

        def advise(job: Job) -> Message:
            with job.searching():
                return work(self._advisers.adviser(seconds, job))

        self.start(advise, group)
