"""A pair of game clocks, as a value. Every method is told the time."""

from dataclasses import dataclass
from typing import TypeAlias

from gomoku_app.play.seat import Seat

Times: TypeAlias = tuple[float, float]  # Seconds left, by seat.


@dataclass(frozen=True, slots=True)
class Clock:
    times: Times  # As they stood at `since`.
    running: Seat | None = None
    since: float = 0

    def left(self, seat: Seat, now: float) -> float:
        """Return the seconds that a seat has left, which are never below 0."""
        used = now - self.since if seat is self.running else 0
        return max(0, self.times[seat] - used)

    def read(self, now: float) -> Times:
        """Return the seconds that both seats have left."""
        return self.left(Seat.FIRST, now), self.left(Seat.SECOND, now)

    def run(self, seat: Seat | None, now: float) -> "Clock":
        """Return the clocks with this seat's running, or with both stopped for None."""
        return self if seat is self.running else Clock(self.read(now), seat, now)


def with_increment(times: Times, seat: Seat, seconds: float) -> Times:
    """Return the times with some seconds added to one seat's."""
    first, second = times
    return (first + seconds, second) if seat is Seat.FIRST else (first, second + seconds)
