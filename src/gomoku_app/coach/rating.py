"""The player's strength on the ladder's scale, and how sure of it we are.

A rating is a normal distribution, which each game narrows by Bayes' rule, as in TrueSkill. Glicko
approximates the same step, but badly when as little is known as here at the start.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

from gomoku_app.ai.levels import BY_ID, LADDER, Opponent, first_move_worth
from gomoku_app.library.entries import Result

_LUCK = 296  # The spread of one game. It makes the normal curve match Elo's.
_LUCK_OF_A_DRAW = 400
_DRIFT = 25  # How far a player's strength may move from one game to the next.
_SURE = 150  # With a smaller deviation, a rating is no longer provisional.
_HIGHEST = LADDER[-1].rating + 400
_NORMAL = NormalDist()


class Rating(NamedTuple):
    value: float = 1300
    deviation: float = 1100

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _SURE

    @property
    def level(self) -> Opponent:
        """The nearest in strength."""
        return min(LADDER, key=lambda level: abs(level.rating - self.value))

    def after_game(self, level: Opponent, score: float, first_move: int) -> "Rating":
        return self.after(level.rating - first_move * first_move_worth(level), score)

    def after(self, opposition: float, score: float) -> "Rating":
        lead = self.value - opposition
        variance = self.deviation**2 + _DRIFT**2
        if score == 0.5:
            narrowing = variance / (variance + _LUCK_OF_A_DRAW**2)
            change = -lead * narrowing
        else:
            sign, spread = 1 if score else -1, hypot(sqrt(variance), _LUCK)
            expected = max(sign * lead / spread, -5)  # No upset counts for more than this one.
            surprise = _NORMAL.pdf(expected) / _NORMAL.cdf(expected)
            change = sign * surprise * variance / spread
            narrowing = surprise * (surprise + expected) * variance / spread**2
        return Rating(min(max(self.value + change, 0), _HIGHEST), sqrt(variance * (1 - narrowing)))


class RatingChange(NamedTuple):
    before: Rating | None  # None for the first game.
    after: Rating
    next_level: Opponent | None  # One that would now suit the player better.


@dataclass(frozen=True, slots=True)
class History:
    """The games against the levels, the oldest first, and the rating after each."""

    results: tuple[Result, ...] = ()
    ratings: tuple[Rating, ...] = ()

    @classmethod
    def of(cls, results: Iterable[Result]) -> "History":
        counted, ratings = tuple(result for result in results if result.bot in BY_ID), [Rating()]
        if counted:  # Whom a player picks first is the best guess at their strength.
            ratings = [Rating(BY_ID[counted[0].bot].rating)]
        for result in counted:
            level = BY_ID[result.bot]
            ratings.append(ratings[-1].after_game(level, result.score, result.first_move))
        return cls(counted, tuple(ratings[1:]))

    @property
    def rating(self) -> Rating:
        return self.ratings[-1] if self.ratings else Rating()

    def scores_against(self, level: Opponent) -> list[float]:
        return [result.score for result in self.results if result.bot == level.id]

    def change_by(self, game: int | None) -> RatingChange | None:
        """None unless that game is the latest that counted."""
        if not self.results or (result := self.results[-1]).game != game:
            return None
        played, suited = BY_ID[result.bot].number, self.rating.level.number
        next_level = None
        if result.score == 1 and suited > played:
            next_level = LADDER[played]
        elif suited < played and not any(self.scores_against(LADDER[played - 1])[-2:]):
            next_level = self.rating.level
        return RatingChange(self.ratings[-2] if self.ratings[1:] else None, self.rating, next_level)
