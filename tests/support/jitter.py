"""A busy machine's delays, made on purpose, to find tests and code that depend on timing."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support import driving

_LATE_STARTS = (0, 0, 0.02, 0.1, 0.3)  # Seconds.
_STALLS = (0.02, 0.05, 0.3)
_CHANCE_OF_STALL = 0.01  # At each turn of the event loop.


def add_jitter(monkeypatch, rng):
    submit, run_once = ThreadPoolExecutor.submit, asyncio.BaseEventLoop._run_once

    def submit_late(executor, work, *arguments, **options):
        def late():
            time.sleep(delay)
            return work(*arguments, **options)

        delay = rng.choice(_LATE_STARTS)
        return submit(executor, late)

    def stall(loop):
        if rng.random() < _CHANCE_OF_STALL:
            time.sleep(rng.choice(_STALLS))
        run_once(loop)

    monkeypatch.setattr(ThreadPoolExecutor, "submit", submit_late)
    monkeypatch.setattr(asyncio.BaseEventLoop, "_run_once", stall)
    monkeypatch.setattr(driving, "POLL_SECONDS", 0)  # A test sees every state on the way.
