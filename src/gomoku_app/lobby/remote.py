"""A visitor's side of the link to the host."""

import itertools
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Protocol

from gomoku_app.game import GomokuError
from gomoku_app.lobby.messages import (
    BeginSearch,
    EndSearch,
    Farewell,
    SentError,
    ToHost,
    ToVisitor,
    Welcome,
    decode,
    encode,
)
from gomoku_app.lobby.notices import HostProblem

_POLL_SECONDS = 0.05
_POLLS_BEFORE_NOTICE = 40


class Link(Protocol):
    """Carries messages to and from the host."""

    def send(self, message: ToHost) -> None:
        """Send a message to the host. Any thread may call this."""

    def listen(self, receive: Callable[[ToVisitor], object]) -> None:
        """Call `receive` with each message from the host, in any thread."""


class SocketLink:
    """The link over the socket that the host passed to this process."""

    def __init__(self, connection: socket.socket) -> None:
        """Wait for the host's `Welcome`. Raises ValueError if anything else comes."""
        self._connection, self._lines = connection, connection.makefile("rb")
        self._sending = Lock()
        if not isinstance(welcome := decode(self._lines.readline(), ToVisitor), Welcome):
            raise ValueError(welcome)
        self.welcome = welcome

    def send(self, message: ToHost) -> None:
        with self._sending, suppress(OSError):  # The listener reports a host that has gone.
            self._connection.sendall(encode(message))

    def listen(self, receive: Callable[[ToVisitor], object]) -> None:
        def read() -> None:
            with suppress(OSError):
                for line in self._lines:
                    if line.endswith(b"\n"):  # A host that is killed may leave half a line.
                        receive(decode(line, ToVisitor))
            receive(Farewell(SentError.of(GomokuError(HostProblem.SHUTDOWN))))

        Thread(target=read, daemon=True).start()


class SearchTurns:
    """Makes this visitor's searches wait in the host's queue for a free core."""

    def __init__(self, link: Link, kept_waiting: Callable[[], object]) -> None:
        """`kept_waiting` is called when a search has waited for two seconds."""
        self._link, self._kept_waiting = link, kept_waiting
        self._tickets = itertools.count()
        self._waiting: dict[int, Event] = {}

    @contextmanager
    def turn(self, stop: Event) -> Iterator[None]:
        """Wait for a core, and hold it until the block ends.

        Once `stop` is set the search goes ahead out of turn, since it will end at once.
        """
        ticket = next(self._tickets)
        allowed = self._waiting[ticket] = Event()
        self._link.send(BeginSearch(ticket))
        try:
            for polls in itertools.count(1):
                if allowed.wait(_POLL_SECONDS) or stop.is_set():
                    break
                if polls == _POLLS_BEFORE_NOTICE:
                    self._kept_waiting()
            yield
        finally:
            del self._waiting[ticket]
            self._link.send(EndSearch(ticket))

    def allow(self, ticket: int) -> None:
        """Let the search with this ticket start, if it is still waiting."""
        if allowed := self._waiting.get(ticket):
            allowed.set()
