"""Counts nodes, and says when a search must end."""

from collections.abc import Callable


class Budget:
    """Counts the search's nodes against a limit, and now and then asks whether to stop."""

    def __init__(self, nodes_between_polls: int) -> None:
        self._interval = nodes_between_polls
        self.nodes = self._limit = self._whole_limit = self._next_poll = 0
        self.is_spent = self._is_stopped = False
        self._must_stop: Callable[[], bool] | None = None
        self._error: BaseException | None = None

    def allow(self, nodes: int, must_stop: Callable[[], bool] | None = None) -> None:
        """Allow this many more nodes, or fewer if `must_stop` returns True first."""
        self._limit, self._must_stop = self.nodes + nodes, must_stop
        self._whole_limit, self._next_poll = self._limit, self.nodes
        self.is_spent = self._is_stopped = False

    def narrow(self, nodes: int) -> None:
        """Allow at most this many of the nodes that are left, until `widen`."""
        self._limit = min(self._whole_limit, self.nodes + nodes)
        self._next_poll = min(self._next_poll, self._limit)

    def widen(self) -> None:
        """Lift the limit that `narrow` set."""
        if self.nodes < self._whole_limit and not self._is_stopped:
            self.is_spent = False
        self._limit = self._whole_limit

    def spend(self) -> bool:
        """Count one node, unless none is left. Return True if the search must end."""
        if self.nodes >= self._next_poll and not self.is_spent:
            self._poll()
        if not self.is_spent:
            self.nodes += 1
        return self.is_spent

    def raise_any_error(self) -> None:
        """Raise the exception that `must_stop` raised during the search, if it did."""
        error, self._error = self._error, None
        if error is not None:
            raise error

    def _poll(self) -> None:
        """Check the limit and ask `must_stop`. This is the only step that takes the GIL."""
        self._next_poll = min(self.nodes + self._interval, self._limit)
        try:
            if self.nodes < self._limit and self._must_stop:
                self._is_stopped = self._must_stop()
        except BaseException as error:  # Such as Ctrl+C, which cannot rise through C.
            self._error, self._is_stopped = error, True
        self.is_spent = self._is_stopped or self.nodes >= self._limit
