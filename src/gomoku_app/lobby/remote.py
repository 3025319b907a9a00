"""A visitor's side of the link to the host."""

import itertools
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Protocol

from gomoku_app.game import GomokuError
from gomoku_app.lobby import wire
from gomoku_app.lobby.wire import Ask, HostProblem, Tell, Welcome

_POLL = 0.05  # Seconds.
_POLLS_BEFORE_A_WORD = 40


class Link(Protocol):
    def send(self, line: bytes) -> None:
        """From any thread."""

    def listen(self, receive: Callable[[bytes], None]) -> None:
        """Have `receive` called with each line from the host, in any thread."""


class SocketLink:
    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._lines = connection, connection.makefile("rb")
        self._sending = Lock()
        self.welcome = Welcome(*wire.decode(self._lines.readline())[1])

    def send(self, line: bytes) -> None:
        with self._sending, suppress(OSError):  # The listener reports a host that has gone.
            self._connection.sendall(line)

    def listen(self, receive: Callable[[bytes], None]) -> None:
        def read() -> None:
            with suppress(OSError):
                for line in self._lines:
                    receive(line)
            receive(wire.encode(Tell.FAREWELL, wire.dump_error(GomokuError(HostProblem.SHUTDOWN))))

        Thread(target=read, daemon=True).start()


class SearchTurns:
    """The host lets only so many searches run at once. This waits in its queue."""

    def __init__(self, link: Link, kept_waiting: Callable[[], object]) -> None:
        self._link, self._kept_waiting = link, kept_waiting
        self._tickets = itertools.count()
        self._waiting: dict[int, Event] = {}

    @contextmanager
    def turn(self, stop: Event) -> Iterator[None]:
        """Once `stop` is set the work goes ahead out of turn, since it will end at once."""
        ticket = next(self._tickets)
        called = self._waiting[ticket] = Event()
        self._link.send(wire.encode(Ask.SEARCH, ticket))
        try:
            for polls in itertools.count(1):
                if called.wait(_POLL) or stop.is_set():
                    break
                if polls == _POLLS_BEFORE_A_WORD:
                    self._kept_waiting()
            yield
        finally:
            del self._waiting[ticket]
            self._link.send(wire.encode(Ask.SEARCHED, ticket))

    def call(self, ticket: int) -> None:
        if called := self._waiting.get(ticket):
            called.set()
