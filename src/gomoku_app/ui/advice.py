"""The coach's searches, as jobs."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from textual.message import Message
from textual.widget import Widget

from gomoku_app.ai import Limits
from gomoku_app.ui.jobs import Job, JobRunner
from gomoku_app.ui.services import Services

if TYPE_CHECKING:
    from gomoku_app.ai.analysis import Analyst
    from gomoku_app.coach.adviser import Adviser

ADVISED = "*"  # Labels the point that the coach would play.
_MEMORY_MB = 16


class Advisers:
    """They share one hash table, so only one may work at a time."""

    def __init__(self, services: Services, memory_mb: int) -> None:
        self._services, self._memory_mb = services, memory_mb

    def adviser(self, seconds: float, job: Job) -> "Adviser":
        """Its searches take about so long, unless the app's own limits allow less."""
        from gomoku_app.coach.adviser import Adviser, limits_for

        usual, most = limits_for(seconds), self._services.most
        assert usual.seconds and usual.nodes
        # Nodes without seconds are not timed, so that they repeat exactly.
        is_timed = most.seconds is not None or most.nodes is None
        longest = min(usual.seconds, most.seconds or usual.seconds) if is_timed else None
        limits = Limits(longest, min(usual.nodes, most.nodes or usual.nodes))
        return Adviser(self._analyst, limits, job.stop)

    @cached_property
    def _analyst(self) -> "Analyst":
        from gomoku_app.ai.analysis import Analyst

        return Analyst(0, min(self._memory_mb, self._services.memory_mb or self._memory_mb))


class AdviceRunner(JobRunner):
    def __init__(self, owner: Widget, services: Services) -> None:
        super().__init__(owner, services)
        self._advisers = Advisers(services, _MEMORY_MB)

    def ask(
        self, seconds: float, work: Callable[["Adviser"], Message], group: str = "jobs"
    ) -> None:
        def advise(job: Job) -> Message:
            with job.searching():
                return work(self._advisers.adviser(seconds, job))

        self.start(advise, group)
