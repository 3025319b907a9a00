"""Checks and prepares the terminal, before the app takes it over."""

import os
import re
import select
import sys
import time
from contextlib import suppress
from pathlib import Path

from gomoku_app.config import environment
from gomoku_app.config.preferences import overrides

_PATIENCE = 1.0  # The terminal has this many seconds to answer, as it may be on a slow link.


def is_present() -> bool:
    """Tell whether both standard input and standard output are a terminal."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())


def take_keyboard_back() -> None:
    """Reconnect standard input to the terminal, after a game was piped in through it."""
    if sys.stdout.isatty():
        name = "CONIN$" if sys.platform == "win32" else "/dev/tty"
        with suppress(OSError), Path(name).open("r+b", buffering=0) as terminal:
            os.dup2(terminal.fileno(), 0)


def measure() -> None:
    """Find out whether the terminal draws stones two cells wide, and note it in `overrides`.

    Asking costs a round trip, so it is done only in East Asian locales, where that is common.
    """
    if environment.is_east_asian() and not (overrides.ascii or environment.needs_ascii()):
        overrides.draws_wide = _draws_stones_wide()


def _draws_stones_wide() -> bool:
    """Draw a stone, and tell from the cursor's position whether it took two cells."""
    if sys.platform == "win32":
        from gomoku_app.windows import columns_taken

        return columns_taken("●") > 1
    import termios
    import tty

    modes, answer, deadline = termios.tcgetattr(0), b"", time.monotonic() + _PATIENCE
    try:
        tty.setcbreak(0)
        os.write(1, "\r●\x1b[6n\r\x1b[K".encode())
        while not (found := re.search(rb"\x1b\[\d+;(\d+)R", answer)):
            wait = deadline - time.monotonic()
            if wait <= 0 or not select.select([0], [], [], wait)[0]:
                return False
            answer += os.read(0, 1)
        return int(found[1]) > 2
    finally:
        termios.tcsetattr(0, termios.TCSANOW, modes)
