"""Fits the network by Adam: its value to the chances, and its move scores to the best moves.

A pattern's row is the sum of a part for its shape and a part of its own, so that a rare pattern
borrows from its like. Some steps see shapes alone, as Caro and other line lengths do.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.tables import tables_for
from gomoku_app.game import Rules
from tools.training.gradients import MOVES_WEIGHT, Parts, learn
from tools.training.samples import Samples

SAMPLES_A_STEP = 512
_RATE = 0.004
_DECAY = 0.02
_ONE_STEP_WITHOUT_PATTERNS_IN = 16
_LARGEST = 0.95  # Of a matrix's weights, so that no sum overflows.
_PATTERNS = slice(c.SHAPES, c.SHAPES + c.PATTERNS)
_MATRICES = (c.FIRST_MATRICES, 2), (c.SECOND_MATRIX, 1), (c.WANTED_MATRICES, 2)


class Losses(NamedTuple):
    value: float
    moves: float

    @property
    def total(self) -> float:
        return self.value + MOVES_WEIGHT * self.moves


class Fitting:
    def __init__(self, samples: Samples) -> None:
        self._samples, self._rng = samples, np.random.default_rng(0)
        self._starts = np.cumsum(samples.sizes, dtype=np.int64) - samples.sizes
        self._shape_rows = _shape_rows()
        self.parts = np.zeros(c.WEIGHTS, np.float32)
        _rows_of(self.parts)[:] = self._rng.normal(0, 0.03, (c.ROWS, c.ROW))
        _rows_of(self.parts)[_PATTERNS] = 0
        for start, count in _MATRICES:
            self.parts[start : start + count * c.MATRIX] = self._rng.normal(
                0, 0.05, count * c.MATRIX
            )

    def descend(self, used: np.ndarray, steps: Iterable[int], count: int) -> None:
        """`steps` counts to `count`, so that it can show progress."""
        mean, square = np.zeros_like(self.parts), np.zeros_like(self.parts)
        for step in steps:
            chosen = used[self._rng.integers(len(used), size=SAMPLES_A_STEP)]
            slopes, _ = self.slopes(chosen, step % _ONE_STEP_WITHOUT_PATTERNS_IN > 0)
            mean += 0.1 * (slopes - mean)
            square += 0.005 * (slopes**2 - square)
            rate = _RATE * min(step / 200, 1 - step / count)
            spread = np.sqrt(square / np.float32(1 - 0.995 ** (step + 1))) + 1e-6
            self.parts -= rate * (mean / spread + _DECAY * self.parts)
            for start, matrices in _MATRICES:
                matrix = self.parts[start : start + matrices * c.MATRIX]
                matrix.clip(-_LARGEST, _LARGEST, out=matrix)

    def slopes(self, chosen: np.ndarray, with_patterns: bool = True) -> tuple[np.ndarray, Losses]:
        slopes = np.zeros_like(self.parts)
        weights, found = Parts.of(self.weights(with_patterns)), Parts.of(slopes)
        value, moves, judged = learn(weights, found, self._samples, self._starts, chosen)
        own = _rows_of(slopes)
        own += found.rows[: c.ROWS] + np.roll(found.rows[c.ROWS :], c.CHANNELS, 1)
        own[: c.SHAPES] += self._shape_rows.T @ own[_PATTERNS]
        own[_PATTERNS] *= with_patterns
        return slopes / len(chosen), Losses(value / len(chosen), moves / max(judged, 1))

    def weights(self, with_patterns: bool = True) -> np.ndarray:
        weights = self.parts.copy()
        rows = _rows_of(weights)
        rows[_PATTERNS] *= with_patterns
        rows[_PATTERNS] += self._shape_rows @ rows[: c.SHAPES]
        return weights

    def whole_numbers(self) -> np.ndarray:
        """The weights as the search reads them."""
        scales = np.full(c.WEIGHTS, 2.0**c.LAYER_BITS)
        scales[: c.FIRST_MATRICES] = 2**c.ROW_BITS
        for start, count in _MATRICES:
            scales[start : start + count * c.MATRIX] = 2**c.MATRIX_BITS
        scales[c.VALUE_ROW : c.VALUE_ROW + c.ROW] = 2**c.MATRIX_BITS
        scales[c.NEARNESS_SCORES :] = c.MOVE_SCORE_UNIT
        whole = (self.weights() * scales).round()
        # Each point has two kinds. This makes the search's shift round to the nearest.
        whole[c.KIND_ROWS : c.FIRST_MATRICES] += 2 ** (c.ROW_BITS - c.FEATURE_BITS - 2)
        return whole.astype("<i2")


def _rows_of(weights: np.ndarray) -> np.ndarray:
    return weights[: c.FIRST_MATRICES].reshape(c.ROWS, c.ROW)


def _shape_rows() -> np.ndarray:
    """For each pattern, a one at its shape."""
    views = np.frombuffer(tables_for(Rules()).views, np.intc)
    ones = np.zeros((c.ROWS, c.SHAPES), np.float32)
    ones[views // c.ROW, views & 15] = 1
    return ones[_PATTERNS]
