"""The network of `ai/search/network.py` in floating point, forwards and backwards.

The rows of weights are here twice: the second copy has its halves swapped, as the side that is not
to move uses it. Everything is passed as whole arrays with a row number, as slices are slow.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from gomoku_app.ai.search import constants as c
from tools.training.samples import ROWS_A_POINT, UNLISTED

_TOTAL = np.float32(2.0 ** (c.FEATURE_BITS - c.LAYER_BITS))  # A total's worth in a layer.
_MOST = np.float32(c.MOST_FEATURE / 2**c.FEATURE_BITS)
MOVES_WEIGHT = 0.25  # Of their loss, beside the value's.
_ZERO, _ONE = np.float32(0), np.float32(1)
_TOTALS, _BOTH_LAYERS, _WANTED = 0, c.FIRST // c.ROW, c.WANTED // c.ROW  # Rows of the layers.

_compiled = njit(fastmath=True, error_model="numpy")
_inlined = njit(fastmath=True, inline="always")


class Parts(NamedTuple):
    """Weights, or their slopes."""

    rows: np.ndarray
    halves: np.ndarray  # All of them but the nearnesses, CHANNELS to a row.
    value: np.ndarray
    nearnesses: np.ndarray

    @classmethod
    def of(cls, flat: np.ndarray) -> "Parts":
        rows = flat[: c.FIRST_MATRICES].reshape(c.ROWS, c.ROW)
        return cls(
            np.concatenate([rows, np.roll(rows, c.CHANNELS, 1)]),
            flat[: c.NEARNESS_SCORES].reshape(-1, c.CHANNELS),
            flat[None, c.VALUE_ROW : c.VALUE_ROW + c.ROW],
            flat[c.NEARNESS_SCORES :],
        )


@_compiled
def learn(weights, slopes, samples, starts, chosen):
    """Add the samples' slopes. The sums of both losses come back, and the count for the second."""
    features, losses = np.empty((c.MOST_MOVES, c.ROW), np.float32), np.zeros(3)
    for index in chosen:
        span = slice(starts[index], starts[index] + samples.sizes[index])
        named, nearnesses = samples.rows[span], samples.nearnesses[span]
        layers = forwards(weights, named, samples.situations[index], features)
        errors, shares = np.zeros_like(layers), np.zeros(len(named), np.float32)

        odds, chance = _dot(weights.value, 0, layers, _BOTH_LAYERS), samples.chances[index]
        losses[0] += np.logaddexp(0, odds) - chance * odds
        error = np.float32(0.5 + 0.5 * np.tanh(odds / 2) - chance)
        _add(errors, _BOTH_LAYERS, weights.value, 0, error)
        _add(slopes.value, 0, layers, _BOTH_LAYERS, error)

        if len(named) and nearnesses[0, 0] != UNLISTED:
            losses[1] += _judge_moves(weights, slopes, features, layers, errors, nearnesses, shares)
            losses[2] += 1
        _backwards(weights.halves, slopes.halves, samples.situations[index], layers, errors)
        _blame_rows(slopes.rows, named, features, layers, errors, shares)
    return losses


