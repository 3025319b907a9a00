"""Time a game through OpenSSH's server and `gomoku serve`, with and without 200 ms of delay.

python -m tools.benchmarks.ssh
"""

import os
import queue
import random
import shlex
import socket
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from tests.support.hosting import LEFT, RIGHT, serving
from tests.support.openssh import ssh, sshd
from tests.support.terminal import GOMOKU, Terminal

_SETTINGS = 'opponent = "person"\n'
_THINKING = 'opponent = "master"\nclock = "30+0"\n'


class Proxy:
    """Carries one loopback connection, adds half the delay each way, and counts the bytes back."""

    def __init__(self, port: int, delay: float) -> None:
        self.received = 0
        self._delay = delay / 2
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port: int) -> None:
        """Accept one client, connect it to the port, and start the threads that carry its bytes."""
        with self._listener:
            ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
        for source, target in (ends, ends[::-1]):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line: queue.Queue[tuple[float, bytes]] = queue.Queue()
            Thread(target=self._take, args=[source, line], daemon=True).start()
            Thread(target=self._give, args=[target, line, target is ends[0]], daemon=True).start()

    def _take(self, source: socket.socket, line: queue.Queue) -> None:
        """Queue what arrives from a socket, each piece with the time at which it is due."""
        with suppress(OSError):
            while data := source.recv(1 << 16):
                line.put((time.monotonic() + self._delay, data))
        line.put((0, b""))

    def _give(self, target: socket.socket, line: queue.Queue, counted: bool) -> None:
        """Send the queued pieces on when they are due, and count their bytes if `counted`."""
        with suppress(OSError):
            for due, data in iter(line.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
                self.received += len(data) * counted
            target.shutdown(socket.SHUT_WR)


@contextmanager
def _board(server: str, delay: float, settings: str) -> Iterator[tuple[Terminal, Proxy]]:
    """Start a server and a delaying proxy, and yield a terminal that shows a new game."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if server == "sshd":
            (folder / "settings.toml").write_text(settings)
            remote = ["-t", shlex.join(["env", f"GOMOKU_HOME={folder}", *GOMOKU])]
            with sshd(folder) as port:
                yield from _playing(folder, Proxy(port, delay), remote)
        else:
            with serving("--open", GOMOKU_HOME=name) as host:
                # A first visit makes the folder in which the settings go.
                with Terminal(command=ssh(folder, host.port)) as terminal:
                    terminal.see("Lobby")
                (next(folder.glob("server/visitors/*")) / "settings.toml").write_text(settings)
                yield from _playing(folder, Proxy(host.port, delay), [])


def _playing(folder: Path, proxy: Proxy, remote: list[str]) -> Iterator[tuple[Terminal, Proxy]]:
    """Connect through the proxy, start a game from the menu, and yield the terminal."""
    with Terminal(*remote, command=ssh(folder, proxy.port)) as terminal:
        terminal.see("Exit")
        terminal.send("1")
        terminal.see("Move 1")
        _settle(terminal)
        yield terminal, proxy


def _settle(terminal: Terminal, quiet: float = 0.4) -> None:
    """Read the terminal until nothing has come for `quiet` seconds."""
    while terminal.read(quiet):
        pass


def _time(terminal: Terminal, keys: str, shown: Callable[[], bool]) -> float:
    """Send keys, and return the milliseconds until `shown` holds."""
    start = time.monotonic()
    terminal.send(keys)
    terminal.until(shown)
    return 1000 * (time.monotonic() - start)


def _at(terminal: Terminal, point: str) -> Callable[[], bool]:
    """Return a test of whether the status line names this point as the cursor's."""
    return lambda: "".join(terminal.screen.buffer[22][x].data for x in range(5)).strip() == point


def _two_people(terminal: Terminal, proxy: Proxy) -> dict[str, float]:
    """Measure cursor steps, clicks and the bytes for a move, in a game of two people."""
    steps = [
        _time(terminal, key, _at(terminal, to)) for key, to in [(RIGHT, "I8"), (LEFT, "H8")] * 15
    ]
    for key in [LEFT] * 7 + [RIGHT] * 13:  # An arrow held down.
        terminal.send(key)
        time.sleep(1 / 30)
        terminal.read(0)
    held = _time(terminal, RIGHT, _at(terminal, "O8"))
    _settle(terminal)
    letters = next(line for line in terminal.screen.display if "A B C" in line)
    top = terminal.screen.display.index(letters) + 1
    points = [(letters.index(column), top + row) for column in "ACEGIKMO" for row in range(15)]
    clicks, sizes = [], []
    for number, (x, y) in enumerate(random.Random(1).sample(points, 30), 2):
        before, start = proxy.received, time.monotonic()
        terminal.click(x, y)
        terminal.see(f"Move {number} ")
        clicks.append(1000 * (time.monotonic() - start))
        _settle(terminal, 0.15)
        sizes.append(proxy.received - before)
    return {
        "cursor ms": statistics.median(steps),
        "held arrow ms": held,
        "click ms": statistics.median(clicks),
        "move bytes": statistics.median(sizes),
        "largest move": max(sizes),
    }


def _thinking(terminal: Terminal, proxy: Proxy) -> dict[str, float]:
    """Measure the bytes a second while the computer thinks, from 0.3 s into each search."""
    seconds, received = 0.0, 0
    for number, point in ((1, "h8"), (3, "c3"), (5, "m3")):
        terminal.send(f":{point}\r")
        terminal.see(f"{number} {point.upper()} ")
        start = time.monotonic()
        while time.monotonic() < start + 0.3:
            terminal.read()
        last = time.monotonic(), proxy.received
        while "Thinking" in terminal.text:
            if not terminal.read():
                seconds += time.monotonic() - last[0]
                received += proxy.received - last[1]
                last = time.monotonic(), proxy.received
        terminal.see("Your turn")
    return {"thinking bytes/s": received / seconds}


def main() -> None:
    os.environ.update(TERM="xterm-256color", LANG="C.UTF-8")
    for server in ("sshd", "serve"):
        for delay in (0, 0.2):
            with _board(server, delay, _SETTINGS) as board:
                figures = _two_people(*board)
            with _board(server, delay, _THINKING) as board:
                figures |= _thinking(*board)
            listed = ", ".join(f"{name} {value:.0f}" for name, value in figures.items())
            print(f"{server} +{delay * 1000:.0f} ms: {listed}", flush=True)


if __name__ == "__main__":
    main()
