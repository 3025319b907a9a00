"""A visitor's own process: the app on a pseudo-terminal, with a socket to the lobby."""

import asyncio
import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import sys
import termios
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gomoku_app.lobby.messages import ToVisitor, encode

_LOCALE = r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,39}"
_FROM_VISITOR = {
    "TERM": r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,39}",
    "COLORTERM": r"[A-Za-z0-9-]{1,20}",
    "NO_COLOR": r"[A-Za-z0-9]{1,8}",
    "LANG": _LOCALE,
    "LC_ALL": _LOCALE,
    "LC_CTYPE": _LOCALE,
    "LC_MESSAGES": _LOCALE,
    "LANGUAGE": rf"{_LOCALE}(:{_LOCALE}){{0,7}}",
}
# What Python may need to start and to find this package, and the time zone for dates.
_FROM_HOST = ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "HOME", "TZ")
# Left to itself, glibc keeps a freed hash table for each thread that has searched.
_MALLOC_SETTINGS = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "262144"}
_SECONDS_AFTER_KILL = 5
_COMMAND = (sys.executable, "-P", "-m", "gomoku_app.cli.fork_server")


class WindowSize(NamedTuple):
    """A terminal's size, in the order of `struct winsize`. Unknown pixels are 0."""

    rows: int
    columns: int
    width: int
    height: int


def environment(asked: Mapping[bytes, bytes], home: Path) -> dict[str, str]:
    """Return the variables that a visitor's process adds to the fork server's.

    Of the variables that the visitor's client sent, only a few well-formed ones are passed on.
    """
    given = {name: asked.get(name.encode(), b"").decode("latin-1") for name in _FROM_VISITOR}
    checked = {
        name: text for name, text in given.items() if re.fullmatch(_FROM_VISITOR[name], text)
    }
    return checked | {"GOMOKU_HOME": str(home)}


class ForkServer:
    """The host's end of the process that forks visitors, which `fork_server.py` describes."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> socket.socket:
        """Start the process unless it is running, and return the socket for requests."""
        if self._running and self._running[0].poll() is None:
            return self._running[1]
        self.close()
        own = {name: os.environ[name] for name in _FROM_HOST if name in os.environ}
        near, far = socket.socketpair()
        near.setblocking(False)
        with far:
            # Its standard error stays the host's, so that no traceback reaches a visitor.
            process = subprocess.Popen(
                [*_COMMAND, str(far.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[far.fileno()],
                env=own | _MALLOC_SETTINGS,
                start_new_session=True,
            )
        self._running = process, near
        return near

    def fork(self, terminal: int, link: socket.socket) -> socket.socket:
        """Ask for a visitor's process, and return its status socket."""
        control, (near, far) = self.start(), socket.socketpair()
        with far:
            socket.send_fds(control, [b"f"], [terminal, link.fileno(), far.fileno()])
        near.setblocking(False)
        return near

    def close(self) -> None:
        """End the process. It has nothing to save."""
        if self._running:
            (process, control), self._running = self._running, None
            control.close()
            process.kill()
            process.wait()


class Child:
    """The process that runs the app for one visitor."""

    def __init__(self, output: Callable[[bytes], None]) -> None:
        """`output` is called with everything that the app writes to its terminal."""
        self._output = output
        self._loop = asyncio.get_running_loop()
        self._terminal: int | None = None
        self._status: socket.socket | None = None
        self._link: asyncio.StreamWriter | None = None
        self._typed = bytearray()

    async def start(
        self, forks: ForkServer, env: dict[str, str], size: WindowSize
    ) -> asyncio.StreamReader:
        """Start the process, and return the stream of its messages.

        `close` must be called afterwards, even if this fails.
        """
        self._terminal, far_terminal = os.openpty()
        try:
            os.set_blocking(self._terminal, False)
            _make_raw(far_terminal)
            self.resize(size)
            near, far = socket.socketpair()
            with far:
                lines, self._link = await asyncio.open_unix_connection(sock=near)
                self._link.write(json.dumps(env).encode() + b"\n")
                self._status = forks.fork(far_terminal, far)
        finally:
            os.close(far_terminal)
        self._loop.add_reader(self._terminal, self._read)
        self._write()
        return lines

    @property
    def backlog(self) -> int:
        """The bytes of keys and messages that the process has not read yet."""
        return len(self._typed) + (
            self._link.transport.get_write_buffer_size() if self._link else 0
        )

    def type(self, data: bytes) -> None:
        """Pass the visitor's keys to the process's terminal."""
        self._typed += data
        self._write()

    def send(self, message: ToVisitor) -> None:
        """Send a message to the process, unless its link has closed."""
        if self._link and not self._link.is_closing():
            self._link.write(encode(message))

    def resize(self, size: WindowSize) -> None:
        """Set the size of the process's terminal."""
        if self._terminal is not None:
            fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, struct.pack("4H", *size))

    def hang_up(self) -> None:
        """Close the process's terminal, which makes the app save and exit."""
        if self._terminal is not None:
            self._loop.remove_reader(self._terminal)
            self._loop.remove_writer(self._terminal)
            os.close(self._terminal)
            self._terminal = None

    async def close(self, patience: float) -> int | None:
        """Wait for the process to end, release its terminal, and return its exit status.

        A process that has not ended within `patience` seconds is killed.
        """
        status = None
        if self._status:
            with self._status:
                status = await self._exit_status(self._status, patience)
        while self._read():
            pass
        self.hang_up()
        if self._link:
            self._link.transport.abort()
        return status

    async def _exit_status(self, status: socket.socket, patience: float) -> int | None:
        """Return the process's exit status, or None if the fork server cannot tell it."""
        for seconds in (patience, _SECONDS_AFTER_KILL):
            with suppress(OSError):  # A timeout is one too.
                answer = await asyncio.wait_for(self._loop.sock_recv(status, 16), seconds)
                return int(answer) if answer else None
            with suppress(OSError):
                status.send(b"k")
        return None

    def _read(self) -> bool:
        """Pass on what the app has drawn. Return whether there was anything."""
        if self._terminal is None:
            return False
        try:
            data = os.read(self._terminal, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:  # This is how Linux says that the other end is closed.
            data = b""
        if data:
            self._output(data)
        else:
            self._loop.remove_reader(self._terminal)
        return bool(data)

    def _write(self) -> None:
        """Write as many waiting keys as the terminal takes, and try again later with the rest."""
        if self._terminal is None:
            return
        try:
            del self._typed[: os.write(self._terminal, self._typed)]
        except BlockingIOError:
            pass
        except OSError:
            self._typed.clear()
        if self._typed:
            self._loop.add_writer(self._terminal, self._write)
        else:
            self._loop.remove_writer(self._terminal)


def _make_raw(terminal: int) -> None:
    """Turn off a terminal's echo, signals and line editing.

    Keys that are typed while the app starts must wait for it, and not stop or signal it.
    """
    modes = termios.tcgetattr(terminal)
    modes[0] &= ~(termios.IXON | termios.ICRNL)
    modes[3] &= ~(termios.ECHO | termios.ISIG | termios.ICANON)
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
