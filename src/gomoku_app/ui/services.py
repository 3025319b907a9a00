"""What every screen is given."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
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
from gomoku_app.ui.storage import Storage


@dataclass
class Services:
    settings: Settings
    storage: Storage
    rng: Random
    most: Limits  # For any one search.
    owns_machine: bool = True  # False for a host's visitor: no files, engines or more threads.
    memory_mb: int | None = None  # For each search, if it is to have less than it usually takes.
    search_slot: Callable[[Event], AbstractContextManager[object]] = nullcontext
    now: Callable[[], float] = time.monotonic
    today: Callable[[], str] = field(default=partial(time.strftime, "%Y-%m-%d"))
    reply_seconds: float = 0.4  # The computer's stone never lands sooner after the player's.
    parting_words: list[str] = field(default_factory=list)  # Printed once the app has ended.

    @property
    def limits(self) -> Limits:
        threads = self.settings.threads or spare_threads()
        return replace(self.most, threads=threads if self.owns_machine else 1)

    def remember(self, settings: Settings | None = None, **changes: Any) -> None:
        before = self.settings
        self.settings = replace(settings or before, **changes)
        if self.settings != before:
            self.storage.start(partial(save_settings, settings_path(), before, self.settings))
