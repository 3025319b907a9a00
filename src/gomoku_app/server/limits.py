"""How much a host gives. Each field is a flag of `gomoku serve`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gomoku_app.ai.bot import cores

BURST = 10  # Seconds' worth of input that may come at once, as a paste does.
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
        """In bytes."""
        return self.input_rate * 1000 * BURST


class TokenBucket:
    """It starts full."""

    def __init__(self, size: float, now: Callable[[], float]) -> None:
        self._size, self._now = size, now
        self._left, self._since = size, now()

    def allows(self, amount: int) -> bool:
        now = self._now()
        earned = (now - self._since) * self._size / BURST
        self._left, self._since = min(self._size, self._left + earned) - amount, now
        return self._left >= 0
