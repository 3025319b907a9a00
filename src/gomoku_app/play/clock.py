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
        used = now - self.since if seat is self.running else 0
        return max(0, self.times[seat] - used)

    def read(self, now: float) -> Times:
        return self.left(Seat.FIRST, now), self.left(Seat.SECOND, now)

    def run(self, seat: Seat | None, now: float) -> "Clock":
        """Start one seat's clock, or with None stop both."""
        return self if seat is self.running else Clock(self.read(now), seat, now)


def with_increment(times: Times, seat: Seat, seconds: float) -> Times:
    first, second = times
    return (first + seconds, second) if seat is Seat.FIRST else (first, second + seconds)
