"""Lazy SMP: more threads search the same position, and share only the hash table."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from gomoku_app.ai.bot import cores
from gomoku_app.ai.search.allowance import ENDLESS
from gomoku_app.ai.search.searcher import IS_COMPILED, Searcher
from gomoku_app.game import Position


class Team:
    """A searcher and its helper threads, which search a ply ahead and fill its hash table."""

    def __init__(self, leader: Searcher) -> None:
        self.leader = leader
        self._helpers: list[Searcher] = []

    @contextmanager
    def helping(self, position: Position, threads: int) -> Iterator[None]:
        """Have helpers search the position until the `with` block ends.

        `threads` includes the leader. More than one a core would only slow it, as would any if the
        search is interpreted.
        """
        count = min(threads, cores()) - 1 if IS_COMPILED else 0
        while len(self._helpers) < count:
            self._helpers.append(Searcher(self.leader.rules, 0))
            self._helpers[-1].leader = self.leader
        done = Event()
        running: list[Thread] = []
        try:
            for helper in self._helpers[:count]:
                thread = Thread(target=self._help, args=(helper, position, done))
                thread.start()
                running.append(thread)
            yield
        finally:
            done.set()
            for thread in running:
                thread.join()

    def _help(self, helper: Searcher, position: Position, done: Event) -> None:
        """Search the position with the leader's hash table until `done` is set."""
        helper.load(position)
        helper.table.share(self.leader.table)
        helper.budget.allow(ENDLESS, done.is_set)
        for _ in helper.deepen():
            pass
