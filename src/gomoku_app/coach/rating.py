"""A player's strength, and how sure of it we are.

What we believe is a probability for each possible strength, and each result updates it by Bayes'
rule under Elo's curve. Glicko and TrueSkill approximate the belief by a bell curve. That fits
badly here, where a newcomer is probably weak but may be anywhere on a ladder 4,000 points long.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from gomoku_app.ai.levels import BY_ID, LADDER, Opponent, first_move_worth
from gomoku_app.library.results import Result

_STEP = 30
_STRENGTHS = range(0, 4500, _STEP)
_DRIFT = 0.25  # Between results, this share of each probability moves a step up, and as much down.
_PLACED_DEVIATION = 220
_PROVISIONAL_DEVIATION = 150
_PLACEMENT_GAMES = 10
LEAST_RESULTS = 5
LARGEST_STEP = 2  # Levels, from one offer to the next.


class Rating(NamedTuple):
    """An estimate of a player's strength."""

    value: float
    deviation: float
    results: int = 0  # How many it rests on.

    @property
    def is_placed(self) -> bool:
        """Whether it is sure enough to be shown as a number."""
        return self.results >= LEAST_RESULTS and self.deviation <= _PLACED_DEVIATION

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_DEVIATION

    @property
    def level(self) -> Opponent:
        """The level that is nearest in strength."""
        return min(LADDER, key=lambda level: abs(level.rating - self.value))

    def auto_level(self, first_move: int) -> Opponent:
        """Return the level that Auto picks. `first_move` is as in a `Result`.

        For the first games it allows for who moves first, since an even game tells the most.
        """
        if self.results >= _PLACEMENT_GAMES:
            return self.level
        return min(LADDER, key=lambda level: abs(_opposition(level, first_move) - self.value))


class Belief(NamedTuple):
    """The probability of each possible strength, and the rating that sums them up."""

    chances: tuple[float, ...]
    rating: Rating

    @classmethod
    def shaped(cls, weight: Callable[[int], float]) -> "Belief":
        """Return a belief before any result, in proportion to each strength's `weight`."""
        return cls._scaled(list(map(weight, _STRENGTHS)), 0)

    def after(self, opposition: float, score: float, weight: float = 1) -> "Belief":
        """Return the belief after a score of 0, 0.5 or 1 against an opponent of that strength.

        A result with a `weight` below 1 counts for less than a whole game.
        """
        old = self.chances
        neighbours = zip((old[0], *old[:-1]), old, (*old[1:], old[-1]), strict=True)
        drifted = [here + _DRIFT * (below + above - 2 * here) for below, here, above in neighbours]
        likelihoods = _likelihoods(round(opposition), score, weight)
        belief = self._scaled(list(map(mul, drifted, likelihoods)), self.rating.results + 1)
        # The drift alone can move the middle a little, which must not make a loss a gain.
        values = self.rating.value, belief.rating.value
        value = max(values) if score == 1 else min(values) if score == 0 else values[1]
        return belief._replace(rating=belief.rating._replace(value=value))

    def after_game(self, level: Opponent, score: float, first_move: int) -> "Belief":
        """Return the belief after a game, allowing for who had the first move."""
        return self.after(_opposition(level, first_move), score)

    @classmethod
    def _scaled(cls, weights: list[float], results: int) -> "Belief":
        """Return the belief with these weights scaled to sum to 1. Its rating is the median."""
        total = sum(weights)
        chances = tuple(weight / total for weight in weights)
        sums = list(accumulate(chances))
        middle = bisect_left(sums, 0.5)
        median = _STRENGTHS[middle] + _STEP * (0.5 - (sums[middle] - 0.5) / chances[middle])
        variance = sum(p * (s - median) ** 2 for s, p in zip(_STRENGTHS, chances, strict=True))
        return cls(chances, Rating(max(0, median), sqrt(variance), results))


def _opposition(level: Opponent, first_move: int) -> float:
    """Return the strength at which a player would score 50% against the level."""
    return level.rating - first_move * first_move_worth(level)


@lru_cache(maxsize=512)
def _likelihoods(opposition: int, score: float, weight: float) -> list[float]:
    """Return how likely the score is for a player of each strength."""
    expected = (1 / (1 + 10 ** ((opposition - strength) / 400)) for strength in _STRENGTHS)
    return [(chance**score * (1 - chance) ** (1 - score)) ** weight for chance in expected]


# Half of all newcomers are taken to be below level 4. The long tail lets a strong one rise fast.
NEWCOMER = Belief.shaped(lambda strength: exp(-strength / 700))


class RatingChange(NamedTuple):
    """What one game did to the rating."""

    before: Rating
    after: Rating
    next_level: Opponent | None  # One that would now suit the player better.


@dataclass(frozen=True, slots=True)
class History:
    """The rated games, the oldest first, and the rating after each."""

    results: tuple[Result, ...] = ()
    ratings: tuple[Rating, ...] = ()

    @classmethod
    def of(cls, results: Iterable[Result]) -> "History":
        """Work the ratings out from the results."""
        counted = tuple(result for result in results if result.bot in BY_ID)
        belief, ratings = NEWCOMER, []
        for result in counted:
            belief = belief.after_game(BY_ID[result.bot], result.score, result.first_move)
            ratings.append(belief.rating)
        return cls(counted, tuple(ratings))

    @property
    def rating(self) -> Rating:
        return self.ratings[-1] if self.ratings else NEWCOMER.rating

    def scores_against(self, level: Opponent) -> list[float]:
        return [result.score for result in self.results if result.bot == level.id]

    def suited_level(self, first_move: int) -> Opponent:
        """Return the level to offer next. Until the rating is placed, it rises by small steps."""
        suited = self.rating.auto_level(first_move)
        if self.rating.is_placed or not self.results:
            return suited
        last = BY_ID[self.results[-1].bot].number
        return LADDER[min(suited.number, last + LARGEST_STEP) - 1]

    def change_by(self, token: str) -> RatingChange | None:
        """Return what the game with this token changed, if it is the latest rated one."""
        if not self.results or (result := self.results[-1]).key != token:
            return None
        played, suited = BY_ID[result.bot], self.suited_level(result.first_move)
        is_outgrown = result.score == 1 and suited.number > played.number
        is_too_hard = suited.number < played.number and not any(self.scores_against(played)[-2:])
        before = self.ratings[-2] if self.ratings[1:] else NEWCOMER.rating
        return RatingChange(before, self.rating, suited if is_outgrown or is_too_hard else None)
