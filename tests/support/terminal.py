"""A real program on a real pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

GOMOKU = [sys.executable, "-m", "gomoku_app"]


class Terminal:
    def __init__(
        self, *arguments, command=GOMOKU, size=(80, 24), before=None, is_controlling=True, **env
    ):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.fd, self._child = pty.openpty()
        self.resize(*size)
        self._modes = termios.tcgetattr(self._child)

        def take_terminal():
            if is_controlling:
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            # Under nohup, what a shell starts here would outlive its terminal.
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            if before:
                before()

        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self._child,
            stdout=self._child,
            stderr=self._child,
            env=os.environ | env,
            start_new_session=True,
            preexec_fn=take_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def words(self):
        """The text of any notices, joined across the lines on which they wrap."""
        return " ".join(" ".join(line.partition("▌")[2] for line in self.screen.display).split())

    @property
    def is_restored(self):
        def turned_off(mode):
            return self.output.rfind(b"\x1b[?%bl" % mode) >= self.output.rfind(b"\x1b[?%bh" % mode)

        cursor_shown = self.output.rfind(b"\x1b[?25h") >= self.output.rfind(b"\x1b[?25l")
        modes_off = all(map(turned_off, (b"1049", b"1000", b"1003", b"2004")))
        return cursor_shown and modes_off and termios.tcgetattr(self._child) == self._modes

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            os.close(self._child)
            self.fd = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def read(self, seconds=0.05):
        """Whether anything was written."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return False
        data = os.read(self.fd, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return True

    def until(self, condition):
        deadline = time.monotonic() + float(os.environ.get("PATIENCE", 40))
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read()

    def see(self, text):
        self.until(lambda: text in self.text)

    def settle(self):
        """Wait for an answer to the last key, and for its end."""
        before = len(self.output)
        self.until(lambda: len(self.output) > before)
        while self.read(0.15):
            pass

    def wait(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode
