"""What the analysis board asks of an engine, and the one place that picks it."""

from collections.abc import Callable
from threading import Event
from typing import Protocol

from gomoku_app.ai.analysis import DEFAULT_MEMORY_MB, Analyst, Appraisal, Proof
from gomoku_app.ai.bot import Limits
from gomoku_app.game import Position


class Analyser(Protocol):
    """For one thread at a time. A question blocks until its answer, a limit, or `stop`."""

    def best_moves(
        self,
        position: Position,
        limits: Limits,
        stop: Event,
        count: int = 1,
        report: Callable[[list[Appraisal]], None] | None = None,
    ) -> list[Appraisal]:
        """Best first, and at least one. `report` is given each better list on the way."""
        ...

    def find_win(self, position: Position, limits: Limits, stop: Event) -> Proof:
        """A forced win for the side to move."""
        ...


def make_analyser(seed: int | None = None, memory_mb: float | None = None) -> Analyser:
    return Analyst(seed, memory_mb or DEFAULT_MEMORY_MB)
