"""Fits the network by Adam: its value to the chances, and its move scores to the best moves.

A line's weights are a sum of parts that it shares with its like: those of its shape, and of its
pattern in either direction. So a rare pattern borrows from the common ones.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.pages import zeroed_pages
from gomoku_app.ai.search.tables import tables_for
from gomoku_app.game import Rules
from tools.training.gradients import MOVES_WEIGHT, compiled

SAMPLES_A_STEP = 512
_DECAY = 0.02
_LARGEST = 0.95  # Of the gates and matrices, so that no sum overflows.
_BOUNDED = slice(c.GATES, c.VALUE_ROW)


class Losses(NamedTuple):
    value: float
    moves: float

    @property
    def total(self) -> float:
        return self.value + MOVES_WEIGHT * self.moves


class Fitting:
    """Samples are given as an array of their addresses."""

    def __init__(self, start: bytes | None = None) -> None:
        """It goes on from weights as the search reads them, or else starts from noise."""
        self._rng, self._shapes = np.random.default_rng(0), _shapes_of_patterns()
        # In pages of their own, so that no row straddles cache lines.
        self._weights, self._found = (
            np.frombuffer(zeroed_pages(4 * (c.MIRRORED + c.WEIGHTS)), "f") for _ in range(2)
        )
        if start:
            self.parts = ((np.frombuffer(start, "<i2") - _rounding()) / _scales()).astype("f")
            for straight, diagonal in _lines_of(self.parts):
                diagonal -= straight
                for lines in straight, diagonal:
                    lines[c.SHAPES :] -= self._shapes @ lines[: c.SHAPES]
        else:
            self.parts = self._rng.normal(0, 0.03, c.WEIGHTS).astype("f")
            self.parts[c.VALUE_ROW :] = 0
            for straight, diagonal in _lines_of(self.parts):
                straight[c.SHAPES :] = diagonal[:] = 0

    def descend(self, samples: np.ndarray, steps: Iterable[int], count: int, rate: float) -> None:
        """`steps` counts to `count`, so that it can show progress. The rate falls to nothing."""
        mean, square = np.zeros_like(self.parts), np.zeros_like(self.parts)
        waiting = samples[:0]
        for step in steps:
            if len(waiting) < SAMPLES_A_STEP:
                waiting = self._rng.permutation(samples)
            slopes, _ = self.slopes(waiting[:SAMPLES_A_STEP])
            waiting = waiting[SAMPLES_A_STEP:]
            slopes += 1e-12  # Averages that fade to denormal numbers are very slow.
            mean += 0.1 * (slopes - mean)
            square += 0.005 * (slopes**2 - square)
            spread = np.sqrt(square / np.float32(1 - 0.995 ** (step + 1))) + 1e-5
            stride = rate * min(step / 200, 1 - step / count)
            self.parts -= stride * (mean / spread + _DECAY * self.parts)
            self.parts[_BOUNDED].clip(-_LARGEST, _LARGEST, out=self.parts[_BOUNDED])

    def slopes(self, samples: np.ndarray) -> tuple[np.ndarray, Losses]:
        weights, sums = self.weights(), np.zeros(3)
        parts = weights[: c.MIRRORED], _mirrored(weights), weights[c.MIRRORED :]
        weights, found = np.concatenate(parts, out=self._weights), self._found
        found[:], samples = 0, np.ascontiguousarray(samples, np.uintp)
        addresses = (array.ctypes.data for array in (weights, found, samples))
        compiled().learn(*addresses, len(samples), sums.ctypes.data)
        slopes = found[c.MIRRORED :]
        slopes[: c.MIRRORED] = found[: c.MIRRORED] + _mirrored(slopes)
        for straight, diagonal in _lines_of(slopes):
            straight += diagonal
            for lines in straight, diagonal:
                lines[: c.SHAPES] += self._shapes.T @ lines[c.SHAPES :]
            diagonal[c.SHAPES :] = 0  # A diagonal differs by its shape alone.
        return slopes / len(samples), Losses(sums[0] / len(samples), sums[1] / max(sums[2], 1))

    def weights(self) -> np.ndarray:
        weights = self.parts.copy()
        for straight, diagonal in _lines_of(weights):
            for lines in straight, diagonal:
                lines[c.SHAPES :] += self._shapes @ lines[: c.SHAPES]
            diagonal += straight
        weights[_BOUNDED].clip(-_LARGEST, _LARGEST, out=weights[_BOUNDED])
        return weights

    def whole_numbers(self) -> bytes:
        """The weights as the search reads them."""
        return ((self.weights() * _scales()).round() + _rounding()).astype("<i2").tobytes()


def _lines_of(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows, and the gates: each for the straight lines, and then for the diagonals."""
    rows, gates = weights[: c.KIND_ROWS], weights[c.GATES : c.MIRRORED]
    return rows.reshape(2, c.LINES, c.ROW), gates.reshape(2, c.LINES, c.CONTEXT)


def _mirrored(weights: np.ndarray) -> np.ndarray:
    mirrored = np.empty(c.MIRRORED, weights.dtype)
    mirrored[::2], mirrored[1::2] = weights[1 : c.MIRRORED : 2], weights[: c.MIRRORED : 2]
    return mirrored


def _scales() -> np.ndarray:
    scales = np.full(c.WEIGHTS, 2.0**c.LAYER_BITS)
    scales[: c.GATES] = 2**c.ROW_BITS
    scales[c.GATES : c.MIRRORED] = 2**c.GATE_BITS
    scales[c.FIRST_MATRIX : c.FIRST_BIASES] = 2**c.MATRIX_BITS
    scales[c.NEARNESS_SCORES :] = c.MOVE_SCORE_UNIT
    return scales


def _rounding() -> np.ndarray:
    """Added to both of a point's kinds, this makes the search's shifts round to the nearest."""
    added = np.zeros(c.WEIGHTS)
    kinds = added[c.KIND_ROWS : c.GATES].reshape(c.KINDS, c.ROW)
    kinds += 2 ** (c.ROW_BITS - c.FEATURE_BITS - 2)
    kinds[:, : c.CONTEXT] += 1  # What is heard on each of four lines loses a half.
    return added


def _shapes_of_patterns() -> np.ndarray:
    """For each pattern, a one at its shape."""
    views = np.frombuffer(tables_for(Rules()).views, np.intc)
    ones = np.zeros((c.LINES, c.SHAPES), np.float32)
    ones[views // c.ROW, views & 15] = 1
    return ones[c.SHAPES :]
