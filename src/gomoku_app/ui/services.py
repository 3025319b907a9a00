"""What every screen is given: the settings, the library, and what it may use of the machine."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from threading import Event
from typing import Any

from gomoku_app.ai import Limits
from gomoku_app.ai.bot import spare_threads
from gomoku_app.config.folders import settings_path
from gomoku_app.config.settings import Settings
from gomoku_app.config.settings_file import save_settings
from gomoku_app.ui.machine import Engines, Files
from gomoku_app.ui.storage import Storage


@dataclass(frozen=True)
class SearchQuota:
    """A visitor's share of a host: each search waits its turn, and has one thread."""

    memory_mb: int
    turn: Callable[[Event], AbstractContextManager[object]]  # Waits, unless the event is set.


@dataclass
class Services:
    settings: Settings
    storage: Storage
    rng: Random
    most: Limits  # The most that any one search may use.
    files: Files | None = None  # None for a host's visitor.
    engines: Engines | None = None  # None for a host's visitor.
    quota: SearchQuota | None = None  # None on the player's own machine.
    has_lobby: bool = False
    now: Callable[[], float] = time.monotonic
    today: Callable[[], str] = field(default=partial(time.strftime, "%Y-%m-%d"))
    reply_seconds: float = 0.4  # The computer's stone never lands sooner after the player's.
    parting_words: list[str] = field(default_factory=list)  # Printed once the app has ended.

    @property
    def limits(self) -> Limits:
        """The limits of a search, with the number of threads that it may use."""
        threads = 1 if self.quota else self.settings.threads or spare_threads()
        return replace(self.most, threads=threads)

    @property
    def memory_mb(self) -> int | None:
        """The most memory that a search may use, or None for its usual amount."""
        return self.quota.memory_mb if self.quota else None

    def remember(self, settings: Settings | None = None, **changes: Any) -> None:
        """Use these settings, or the present ones with some changes, and save them."""
        before = self.settings
        self.settings = replace(settings or before, **changes)
        if self.settings != before:
            self.storage.start(partial(save_settings, settings_path(), before, self.settings))
