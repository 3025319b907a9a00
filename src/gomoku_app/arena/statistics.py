"""Elo, its error margin, and the sequential test.

The two games of one opening depend on each other, so the unit here is a pair: the first player's
mean score over both.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import NormalDist, fmean, pvariance

_Z = NormalDist().inv_cdf(0.975)
_ERROR_RATE = 0.05
LLR_BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)


def elo(score: float) -> float:
    """Return the lead in Elo that a mean score implies. It is infinite for 0 and 1."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    """Return the mean score of a player who is this many Elo ahead."""
    return 1 / (1 + 10 ** (-difference / 400))


def elo_range(pairs: Sequence[float]) -> tuple[float, float]:
    """Return the 95% confidence interval of the lead in Elo."""
    if not pairs:
        return -math.inf, math.inf
    mean, margin = fmean(pairs), _Z * math.sqrt(_variance(pairs) / len(pairs))
    return elo(mean - margin), elo(mean + margin)


class SprtResult(StrEnum):
    PASSED = auto()
    FAILED = auto()
    UNDECIDED = auto()


@dataclass(frozen=True, slots=True)
class SequentialTest:
    """Wald's sequential test (SPRT) of whether the first player leads by `high` or `low` Elo."""

    low: float
    high: float

    def llr(self, pairs: Sequence[float]) -> float:
        """Return the log-likelihood ratio of `high` to `low`, by the normal approximation."""
        if not pairs:
            return 0
        low, high = expected_score(self.low), expected_score(self.high)
        return len(pairs) * (high - low) * (2 * fmean(pairs) - low - high) / (2 * _variance(pairs))

    def verdict(self, pairs: Sequence[float]) -> SprtResult:
        llr = self.llr(pairs)
        if abs(llr) < LLR_BOUND:
            return SprtResult.UNDECIDED
        return SprtResult.PASSED if llr > 0 else SprtResult.FAILED


def _variance(pairs: Sequence[float]) -> float:
    """Return the variance of the pairs' scores, with one won and one lost pair added.

    Without those, a few equal results would look certain.
    """
    return pvariance([*pairs, 0.0, 1.0])
