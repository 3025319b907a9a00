"""What the games so far add up to, from the first player's side."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from gomoku_app.arena.match import Played


class TimeUsed(NamedTuple):
    mean: float  # Seconds a move.
    longest: float


@dataclass
class Standings:
    played: dict[int, Played] = field(default_factory=dict)  # By number.

    def add(self, played: Played) -> None:
        self.played[played.number] = played

    def count(self, score: float) -> int:
        """Return the number of games in which the first player scored this: 1, 0.5 or 0."""
        return list(self._scores().values()).count(score)

    def score(self) -> float:
        """Return the first player's mean score, from 0 to 1."""
        return fmean(self._scores().values()) if self.played else 0.5

    def pairs(self) -> list[float]:
        """Return the first player's mean score in each opening played with both colours."""
        scores = self._scores()
        return [(scores[n - 1] + scores[n]) / 2 for n in scores if n % 2 and n - 1 in scores]

    def forfeits(self, side: int) -> int:
        """Return the number of games that a side lost by failing or running out of time."""
        games = self.played.values()
        return sum(1 for p in games if p.game.failure and not p.game.score(p.colour(side)))

    def time_used(self, side: int) -> TimeUsed:
        moves = [s for p in self.played.values() for s in p.game.seconds[p.colour(side)]] or [0]
        return TimeUsed(fmean(moves), max(moves))

    def _scores(self) -> dict[int, float]:
        return {number: p.game.score(p.colour(0)) for number, p in self.played.items()}
