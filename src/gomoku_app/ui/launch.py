"""Running the app in the terminal, and leaving the terminal as it was found."""

import asyncio
import gc
import os
import signal
from threading import Timer
from types import FrameType

from gomoku_app.ui.app import GomokuApp

_START_UP = 1.5  # Seconds.


def run(app: GomokuApp) -> int:
    def end(number: int, _frame: FrameType | None) -> None:
        if not os.isatty(1):  # The terminal is gone, and Textual would wait to write to it.
            app.put_away()
            os._exit(128 + number)
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.exit, None, 128 + number)
        except RuntimeError:  # The app has not started, or has ended.
            raise SystemExit(128 + number) from None

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    collector = Timer(_START_UP, _collect_garbage_again)
    collector.daemon = True
    collector.start()
    app.run()
    return app.return_code or 0


def _collect_garbage_again() -> None:
    gc.freeze()  # What start-up made is here to stay, and need not be looked at again.
    gc.enable()
