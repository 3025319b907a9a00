"""Limits on the time and the nodes that one question to the search may use."""

from collections.abc import Callable
from threading import Event

from gomoku_app.ai.bot import Limits
from gomoku_app.ai.search.core import Budget

ENDLESS = 2**60


class Allowance:
    """The time and nodes for one question, handed to the search in portions.

    The time runs from when the allowance is made.
    """

    def __init__(self, limits: Limits, stop: Event, clock: Callable[[], float]) -> None:
        self._stop, self._clock = stop, clock
        self._deadline = None if limits.seconds is None else clock() + limits.seconds
        self._nodes = ENDLESS if limits.nodes is None else min(limits.nodes, ENDLESS)
        self._last_node: int | None = None

    def grant(self, budget: Budget, nodes: int = ENDLESS) -> bool:
        """Let the search go on for at most this many nodes. Return False if nothing is left."""
        if self._last_node is None:
            self._last_node = budget.nodes + self._nodes
        left = self._last_node - budget.nodes
        budget.allow(min(nodes, left), self._must_stop)
        return left > 0 and not self._must_stop()

    def _must_stop(self) -> bool:
        is_late = self._deadline is not None and self._clock() >= self._deadline
        return is_late or self._stop.is_set()
