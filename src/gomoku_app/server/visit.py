"""One visit, from the client's request for a terminal to the last words on it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable

import asyncssh

from gomoku_app.game import GomokuError
from gomoku_app.game.errors import Problem
from gomoku_app.language import N_
from gomoku_app.lobby.messages import Farewell, SentError, ToHost, Welcome, decode
from gomoku_app.lobby.notices import CRASH_WAS_EXPLAINED, HostProblem
from gomoku_app.lobby.views import Person
from gomoku_app.server.child import Child, ForkServer, WindowSize, environment
from gomoku_app.server.connection import Connection
from gomoku_app.server.dispatcher import Dispatcher
from gomoku_app.server.gate import split_login
from gomoku_app.server.limits import MOST_UNSENT
from gomoku_app.server.store import Store
from gomoku_app.text import explain

_log = logging.getLogger(__name__)
_PATIENCE = 4  # Seconds for a process to save and go.
_USUAL_COLUMNS, _USUAL_ROWS = 80, 24
# This turns off every terminal mode that the app turns on, in case its process dies.
_RESTORE = b"\x1b[<u\x1b[?1000;1003;1004;1006;1015;1016;2004;2026;2048l\x1b[?1049l\x1b[?7;25h\x1b[m"


class VisitProblem(Problem):
    ONLY_THE_GAME = N_("This host only plays gomoku. Connect without a command.")
    NEEDS_TERMINAL = N_("The game needs a terminal. Connect with ssh -t.")


class Visit(asyncssh.SSHServerSession[bytes]):
    """The SSH session of one visitor. It connects their terminal to their process."""

    def __init__(
        self,
        connection: Connection,
        store: Store,
        dispatcher: Dispatcher,
        forks: ForkServer,
        admit: Callable[["Visit"], None],
    ) -> None:
        """`admit` arranges for `run` to be called, or raises GomokuError if there is no room."""
        self.connection, self._limits = connection, connection.host.limits
        self._store, self._dispatcher, self._admit = store, dispatcher, admit
        self._forks, self._has_begun = forks, False
        self._child = Child(self._write)
        self._person: Person | None = None
        self._ending = asyncio.Event()
        self._reason: GomokuError | None = None
        self._last_input = time.monotonic()
        self._was_too_large = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command only so that `session_started` can say why it will not be run."""
        return True

    def session_started(self) -> None:
        """Begin the visit, or tell the client why it is turned away."""
        try:
            if self._channel.get_command() is not None:
                raise GomokuError(VisitProblem.ONLY_THE_GAME)
            if self._channel.get_terminal_type() is None:
                raise GomokuError(VisitProblem.NEEDS_TERMINAL)
            self._admit(self)
        except GomokuError as refusal:
            _log.info("%s turned away: %s", self.connection.address, refusal)
            self._channel.write_stderr(_sentence(refusal))
            self._exit(1)
        else:
            self._has_begun = True
            self.connection.on_flood = self.end
            self.connection.stop_timer()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._has_begun and not self._ending.is_set():
            self._last_input = time.monotonic()
            self._child.type(data)

    def eof_received(self) -> bool:
        return True  # A watcher has nothing to type.

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._child.resize(self._size())
        self._warn_of_large_window()

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(None)
        self.connection.close_soon()

    def check_limits(self) -> None:
        """End the visit if the visitor is idle, or if their process has stopped reading."""
        if self._person and self._dispatcher.excuses_idling(self._person):
            self._last_input = time.monotonic()
        if time.monotonic() - self._last_input > self._limits.idle_time:
            self.end(GomokuError(HostProblem.IDLE))
        elif self._child.backlog > MOST_UNSENT:
            self.end(GomokuError(HostProblem.CRASHED))

    def end(self, reason: GomokuError | None) -> None:
        """Have the visit end. The visitor is told the reason, which is None if they have gone."""
        if not self._ending.is_set():
            self._reason = reason
            self._ending.set()

    async def run(self) -> None:
        """Serve the visitor until the visit ends, then clean up."""
        try:
            if not self._ending.is_set():
                await self._serve()
        except (OSError, sqlite3.Error, ValueError):
            _log.exception("the visit from %s failed", self.connection.address)
            self.end(GomokuError(HostProblem.CRASHED))
        finally:
            await self._finish()

    async def _serve(self) -> None:
        """Start the visitor's process, connect it to the lobby, and wait until the visit ends."""
        limits = self._limits
        ticket = self.connection.ticket
        if ticket.member:
            person = self._store.admit_member(ticket.member)
        else:
            asked_name, _code = split_login(self.connection.get_extra_info("username"))
            person = self._store.admit(ticket.credential, asked_name)
        self._person = person
        _log.info("%s came from %s (%s)", person.name, self.connection.address, person.id[:12])
        terminal = {b"TERM": (self._channel.get_terminal_type() or "").encode()}
        asked = {**self._channel.get_environment_bytes(), **terminal}
        lines = await self._child.start(
            self._forks, environment(asked, self._store.home_of(person)), self._size()
        )
        welcome = Welcome(
            person.name,
            person.is_guest,
            limits.think_time,
            limits.return_time,
            limits.max_games,
            limits.library_mb,
        )
        self._child.send(welcome)
        if self._ending.is_set():
            return
        self._dispatcher.connect(person, self._child.send)
        self._warn_of_large_window()
        listening = asyncio.create_task(self._listen(person, lines))
        listening.add_done_callback(lambda _: self._ending.set())
        await self._ending.wait()
        if listening.done():
            listening.result()
        listening.cancel()

    async def _listen(self, person: Person, lines: asyncio.StreamReader) -> None:
        """Pass the process's messages to the dispatcher, until the process closes its link."""
        try:
            while (line := await lines.readline()).endswith(b"\n"):
                self._dispatcher.receive(person, decode(line, ToHost))
        except ConnectionError:  # It left with something unread.
            pass

    async def _finish(self) -> None:
        """Leave the lobby, end the process, restore the terminal and close the session."""
        if self._person:
            self._dispatcher.disconnect(self._person)
        if self._channel.is_closing():
            self._child.hang_up()
        elif self._reason:
            self._child.send(Farewell(SentError.of(self._reason)))
        status = await self._child.close(_PATIENCE)
        if status not in (0, CRASH_WAS_EXPLAINED):
            self._write(_RESTORE + _sentence(self._reason or GomokuError(HostProblem.CRASHED)))
        self._exit(1 if status or self._reason else 0)
        if self._person:
            self._store.release(self._person)
            _log.info("%s left%s", self._person.name, f": {self._reason}" if self._reason else "")

    def _exit(self, status: int) -> None:
        """Send the client its exit status, and close the connection soon after."""
        self._channel.exit(status)
        self.connection.close_soon()

    def _write(self, data: bytes) -> None:
        """Send output to the visitor, and drop the connection if they have stopped reading."""
        if self._channel.is_closing():
            return
        self._channel.write(data)
        if self._channel.get_write_buffer_size() + self.connection.unsent > MOST_UNSENT:
            _log.info("%s has stopped reading", self.connection.address)
            self.connection.abort()

    def _size(self) -> WindowSize:
        """Return the size of the visitor's window, within the host's limits."""
        columns, rows, width, height = self._channel.get_terminal_size()
        columns, width = _bounded(columns, width, _USUAL_COLUMNS, self._limits.max_columns)
        rows, height = _bounded(rows, height, _USUAL_ROWS, self._limits.max_rows)
        return WindowSize(rows, columns, width, height)

    def _warn_of_large_window(self) -> None:
        """Tell the visitor, once, if their window is larger than the host draws."""
        columns, rows, *_pixels = self._channel.get_terminal_size()
        most = {"columns": self._limits.max_columns, "rows": self._limits.max_rows}
        too_large = columns > most["columns"] or rows > most["rows"]
        if self._person and too_large and not self._was_too_large:
            self._was_too_large = True
            self._dispatcher.notify(self._person, GomokuError(HostProblem.WINDOW_TOO_LARGE, **most))


def _bounded(cells: int, pixels: int, usual: int, most: int) -> tuple[int, int]:
    """Return one side of a window in cells and in pixels, with at most `most` cells.

    The pixels shrink with the cells, so that a cell keeps its size. 0 cells means `usual`.
    """
    shown = min(cells or usual, most)
    pixels = cells and pixels * shown // cells
    return shown, pixels if pixels <= 0xFFFF else 0


def _sentence(trouble: GomokuError) -> bytes:
    """Return an error as a line of text for a raw terminal."""
    return f"{explain(trouble)}\r\n".encode()
