"""Logistic regression for the values and softmax regression for the move scores, by Adam.

A kind's weight is the sum of a part for each of its shapes, for each pair of them, and for itself,
so that a rare kind borrows from its like.
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from gomoku_app.ai.search import constants as c
from gomoku_app.ai.search.tables import KINDS, threat_of
from tools.training.samples import Samples

Gradient = Callable[[np.ndarray, Samples], tuple[float, np.ndarray]]

_STEPS = 1500
_SHAPES = c.FIVE + 1
_FIRST_GUESS = (0, 0, 0, 1, 3, 4, 4, 10, 12, 10, 60, 100)  # For each shape.


def first_guess() -> np.ndarray:
    """Weights to play the first games with."""
    weights = np.zeros(c.WEIGHTS)
    worth = np.array([sum(_FIRST_GUESS[shape] for shape in kind) for kind in KINDS])
    weights[: c.COUNT_VALUES] = np.outer(worth, (14, -10, 8, 6, 8, 6, 8, 6)).ravel()
    return weights.astype("<i2")


def fit(batches: list[Samples]) -> tuple[np.ndarray, float, float]:
    """The weights, and the two losses on a twentieth of the batches, which is held out."""
    held_out, used = batches[::20], [batch for n, batch in enumerate(batches) if n % 20]
    values = _descend(_value_gradient, used, rate=0.004, decay=2e-3)
    scores = _descend(_move_gradient, used, rate=0.03, decay=1e-4)
    value_loss = np.mean([_value_gradient(values, batch)[0] for batch in held_out])
    move_loss = np.mean([_move_gradient(scores, batch)[0] for batch in held_out])

    # Points that make nothing have no value, or it would grow with the size of the board.
    rows = values[: c.COUNT_VALUES].reshape(c.KINDS, c.ROW)
    rows[[threat_of(kind) == c.NOTHING for kind in KINDS]] = 0
    weights = values * (c.SCORE_UNIT << c.VALUE_BITS) + scores * c.MOVE_SCORE_UNIT
    return weights.round().astype("<i2"), float(value_loss), float(move_loss)


def _value_gradient(weights: np.ndarray, batch: Samples) -> tuple[float, np.ndarray]:
    terms = weights[batch.value_weights] * batch.value_times
    odds = np.add.reduceat(terms, np.cumsum(batch.value_sizes) - batch.value_sizes)
    loss = np.mean(np.logaddexp(0, odds) - batch.chances * odds)
    errors = (0.5 + 0.5 * np.tanh(odds / 2) - batch.chances) / len(odds)
    slopes = np.repeat(errors, batch.value_sizes) * batch.value_times
    return loss, np.bincount(batch.value_weights, slopes, c.WEIGHTS)


def _move_gradient(weights: np.ndarray, batch: Samples) -> tuple[float, np.ndarray]:
    best = np.cumsum(batch.move_sizes) - batch.move_sizes
    odds = np.exp(sum(weights[column] for column in batch.move_weights.T))
    shares = odds / np.repeat(np.add.reduceat(odds, best), batch.move_sizes)
    loss = -np.mean(np.log(shares[best]))
    shares[best] -= 1
    slopes = sum(np.bincount(column, shares, c.WEIGHTS) for column in batch.move_weights.T)
    return loss, slopes / len(best)


def _descend(gradient: Gradient, batches: list[Samples], rate: float, decay: float) -> np.ndarray:
    parts = _parts()
    shared = parts.shape[1] * c.ROW
    free = np.zeros(c.WEIGHTS + shared)
    mean, square = np.zeros_like(free), np.zeros_like(free)

    def weights() -> np.ndarray:
        total = free[: c.WEIGHTS].copy()
        total[: c.COUNT_VALUES] += (parts @ free[c.WEIGHTS :].reshape(-1, c.ROW)).ravel()
        return total

    for step, index in enumerate(np.random.default_rng(0).integers(len(batches), size=_STEPS), 1):
        own = gradient(weights(), batches[index])[1]
        common = parts.T @ own[: c.COUNT_VALUES].reshape(-1, c.ROW)
        slope = np.concatenate([own, common.ravel()]) + decay * free
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        size = rate * (1 - step / _STEPS) / (np.sqrt(square / (1 - 0.99**step)) + 1e-7)
        free -= size * mean
    return weights()


def _parts() -> np.ndarray:
    """How many times each shape, and each pair of shapes, is in each kind."""
    parts = np.zeros((c.KINDS, _SHAPES, _SHAPES + 1))
    for index, kind in enumerate(KINDS):
        for shape in kind:
            parts[index, shape, _SHAPES] += 1
        for lower, higher in combinations(kind, 2):
            parts[index, lower, higher] += 1
    flat = parts.reshape(c.KINDS, -1)
    return flat[:, flat.any(axis=0)]
