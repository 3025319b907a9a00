"""A host's limits. Each field of `HostLimits` is a flag of `gomoku serve`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gomoku_app.ai.bot import cores

USUAL_PORT = 2222
BURST_SECONDS = 10  # So many seconds' worth of input may come at once, as a paste does.
MOST_UNSENT = 4_000_000  # Bytes. Whoever is further behind than this has stopped reading.


@dataclass(frozen=True, slots=True)
class HostLimits:
    max_visitors: int = 50
    max_per_address: int = 8
    max_keys: int = 1000
    login_time: float = 30
    idle_time: float = 1800
    return_time: float = 120
    max_columns: int = 300
    max_rows: int = 100
    input_rate: int = 16  # KB a second.
    # Two games a day make 7,300 in ten years. A game takes about 3 KB, and its review as much.
    max_games: int = 20_000
    library_mb: int = 200
    think_time: float = 3
    max_searches: int = field(default_factory=cores)

    @property
    def burst(self) -> int:
        """The most bytes of input that a visitor may send at once."""
        return self.input_rate * 1000 * BURST_SECONDS


class TokenBucket:
    """A rate limiter. It starts full, and refills completely in `BURST_SECONDS`."""

    def __init__(self, size: float, now: Callable[[], float]) -> None:
        self._size, self._now = size, now
        self._left, self._since = size, now()

    def allows(self, amount: int) -> bool:
        """Take an amount from the bucket, and return whether there was enough."""
        now = self._now()
        earned = (now - self._since) * self._size / BURST_SECONDS
        self._left, self._since = min(self._size, self._left + earned) - amount, now
        return self._left >= 0
