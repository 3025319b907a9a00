"""The coach's searches, run for a screen."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from gomoku_app.ai import Limits
from gomoku_app.ui.background import Background, Job

if TYPE_CHECKING:
    from gomoku_app.ai.analysis import Analyst
    from gomoku_app.coach.adviser import Adviser
    from gomoku_app.ui.screens.board_screen import BoardScreen

Answer = TypeVar("Answer")

ADVISED = "*"  # Labels the point that the coach would play.
_MEMORY_MB = 16


class Advice(Background):
    def __init__(self, screen: "BoardScreen") -> None:
        super().__init__(screen, screen.warn)
        self._screen = screen

    def ask(
        self,
        seconds: float,
        work: Callable[["Adviser"], Answer],
        done: Callable[[Answer], object],
    ) -> None:
        """No search takes longer than `seconds`, or than the app's own limits allow."""
        cap = self._screen.gomoku.limits
        # Nodes without seconds are not timed, so that they repeat exactly.
        is_timed = cap.seconds is not None or cap.nodes is None
        limits = Limits(min(seconds, cap.seconds or seconds) if is_timed else None, cap.nodes)

        def advised(job: Job) -> Answer:
            from gomoku_app.coach.adviser import Adviser

            return work(Adviser(self._analyst, limits, job.stop))

        self.start(advised, done)

    @cached_property
    def _analyst(self) -> "Analyst":
        from gomoku_app.ai.analysis import Analyst

        return Analyst(seed=0, memory_mb=_MEMORY_MB)
