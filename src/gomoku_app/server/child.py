"""A visitor's own process: the app on a pseudo-terminal, with a socket to the lobby."""

import asyncio
import fcntl
import os
import re
import socket
import struct
import subprocess
import sys
import termios
from collections.abc import Callable, Mapping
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
_POLL_SECONDS = 0.02
_COMMAND = (sys.executable, "-P", "-m", "gomoku_app", "visit")


class WindowSize(NamedTuple):
    """A terminal's size, in the order of `struct winsize`. Unknown pixels are 0."""

    rows: int
    columns: int
    width: int
    height: int


def environment(asked: Mapping[bytes, bytes], home: Path) -> dict[str, str]:
    """Return the environment for a visitor's process.

    Of the variables that the visitor's client sent, only a few well-formed ones are passed on.
    """
    given = {name: asked.get(name.encode(), b"").decode("latin-1") for name in _FROM_VISITOR}
    checked = {
        name: text for name, text in given.items() if re.fullmatch(_FROM_VISITOR[name], text)
    }
    own = {name: os.environ[name] for name in _FROM_HOST if name in os.environ}
    return checked | own | _MALLOC_SETTINGS | {"GOMOKU_HOME": str(home)}


class Child:
    """The process that runs the app for one visitor."""

    def __init__(self, output: Callable[[bytes], None]) -> None:
        """`output` is called with everything that the app writes to its terminal."""
        self._output = output
        self._loop = asyncio.get_running_loop()
        self._terminal: int | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._link: asyncio.StreamWriter | None = None
        self._typed = bytearray()

    async def start(self, env: dict[str, str], size: WindowSize) -> asyncio.StreamReader:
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
                # Its standard error stays the host's, so that no traceback reaches the visitor.
                self._process = subprocess.Popen(
                    [*_COMMAND, str(far.fileno())],
                    stdin=far_terminal,
                    stdout=far_terminal,
                    pass_fds=[far.fileno()],
                    env=env,
                    start_new_session=True,
                )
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
        # It is polled, since asyncio would keep a thread waiting for each process all along.
        deadline = self._loop.time() + patience
        while self._process and self._process.poll() is None:
            if self._loop.time() > deadline:
                self._process.kill()
            await asyncio.sleep(_POLL_SECONDS)
        while self._read():
            pass
        self.hang_up()
        if self._link:
            self._link.transport.abort()
        return self._process.returncode if self._process else None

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
