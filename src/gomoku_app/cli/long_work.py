"""What commands that run for long share: a progress bar, and stopping on Ctrl+C."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event


@contextmanager
def stop_on_interrupt() -> Iterator[Event]:
    """Give an event that the first Ctrl+C sets, so that long work can stop at a good place.

    A second Ctrl+C interrupts at once.
    """
    stop, before = Event(), signal.getsignal(signal.SIGINT)

    def interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, before)

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def progress_bar(title: str, has_end: bool = True) -> Iterator[Callable[..., None]]:
    """Show a progress bar if standard error is a terminal, and give the function that moves it.

    That takes the share done, from 0 to 1, and may take a new title. Unless the work `has_end`
    that is known, the bar only shows that it goes on.
    """
    if not sys.stderr.isatty():
        yield lambda share, title=title: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), refresh_per_second=4, transient=True) as bar:
        task = bar.add_task(title, total=1 if has_end else None)
        yield lambda share, title=title: bar.update(task, completed=share, description=title)
