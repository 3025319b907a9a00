"""Running the app in the terminal, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock, Timer
from types import FrameType

from gomoku_app.ui.terminal.app import TerminalApp

_START_UP_SECONDS = 1.5
_SECONDS_FOR_THE_LOOP = 3


def run(app: TerminalApp) -> int:
    """Run the app until it ends or a signal arrives, and return the exit status."""

    leaving = Lock()

    def leave_at_once(status: int) -> None:
        """Save and exit without Textual, which would wait to write to a terminal that is gone."""
        with leaving:
            app.shut_down()
            os._exit(status)

    def end(number: int, _frame: FrameType | None) -> None:
        """Have the app save and exit. A signal handler must not save, as it may hold a lock."""
        status = 128 + number
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # The app has not started, or has ended.
            raise SystemExit(status) from None
        if os.isatty(1):
            loop.call_soon_threadsafe(app.exit, None, status)
        else:
            loop.call_soon_threadsafe(leave_at_once, status)
            # The event loop may be waiting to write already, and then it never gets that far.
            _call_after(_SECONDS_FOR_THE_LOOP, partial(leave_at_once, status))

    for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    _call_after(_START_UP_SECONDS, _collect_garbage_again)
    app.run()
    with suppress(OSError):  # The terminal may be gone.
        for words in app.parting_words:
            print(words, flush=True)
    return app.return_code or int(app.has_lost_work)


def _call_after(seconds: float, work: Callable[[], None]) -> None:
    """Do something later in another thread, unless the program has ended by then."""
    timer = Timer(seconds, work)
    timer.daemon = True
    timer.start()


def _collect_garbage_again() -> None:
    """Turn the garbage collector back on, after a start-up that ran without it."""
    gc.freeze()  # What start-up made is here to stay, and need not be looked at again.
    gc.enable()
