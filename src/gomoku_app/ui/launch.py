"""Running the app in the terminal, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
from contextlib import suppress
from threading import Timer
from types import FrameType

from gomoku_app.ui.terminal.app import TerminalApp

_START_UP_SECONDS = 1.5


def run(app: TerminalApp) -> int:
    """Run the app until it ends or a signal arrives, and return the exit status."""

    def end(number: int, _frame: FrameType | None) -> None:
        """Save and exit on a signal."""
        if not os.isatty(1):  # The terminal is gone, and Textual would wait to write to it.
            app.shut_down()
            os._exit(128 + number)
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.exit, None, 128 + number)
        except RuntimeError:  # The app has not started, or has ended.
            raise SystemExit(128 + number) from None

    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    collector = Timer(_START_UP_SECONDS, _collect_garbage_again)
    collector.daemon = True
    collector.start()
    app.run()
    with suppress(OSError):  # The terminal may be gone.
        for words in app.parting_words:
            print(words, flush=True)
    return app.return_code or int(app.has_lost_work)


def _collect_garbage_again() -> None:
    """Turn the garbage collector back on, after a start-up that ran without it."""
    gc.freeze()  # What start-up made is here to stay, and need not be looked at again.
    gc.enable()
