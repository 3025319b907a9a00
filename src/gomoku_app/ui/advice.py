"""The coach's searches, as jobs."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from textual.message import Message

from gomoku_app.ai import Limits
from gomoku_app.ui.jobs import Job, JobRunner

if TYPE_CHECKING:
    from gomoku_app.ai.analyser import Analyser
    from gomoku_app.coach.adviser import Adviser

ADVISED = "*"  # Labels the point that the coach would play.
_MEMORY_MB = 16


class AdviceRunner(JobRunner):
    def ask(
        self, seconds: float, work: Callable[["Adviser"], Message], group: str = "jobs"
    ) -> None:
        """No search takes longer than `seconds`, or than the app's own limits allow."""
        most = self._services.most
        # Nodes without seconds are not timed, so that they repeat exactly.
        is_timed = most.seconds is not None or most.nodes is None
        limits = Limits(min(seconds, most.seconds or seconds) if is_timed else None, most.nodes)

        def advise(job: Job) -> Message:
            from gomoku_app.coach.adviser import Adviser

            with job.searching():
                return work(Adviser(self._analyser, limits, job.stop))

        self.start(advise, group)

    @cached_property
    def _analyser(self) -> "Analyser":
        from gomoku_app.ai.analyser import make_analyser

        return make_analyser(0, self._services.memory_mb or _MEMORY_MB)