@_compiled
def forwards(weights, named, situation, features):
    layers = np.zeros((c.LAYERS // c.ROW, c.ROW), np.float32)
    ours, theirs = weights.rows[: c.ROWS], weights.rows[c.ROWS :]
    for point in range(len(named)):
        a, b, d, e, f, g, h, i, j, k = named[point]
        for at in range(ours.shape[1]):  # Only written out is the sum vectorised.
            total = ours[a, at] + ours[b, at] + ours[d, at] + ours[e, at] + ours[f, at]
            total += theirs[g, at] + theirs[h, at] + theirs[i, at] + theirs[j, at] + theirs[k, at]
            features[point, at] = min(max(total, _ZERO), _MOST)
        _add(layers, _TOTALS, features, point, _TOTAL)
    halves, matrices = layers.reshape(-1, c.CHANNELS), weights.halves
    for layer, biases, source, sources, matrix in _steps(situation):
        _add(halves, layer, matrices, biases, _ONE)
        for index in range(sources):
            value = halves[source + index // c.CHANNELS, index % c.CHANNELS]
            _add(halves, layer, matrices, matrix + index, value)
        if layer < c.WANTED // c.CHANNELS:
            for channel in range(c.CHANNELS):
                halves[layer, channel] = max(halves[layer, channel], _ZERO)
    return layers


@_compiled
def _steps(situation):
    """In halves of rows: each layer, its biases, where its inputs begin, how many, their matrix."""
    first = c.FIRST_BIASES + np.int64(situation) * c.CHANNELS
    ours = c.WANTED_BIASES + np.int64(situation) % c.FORCED * c.ROW
    theirs, their_matrix = ours + c.CHANNELS, c.WANTED_MATRICES + c.MATRIX
    steps = np.array((
        (c.FIRST, first, 0, 2 * c.MATRIX, c.FIRST_MATRICES),
        (c.SECOND, c.SECOND_BIASES, c.FIRST, c.MATRIX, c.SECOND_MATRIX),
        (c.WANTED, ours, c.FIRST, c.MATRIX, c.WANTED_MATRICES),
        (c.WANTED + c.CHANNELS, theirs, c.FIRST, c.MATRIX, their_matrix),
    ))  # fmt: skip
    return steps // c.CHANNELS


@_compiled
def _judge_moves(weights, slopes, features, layers, errors, nearnesses, shares):
    """The loss. `shares` is left with each move's error."""
    near, near_slopes = weights.nearnesses, slopes.nearnesses
    for point in range(len(shares)):
        if nearnesses[point, 0] != UNLISTED:
            score = near[nearnesses[point, 0]] + near[nearnesses[point, 1]]
            shares[point] = np.exp(score + _dot(features, point, layers, _WANTED))
    shares /= shares.sum()
    loss = -np.log(shares[0])
    shares[0] -= 1
    shares *= MOVES_WEIGHT
    for point in range(len(shares)):
        if shares[point]:
            _add(errors, _WANTED, features, point, shares[point])
            near_slopes[nearnesses[point, 0]] += shares[point]
            near_slopes[nearnesses[point, 1]] += shares[point]
    return loss


@_compiled
def _backwards(matrices, slopes, situation, layers, errors):
    halves, errors = layers.reshape(-1, c.CHANNELS), errors.reshape(-1, c.CHANNELS)
    for layer, biases, source, sources, matrix in _steps(situation)[::-1]:
        if layer < c.WANTED // c.CHANNELS:
            for channel in range(c.CHANNELS):
                errors[layer, channel] *= halves[layer, channel] > 0
        _add(slopes, biases, errors, layer, _ONE)
        for index in range(sources):
            half, channel = source + index // c.CHANNELS, index % c.CHANNELS
            errors[half, channel] += _dot(matrices, matrix + index, errors, layer)
            _add(slopes, matrix + index, errors, layer, halves[half, channel])


@_compiled
def _blame_rows(slopes, named, features, layers, errors, shares):
    """The features are replaced by their errors."""
    for point in range(len(named)):
        share = shares[point]
        for channel in range(features.shape[1]):
            feature = features[point, channel]
            error = errors[_TOTALS, channel] * _TOTAL + share * layers[_WANTED, channel]
            features[point, channel] = error if (feature > _ZERO) & (feature < _MOST) else _ZERO
    for number in range(ROWS_A_POINT):
        copy = 2 * number // ROWS_A_POINT * c.ROWS
        for point in range(len(named)):
            _add(slopes, copy + named[point, number], features, point, _ONE)


@_inlined
def _add(target, target_row, source, source_row, factor):
    for index in range(target.shape[1]):
        target[target_row, index] += factor * source[source_row, index]


@_inlined
def _dot(left, left_row, right, right_row):
    total = _ZERO
    for index in range(left.shape[1]):
        total += left[left_row, index] * right[right_row, index]
    return total
