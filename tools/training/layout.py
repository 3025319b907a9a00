"""Converts between the search's file of 16-bit weights and named arrays of real numbers."""

from math import prod

import numpy as np

from gomoku_app.ai.search import constants as c

Arrays = dict[str, np.ndarray]

# Each array's shape, and the integer that stands for 1.0, in the order of the file. The first
# index of `lines` and `gates` is 0 for a row or column of the board, and 1 for a diagonal.
_ARRAYS = {
    "lines": ((2, c.LINES, c.ROW), 2**c.ROW_BITS),
    "kinds": ((c.KINDS, c.ROW), 2**c.ROW_BITS),
    "gates": ((2, c.LINES, c.CONTEXT), 2**c.GATE_BITS),
    "first_matrix": ((c.HIDDEN, c.ROW), 2**c.MATRIX_BITS),
    "second_matrix": ((c.HIDDEN, c.HIDDEN), 2**c.MATRIX_BITS),
    "policy_matrix": ((c.ROW, c.HIDDEN), 2**c.MATRIX_BITS),
    "value_row": ((2 * c.HIDDEN,), 2**c.MATRIX_BITS),
    "first_biases": ((c.SITUATIONS, c.HIDDEN), 2**c.LAYER_BITS),
    "second_biases": ((c.HIDDEN,), 2**c.LAYER_BITS),
    "policy_biases": ((c.FORCED, c.ROW), 2**c.LAYER_BITS),
    "nearness": ((2, c.NEARNESSES), c.MOVE_SCORE_UNIT),
}
# These stay within BOUND of zero, so that none of the search's sums overflows.
BOUNDED = "gates", "first_matrix", "second_matrix", "policy_matrix"
BOUND = 0.95

# The search's shifts round down. This is added to both of a point's kinds to make up for it: half
# a feature's step in all, and for a context feature the half lost on each of its four lines.
_ROUNDING = 2 ** (c.ROW_BITS - c.FEATURE_BITS - 2) + (np.arange(c.ROW) < c.CONTEXT)


def decode(data: bytes) -> Arrays:
    """Return the real numbers that a file of weights stands for."""
    left, arrays = np.frombuffer(data, "<i2"), {}
    for name, (shape, unit) in _ARRAYS.items():
        integers, left = np.split(left, [prod(shape)])
        offset = _ROUNDING if name == "kinds" else 0
        arrays[name] = ((integers.reshape(shape) - offset) / unit).astype(np.float32)
    return arrays


def encode(arrays: Arrays) -> bytes:
    """Return the file of weights that is nearest to these real numbers."""
    integers = [
        (arrays[name] * unit).round() + (_ROUNDING if name == "kinds" else 0)
        for name, (_, unit) in _ARRAYS.items()
    ]
    return np.concatenate(integers, axis=None).astype("<i2").tobytes()
